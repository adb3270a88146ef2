import { isOnSite, pageKey } from '../../core/address';
import { PassageRanking } from '../../core/queries/ranking';
import { listWords, quote } from '../../core/text';
import type { ImportedQueries, Passage } from '../../core/types';
import type { PageEvidence } from '../../core/view/evidence';
import type { Pool } from '../../worker/pool';
import type { Site } from '../site';
import { type Progress, type Target, visitPages } from './pages';

export interface QueryAnswer {
  query: string;
  /** The page that answers it best. A query with none is a gap. */
  path?: string;
  passage?: Passage;
  /** What the agent's literal find would miss on that page. */
  missedWords?: string[];
}

export interface Matched {
  answers: QueryAnswer[];
  notAnalysed: { path: string; why: string }[];
}

export async function matchQueries(
  pool: Pool,
  targets: Target[],
  queries: string[],
  progress: Progress = {},
): Promise<Matched> {
  const pages: { path: string; evidence: PageEvidence }[] = [];
  const notAnalysed: Matched['notAnalysed'] = [];
  await visitPages(
    targets,
    pool.size * 2,
    progress,
    async ({ path }, { job }) => {
      job.options.queries = [];
      const evidence = await pool.run('evidence', [job, queries], { background: true });
      if (evidence) pages.push({ path, evidence });
    },
    ({ path }, why) => notAnalysed.push({ path, why }),
  );
  pages.sort((a, b) => (a.path < b.path ? -1 : 1));
  const ranking = new PassageRanking(
    pages.flatMap((page) => page.evidence.passages.map((passage) => ({ ...passage, page }))),
  );
  const answers = queries.map((query, i): QueryAnswer => {
    const best = ranking
      .search(query)
      .find(({ passage, isAnswer }) => isAnswer && passage.page.evidence.missedWords[i]);
    if (!best) return { query };
    const { page, heading, text, line, read } = best.passage;
    return {
      query,
      path: page.path,
      passage: { heading, text, line, read },
      missedWords: page.evidence.missedWords[i],
    };
  });
  return { answers, notAnalysed };
}

/** The pages of one site that a conversation retrieved or cited; of every site, if none is given. */
export function pagesSeen(
  { retrieved, cited }: ImportedQueries,
  site?: string,
): { url: string; retrieved: boolean; cited: boolean }[] {
  const [retrievedKeys, citedKeys] = [retrieved, cited].map((list) => new Set(list.map(pageKey)));
  const byKey = new Map(
    [...cited, ...retrieved].filter((url) => !site || isOnSite(site, url)).map((url) => [pageKey(url), url]),
  );
  return [...byKey].map(([key, url]) => ({ url, retrieved: retrievedKeys.has(key), cited: citedKeys.has(key) }));
}

/** A site's address, unless it is only the stand-in for an unknown one. */
export const ownAddress = ({ url, hasAddress }: Site): string | undefined => (hasAddress ? url : undefined);

const section = (title: string, lines: string[]): string[] =>
  lines.length ? [`${title} (${lines.length}):\n${lines.map((line) => `  ${line}`).join('\n')}`] : [];

function describeAnswer({ query, path, passage, missedWords = [] }: QueryAnswer): string {
  const lines = [`${query}  →  ${path}`];
  if (passage) {
    const { line, read, heading, text } = passage;
    lines.push(
      `L${line}, ${read ? `read ${read}` : 'a late read'}${heading ? `, under ${quote(heading)}` : ''}: ${text}`,
    );
  }
  if (missedWords.length) lines.push(`The agent’s find would miss ${listWords(missedWords.map(quote))}.`);
  return lines.join('\n      ');
}

export function describeImport(imported: ImportedQueries, site: string | undefined, answers?: QueryAnswer[]): string {
  const seen = pagesSeen(imported, site).map(({ url, cited }) => `${cited ? 'cited    ' : 'retrieved'}  ${url}`);
  const matches = answers?.filter(({ path }) => path).map(describeAnswer);
  return [
    ...(matches
      ? section('Queries, and the page that answers each best', matches)
      : section('Queries', imported.queries)),
    ...section('Gaps: no page answers these', answers?.filter(({ path }) => !path).map(({ query }) => query) ?? []),
    ...section(site ? `Pages of ${site}` : 'Pages of all sites, since yours is not known (set siteUrl)', seen),
    ...section(
      'Snippets that ChatGPT got of them',
      imported.snippets?.map(({ url, snippet }) => `${url}\n    ${snippet}`) ?? [],
    ),
    ...(!seen.length && imported.retrieved.length + imported.cited.length
      ? [`No page of ${site} was retrieved or cited.`]
      : []),
  ].join('\n\n');
}

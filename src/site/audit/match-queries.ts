import type { ImportedQueries } from '../../core/types';
import type { Pool } from '../../worker/pool';
import { isOnSite } from '../links';
import { pageKey } from '../paths';
import type { Site } from '../site';
import { type Progress, type Target, visitPages } from './pages';

export interface QueryAnswer {
  query: string;
  /** The page that answers it best. A query with none is a gap. */
  path?: string;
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
  const best = queries.map(() => ({ score: 0, path: undefined as string | undefined }));
  const notAnalysed: Matched['notAnalysed'] = [];
  await visitPages(
    targets,
    pool.size * 2,
    progress,
    async ({ path }, { job }) => {
      const scores = await pool.run('scoreQueries', [job, queries], { background: true });
      scores.forEach((score, i) => {
        if (score > best[i].score || (score === best[i].score && path < (best[i].path ?? '')))
          best[i] = { score, path };
      });
    },
    ({ path }, why) => notAnalysed.push({ path, why }),
  );
  return { answers: queries.map((query, i) => ({ query, path: best[i].path })), notAnalysed };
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

export function describeImport(imported: ImportedQueries, site: string | undefined, answers?: QueryAnswer[]): string {
  const seen = pagesSeen(imported, site).map(({ url, cited }) => `${cited ? 'cited    ' : 'retrieved'}  ${url}`);
  const matches = answers?.filter(({ path }) => path).map(({ query, path }) => `${query}  →  ${path}`);
  return [
    ...(matches
      ? section('Queries, and the page that answers each best', matches)
      : section('Queries', imported.queries)),
    ...section('Gaps: no page answers these', answers?.filter(({ path }) => !path).map(({ query }) => query) ?? []),
    ...section(site ? `Pages of ${site}` : 'Pages of all sites, since yours is not known (set siteUrl)', seen),
    ...(!seen.length && imported.retrieved.length + imported.cited.length
      ? [`No page of ${site} was retrieved or cited.`]
      : []),
  ].join('\n\n');
}

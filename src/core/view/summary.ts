import { examine, type Examined } from '../analyze';
import { safeEdits } from '../edits';
import type { Page } from '../page';
import { attribute, tagged } from '../parse/tree';
import { holds } from '../queries/searchable';
import { keywordsOf } from '../queries/terms';
import { resolverFor } from '../read/address';
import { applyEdits, positionsIn } from '../text';
import type { Analysis, AnalyzeOptions, Finding } from '../types';

export interface PlacedFinding extends Finding {
  /** Counted from 1. */
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** The start tag that it points at, if it points at one. */
  tag?: string;
}

/** What an audit keeps of a page. */
export interface PageSummary extends Pick<
  Analysis,
  'title' | 'url' | 'firstRead' | 'queries' | 'notRun' | 'layout' | 'incomplete'
> {
  findings: PlacedFinding[];
  contentLine?: number;
  snippet: string;
  kind: 'page' | 'fragment' | 'redirect';
  /** The addresses of its plain links, without fragments. */
  links: string[];
}

/** An audit holds every page's findings at once, so it leaves out the fixes that carry whole blocks. */
const MAX_FIX_CHARACTERS = 2000;

function linksOf({ tree, url }: Page): string[] {
  const resolve = resolverFor(
    resolverFor(url)(
      tagged(tree, 'base')
        .map((base) => attribute(base, 'href'))
        .find(Boolean) ?? '',
    ),
  );
  const hrefs = new Set(
    [...tagged(tree, 'a'), ...tagged(tree, 'area')].map((link) => attribute(link, 'href')?.split('#')[0] ?? ''),
  );
  return [...hrefs].filter(Boolean).map(resolve);
}

function kindOf(page: Page | undefined): PageSummary['kind'] {
  const redirects =
    page &&
    tagged(page.tree, 'meta').some(
      (meta) =>
        /refresh/i.test(attribute(meta, 'httpEquiv') ?? '') && /^\s*0\s*[;,]/.test(attribute(meta, 'content') ?? ''),
    );
  return redirects && page.reading.lines.length < 20 ? 'redirect' : page?.isFragment ? 'fragment' : 'page';
}

export function summarizePage(text: string, { analysis, page }: Examined): PageSummary {
  const { title, url, firstRead, queries, notRun, layout, incomplete } = analysis;
  const position = analysis.findings.length ? positionsIn(text) : undefined;
  const findings = analysis.findings.map((finding): PlacedFinding => {
    const end = position!(finding.end);
    const fixes = finding.fixes.filter(
      ({ edits }) => edits.reduce((sum, edit) => sum + edit.text.length + 10, 0) <= MAX_FIX_CHARACTERS,
    );
    return {
      ...finding,
      fixes,
      ...position!(finding.start),
      endLine: end.line,
      endColumn: end.column,
      tag: /^<[^<>]{1,200}>$/.exec(text.slice(finding.start, finding.end))?.[0],
    };
  });
  const contentLine = page?.bodyStart === undefined ? undefined : analysis.content.firstLine;
  return {
    title,
    url,
    firstRead,
    queries,
    notRun,
    layout,
    incomplete,
    findings,
    contentLine,
    snippet: analysis.snippet.text,
    kind: kindOf(page),
    links: page ? linksOf(page) : [],
  };
}

/** The text with every safe fix applied. It takes several rounds when a rule has more findings than are shown. */
export function withSafeFixes(text: string, options: AnalyzeOptions): string {
  for (let round = 0; round < 50; round++) {
    const { findings, incomplete } = examine(text, options).analysis;
    const edits = incomplete ? [] : safeEdits(findings);
    if (!edits.length) break;
    text = applyEdits(text, edits);
  }
  return text;
}

/** How well a page answers each query: 0 if it lacks a quarter of the words, and more for words in prominent places. */
export function scoreQueries(page: Page | undefined, queries: string[]): number[] {
  return queries.map((query) => {
    const words = keywordsOf(query);
    const places = page
      ? words.map((word) => ({ word, match: page.ownText.find(word) })).filter(({ match }) => match)
      : [];
    if (!page || !places.length || places.length < words.length * 0.75) return 0;
    const prominence = places.reduce(
      (sum, { word, match }) =>
        sum +
        3 * Number(holds(page.title, word)) +
        2 * Number(page.ownText.headings.some((heading) => holds(heading, word))) +
        Number(match!.start < page.cutoff),
      0,
    );
    return (10 * places.length + prominence) / words.length + (page.ownText.find(query) ? 2 : 0);
  });
}

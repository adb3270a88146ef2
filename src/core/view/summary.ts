import { resolverFor } from '../address';
import type { Examined } from '../analyze';
import { redirectsAtOnce } from '../document/content/declared';
import { baseAddress } from '../document/document';
import { attribute, tagged } from '../document/tree';
import type { ReadPage } from '../page';
import { collapse, positionsIn } from '../text';
import type { Analysis, Finding, Range } from '../types';

export interface PlacedRepeat extends Range {
  line: number;
  /** The start of the text that it marks. */
  marked: string;
}

export interface PlacedFinding extends Finding {
  repeats?: PlacedRepeat[];
  /** Counted from 1. */
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** The start tag that it points at, if it points at one. */
  tag?: string;
  /** The start of the text that it marks. */
  marked?: string;
  /** Against a baseline: the baseline does not have it. */
  isNew?: boolean;
}

/** What an audit keeps of a page. */
export interface PageSummary extends Pick<
  Analysis,
  'title' | 'url' | 'firstRead' | 'queries' | 'notRun' | 'notRunBecause' | 'layout' | 'incomplete'
> {
  findings: PlacedFinding[];
  contentLine?: number;
  /** The content could well start or end elsewhere. */
  isContentUnsure?: boolean;
  snippet: string;
  kind: 'page' | 'fragment' | 'redirect';
  /** It was read as it would be served, even if a rule failed on it. */
  isWhole: boolean;
  /** The addresses of its plain links, without fragments. */
  links: string[];
}

const LONGEST_MARKED = 200;
const MOST_REPEATS = 200;
/** A page with more lines, and a headline, has something to say before it redirects. */
const LONGEST_REDIRECT = 20;

/** Only a link that the agent gets leads it anywhere. A reader may ignore `base`, and a visitor's browser does not. */
function linksOf({ document, reading }: ReadPage): string[] {
  const resolve = resolverFor(baseAddress(document, document.url));
  const marked = new Set(reading.runs.filter(({ kind }) => kind === 'marker').map(({ node }) => node));
  const hrefs = new Set(
    tagged(document, 'a')
      .filter((link) => marked.has(link))
      .map((link) => attribute(link, 'href')?.split('#')[0].trim() ?? ''),
  );
  return [...hrefs].filter(Boolean).map(resolve);
}

function kindOf({ document, reading }: ReadPage): PageSummary['kind'] {
  const saysNothing = reading.lines.length < LONGEST_REDIRECT || !document.content.headline;
  if (redirectsAtOnce(document) && saysNothing) return 'redirect';
  return document.isFragment ? 'fragment' : 'page';
}

function placeFindings(text: string, findings: Finding[]): PlacedFinding[] {
  if (!findings.length) return [];
  const positionOf = positionsIn(text);
  const markedBy = ({ start, end }: Range): string =>
    collapse(text.slice(start, Math.min(end, start + LONGEST_MARKED)));
  const placed = (repeat: Range): PlacedRepeat => ({
    ...repeat,
    line: positionOf(repeat.start).line,
    marked: markedBy(repeat),
  });
  return findings.map((finding) => {
    const end = positionOf(finding.end);
    return {
      ...finding,
      ...positionOf(finding.start),
      endLine: end.line,
      endColumn: end.column,
      marked: markedBy(finding),
      repeats: finding.repeats?.slice(0, MOST_REPEATS).map(placed),
      tag: /^<[^<>]{1,200}>$/.exec(text.slice(finding.start, finding.end))?.[0],
    };
  });
}

export function summarizePage(text: string, { analysis, page, problem }: Examined): PageSummary {
  const { title, url, firstRead, queries, notRun, notRunBecause, layout, incomplete } = analysis;
  return {
    title,
    url,
    firstRead,
    queries,
    notRun,
    notRunBecause,
    layout,
    incomplete,
    findings: placeFindings(text, analysis.findings),
    contentLine: page?.bodyStart === undefined ? undefined : analysis.content.firstLine,
    isContentUnsure: (page && !analysis.content.isSure) || undefined,
    snippet: analysis.snippet.text,
    kind: page ? kindOf(page) : 'page',
    isWhole: problem === undefined,
    links: page ? linksOf(page) : [],
  };
}

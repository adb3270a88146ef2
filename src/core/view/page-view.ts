import { toText } from 'hast-util-to-text';
import type { Examined } from '../analyze';
import { metaContent } from '../content/headline';
import type { Page } from '../page';
import { align } from '../parse/align';
import { listValue } from '../parse/front-matter-block';
import { inLayout, LAYOUT_BASE } from '../parse/mapped-text';
import { PROFILES } from '../read/profiles';
import type { SnippetPiece } from '../read/snippet';
import { applyEdits, collapse, formatNumber, shorten } from '../text';
import type { Finding, Fix, Range } from '../types';
import { packLines } from './lines';
import { summarizeRead } from './replay';
import type { Card, PackedLines, PageView } from './types';

const ENGINES = [
  { engine: 'Bing', usedBy: 'Deep Research', title: 75, text: 285 },
  { engine: 'Google', usedBy: 'thinking mode', title: 60, text: 160 },
];
const MAX_EDITS = 200;
const MAX_PRUNED = 100;

function cardsOf({ tree, title, content }: Page): Card[] {
  const text =
    metaContent(tree, 'description')?.value ||
    collapse(
      content.body
        .slice(0, 10)
        .map((block) => block.text.slice(0, 600))
        .join(' '),
    );
  return ENGINES.map(({ engine, usedBy, ...length }) => ({
    engine,
    usedBy,
    title: shorten(title, length.title),
    text: shorten(text, length.text),
  }));
}

/** The part of the read that a piece of the snippet covers. */
function pieceInRead({ reading }: Page, { node, text }: SnippetPiece): Range | undefined {
  const range = reading.rangeOf(node);
  return range && node.type === 'text'
    ? { start: range.start, end: Math.max(range.start + 1, align(text.trim(), reading.text, range).ends.at(-1)!) }
    : range;
}

function snippetPlaces(page: Page): Pick<PageView, 'snippetRange' | 'snippetSources'> {
  const { h1, pieces } = page.snippet;
  const ranges = [h1 && page.reading.rangeOf(h1), ...pieces.map((piece) => pieceInRead(page, piece))].filter(
    (range) => range !== undefined,
  );
  return {
    snippetRange: ranges.length ? { start: ranges[0].start, end: ranges.at(-1)!.end } : undefined,
    snippetSources: ranges
      .map((range) => page.map.rangeOf(range))
      .filter((range): range is Range => range !== undefined && !inLayout(range.start)),
  };
}

function cutoffIn({ sourceStarts, sourceEnds, fromLayout }: PackedLines, lastLine: number): PageView['cutoff'] {
  const isOwn = (_: number, line: number): boolean => sourceStarts[line] >= 0 && !fromLayout[line];
  const next = sourceStarts.findIndex((start, line) => line > lastLine && isOwn(start, line));
  const last = sourceStarts.subarray(0, lastLine + 1).findLastIndex(isOwn);
  return next < 0
    ? undefined
    : last < 0
      ? { offset: sourceStarts[next], beforeText: true }
      : { offset: sourceEnds[last], beforeText: false };
}

function prunedIn({ tree, reading }: Page): PageView['pruned'] {
  const pruned: PageView['pruned'] = [];
  for (let i = 0; i < tree.nodes.length && pruned.length < MAX_PRUNED; i++) {
    const node = tree.nodes[i];
    const reason = node.type === 'element' && reading.profile.prunes?.(node);
    if (!reason) continue;
    const text = collapse(toText(node.hast));
    if (text)
      pruned.push({
        reason,
        text: shorten(text, 80),
        start: node.start % LAYOUT_BASE,
        end: node.end % LAYOUT_BASE,
        fromLayout: inLayout(node.start),
      });
    i = node.last;
  }
  return pruned;
}

function suggestions(page: Page): string[] {
  const keywords = listValue(page.frontMatter.data.keywords ?? metaContent(page.tree, 'keywords')?.value, /[,，]/);
  const taken = new Set(page.queries.map(({ query }) => query.toLowerCase()));
  return [...keywords.slice(0, 8), page.title.split(/ [|–—·-] /)[0]].filter(
    (query) => query && taken.size < taken.add(query.toLowerCase()).size,
  );
}

/** The first line that comes from a place, or from after it. */
function lineOf(finding: Finding, { sourceEnds, fromLayout }: PackedLines): number {
  const { start } = finding.layout ?? finding;
  const line = sourceEnds.findIndex((end, i) => end > start && Boolean(fromLayout[i]) === Boolean(finding.layout));
  return line < 0 ? Math.max(0, sourceEnds.length - 1) : line;
}

/** Thousands of small edits would cross threads slowly; one large edit does not. */
function compact(fix: Fix, source: string): Fix {
  if (fix.edits.length <= MAX_EDITS) return fix;
  const start = fix.edits[0].start;
  const end = fix.edits.at(-1)!.end;
  return { ...fix, edits: [{ start, end, text: applyEdits(source.slice(0, end), fix.edits).slice(start) }] };
}

export function pageView({ analysis, page }: Examined): PageView {
  const { content, ...shared } = analysis;
  const lines = packLines(page);
  const { size, unit } = page?.windowSize ?? PROFILES[analysis.reader].window;
  return {
    ...shared,
    lines,
    findings: analysis.findings.map((finding) => ({
      ...finding,
      fixes: finding.fixes.map((fix) => compact(fix, page?.source ?? '')),
      line: lineOf(finding, lines),
    })),
    readers: Object.values(PROFILES).map(({ name, label, approximate }) => ({ name, label, approximate })),
    isEstimate: PROFILES[analysis.reader].approximate,
    windowLabel: `${formatNumber(size)} ${unit}`,
    reads: page?.readsUpTo(Infinity).map((window) => summarizeRead(page, window)) ?? [],
    contentLine: page?.bodyStart === undefined ? undefined : content.firstLine,
    cards: page ? cardsOf(page) : [],
    ...(page ? snippetPlaces(page) : { snippetSources: [] }),
    cutoff: cutoffIn(lines, analysis.firstRead.lastLine),
    pruned: page ? prunedIn(page) : [],
    syntax: page?.language ?? 'html',
    ownQueries: page?.ownQueries ?? [],
    queryComments: page?.queryComments.map(({ start, end }) => ({ start, end })) ?? [],
    suggestedQueries: page ? suggestions(page) : [],
    isFallback: page?.markdown?.syntaxError !== undefined,
  };
}

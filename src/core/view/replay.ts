import { examine, type Examined } from '../analyze';
import type { Page } from '../page';
import { closest, tagged } from '../parse/tree';
import { Searchable, whyItDiffers } from '../queries/searchable';
import { find, findHeading, reopenLine, withoutMarkers } from '../read/find';
import { PROFILES } from '../read/profiles';
import { formatWindow, pageHeading, type ReadWindow, windowAt } from '../read/window';
import { applyEdits, percent } from '../text';
import type { Analysis, Edit } from '../types';
import type { FindView, HoverView, ReadSummary, WindowView } from './types';

export const summarizeRead = ({ reading }: Page, { firstLine, lastLine }: ReadWindow): ReadSummary => ({
  firstLine,
  lastLine,
  characters: reading.lineEnd(lastLine) - reading.lineStarts[firstLine],
});

/** The window that opens at a line, or all of the page. */
export function openAt(page: Page, line: number | 'all'): WindowView {
  const { lines, profile } = page.reading;
  const window =
    line === 'all'
      ? { firstLine: 0, lastLine: lines.length - 1 }
      : windowAt(lines, Math.max(0, Math.min(line, lines.length - 1)), page.windowSize);
  return {
    ...summarizeRead(page, window),
    text: formatWindow(profile, pageHeading(page.title, page.url), lines, window),
  };
}

export const refusalText = ({ reader, url, refusal }: Analysis): string =>
  formatWindow(PROFILES[reader], pageHeading('', url), [refusal!.text], { firstLine: 0, lastLine: 0 });

function explainMiss(page: Page, pattern: string): FindView['nearMiss'] {
  const { reading } = page;
  const match = new Searchable(page.tree, reading, () => true).find(pattern);
  if (!match) return undefined;
  const line = reading.lineAt(match.start);
  if (!match.exact)
    return { line, why: `L${line} reads “${match.found}”, with ${whyItDiffers(match.found, pattern)}.` };
  return {
    line,
    why: `The words are there, but the line wraps between them, at the end of L${line}. Any edit above may move the wrap.`,
  };
}

export function findIn(page: Page, pattern: string): FindView {
  const { lines, profile } = page.reading;
  const result = find(profile, lines, pattern);
  const plain = withoutMarkers(result.hits.map((line) => lines[line]));
  return {
    pattern,
    text: formatWindow(
      profile,
      findHeading(pattern, page.title, page.url),
      result.lines,
      windowAt(result.lines, 0, page.windowSize),
    ),
    hits: result.hits.map((line, i) => ({
      line,
      text: plain[i],
      window: summarizeRead(page, windowAt(lines, reopenLine(line), page.windowSize)),
    })),
    nearMiss: result.hits.length ? undefined : explainMiss(page, pattern),
  };
}

/** What the agent gets for the image or link at an offset. */
export function hoverAt(page: Page, offset: number): HoverView | undefined {
  const { reading } = page;
  const element = ['img', 'a']
    .flatMap((tag) => tagged(page.tree, tag))
    .find(({ start, end }) => start <= offset && offset < end);
  if (!element) return undefined;
  const link = closest(element, ({ tag }) => tag === 'a');
  const range = reading.rangeOf(element) ?? (link && reading.rangeOf(link));
  const line = range && reading.lineAt(range.start);
  return {
    start: element.start,
    end: element.end,
    reader: reading.profile.label,
    text: range && reading.text.slice(range.start, range.end),
    line,
    read: line === undefined ? undefined : page.readOf(line),
  };
}

/** What a move gains, found by analysing its result. */
export function gainOf({ page, analysis: before }: Examined, edits: Edit[]): string {
  const after = page && examine(applyEdits(page.source, edits), page.options).analysis;
  if (!after || after.incomplete) return 'The result could not be analysed.';
  const inSnippet = ({ snippet }: Analysis): number =>
    snippet.parts.reduce((sum, { kind, text }) => sum + (kind === 'content' ? text.trim().length : 0), 0);
  const gains = [
    after.content.firstLine !== before.content.firstLine &&
      `content would start at L${after.content.firstLine}, not L${before.content.firstLine}`,
    percent(after.firstRead.contentShare) !== percent(before.firstRead.contentShare) &&
      `the first read would be ${percent(after.firstRead.contentShare)} content, not ${percent(before.firstRead.contentShare)}`,
    inSnippet(after) !== inSnippet(before) &&
      `the snippet would hold ${inSnippet(after)} characters of content, not ${inSnippet(before)}`,
  ]
    .filter(Boolean)
    .join('; ');
  return gains ? `${gains[0].toUpperCase()}${gains.slice(1)}.` : 'The first read would stay as it is.';
}

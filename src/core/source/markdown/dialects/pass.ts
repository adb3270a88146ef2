import type { Rewrite } from '../../../document/mapped-text';
import { lastAtOrBelow } from '../../../lists';
import { matchAt } from '../../../text';
import type { Offset, Range } from '../../../types';
import type { Insert } from '../inserts';

export interface PassContext {
  frontMatter: Record<string, unknown>;
  isMdx: boolean;
  /** Whether the parser finds code at an offset of the pass's text. */
  isLiteral: (offset: Offset<'markdown'>) => boolean;
  /** Registers a range that is published only if a condition or a shortcode says so. */
  enclose(at: Range<'markdown'>): void;
  /** Registers what stands at a range of the pass's text, and returns its token. */
  insert(at: Range<'markdown'>, insert: Omit<Insert, 'origin'>): string;
}

/** Rewrites one kind of a generator's syntax as plain Markdown. */
export type Pass = (text: string, context: PassContext) => Rewrite<'markdown'>[];

export const rangeOf = (match: RegExpExecArray): Range<'markdown'> => ({
  start: match.index,
  end: match.index + match[0].length,
});

/** For syntax that changes what a parser would take for code, and so must be found before the parse. */
export function fencedCode(text: string): Range<'markdown'>[] {
  const ranges: Range<'markdown'>[] = [];
  let open: { start: number; fence: string } | undefined;
  for (const match of text.matchAll(/^[ \t>]*(?:(?:[-*+]|\d+\.) +)?(`{3,}(?!.*`)|~{3,})(.*)/gm)) {
    if (!open) open = { start: match.index, fence: match[1] };
    else if (match[1].startsWith(open.fence) && !match[2].trim()) {
      ranges.push({ start: open.start, end: rangeOf(match).end });
      open = undefined;
    }
  }
  return open ? [...ranges, { start: open.start, end: text.length }] : ranges;
}

export function coveredBy(ranges: Range<'markdown'>[]): (offset: number) => boolean {
  const starts = ranges.map(({ start }) => start);
  return (offset) => offset < (ranges[lastAtOrBelow(starts, offset)]?.end ?? 0);
}

/** The matches that start outside code. A match may begin with its line's indentation. */
export function matchesInProse(text: string, pattern: RegExp, { isLiteral }: PassContext): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  let match = matchAt(pattern, text, 0);
  while (match) {
    const start = match.index + Math.max(0, match[0].search(/\S/));
    const isCode = isLiteral(start);
    if (!isCode) matches.push(match);
    // A match that starts in code may run on over a real one.
    match = matchAt(pattern, text, isCode ? start + 1 : rangeOf(match).end);
  }
  return matches;
}

/** `name="value"` pairs, and under 0, 1, … the values that have no name. */
export function parameters(text: string): Record<string, string | undefined> {
  const result = Object.create(null) as Record<string, string>;
  let position = 0;
  for (const [, name, ...values] of text.matchAll(
    /(?:([\w:-]+)\s*=\s*)?(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|`([^`]*)`|([^\s"'`]+))/g,
  )) {
    result[name ?? position++] = values.find((value) => value !== undefined) ?? '';
  }
  return result;
}

/** The front matter value that an expression such as `page.title` names. */
export function frontMatterText(path: string, { frontMatter }: PassContext): string | undefined {
  const value = path
    .split('.')
    .reduce<unknown>((data, key) => (data as Record<string, unknown> | undefined)?.[key], frontMatter);
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
}

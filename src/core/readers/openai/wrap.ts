import type { Range } from '../../types';
import { linesOf } from '../lines';

const WORD = String.raw`[\p{L}\p{N}_]`;
const LETTER = String.raw`[\p{L}\p{Nl}\p{No}_]`;
const BEFORE_DASH = String.raw`[\p{L}\p{N}_!"'&.,?]`;
const AFTER_HYPHEN = `(?<=${LETTER}{2}-|${LETTER}-${LETTER}-)(?=${LETTER}-?${LETTER})`;
/** A word may break after a hyphen between letters, and on both sides of a dash typed as `--`. */
const BREAKS = new RegExp(`-${AFTER_HYPHEN}|(?<=${BEFORE_DASH})-{2,}(?=${WORD})`, 'gu');
const CHUNKS = /[\t-\r ]+|[^\t-\r ]+/g;

function chunksOf(line: string): string[] {
  const chunks = line.match(CHUNKS) ?? [];
  if (!line.includes('-')) return chunks;
  return chunks.flatMap((word) => {
    if (!word.includes('-')) return word;
    const parts: string[] = [];
    let from = 0;
    for (const { 0: dash, index } of word.matchAll(BREAKS)) {
      const standsAlone = dash.length > 1 && index > from;
      if (standsAlone) parts.push(word.slice(from, index), dash);
      else parts.push(word.slice(from, index + dash.length));
      from = index + dash.length;
    }
    return from < word.length ? [...parts, word.slice(from)] : parts;
  });
}

const isSpaceAt = (line: string, at: number): boolean => line[at] === ' ' || (line[at] >= '\t' && line[at] <= '\r');

/** Most lines break only between words. There is no answer if a break may lie inside one. */
function wrappedBetweenWords(line: string, width: number): Range<'line'>[] | undefined {
  const rows: Range<'line'>[] = [];
  let start = 0;
  while (line.length - start > width) {
    const limit = start + width;
    const isSpace = isSpaceAt(line, limit);
    let [end, after] = [limit, limit];
    while (end > start && isSpaceAt(line, end - 1) === isSpace) end--;
    while (after < line.length && after - end <= width && isSpaceAt(line, after) === isSpace) after++;
    if (after - end > width || line.slice(end, after).includes('-')) return undefined;
    rows.push({ start, end });
    start = end;
  }
  return [...rows, { start, end: line.length }];
}

/** Where a line breaks at `width` code points, as Python's textwrap breaks it when it keeps all whitespace. */
export function wrapAtWidth(line: string, width: number): Range<'line'>[] {
  if (line.length <= width) return [{ start: 0, end: line.length }];
  const hasPairs = /[\ud800-\udbff]/.test(line);
  const plain = !hasPairs && wrappedBetweenWords(line, width);
  if (plain) return plain;
  const rows: Range<'line'>[] = [];
  let start = 0;
  let end = 0;
  let used = 0;
  const endRow = (): void => {
    rows.push({ start, end });
    start = end;
    used = 0;
  };
  for (const chunk of chunksOf(line)) {
    const points: string | string[] = hasPairs ? [...chunk] : chunk;
    const text = (from: number, to?: number): string =>
      typeof points === 'string' ? points.slice(from, to) : points.slice(from, to).join('');
    let taken = 0;
    while (used + points.length - taken > width) {
      if (points.length - taken > width) {
        const fitting = text(taken, taken + width - used);
        const hyphen = fitting.lastIndexOf('-');
        const piece = hyphen > 0 && /[^-]/.test(fitting.slice(0, hyphen)) ? fitting.slice(0, hyphen + 1) : fitting;
        end += piece.length;
        taken += hasPairs ? [...piece].length : piece.length;
      }
      endRow();
    }
    used += points.length - taken;
    end += taken ? text(taken).length : chunk.length;
  }
  if (end > start) endRow();
  return rows;
}

/** A text's lines, each wrapped at a width. */
export function wrappedLines(text: string, width: number): Range<'read'>[] {
  return linesOf(text).flatMap((line) =>
    wrapAtWidth(text.slice(line.start, line.end), width).map(({ start, end }) => ({
      start: line.start + start,
      end: line.start + end,
    })),
  );
}

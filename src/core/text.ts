import { lastAtOrBelow } from './lists';
import type { Edit, Range } from './types';

export const collapse = (text: string): string => text.replace(/\s+/g, ' ').trim();

export const isBlank = (text: string): boolean => !/\S/.test(text);

export const formatNumber = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',');

export const count = (value: number, noun: string, plural = `${noun}s`): string =>
  `${formatNumber(value)} ${value === 1 ? noun : plural}`;

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export const listWords = (items: string[]): string =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;

/** The first few items, and how many more there are. */
export function listSome(items: string[], most = 4): string {
  const more = items.length > most ? [`${items.length - most} more`] : [];
  return listWords([...items.slice(0, most), ...more]);
}

export const escapeHtml = (text: string): string =>
  text.replace(/[&<>"]/g, (char) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;' })[char] ?? '&quot;');

export const escapeRegExp = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** A sticky pattern's match at an offset, or a global one's first from there. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(text) ?? undefined;
}

export const errorMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Only letters and digits, in lower case: equal across smart quotes, markup and spacing. */
export const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

const LONGEST_GRAPHEME = 16;
const QUOTED_LENGTH = 60;

/** It is slow to make, and most texts need none. */
let graphemes: Intl.Segmenter | undefined;

/** The first `length` characters as a reader counts them, so none is cut in two. */
export function firstCharacters(text: string, length: number): string {
  if (text.length <= length) return text;
  if (/^[ -\u02ff\u2010-\u2027]*$/.test(text.slice(0, length + 1))) return text.slice(0, length);
  graphemes ??= new Intl.Segmenter('en', { granularity: 'grapheme' });
  let seen = 0;
  for (const { index } of graphemes.segment(text.slice(0, length * LONGEST_GRAPHEME))) {
    if (seen++ === length) return text.slice(0, index);
  }
  return text.slice(0, length * LONGEST_GRAPHEME);
}

export function shorten(text: string, length: number): string {
  const kept = firstCharacters(text, length);
  return kept === text ? text : `${firstCharacters(kept, length - 1).trimEnd()}…`;
}

export const quote = (text: string): string => `“${shorten(collapse(text), QUOTED_LENGTH)}”`;

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const utf8Length = (text: string): number => new TextEncoder().encode(text).length;

export function safeDecodeUri(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function lineEnding(text: string): string {
  const newline = text.indexOf('\n');
  if (newline < 0) return text.includes('\r') ? '\r' : '\n';
  return text[newline - 1] === '\r' ? '\r\n' : '\n';
}

/** Where a text starts, after any BOM. */
export const afterBom = (text: string): number => (text.startsWith('\ufeff') ? 1 : 0);

export function lineStart(text: string, offset: number): number {
  const afterNewline = offset ? text.lastIndexOf('\n', offset - 1) + 1 : 0;
  const start = afterNewline + text.slice(afterNewline, offset).lastIndexOf('\r') + 1;
  return start === 0 && offset > 0 && text.startsWith('\ufeff') ? 1 : start;
}

export function lineEnd(text: string, offset: number): number {
  while (offset < text.length && text[offset] !== '\n' && text[offset] !== '\r') offset++;
  return offset;
}

export function nextLineStart(text: string, offset: number): number {
  const end = lineEnd(text, offset);
  return Math.min(text.length, end + (text.startsWith('\r\n', end) ? 2 : 1));
}

/** The indentation before an offset, if nothing else is before it on its line. Quick on a minified page too. */
export function indentBefore(text: string, offset: number): string | undefined {
  let start = offset;
  while (text[start - 1] === ' ' || text[start - 1] === '\t') start--;
  return start === 0 || '\n\r\ufeff'.includes(text[start - 1]) ? text.slice(start, offset) : undefined;
}

/** Turns offsets into lines and columns, both counted from 1. */
export function positionsIn(text: string): (offset: number) => { line: number; column: number } {
  const starts = [afterBom(text)];
  for (const match of text.matchAll(/\r\n|\n|\r/g)) starts.push(match.index + match[0].length);
  return (offset) => {
    const line = Math.max(0, lastAtOrBelow(starts, offset));
    return { line: line + 1, column: Math.max(0, offset - starts[line]) + 1 };
  };
}

export const overlaps = <Text extends string>(a: Range<Text>, b: Range<Text>): boolean =>
  a.start < b.end && b.start < a.end;

export function applyEdits(text: string, edits: Edit[]): string {
  let result = '';
  let from = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(from, edit.start) + edit.text;
    from = edit.end;
  }
  return result + text.slice(from);
}

const STRETCH = 4096;

/** One edit that turns a text into another, and leaves out what they share at both ends. */
export function editBetween(text: string, changed: string): Edit {
  const shortest = Math.min(text.length, changed.length);
  let start = 0;
  // Whole stretches are compared far faster than characters.
  while (start + STRETCH <= shortest && text.slice(start, start + STRETCH) === changed.slice(start, start + STRETCH))
    start += STRETCH;
  while (start < shortest && text[start] === changed[start]) start++;
  let kept = 0;
  const stretchBefore = (whole: string): string => whole.slice(whole.length - kept - STRETCH, whole.length - kept);
  while (start + kept + STRETCH <= shortest && stretchBefore(text) === stretchBefore(changed)) kept += STRETCH;
  while (start + kept < shortest && text.at(-1 - kept) === changed.at(-1 - kept)) kept++;
  // An editor cannot split a surrogate pair or a CRLF.
  if (/[\r\ud800-\udbff]/.test(text[start - 1] ?? '')) start--;
  if (kept && /[\n\udc00-\udfff]/.test(text.at(-kept) ?? '')) kept--;
  return { start, end: text.length - kept, text: changed.slice(start, changed.length - kept) };
}

export const characterReference = (char: string): string =>
  /[&<>"]/.test(char) ? escapeHtml(char) : `&#${char.charCodeAt(0)};`;

/** A text that stands in until a script has run. */
export const LOADING =
  /^(?:loading|please wait|chargement|cargando|carregando|wird geladen|lädt|加载中|読み込み中)(?:[\p{L} ,]{0,30}(?:…|\.{2,3}))?$/iu;

import { decodeHTML } from 'entities/decode';
import { type Origin, textAt, within } from '../origin';
import type { PageText } from './tree';

/** What a typographic mark may have been in the source. */
const WRITTEN_AS: Readonly<Record<string, string>> = {
  '’': "'",
  '‘': "'",
  '“': '"',
  '”': '"',
  '–': '--',
  '—': '---',
  '…': '...',
};
const REFERENCE = /&(?:#x[\da-f]+|#\d+|[a-z][a-z\d]*);?/iy;
/** How much markup may lie between two characters of one text: a quote's `>`, an escape, a dropped emoji. */
const LOOKAHEAD = 48;

const AMPERSAND = '&'.charCodeAt(0);

const isSpace = (char: string): boolean => char <= ' ' || char === '\xa0';

export interface Alignment {
  starts: Int32Array;
  ends: Int32Array;
}

/**
 * Finds each character of a text in the source that it came from, through entities, escapes, line ends and
 * collapsed whitespace. A character that is not there gets an empty range at the place reached.
 * `substitutes` gives further characters with what they were written as.
 */
export function align(text: string, source: string, substitutes: Readonly<Record<string, string>> = {}): Alignment {
  const starts = new Int32Array(text.length);
  const ends = new Int32Array(text.length);
  let at = 0;

  /** The source length and text length of a match at `from`. */
  function match(i: number, from: number): [number, number] | undefined {
    const char = text[i];
    const written = WRITTEN_AS[char] ?? substitutes[char];
    REFERENCE.lastIndex = from;
    const reference = source[from] === '&' && REFERENCE.exec(source)?.[0];
    const decoded = reference && !text.startsWith(reference, i) && decodeHTML(reference);
    if (decoded && (text.startsWith(decoded, i) || decoded === written || (isSpace(char) && isSpace(decoded))))
      return [reference.length, decoded.length];
    if (source[from] === char || (isSpace(char) && isSpace(source[from]))) return [1, 1];
    return written && source.startsWith(written, from) ? [written.length, 1] : undefined;
  }

  for (let i = 0; i < text.length;) {
    const code = text.charCodeAt(i);
    if (at < source.length && code === source.charCodeAt(at) && code !== AMPERSAND) {
      starts[i] = at;
      ends[i] = at + 1;
      i++;
      at++;
      continue;
    }
    // The reader adds spaces and backslashes of its own, so these two match only at once.
    let budget = isSpace(text[i]) || text[i] === '\\' ? 1 : LOOKAHEAD;
    let from = at;
    let found: [number, number] | undefined;
    for (; from < source.length && budget > 0; from++) {
      found = match(i, from);
      if (found) break;
      if (!isSpace(source[from])) budget--;
    }
    const next = i + (found?.[1] ?? 1);
    starts.fill(found ? from : at, i, next);
    if (found) at = Math.min(source.length, from + found[0]);
    ends.fill(at, i, next);
    i = next;
  }
  return { starts, ends };
}

/** Where part of a text node's value was written. */
export function originInText({ value, origin }: PageText, from: number, to: number): Origin {
  const { starts, ends } = align(value.slice(0, to), textAt(origin));
  return within(origin, starts[from] ?? 0, ends.at(-1) ?? 0);
}

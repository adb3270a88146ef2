import { pairUp } from '../build/pairing';
import { keysOf, WORD } from '../build/words';
import { metaContent } from '../document/content/headline';
import type { Document } from '../document/document';
import { lastOf } from '../lists';
import type { Origin } from '../origin';
import type { Range, RecordedSnippet } from '../types';
import { chatgptSearch } from './openai/chatgpt-search';
import { Reading } from './reading';
import { SourceMap } from './source-map';

/** Fewer words in a row may be the same by chance. */
const TELLING_RUN = 4;
/** The words that the reader adds, and that a snippet may have in another form or not at all. */
const READERS_WORDS = /\bImage:?|\[(?:Input|Select|Button)\b[^\]]*\]|\b\d+\\?\.(?= )/g;

/** A search engine's own wording has other lengths. */
const CUT_FROM_PAGE = /^[^]{180,205}\.{3}$/;

interface Word extends Range<'read'> {
  key: string;
  isAlt: boolean;
}

export interface PlacedRecording {
  snippet: RecordedSnippet;
  origin?: Origin;
}

function wordsIn(reading: Reading): Word[] {
  return reading.runs
    .filter(({ kind }) => kind === 'text' || kind === 'alt')
    .flatMap((run) =>
      [
        ...reading
          .textIn(run)
          .replace(READERS_WORDS, (found) => ' '.repeat(found.length))
          .matchAll(WORD),
      ].map(({ index, 0: word }) => ({
        key: word.toUpperCase(),
        isAlt: run.kind === 'alt',
        start: run.start + index,
        end: run.start + index + word.length,
      })),
    );
}

/** The page's words that spell some letters, if they stand in a row. A tag may part a word on one side only. */
function spelling(words: Word[], letters: string): Word[] {
  let reached = 0;
  const at = words
    .map(({ key }) => key)
    .join('')
    .indexOf(letters);
  return at < 0
    ? []
    : words.filter(({ key }) => (reached += key.length) > at && reached - key.length < at + letters.length);
}

/** Some real snippets have the alt text of the images among their words, and some do not. */
function spellingWithOrWithoutAlts(words: Word[], letters: string): Word[] {
  const found = spelling(words, letters);
  return found.length
    ? found
    : spelling(
        words.filter(({ isAlt }) => !isAlt),
        letters,
      );
}

/** The page's words that are left of a text, in runs that are too long for chance. */
function remnants(words: Word[], keys: string[]): Word[] {
  const pairs = pairUp(
    keys,
    words.map(({ key }) => key),
  );
  const kept = new Set<Word>();
  for (let i = 0; i + TELLING_RUN <= keys.length; i++) {
    const run = [...pairs.subarray(i, i + TELLING_RUN)];
    if (run[0] >= 0 && run.every((paired, k) => paired === run[0] + k))
      for (const paired of run) kept.add(words[paired]);
  }
  return [...kept];
}

function isDescription(excerpts: string[][], document: Document): boolean {
  const letters = keysOf(metaContent(document, 'description')?.value ?? '')
    .join('')
    .toUpperCase();
  return excerpts.length > 0 && excerpts.every((keys) => letters.includes(keys.join('')));
}

/** Looks for a real snippet in today's text of the reader that it was cut from, and gives its lines in `shown`. */
export function placeRecording(text: string, document: Document, shown: Reading): PlacedRecording {
  const search = shown.reader === chatgptSearch ? shown : new Reading(document, chatgptSearch, { language: 'html' });
  const words = wordsIn(search);
  const excerpts = text
    .replace(READERS_WORDS, ' ')
    .split(/\.{3}|…/)
    .map((excerpt) => keysOf(excerpt).map((key) => key.toUpperCase()))
    .filter(({ length }) => length);
  const whole = excerpts.map((keys) => spellingWithOrWithoutAlts(words, keys.join('')));
  const isWhole = whole.every(({ length }) => length);
  if (!isWhole && isDescription(excerpts, document))
    return { snippet: { text, status: 'unchanged', from: 'description' } };
  const from = CUT_FROM_PAGE.test(text) ? undefined : 'unknown';
  const found = whole
    .flatMap((own, i) => (own.length ? own : remnants(words, excerpts[i])))
    .sort((a, b) => a.start - b.start);
  if (!found.length) return { snippet: { text, status: 'gone', from } };
  const ends = [found[0], lastOf(found)];
  const standIns = new Set(document.standIns);
  const [first, last] = ends.map((word) => lineShowing(word, search, shown));
  return {
    snippet: {
      text,
      status: isWhole ? 'unchanged' : 'changed',
      from: isWhole ? undefined : from,
      lines: first === undefined || last === undefined ? undefined : { first, last },
    },
    origin: new SourceMap(search, standIns).originOf({ start: ends[0].start, end: ends[1].end }),
  };
}

/** The line of one reading that has a word of another. */
function lineShowing(word: Word, own: Reading, shown: Reading): number | undefined {
  const [run] = own.runsIn(word);
  const range = shown.rangeOf(run.node);
  return range && shown.lineAt(Math.min(range.start + word.start - run.start, range.end - 1));
}

import { words } from '../document/tree';
import { uniqueBy } from '../lists';
import { collapse } from '../text';

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const PHRASE_WORDS = 3;

const FUNCTION_WORDS =
  words(`a about after all an and any are as at be been before between but by can could did do does for from get had has
  have how i if in into is it its long many me much my no not of on or our should so than that the their them there these they this those to
  us versus vs was we were what what's when where which who whom whose why will with would you your
  am auf bei das dem den der des die ein eine einen für ich im ist kann man mit oder sind und viel von wann warum welche welcher welches wer wie wo zu
  à au aux avec ce combien comment dans de du en est est-ce et je la le les ou où pour pourquoi que quel quelle quels qui sont sur un une
  como cómo con cuál cuánto del dónde el es las los para por qué se son una y da é em o os qual quanto um uma che come di è il per quale een het hoe van voor wat
  的 了 吗 呢 是 在 和 有 我 什么 怎么 怎么样 如何 哪个 哪 多少 为什么 の は が を に で と も か です ます 何 どう する ที่ ของ และ อะไร อย่างไร ไหม`);

let segmenter: Intl.Segmenter | undefined;

function segmented(text: string): string[] {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  return [...segmenter.segment(text)].filter((part) => part.isWordLike).map((part) => part.segment);
}

/** `site:a.example` and the like say where to search, and `intitle:` keeps its word. */
const OPERATOR =
  /(?<=^| )(?:-?(?:site|filetype|ext|inurl|before|after|lang|language):\S*|OR|AND)(?= |$)|(?<=^| )(?:all)?in(?:title|text):/gu;

const withoutOperators = (query: string): string => collapse(collapse(query).replace(OPERATOR, '')) || collapse(query);

export const isQuoted = (query: string): boolean => /^["“].+["”]$/.test(withoutOperators(query));

/** Spaces split first, so that `c++` and `node.js` stay whole. */
export function queryWords(text: string): string[] {
  return text.split(' ').flatMap((token) => {
    if (UNSPACED.test(token)) return segmented(token);
    return token.replace(/^[("“'‘¿¡]+|[)"”'’?!.,;:]+$/g, '') || [];
  });
}

/** What must be on the page for a query: the phrase itself, or each content word of a question. */
export function termsOf(query: string): string[] {
  const text = withoutOperators(query);
  const quoted = /^["“](.+)["”]$/.exec(text)?.[1];
  const all = queryWords(text);
  if (quoted || all.length <= PHRASE_WORDS) return [quoted ?? (text.replace(/[?？]$/, '') || text)];
  const content = all.filter((word) => /[\p{L}\p{N}]/u.test(word) && !FUNCTION_WORDS.has(word.toLowerCase()));
  return content.length ? [...new Set(content)] : [text];
}

/** The words of a query that carry its meaning, whether or not it is a phrase. */
export const keywordsOf = (query: string): string[] =>
  uniqueBy(
    queryWords(withoutOperators(query)).filter(
      (word) => /[\p{L}\p{N}]/u.test(word) && !FUNCTION_WORDS.has(word.toLowerCase()),
    ),
    (word) => word.toLowerCase(),
  );

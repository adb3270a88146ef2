import { originInText } from '../document/align';
import { isBlockElement } from '../document/content/blocks';
import { attribute, closest, HEADINGS, isTag, type PageElement, type PageText, type Tree } from '../document/tree';
import { groupBy, sum } from '../lists';
import { textAt } from '../origin';
import { isBlank, lettersOf } from '../text';
import type { Rewording, Suggested, TextPoint } from './change';
import { isMade, type ParsedDraft } from './draft';
import type { Match } from './match';
import { isCode, isPlain } from './plain';
import type { Word } from './words';

/** Fewer letters may be a symbol's spelling, such as “(c)”, or a note's number. */
const TELLING_LETTERS = 3;
/** One word at a text's end may be a marker that the generator turns into something else. */
const TELLING_WORDS_AT_EDGE = 2;

const MOST_SWAPPED_WORDS = 4;
/** Signs of a value that is filled in, or of a comment that a highlighter acts on. */
const SUBSTITUTED = /[{}$|@%#<\\]|\/[/*]|\[!/;

/** What a draft's text and the built page have between two paired words, or between one and the text's end. */
interface Gap {
  change: Rewording;
  newWords: Word[];
  oldWords: Word[];
  /** The built text that the change replaces. */
  oldText: string;
  /** The new text with the character after it, which tells a colon from a macro. */
  inContext: string;
  isAtEdge: boolean;
}

const lettersIn = (list: Word[]): number => sum(list.map(({ key }) => key.replace(/\d/g, '').length));

function textBetween({ nodes }: Tree, from: TextPoint, to: TextPoint): string {
  const all = nodes
    .slice(from.node.index, to.node.index + 1)
    .map((node) => (node.type === 'text' ? node.value : ''))
    .join('');
  return all.slice(from.offset, all.length - to.node.value.length + to.offset);
}

function gapBetween(
  match: Match,
  text: PageText,
  before: number | undefined,
  after: number | undefined,
): Gap | undefined {
  const { draft, built, toBuilt, toDraft } = match;
  const [left, right] = [before, after].map((i) => (i === undefined ? undefined : match.builtWord(i)));
  const first = (left ?? right)?.node;
  const last = (right ?? left)?.node;
  if (first?.type !== 'text' || last?.type !== 'text') return undefined;
  const own = draft.words.rangeOf(text);
  const newWords = draft.words.all.slice(before === undefined ? own.start : before + 1, after ?? own.end);
  const oldStart = before === undefined ? built.rangeOf(first).start : toBuilt[before] + 1;
  const oldEnd = after === undefined ? built.rangeOf(first).end : toBuilt[after];
  const oldWords = built.all.slice(oldStart, oldEnd);
  if ((!newWords.length && !oldWords.length) || toDraft.subarray(oldStart, oldEnd).some((i) => i >= 0))
    return undefined;
  // Between two built texts, other words are markup's: a note's number, or a badge.
  if (first !== last && ((oldWords.length > 0 && !isCode(text)) || left?.block !== right?.block)) return undefined;
  const start = before === undefined ? 0 : draft.words.all[before].end;
  const end = after === undefined ? text.value.length : draft.words.all[after].start;
  const from = { node: first, offset: left?.end ?? 0 };
  const to = { node: last, offset: right?.start ?? first.value.length };
  const origin = originInText(text, start, end);
  return {
    change: {
      kind: 'reword',
      from,
      to,
      text: text.value.slice(start, end),
      origin,
      block: closest(text, isBlockElement),
    },
    newWords,
    oldWords,
    oldText: textBetween(built.tree, from, to),
    inContext: text.value.slice(start, end + 1),
    isAtEdge: !left || !right,
  };
}

/** At a text's end, the words may be a heading's number or a shortcode's output. */
function isExplainedAtEdge({ tree }: ParsedDraft, text: PageText, { change, newWords }: Gap): boolean {
  const beside = [tree.nodes[text.index - 1], tree.nodes.at(text.index + 1)];
  if (beside.some((node) => node && closest(node, isMade))) return true;
  return !newWords.length && HEADINGS.has(change.block?.tag ?? '');
}

/** A highlighter adds and drops whole lines and comments of its own, but changes no words within a line. */
function judgeCode({ change, newWords, oldWords, oldText, isAtEdge }: Gap): Suggested | undefined {
  const isWithinLine = !/\n/.test(change.text.trim()) && !/\n/.test(oldText.trim());
  const isSwap =
    newWords.length > 0 &&
    oldWords.some(({ key }) => !isAtEdge || /\D/.test(key)) &&
    oldWords.length <= MOST_SWAPPED_WORDS;
  const isAddedProse = !isAtEdge && newWords.length > 0 && /^[\p{L} ]+$/u.test(change.text);
  const isRecut = newWords.map(({ key }) => key).join('') === oldWords.map(({ key }) => key).join('');
  const isEdit =
    (isSwap || isAddedProse) &&
    isWithinLine &&
    !isRecut &&
    SUBSTITUTED.test(textAt(change.origin)) === SUBSTITUTED.test(oldText);
  return isEdit ? { change, isSure: true } : undefined;
}

function judge(draft: ParsedDraft, text: PageText, gap: Gap, pageLetters: string): Suggested | undefined {
  const { change, newWords, oldWords, oldText, isAtEdge } = gap;

  // The page has this very text, cut otherwise or in another place.
  if (newWords.length && pageLetters.includes(lettersOf(text.value))) return undefined;
  if (isCode(text)) return judgeCode(gap);
  if (![gap.inContext, textAt(change.origin), oldText].every(isPlain)) return undefined;
  if (lettersOf(oldText.normalize('NFKC')) === lettersOf(change.text.normalize('NFKC'))) return undefined;

  if (isAtEdge && isExplainedAtEdge(draft, text, gap)) return undefined;
  if (newWords.length && oldWords.length) return { change, isSure: true };
  const differing = [...newWords, ...oldWords];
  if (!lettersIn(differing)) return undefined;
  const isTelling = lettersIn(differing) >= TELLING_LETTERS;
  return { change, isSure: isTelling && (!isAtEdge || newWords.length >= TELLING_WORDS_AT_EDGE) };
}

function likelyAlt(match: Match, image: PageElement, i: number): Suggested[] {
  const { node, key } = match.builtWord(i);
  const alt = attribute(image, 'alt') ?? '';
  if (key === match.draft.words.all[i].key || isBlank(alt) || !isPlain(alt)) return [];
  return [{ change: { kind: 'replace', removed: [node], added: [image], at: node.html.start }, isSure: true }];
}

/** The words of a draft's texts that differ from the page's in plain prose. */
export function likelyRewordings(match: Match, pageLetters: string): Suggested[] {
  const { draft, toBuilt } = match;
  const paired = draft.words.all.flatMap((_, i) => (toBuilt[i] < 0 ? [] : i));
  return groupBy(paired, (i) => draft.words.all[i].node).flatMap((inText) => {
    const text = draft.words.all[inText[0]].node;
    if (text.type !== 'text') return isTag(text, 'img') ? likelyAlt(match, text, inText[0]) : [];
    return [undefined, ...inText].flatMap((before, k) => {
      const after = inText.at(k);
      if (before !== undefined && after === before + 1 && toBuilt[after] <= toBuilt[before] + 1) return [];
      const gap = gapBetween(match, text, before, after);
      return (gap && judge(draft, text, gap, pageLetters)) ?? [];
    });
  });
}

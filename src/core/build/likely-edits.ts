import { originInText } from '../document/align';
import { endsSentence, isBlockElement } from '../document/content/blocks';
import {
  closest,
  contains,
  HEADINGS,
  isTag,
  type PageElement,
  type PageNode,
  type PageText,
  textOf,
} from '../document/tree';
import { groupBy, sum, uniqueBy } from '../lists';
import { textAt } from '../origin';
import type { Draft } from '../source/source';
import { lettersOf, overlaps } from '../text';
import { type Change, partsOf, placeAmong, rewordingOf } from './change';
import { bodyOf, isMade, ownH1, type ParsedDraft } from './draft';
import type { Match } from './match';
import { findPhrases } from './phrases';
import { isCode, isPlain, looksWritten, mayGenerate } from './plain';
import type { Word } from './words';

/** Fewer letters may be a symbol's spelling, such as “(c)”, or a note's number. */
const TELLING_LETTERS = 3;
/** A new block with fewer words may be a label that the generator translates. */
const TELLING_WORDS = 3;
/** An old paragraph must have so many words to show, by itself, that the page was edited. */
const TELLING_OLD_WORDS = 6;

const END_LETTERS = 60;

/** A change that the differences between a source and its page suggest. It is sure if nothing else could explain them. */
interface Suggested {
  change: Change;
  isSure: boolean;
}

const lettersIn = (list: Word[]): number => sum(list.map(({ key }) => key.replace(/\d/g, '').length));

/** Compares the words between two paired ones, or between one and the end of its text. */
function rewordingBetween(
  match: Match,
  text: PageText,
  before: number | undefined,
  after: number | undefined,
): Suggested | undefined {
  const { draft, built, toBuilt, toDraft } = match;
  const [left, right] = [before, after].map((i) => (i === undefined ? undefined : match.builtWord(i)));
  const node = (left ?? right)?.node;
  const lastNode = (right ?? left)?.node;
  if (node?.type !== 'text' || lastNode?.type !== 'text') return undefined;
  const own = draft.words.rangeOf(text);
  const other = built.rangeOf(node);
  const newWords = draft.words.all.slice(before === undefined ? own.start : before + 1, after ?? own.end);
  const oldStart = before === undefined ? other.start : toBuilt[before] + 1;
  const oldEnd = after === undefined ? other.end : toBuilt[after];
  const oldWords = built.all.slice(oldStart, oldEnd);
  if ((!newWords.length && !oldWords.length) || toDraft.subarray(oldStart, oldEnd).some((i) => i >= 0))
    return undefined;
  // Between two built texts, other words are markup's: a note's number, or a badge.
  if (node !== lastNode && (oldWords.length > 0 || left?.block !== right?.block)) return undefined;
  const start = before === undefined ? 0 : draft.words.all[before].end;
  const end = after === undefined ? text.value.length : draft.words.all[after].start;
  const origin = originInText(text, start, end);
  const block = closest(text, isBlockElement);
  const isAtEdge = !left || !right;
  // At a text's end, the words may be a heading's number or a shortcode's output.
  const beside = draft.tree.nodes[left ? text.index + 1 : text.index - 1];
  if (isAtEdge && ((beside && closest(beside, isMade)) || (!newWords.length && HEADINGS.has(block?.tag ?? ''))))
    return undefined;
  if (!isPlain(text.value.slice(start, end)) || !isPlain(textAt(origin))) return undefined;
  const from = { node, offset: left?.end ?? 0 };
  const to = { node: lastNode, offset: right?.start ?? node.value.length };
  // The built page may cut a word where the draft does not.
  const isRecut =
    isAtEdge &&
    newWords.length > 0 &&
    lettersOf(textOf(left?.block ?? right?.block ?? node)).includes(lettersOf(text.value));
  if (isRecut) return undefined;
  const isTelling = Math.max(lettersIn(newWords), isAtEdge ? 0 : lettersIn(oldWords)) >= TELLING_LETTERS;
  const isSwap = newWords.length > 0 && oldWords.length > 0;
  // A highlighter takes its own comments out of code.
  const isInSentence = !isAtEdge && /^[\p{L} ]+$/u.test(text.value.slice(start, end));
  if (isCode(text) ? !isInSentence : !isSwap && !lettersIn([...newWords, ...oldWords])) return undefined;
  return {
    change: { kind: 'reword', from, to, text: text.value.slice(start, end), origin, block },
    isSure: isTelling || isSwap,
  };
}

function rewordings(match: Match): Suggested[] {
  const { words } = match.draft;
  const paired = words.all.flatMap((_, i) => (match.toBuilt[i] < 0 ? [] : i));
  return groupBy(paired, (i) => words.all[i].node).flatMap((inText) => {
    const text = words.all[inText[0]].node;
    if (text.type !== 'text') return [];
    const gaps = [undefined, ...inText].map((before, k) => ({ before, after: inText.at(k) }));
    const isClosed = ({ before, after }: (typeof gaps)[number]): boolean =>
      before !== undefined && after === before + 1 && match.toBuilt[after] <= match.toBuilt[before] + 1;
    return gaps
      .filter((gap) => !isClosed(gap))
      .flatMap(({ before, after }) => rewordingBetween(match, text, before, after) ?? []);
  });
}

const isEnclosed = ({ enclosures }: Draft, { origin }: PageNode): boolean =>
  enclosures.some((enclosure) => overlaps(enclosure, origin));

const lettersOfAll = (list: Word[]): string => lettersOf(list.map(({ key }) => key).join(''));

/** A block that the other side has somewhere, whole or by both its ends, was only not aligned. */
function hasPartOf(letters: string, block: Word[]): boolean {
  const own = lettersOfAll(block);
  return letters.includes(own.slice(0, END_LETTERS)) && letters.includes(own.slice(-END_LETTERS));
}

/** Whether a draft's block is published as it is written, whatever the generator. */
export function isSureBlock(draft: ParsedDraft, block: PageNode): boolean {
  const texts = uniqueBy(draft.words.inside(block), ({ node }) => node).map(({ node }) => node);
  const prose = texts.filter((node) => node.type === 'text' && !isCode(node));
  return (
    looksWritten(block) &&
    sum(prose.map((node) => draft.words.inside(node).length)) >= (isTag(block, 'p') ? TELLING_WORDS : 1) &&
    prose.every((node) => isPlain(textOf(node)) && isPlain(textAt(node.origin))) &&
    !isEnclosed(draft, block) &&
    !textAt(block.origin).startsWith('<')
  );
}

/** The draft's blocks that the page lacks. */
function additions(match: Match, parent: PageElement, pageLetters: string): Suggested[] {
  const { draft } = match;
  const parts = partsOf(parent);
  return parts.flatMap((part, i): Suggested[] => {
    if (part.type !== 'element') return [];
    if (match.pairedIn(part).length) return isBlockElement(part) ? additions(match, part, pageLetters) : [];
    const isSure = isSureBlock(draft, part);
    const isLikely =
      looksWritten(part) && !isEnclosed(draft, part) && (part.tag === 'pre' || !mayGenerate(textAt(part.origin)));
    const at =
      (isSure || isLikely) && !hasPartOf(pageLetters, draft.words.inside(part))
        ? placeAmong(match, parts.slice(0, i).reverse(), parts.slice(i + 1))
        : undefined;
    return at === undefined ? [] : [{ change: { kind: 'replace', removed: [], added: [part], at }, isSure }];
  });
}

/** The page's blocks that nothing in the draft could have made. */
function removalsBetween(
  match: Match,
  before: number | undefined,
  after: number | undefined,
  isAccountedFor: (node: PageNode) => boolean,
): Suggested[] {
  const { draft, built } = match;
  const [left, right] = [before, after].map((i) => (i === undefined ? undefined : draft.words.all[i].block));
  if (left === right) return [];
  const leftEnd =
    left && right && contains(left, right) ? draft.words.all[before ?? 0].node.origin.end : left?.origin.end;
  const written = draft.file.text.slice(leftEnd ?? draft.bodyStart, right?.origin.start);
  const unpaired = draft.words.all.slice(before === undefined ? 0 : before + 1, after);
  const hasSyntax = unpaired.some(({ node }) => !isPlain(textOf(node)) && !isCode(node));
  const made = draft.made.filter((element) => match.neighboursOf(element).before === before);
  if (hasSyntax || made.some(({ tag }) => tag !== 'span')) return [];
  // A wrapper prints a label at most, as a rule.
  const isBare = !made.length && !mayGenerate(written);
  const neighbours = [before, after].flatMap((i) => (i === undefined ? [] : match.builtWord(i).node));
  const isAtStart = !left || left === ownH1(draft);
  const between = match.nodesBetween(before, after).filter((node) => node.type === 'element' && isBlockElement(node));
  const isOld = (node: PageNode): boolean =>
    looksWritten(node) && match.isUnpaired(node) && built.inside(node).length > 0 && !isAccountedFor(node);
  // The theme's blocks begin at the first one that does not look written.
  let candidates = between;
  if (isAtStart) candidates = between.slice(between.findLastIndex((node) => !isOld(node)) + 1);
  else if (!right)
    candidates = between.slice(
      0,
      [...between, undefined].findIndex((node) => !node || !isOld(node)),
    );
  return candidates
    .filter((node) => isOld(node) && neighbours.some((neighbour) => node.parent && contains(node.parent, neighbour)))
    .map((node) => {
      const isSentence =
        isTag(node, 'p') && built.inside(node).length >= TELLING_OLD_WORDS && endsSentence(textOf(node).trim());
      const isInside = !isAtStart && right !== undefined;
      const isTelling = isInside
        ? isSentence || isTag(node, 'li')
        : isSentence && !/\d/.test(textOf(node)) && node.parent === match.container;
      return {
        change: { kind: 'replace', removed: [node], added: [], at: node.html.start },
        isSure: isBare && isTelling,
      };
    });
}

function removals(match: Match, siblingLetters: string | undefined): Suggested[] {
  const printed = new Set(findPhrases(match).map(({ node }) => node));
  const draftLetters = lettersOfAll(match.draft.words.all);
  const isAccountedFor = (node: PageNode): boolean =>
    hasPartOf(draftLetters, match.built.inside(node)) ||
    match.built.inside(node).some((word) => printed.has(word.node as PageText));
  const isThemes = (node: PageNode): boolean =>
    isAccountedFor(node) || siblingLetters?.includes(lettersOf(textOf(node))) === true;
  const { inOrder, toBuilt } = match;
  return [undefined, ...inOrder].flatMap((before, k) => {
    const after = inOrder.at(k);
    if (before !== undefined && after !== undefined && toBuilt[after] <= toBuilt[before] + 1) return [];
    const isAtEdge =
      before === undefined || after === undefined || match.draft.words.all[before].block === ownH1(match.draft);
    const found = removalsBetween(match, before, after, isAtEdge ? isThemes : isAccountedFor);
    // With no other page to go by, a paragraph at either end may well be the theme's.
    return isAtEdge && siblingLetters === undefined ? found.map(({ change }) => ({ change, isSure: false })) : found;
  });
}

/**
 * The edits since the build, as far as the source and the page show them. A generator adds and drops much, so there
 * are none unless one of them is sure.
 */
export function likelyEdits(match: Match, siblingLetters: string | undefined): Change[] {
  const pageLetters = lettersOfAll(match.built.all);
  const phrases = findPhrases(match)
    .filter(({ differs, phrase }) => differs && isPlain(phrase.text))
    .map(({ node, phrase }) => ({ change: rewordingOf(node, phrase.text, phrase.origin), isSure: true }));
  const suggested = [
    ...rewordings(match),
    ...phrases,
    ...additions(match, bodyOf(match.draft.tree), pageLetters),
    ...removals(match, siblingLetters),
  ];
  return suggested.some(({ isSure }) => isSure) ? suggested.map(({ change }) => change) : [];
}

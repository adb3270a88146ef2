import { endsSentence, isBlockElement } from '../document/content/blocks';
import { closest, contains, isTag, type PageElement, type PageNode, type PageText, textOf } from '../document/tree';
import { sum, uniqueBy } from '../lists';
import { textAt } from '../origin';
import { lettersOf } from '../text';
import { type Change, partsOf, placeAmong, rewordingOf, type Suggested } from './change';
import { bodyOf, isEnclosed, ownH1, type ParsedDraft } from './draft';
import { headingsIn } from './headings';
import { likelyHeadings } from './likely-headings';
import { likelyRewordings } from './likely-words';
import type { Match } from './match';
import { findPhrases } from './phrases';
import { isCode, isPlain, looksWritten, mayGenerate } from './plain';
import type { Word } from './words';

/** A new block with fewer words may be a label that the generator translates. */
const TELLING_WORDS = 3;
/** An old paragraph must have so many words to show, by itself, that the page was edited. */
const TELLING_OLD_WORDS = 6;

const END_LETTERS = 60;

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
    looksWritten(node) &&
    match.isUnpaired(node) &&
    built.inside(node).length > 0 &&
    !isAccountedFor(node) &&
    !closest(node, ({ tag }) => tag === 'nav');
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
  const headingLetters = new Set(
    headingsIn(match.draft.tree, [match.draft.tree.root]).map((heading) => lettersOf(textOf(heading))),
  );
  const phrases = findPhrases(match)
    .filter(({ differs, phrase, node }) => differs && isPlain(phrase.text) && isPlain(node.value))
    // A heading's copy in a table of contents is no older form of a phrase that is like it.
    .filter(({ node }) => !headingLetters.has(lettersOf(node.value)))
    .map(({ node, phrase }) => ({ change: rewordingOf(node, phrase.text, phrase.origin), isSure: true }));
  const headings = likelyHeadings(match);
  const renamed = [...headings.values()].flatMap(({ change }) => (change.kind === 'reword' ? change.from.node : []));
  const isOfRenamed = ({ change }: Suggested): boolean =>
    change.kind === 'reword'
      ? change.block !== undefined && headings.has(change.block)
      : change.added.some((node) => headings.has(node as PageElement)) ||
        change.removed.some((node) => renamed.some((text) => contains(node, text)));
  const others = [
    ...likelyRewordings(match, pageLetters),
    ...phrases,
    ...additions(match, bodyOf(match.draft.tree), pageLetters),
    ...removals(match, siblingLetters),
  ];
  const suggested = [...headings.values(), ...others.filter((other) => !isOfRenamed(other))];
  return suggested.some(({ isSure }) => isSure) ? suggested.map(({ change }) => change) : [];
}

import { titleOf } from '../document/content/headline';
import { attribute, closest, HEADINGS, type PageNode, tagged, textOf } from '../document/tree';
import { lettersOf } from '../text';
import type { BuiltPage } from './built-page';
import { partsOf } from './change';
import { bodyOf, isMade, ownH1, type ParsedDraft } from './draft';
import { isSureBlock, likelyEdits } from './likely-edits';
import { Match } from './match';
import { PrintedValues } from './printed-values';

/** A text that a page may have been built from. */
export interface Baseline {
  match: Match;
  /** The page shows that it was built from some other text. */
  isOutdated: boolean;
}

/** Without spaces, and without the differences that typography makes. */
const marksOf = (text: string): string => text.replace(/[\s"'‘’“”«»„\-–—.…\u200b]/g, '');

/** How much of a draft the page lacks: words, and also marks, capitals, headings' levels and links' targets. */
function leftOver(match: Match): number {
  const { draft, built, toBuilt } = match;
  const pageText = marksOf(textOf(bodyOf(built.tree)));
  const targets = new Set(tagged(built.tree, 'a').map((link) => attribute(link, 'href')));
  const isLacking = (node: PageNode): boolean => {
    if (node.type !== 'element')
      return node.type === 'text' && !closest(node, isMade) && !pageText.includes(marksOf(node.value));
    if (node.tag === 'img') return match.pairedIn(node).some((i) => match.builtWord(i).key !== draft.words.all[i].key);
    const href = attribute(node, 'href') ?? '';
    return HEADINGS.has(node.tag) ? match.twinOf(node)?.tag !== node.tag : /^https?:/.test(href) && !targets.has(href);
  };
  const pageLetters = lettersOf(titleOf(built.tree) + pageText);
  const lackingLabels = (draft.labels ?? []).filter(({ text }) => !pageLetters.includes(lettersOf(text)));
  const lacking = toBuilt.filter((j) => j < 0).length + draft.tree.nodes.filter(isLacking).length;
  return lacking + lackingLabels.length + new PrintedValues(match).misfit(pageLetters);
}

/** More of the page is explained, or as much with less left over. */
function fitsBetter(match: Match, other: Match): boolean {
  return match.size === other.size ? leftOver(match) < leftOver(other) : match.size > other.size;
}

/** Whether the page has none of a draft's text, beyond its headings, although it should. */
export function isRewritten(match: Match): boolean {
  const { draft } = match;
  const isLinked = (node: PageNode): boolean => closest(node, ({ tag }) => tag === 'a') !== undefined;
  // A word of the source may happen to be the label of one of the theme's links.
  const isOfBody = (i: number): boolean => {
    const { block, node } = draft.words.all[i];
    return !HEADINGS.has(block.tag) && (isLinked(node) || !isLinked(match.builtWord(i).node));
  };
  const hasBody = match.inOrder.some(isOfBody);
  const isNew = (part: PageNode): boolean =>
    part !== ownH1(draft) && isSureBlock(draft, part) && !match.pairedIn(part).length;
  return !hasBody && partsOf(bodyOf(draft.tree)).some(isNew);
}

/** Of some drafts, the one that fits a built page best. The earlier of two equals wins. */
export function chooseBaseline(page: BuiltPage, drafts: ParsedDraft[], siblingLetters: string | undefined): Baseline {
  const matches = drafts.map((draft) => new Match(draft, page.words));
  const match = matches.reduce((best, other) => (fitsBetter(other, best) ? other : best));
  return { match, isOutdated: isRewritten(match) || likelyEdits(match, siblingLetters).length > 0 };
}

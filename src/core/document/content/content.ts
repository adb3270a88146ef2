import { lastAtOrBelow, lastOf } from '../../lists';
import type { FileText } from '../../origin';
import {
  closest,
  contains,
  HEADINGS,
  isHidden,
  isInert,
  lastIndex,
  type PageElement,
  type PageNode,
  type Tree,
  UNKNOWN_TAG,
} from '../tree';
import { type Block, isProse } from './blocks';
import { readsAsByline } from './byline';
import { guessedScope } from './guess';
import { findHeadline, isInNavigation, readableH1s } from './headline';
import { isContentName, type PartName } from './hints';
import { leadsToOtherPage, nameByLook } from './look';
import type { Part } from './parts';
import { authoredScope, chosenScope, type Scope } from './scope';
import { selectElement } from './select';
import { type Survey, surveyOf } from './survey';

export interface Content extends Pick<Scope, 'root' | 'region'> {
  blocks: Block[];
  headline: PageElement | undefined;
  /** The body's blocks, from its first prose on. */
  body: Block[];
  /** The content's text: the body, and the short lines that lead up to it. */
  text: Block[];
  /** Neither the extent of the content nor its start is in doubt. */
  isSure: boolean;
  /** The model chose it, and no selector or landmark. */
  isGuessed: boolean;
  /** What the model said of each block, if it chose. */
  chances?: Float32Array;
  /** The page's own blocks: the body, and the headline, standfirst, captions and the like around it. */
  own: Block[];
  /** The content is what one file holds, and was not guessed. */
  isAuthored: boolean;
  nameOf: (node: PageNode) => PartName;
  /** Whether a node is part of the page's own matter: its body, or what belongs with it. */
  isOwn: (node: PageNode) => boolean;
  /** Whether a node is in the part of the page that holds the content, and in no menu, form or the like. */
  isInRegion: (node: PageNode) => boolean;
  /** The element that a node's part is named after, if the markup names one. */
  partOf: (node: PageNode) => Part | undefined;
}

export interface ContentOptions {
  selector?: string;
  /** The file whose text is the content. */
  authored?: FileText;
  /** The chances of nearly the same page, to use in place of the model's. */
  earlierChances?: Float32Array;
}

/** How many blocks from the headline a byline, or the first prose, may be. */
const NEAR = 12;
const TAGLINE_SIZE = 60;
const LEAD_IN_SIZE = 120;
const MOST_HEADLINE_BLOCKS = 4;

type Names = (PartName | undefined)[];

/** An H1 of the author's, or in the chosen element, goes before the guess. */
function headlineOf(
  tree: Tree,
  chosen: PageElement | undefined,
  authored: FileText | undefined,
): PageElement | undefined {
  const guessed = findHeadline(tree);
  if (guessed && (guessed.children.at(-1) ?? guessed).origin.file === authored) return guessed;
  const isAuthors = (h1: PageElement): boolean => h1.origin.file === authored && !isInNavigation(h1);
  return readableH1s(tree).find((h1) => (chosen ? contains(chosen, h1) : isAuthors(h1))) ?? guessed;
}

/** The index of the first prose after the headline and the byline. */
function findStart(blocks: Block[], isText: boolean[], headlineAt: number): number {
  const sizeOf = (list: number[]): number => list.reduce((sum, i) => sum + blocks[i].size, 0);
  const isHeading = (i: number): boolean => HEADINGS.has(blocks[i].owner.tag);
  const candidates = blocks.flatMap((block, i) =>
    isText[i] && !closest(block.texts[0], ({ tag }) => tag === UNKNOWN_TAG) ? [i] : [],
  );
  const afterHeadline = candidates.filter((i) => i > headlineAt);
  const usable = (sizeOf(afterHeadline) * 2 >= sizeOf(candidates) ? afterHeadline : candidates).filter(
    (i, rank) => rank >= NEAR || !readsAsByline(blocks, i),
  );
  // A short line that stands far ahead of the rest is a tagline above a menu.
  const isStranded = (i: number, rank: number): boolean => blocks[i].size < TAGLINE_SIZE && usable[rank + 1] - i > NEAR;
  const prose = usable
    .slice(0, NEAR)
    .find(
      (i, rank) => isProse(blocks[i]) && !isHeading(i) && !closest(blocks[i].owner, isHidden) && !isStranded(i, rank),
    );
  // A hero, or a product's facts, is content before the first paragraph is.
  const leadIn = usable.filter(
    (i) => prose !== undefined && i < prose && i > headlineAt && !closest(blocks[i].owner, isHidden),
  );
  if (headlineAt >= 0 && sizeOf(leadIn) >= LEAD_IN_SIZE)
    return leadIn.find((i) => !isHeading(i) || isProse(blocks[i])) ?? leadIn[0];
  // A page that opens with a table or a list has no first prose worth waiting for.
  return prose ?? usable.find((i) => !isHeading(i)) ?? usable[0] ?? blocks.length;
}

function scopeOf(survey: Survey, chosen: PageElement | undefined, { authored, earlierChances }: ContentOptions): Scope {
  if (chosen) return chosenScope(survey, chosen);
  return authored ? authoredScope(survey, authored) : guessedScope(survey, earlierChances);
}

export function findContent(tree: Tree, options: ContentOptions): Content {
  const { selector, authored } = options;
  const chosen = selector ? selectElement(tree, selector) : undefined;
  const survey = surveyOf(tree, headlineOf(tree, chosen, authored));
  const { blocks, headline, parts } = survey;
  const scope = scopeOf(survey, chosen, options);
  const { root, region } = scope;
  // A heading that was never closed holds the rest of the page.
  const inHeadline = blocks.filter(({ texts }) => headline && contains(headline, texts[0]));
  const headlineBlocks = new Set(inHeadline.length > MOST_HEADLINE_BLOCKS ? inHeadline.slice(0, 1) : inHeadline);
  const scoped: Names = blocks.map((block) => (headlineBlocks.has(block) ? 'headline' : scope.nameOf(block)));
  const headlineAt = scoped.indexOf('headline');
  const isText = blocks.map((block, i) => scoped[i] === 'content' && (scope.guess?.isText(block) ?? true));
  const start = findStart(blocks, isText, headlineAt);

  const isInSiteHeader = ({ owner }: Block): boolean =>
    headline !== undefined &&
    closest(owner, (outer) => outer.tag === 'header' && outer.last < headline.index) !== undefined &&
    !closest(owner, ({ tag }) => tag === 'article');

  /** What lies before the body's first prose is a byline, a standfirst, or something above the headline. */
  function nameBeforeBody(block: Block, i: number): PartName | undefined {
    const name = scoped[i];
    // A class such as `meta` in the site's header is some widget's.
    if (name === 'byline' && isInSiteHeader(block) && !readsAsByline(blocks, i)) return 'header';
    if (name === 'contents' && i < headlineAt && leadsToOtherPage(block)) return 'menu';
    if (name && name !== 'content') return name;
    if (Math.abs(i - headlineAt) < NEAR && readsAsByline(blocks, i)) return 'byline';
    if (i < headlineAt) return authored ? name : undefined;
    return name ?? (headlineAt >= 0 && scope.isInRegion(block) && isProse(block) ? 'content' : undefined);
  }

  const names = blocks.map((block, i): PartName => {
    const name = i < start ? nameBeforeBody(block, i) : scoped[i];
    if ((name === 'menu' || name === 'sidebar') && nameByLook(block, true) === 'contents') return 'contents';
    return name ?? nameByLook(block, i < start && (headlineAt < 0 || i < headlineAt));
  });
  const own = blocks.filter((block, i) => {
    const isUnnamed = i > headlineAt && !survey.partOf(block) && names[i] !== 'cookie notice';
    return (
      names[i] === 'headline' ||
      (scope.isInRegion(block) && (isContentName(names[i]) || names[i] === 'byline' || isUnnamed))
    );
  });

  /** Names an image or a frame, which lies in no block of text. `before` is the last block before it. */
  function nameBetweenBlocks(node: PageNode, before: number): PartName {
    const part = parts[node.index];
    if (authored) return node.origin.file === authored ? 'content' : (part?.name ?? 'other');
    if (part && !contains(part.element, root)) return part.name;
    const isBelowHeadline = !headline || node.index > headline.index;
    const isAmongContent = !scope.guess || [before, before + 1].some((i) => names[i] && isContentName(names[i]));
    const isInBody =
      isAmongContent &&
      contains(root, node) &&
      (isBelowHeadline || before >= start || /^(main|article)$/.test(root.tag));
    const isLeadImage = headline && isBelowHeadline && before < start && contains(region, node);
    return (isInBody || isLeadImage) && !closest(node, ({ tag }) => tag === 'head') ? 'content' : 'other';
  }

  const blockStarts = blocks.map((block) => block.texts[0].index);
  function nameOf(node: PageNode): PartName {
    if (headline && inHeadline.length <= MOST_HEADLINE_BLOCKS && contains(headline, node)) return 'headline';
    const before = lastAtOrBelow(blockStarts, node.index);
    if (before >= 0 && node.index <= lastOf(blocks[before].texts).index) return names[before];
    return node.type === 'element' && blockStarts[before + 1] <= node.last
      ? names[before + 1]
      : nameBetweenBlocks(node, before);
  }

  const ownStarts = own.map(({ texts }) => texts[0].index);
  function isOwn(node: PageNode): boolean {
    const block: Block | undefined = own[lastAtOrBelow(ownStarts, lastIndex(node))];
    return (block !== undefined && node.index <= lastOf(block.texts).index) || isContentName(nameOf(node));
  }

  function isInRegion(node: PageNode): boolean {
    if (authored) return node.origin.file === authored;
    const part = parts[node.index];
    return contains(region, node) && !isInert(node) && (!part || contains(part.element, root));
  }

  const body = blocks.filter((_, i) => i >= start && isText[i]);
  const partOf = (node: PageNode): Part | undefined => parts[node.index];
  return {
    blocks,
    headline,
    root,
    region,
    body,
    text: scope.guess ? blocks.filter((_, i) => isText[i] && names[i] !== 'byline') : body,
    isGuessed: scope.guess !== undefined,
    chances: scope.guess?.chances,
    isSure: scope.guess?.isSure(body.at(0)) ?? true,
    own,
    isAuthored: authored !== undefined,
    nameOf,
    isOwn,
    isInRegion,
    partOf,
  };
}

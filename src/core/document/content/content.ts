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
import { type Block, findBlocks, isProse } from './blocks';
import type { Body } from './body';
import { readsAsByline } from './byline';
import { findHeadline, readableH1s } from './headline';
import { isContentName, type PartName } from './hints';
import { nameByLook } from './look';
import { findParts, type Part } from './parts';
import { authoredScope, chosenScope, guessedScope, type Scope, type Survey } from './scope';
import { selectElement } from './select';

export interface Content extends Body {
  blocks: Block[];
  headline: PageElement | undefined;
  /** The body's blocks, from its first prose on. */
  body: Block[];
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
}

/** How many blocks from the headline a byline, or the first prose, may be. */
const NEAR = 12;

type Names = (PartName | undefined)[];

/** An H1 of the author's, or in the chosen element, goes before the guess. */
function headlineOf(
  tree: Tree,
  chosen: PageElement | undefined,
  authored: FileText | undefined,
): PageElement | undefined {
  const guessed = findHeadline(tree);
  if (guessed && (guessed.children.at(-1) ?? guessed).origin.file === authored) return guessed;
  return readableH1s(tree).find((h1) => (chosen ? contains(chosen, h1) : h1.origin.file === authored)) ?? guessed;
}

/** The part that holds most of a block's text. */
function partOfBlock({ texts, size }: Block, parts: (Part | undefined)[]): Part | undefined {
  const named = texts.filter(({ index }) => parts[index]);
  const isMost =
    named.length === texts.length || named.reduce((sum, { value }) => sum + value.trim().length, 0) * 2 > size;
  return isMost ? parts[named[0].index] : undefined;
}

/** The index of the first prose after the headline and the byline. */
function findStart(blocks: Block[], names: Names, headlineAt: number): number {
  const sizeOf = (list: number[]): number => list.reduce((sum, i) => sum + blocks[i].size, 0);
  const isHeading = (i: number): boolean => HEADINGS.has(blocks[i].owner.tag);
  const candidates = blocks.flatMap((block, i) =>
    names[i] === 'content' && !closest(block.texts[0], ({ tag }) => tag === UNKNOWN_TAG) ? [i] : [],
  );
  const afterHeadline = candidates.filter((i) => i > headlineAt);
  const usable = (sizeOf(afterHeadline) * 2 >= sizeOf(candidates) ? afterHeadline : candidates).filter(
    (i, rank) => rank >= NEAR || !readsAsByline(blocks[i]),
  );
  const prose = usable
    .slice(0, NEAR)
    .find((i) => isProse(blocks[i]) && !isHeading(i) && !closest(blocks[i].owner, isHidden));
  // A page that opens with a table or a list has no first prose worth waiting for.
  return prose ?? usable.find((i) => !isHeading(i)) ?? usable[0] ?? blocks.length;
}

function scopeOf(survey: Survey, chosen: PageElement | undefined, authored: FileText | undefined): Scope {
  if (chosen) return chosenScope(survey, chosen);
  return authored ? authoredScope(survey, authored) : guessedScope(survey);
}

export function findContent(tree: Tree, { selector, authored }: ContentOptions): Content {
  const blocks = findBlocks(tree);
  const chosen = selector ? selectElement(tree, selector) : undefined;
  const headline = headlineOf(tree, chosen, authored);
  const parts = findParts(tree, blocks, headline);
  const blockParts = new Map(blocks.map((block) => [block, partOfBlock(block, parts)]));
  const survey: Survey = { tree, blocks, headline, partOf: (block) => blockParts.get(block) };
  const scope = scopeOf(survey, chosen, authored);
  const { root, region } = scope;
  const scoped: Names = blocks.map((block) =>
    headline && contains(headline, block.texts[0]) ? 'headline' : scope.nameOf(block),
  );
  const headlineAt = scoped.indexOf('headline');
  const start = findStart(blocks, scoped, headlineAt);

  /** What lies before the body's first prose is a byline, a standfirst, or something above the headline. */
  function nameBeforeBody(block: Block, i: number): PartName | undefined {
    const name = scoped[i];
    if (name && name !== 'content') return name;
    if (Math.abs(i - headlineAt) < NEAR && readsAsByline(block)) return 'byline';
    if (i < headlineAt) return authored ? name : undefined;
    return name ?? (headlineAt >= 0 && scope.isInRegion(block) && isProse(block) ? 'content' : undefined);
  }

  const names = blocks.map((block, i): PartName => {
    const name = i < start ? nameBeforeBody(block, i) : scoped[i];
    if ((name === 'menu' || name === 'sidebar') && nameByLook(block, true) === 'contents') return 'contents';
    return name ?? nameByLook(block, i < start && (headlineAt < 0 || i < headlineAt));
  });
  const own = blocks.filter((block, i) => {
    const isUnnamed = i > headlineAt && !blockParts.get(block) && names[i] !== 'cookie notice';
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
    const isInBody = contains(root, node) && (isBelowHeadline || before >= start || /^(main|article)$/.test(root.tag));
    const isLeadImage = headline && isBelowHeadline && before < start && contains(region, node);
    return (isInBody || isLeadImage) && !closest(node, ({ tag }) => tag === 'head') ? 'content' : 'other';
  }

  const blockStarts = blocks.map((block) => block.texts[0].index);
  function nameOf(node: PageNode): PartName {
    if (headline && contains(headline, node)) return 'headline';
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

  const body = blocks.filter((_, i) => i >= start && scoped[i] === 'content');
  const partOf = (node: PageNode): Part | undefined => parts[node.index];
  return {
    blocks,
    headline,
    root,
    region,
    body,
    own,
    isAuthored: authored !== undefined,
    nameOf,
    isOwn,
    isInRegion,
    partOf,
  };
}

import { select } from 'hast-util-select';
import { Unreadable } from '../limits';
import { inLayout } from '../parse/mapped-text';
import {
  attribute,
  closest,
  contains,
  HEADINGS,
  isHidden,
  type PageElement,
  type PageNode,
  tagged,
  type Tree,
  UNKNOWN_TAG,
} from '../parse/tree';
import { lastAtOrBelow } from '../text';
import { type Block, findBlocks, isMostlyLinks, isProse, sumInside } from './blocks';
import { type Body, findBody } from './body';
import { readsAsByline, readsAsCookieNotice } from './byline';
import { findHeadline, readableH1s } from './headline';
import { isContentName, type PartName } from './hints';
import { findParts, type Part } from './parts';

export interface Content extends Body {
  blocks: Block[];
  headline: PageElement | undefined;
  /** The body's blocks, from its first prose on. */
  body: Block[];
  /** The page's own blocks: the body, and the headline, standfirst, captions and the like around it. */
  own: Block[];
  nameOf(node: PageNode): PartName;
  /** The element that a node's part is named after, if the markup names one. */
  partOf(node: PageNode): Part | undefined;
}

export function selectElement(tree: Tree, selector: string): PageElement | undefined {
  let found;
  try {
    found = select(selector, tree.hast);
  } catch {
    throw new Unreadable(`The content selector “${selector}” is not a CSS selector that can be used.`);
  }
  return found && tagged(tree, found.tagName).find((element) => element.hast === found);
}

/** Names the blocks that are not the body by what they say and where they are, when the markup does not. */
function nameByLook(block: Block, isBefore: boolean): PartName {
  if (readsAsCookieNotice(block)) return 'cookie notice';
  if (/^(table of )?contents$|^on this page$/i.test(block.text)) return 'contents';
  if (!isMostlyLinks(block)) return 'other';
  const link = closest(block.texts.at(-1)!, ({ tag }) => tag === 'a');
  const href = (link && attribute(link, 'href')) ?? '';
  if (/^#./.test(href) && block.owner.tag === 'li' && !/^skip\b/i.test(block.text)) return 'contents';
  if (/sharer|intent\/tweet|\/share/.test(href) || /^(share|tweet)\b/i.test(block.text)) return 'share links';
  if (/ [›»>/] /.test(block.text)) return 'breadcrumbs';
  return isBefore ? 'menu' : 'related links';
}

/** Whether a block lies in a run of links, rather than being one link among prose. */
function linkListTest(tree: Tree, blocks: Block[], root: PageElement): (block: Block) => boolean {
  const sizes = sumInside(tree, blocks, (block) => block.size);
  const links = sumInside(tree, blocks, (block) => block.linkSize);
  // An index or a landing page's cards are links, and are the content.
  if (links[root.index] > sizes[root.index] * 0.5)
    return (block) => isMostlyLinks(block) && nameByLook(block, true) !== 'menu';
  return (block) => {
    if (
      !isMostlyLinks(block) ||
      (closest(block.owner, ({ tag }) => tag === 'td' || tag === 'pre' || tag === 'blockquote')?.index ?? 0) >
        root.index
    )
      return false;
    if (HEADINGS.has(block.owner.tag) && block.owner.parent === root) return false;
    const group = block.owner.tag === 'li' ? block.owner.parent! : block.owner;
    return links[group.index] > sizes[group.index] * (block.owner.tag === 'p' ? 0.85 : 0.6);
  };
}

export interface ContentOptions {
  selector?: string;
  /** The text is Markdown: whatever the author wrote is content, and nothing else is. */
  authored: boolean;
}

export function findContent(tree: Tree, { selector, authored }: ContentOptions): Content {
  const blocks = findBlocks(tree);
  const chosen = selector ? selectElement(tree, selector) : undefined;
  const ownH1 = readableH1s(tree).find((h1) => (chosen ? contains(chosen, h1) : authored && !inLayout(h1.start)));
  const guessed = findHeadline(tree);
  const headline =
    authored && guessed && !inLayout(guessed.children.at(-1)?.start ?? guessed.start) ? guessed : (ownH1 ?? guessed);
  const parts = findParts(tree, blocks, headline);
  const partOfBlock = ({ texts, size }: Block): Part | undefined => {
    const named = texts.filter(({ index }) => parts[index]);
    return named.reduce((sum, text) => sum + text.value.trim().length, 0) * 2 > size || named.length === texts.length
      ? parts[named[0].index]
      : undefined;
  };
  const blockParts = new Map(blocks.map((block) => [block, partOfBlock(block)]));
  const isHeadline = (block: Block): boolean => headline !== undefined && contains(headline, block.texts[0]);
  const written =
    authored && !chosen ? blocks.filter((block) => !inLayout(block.texts[0].start) && !isHeadline(block)) : [];
  const isWritten = (block: Block): boolean =>
    written.length > 0 &&
    block.texts[0].index >= written[0].texts[0].index &&
    block.texts[0].index <= written.at(-1)!.texts[0].index;
  const { root, region } = chosen
    ? { root: chosen, region: chosen }
    : authored
      ? { root: tree.root, region: tree.root }
      : findBody(
          tree,
          blocks,
          (block) =>
            blockParts.get(block) !== undefined ||
            (readsAsCookieNotice(block) && block.texts[0].index < (headline?.index ?? Infinity)),
          headline,
        );
  const isLinkList = linkListTest(tree, blocks, root);

  function bodyName(block: Block): PartName | undefined {
    const part = blockParts.get(block);
    if (isHeadline(block)) return 'headline';
    if (authored && !chosen) return isWritten(block) && part?.name !== 'contents' ? 'content' : part?.name;
    if (part && !(chosen && contains(part.element, chosen))) return part.name;
    if (!contains(root, block.texts[0])) return undefined;
    if (chosen) return 'content';
    if (closest(block.texts[0], ({ tag }) => tag === 'noscript') && /javascript/i.test(block.text)) return 'other';
    return isLinkList(block) || (readsAsCookieNotice(block) && block.texts[0].index < (headline?.index ?? Infinity))
      ? undefined
      : 'content';
  }

  const names = blocks.map(bodyName);
  const headlineAt = blocks.findIndex(isHeadline);
  const candidates = blocks.flatMap((block, i) =>
    names[i] === 'content' && !closest(block.texts[0], ({ tag }) => tag === UNKNOWN_TAG) ? [i] : [],
  );
  const afterHeadline = candidates.filter((i) => i > headlineAt);
  const sizeOf = (list: number[]): number => list.reduce((sum, i) => sum + blocks[i].size, 0);
  const usable = (sizeOf(afterHeadline) * 2 >= sizeOf(candidates) ? afterHeadline : candidates).filter(
    (i, rank) => rank > 8 || !readsAsByline(blocks[i]),
  );
  const isOpening = (i: number): boolean =>
    isProse(blocks[i]) && !HEADINGS.has(blocks[i].owner.tag) && !closest(blocks[i].owner, isHidden);
  // A page that opens with a table or a list has no first prose worth waiting for.
  const start =
    usable.slice(0, 12).find(isOpening) ??
    usable.find((i) => !HEADINGS.has(blocks[i].owner.tag)) ??
    usable[0] ??
    blocks.length;

  const own: Block[] = [];
  const finalNames = blocks.map((block, i): PartName => {
    let name = names[i];
    const inRegion =
      authored && !chosen
        ? isWritten(block) || name === 'headline'
        : contains(region, block.texts[0]) || name === 'headline';
    if (i < start && (name === 'content' || !name) && Math.abs(i - headlineAt) < 12 && readsAsByline(block))
      name = 'byline';
    else if (name === 'content' && i < headlineAt && i < start && !authored) name = undefined;
    // A standfirst is the page's own words, though the body starts after it.
    else if (!name && inRegion && i > headlineAt && headlineAt >= 0 && i < start && isProse(block)) name = 'content';
    if ((name === 'menu' || name === 'sidebar') && nameByLook(block, true) === 'contents') name = 'contents';
    name ??= nameByLook(block, i < Math.min(start, headlineAt < 0 ? start : headlineAt));
    if (
      inRegion &&
      (isContentName(name) ||
        name === 'byline' ||
        (i > headlineAt && !blockParts.get(block) && name !== 'cookie notice'))
    )
      own.push(block);
    return name;
  });
  const body = blocks.filter((_, i) => i >= start && names[i] === 'content');
  const blockStarts = blocks.map((block) => block.texts[0].index);

  function nameOf(node: PageNode): PartName {
    if (headline && contains(headline, node)) return 'headline';
    const before = lastAtOrBelow(blockStarts, node.index);
    if (before >= 0 && node.index <= blocks[before].texts.at(-1)!.index) return finalNames[before];
    if (node.type === 'element' && blockStarts[before + 1] <= node.last) return finalNames[before + 1];
    // An image or a frame, which lies in no block of text.
    if (authored && !chosen) return inLayout(node.start) ? (parts[node.index]?.name ?? 'other') : 'content';
    const part = parts[node.index];
    if (part && !contains(part.element, root)) return part.name;
    const isBelowHeadline = !headline || node.index > headline.index;
    if (contains(root, node) && (isBelowHeadline || before >= start || root.tag === 'main' || root.tag === 'article'))
      return closest(node, ({ tag }) => tag === 'head') ? 'other' : 'content';
    return headline && isBelowHeadline && before < start && contains(region, node) ? 'content' : 'other';
  }

  return { blocks, headline, root, region, body, own, nameOf, partOf: (node) => parts[node.index] };
}

import { type Block, isProse } from '../../document/content/blocks';
import type { Content } from '../../document/content/content';
import {
  attribute,
  classes,
  closest,
  closestOrRoot,
  contains,
  HEADINGS,
  type PageElement,
  type PageNode,
  words,
} from '../../document/tree';
import type { Origin } from '../../origin';
import type { Page } from '../../page';
import { opening, startTagAt } from '../../source/tags';

/** A fluid image may say `width="0"`, and leave its size to CSS. */
const isSizedByCss = (element: PageElement): boolean =>
  attribute(element, 'width') === '0' &&
  (/(?:^|[;\s])width\s*:\s*(?:auto|\d{2,})/.test(attribute(element, 'style') ?? '') ||
    'sizes' in element.hast.properties ||
    classes(element).some((name) => /^w-(?:full|auto|100)$/.test(name)));

export const isTiny = (element: PageElement): boolean =>
  !isSizedByCss(element) &&
  ['width', 'height'].some(
    (side) =>
      /^[0-8](px)?$/.test(attribute(element, side) ?? '') ||
      new RegExp(`(^|[;\\s])${side}\\s*:\\s*[012](px)?\\s*(;|$)`).test(attribute(element, 'style') ?? ''),
  );

const GROUPS_BLOCKS = words('li ul ol dl dd dt blockquote td th tr thead tbody table figure');

/** The outermost list, quote or table around a block, or the block itself: something that a paragraph can follow. */
export function outerBlock({ document }: Page, block: PageElement): PageElement {
  const { root } = document.content;
  return closestOrRoot(block, ({ parent }) => parent && (!GROUPS_BLOCKS.has(parent.tag) || contains(parent, root)));
}

function writtenBlocks(page: Page): Block[] {
  const { body, root } = page.document.content;
  return body.filter(({ owner }) => page.wrote(owner) && !contains(owner, root));
}

export function firstParagraph(page: Page): PageElement | undefined {
  const blocks = writtenBlocks(page);
  const block = blocks.find((candidate) => isProse(candidate) && !HEADINGS.has(candidate.owner.tag)) ?? blocks.at(0);
  return block && outerBlock(page, block.owner);
}

export function lastParagraph(page: Page): PageElement | undefined {
  const isFootnotes = (element: PageElement): boolean => attribute(element, 'className') === 'footnotes';
  const block = writtenBlocks(page).findLast(({ owner }) => !closest(owner, isFootnotes));
  return block && outerBlock(page, block.owner);
}

/** A cell or a figure may lie among the content without counting as its text. */
export const isAmongContent = (content: Content, node: PageNode): boolean =>
  content.isOwn(node) || content.isInRegion(node);

/** A layout that prints the front matter's title has chosen its tag too, so one change there mends every page. */
export function headingTag({ document, source }: Page, heading: PageElement): Origin {
  const { file, start } = heading.origin;
  const isPrinted = document.layout && file === source.file && start < source.frontMatter.bodyStart;
  const inLayout = isPrinted ? startTagAt(document.html.origin(heading.html.start, heading.html.end)) : undefined;
  return inLayout ?? opening(heading);
}

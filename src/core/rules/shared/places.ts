import { isProse } from '../../content/blocks';
import type { Page } from '../../page';
import { inLayout } from '../../parse/mapped-text';
import { attribute, closest, contains, HEADINGS, type PageElement, type PageNode } from '../../parse/tree';

export const isUnread = (node: PageNode): boolean =>
  closest(node, ({ tag }) => tag === 'head' || tag === 'template') !== undefined;

/** In the part of the page that holds the content, and in no menu, form or the like. */
export function isInContentRegion(page: Page, node: PageNode): boolean {
  const { region, partOf } = page.content;
  if (page.markdown) return !inLayout(node.start);
  const part = partOf(node);
  return contains(region, node) && !isUnread(node) && (!part || contains(part.element, page.content.root));
}

export const isTiny = (element: PageElement): boolean =>
  ['width', 'height'].some(
    (side) =>
      /^[0-8](px)?$/.test(attribute(element, side) ?? '') ||
      new RegExp(`(^|[;\\s])${side}\\s*:\\s*[012](px)?\\s*(;|$)`).test(attribute(element, 'style') ?? ''),
  );

/** The outermost list, quote or table around a block, or the block itself: something that a paragraph can follow. */
export function outerBlock(page: Page, element: PageElement): PageElement {
  while (
    /^(li|[uod]l|d[dt]|blockquote|t[dhr]|thead|tbody|table|figure)$/.test(element.parent?.tag ?? '') &&
    !contains(element.parent!, page.content.root)
  )
    element = element.parent!;
  return element;
}

const written = (page: Page): Page['content']['body'] =>
  page.content.body.filter(({ owner }) => !inLayout(owner.start) && !contains(owner, page.content.root));

export function firstParagraph(page: Page): PageElement | undefined {
  const block =
    written(page).find((candidate) => isProse(candidate) && !HEADINGS.has(candidate.owner.tag)) ?? written(page)[0];
  return block && outerBlock(page, block.owner);
}

export function lastParagraph(page: Page): PageElement | undefined {
  const block = written(page).findLast(
    ({ owner }) => !closest(owner, (element) => attribute(element, 'className') === 'footnotes'),
  );
  return block && outerBlock(page, block.owner);
}

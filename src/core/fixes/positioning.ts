import {
  attribute,
  childElements,
  classes,
  closest,
  contains,
  descendants,
  type PageElement,
  type Tree,
} from '../document/tree';
import { listWords, quote } from '../text';

// A positioned element with no `top` is drawn where it stands in the source, however little the flow seems to matter to it.

/** A declaration, and the utility classes that stand for it. */
export interface Style {
  declaration: RegExp;
  utility?: RegExp;
}

export type HasStyle = (element: PageElement, style: Style) => boolean;

export const FLEX_OR_GRID: Style = {
  declaration: /(?:^|[;\s])display\s*:\s*(?:inline-)?(?:flex|grid)/i,
  utility: /^(?:\w+:)?(?:flex|grid)$|^d(?:-\w+)?-(?:flex|grid)$/,
};
const FIXED: Style = { declaration: /(?:^|[;\s])position\s*:\s*fixed/i, utility: /^(?:\w+:|position-)?fixed$/ };
const ABSOLUTE: Style = {
  declaration: /(?:^|[;\s])position\s*:\s*absolute/i,
  utility: /^(?:\w+:|position-)?absolute$/,
};
const POSITIONED: Style = {
  declaration: /(?:^|[;\s])position\s*:\s*(?!\s|static)/i,
  utility: /^(?:\w+:|position-)?(?:relative|absolute|fixed|sticky)$/,
};
const VERTICAL_OFFSET: Style = {
  declaration: /(?:^|[;\s])(?:top|bottom|inset(?:-block[\w-]*)?)\s*:\s*(?!\s|auto)/i,
  utility: /(?:^|[:-])(?:top|bottom|inset)-/,
};

const SIDE_BY_SIDE: Style = {
  declaration: /(?:^|[;\s])(?:float\s*:\s*(?!\s|none)|display\s*:\s*(?:inline|table-cell))/i,
};

const isToggle = (element: PageElement): boolean =>
  element.tag === 'button' || element.tag === 'label' || attribute(element, 'type') === 'checkbox';

function nameOf(element: PageElement): string {
  const id = attribute(element, 'id');
  return quote(id ? `#${id}` : [element.tag, ...classes(element).slice(0, 1)].join('.'));
}

/** Whether a part of a block is drawn in one place, wherever the block stands. */
function isPinned(element: PageElement, block: PageElement, has: HasStyle): boolean {
  if (!has(element, VERTICAL_OFFSET)) return false;
  const anchor = closest(element, (outer) => outer !== element && has(outer, POSITIONED));
  return has(element, FIXED) || (has(element, ABSOLUTE) && !(anchor && contains(block, anchor)));
}

export const arePinned = (blocks: PageElement[], has: HasStyle): boolean =>
  blocks.every((block) => isPinned(block, block, has));

/** How to draw blocks at the top again, if no style takes them out of the flow. */
export function howToDrawFirst(blocks: PageElement[], has: HasStyle): string | undefined {
  const { parent } = blocks[0];
  const isInFlow = (block: PageElement): boolean =>
    block.parent === parent &&
    ![block, ...childElements(block)].some((part) => [FIXED, ABSOLUTE].some((style) => has(part, style))) &&
    !has(block, SIDE_BY_SIDE);
  if (!parent || has(parent, FLEX_OR_GRID) || !blocks.every(isInFlow)) return undefined;
  return `To draw it at the top again, give ${nameOf(parent)} the style “display: flex; flex-direction: column”, and ${listWords(blocks.map(nameOf))} “order: -1”. Then look at the page, at a phone’s width too.`;
}

/** Why visitors could not reach a menu once it stands after the content. */
export function whyOutOfSight(tree: Tree, block: PageElement, has: HasStyle): string | undefined {
  const elements = [block, ...descendants(tree, block)];
  const links = elements.filter(({ tag }) => tag === 'a');
  const middle = links.at(links.length >> 1);
  if (!middle) return undefined;
  const holders = elements.filter((element) => contains(element, middle));
  if (holders.some((holder) => isPinned(holder, block, has))) return undefined;
  const fixed = holders.find((holder) => has(holder, FIXED));
  // In a flex or grid container, it is drawn at the container's start.
  if (fixed && !(fixed === block && block.parent && has(block.parent, FLEX_OR_GRID)))
    return `${nameOf(fixed)} has “position: fixed” and no “top”, so after the content it would be drawn out of sight. Give it a “top” in the CSS, build, and ask again.`;
  const toggle = fixed ? undefined : elements.find((element) => isToggle(element) && isPinned(element, block, has));
  return (
    toggle &&
    `Its button, ${nameOf(toggle)}, is positioned on the page and would stay, while the menu would open below the content. Give the menu a “position” and a “top” in the CSS, build, and ask again.`
  );
}

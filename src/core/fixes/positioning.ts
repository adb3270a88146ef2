import { attribute, classes, closest, contains, descendants, type PageElement, type Tree } from '../document/tree';
import { quote } from '../text';

// A positioned element with no `top` is drawn where it stands in the source, however little the flow seems to matter to it.

/** A declaration, and the utility classes that stand for it. */
export interface Style {
  declaration: RegExp;
  utility?: RegExp;
  /** A rule in a media query does not count. */
  isAtEveryWidth?: boolean;
}

export type HasStyle = (element: PageElement, style: Style) => boolean;

/** Names the rule that gives an element a style, if one does. */
export type RuleFor = (element: PageElement, style: Style) => string | undefined;

export const FLEX_OR_GRID: Style = {
  declaration: /(?:^|[;\s])display\s*:\s*(?:inline-)?(?:flex|grid)/i,
  utility: /^(?:\w+:)?(?:flex|grid)$|^d(?:-\w+)?-(?:flex|grid)$/,
};
export const FIXED: Style = { declaration: /(?:^|[;\s])position\s*:\s*fixed/i, utility: /^(?:\w+:|position-)?fixed$/ };
export const ABSOLUTE: Style = {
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

const isToggle = (element: PageElement): boolean =>
  element.tag === 'button' || element.tag === 'label' || attribute(element, 'type') === 'checkbox';

export function nameOf(element: PageElement): string {
  const id = attribute(element, 'id');
  return quote(id ? `#${id}` : [element.tag, ...classes(element).slice(0, 1)].join('.'));
}

/** Whether a part of a block is drawn in one place, wherever the block stands. */
export function isPinned(element: PageElement, block: PageElement, has: HasStyle): boolean {
  if (!has(element, VERTICAL_OFFSET)) return false;
  const anchor = closest(element, (outer) => outer !== element && has(outer, POSITIONED));
  return has(element, FIXED) || (has(element, ABSOLUTE) && !(anchor && contains(block, anchor)));
}

/** Why visitors could not reach a menu once it stands after the content. */
export function whyOutOfSight(tree: Tree, block: PageElement, has: HasStyle, ruleFor: RuleFor): string | undefined {
  const elements = [block, ...descendants(tree, block)];
  const links = elements.filter(({ tag }) => tag === 'a');
  const middle = links.at(links.length >> 1);
  if (!middle) return undefined;
  const holders = elements.filter((element) => contains(element, middle));
  if (holders.some((holder) => isPinned(holder, block, has))) return undefined;
  // An absolute part inside the block, such as a drop-down, keeps its place in it.
  const loose = holders.find((holder) => has(holder, FIXED) || (holder === block && has(holder, ABSOLUTE)));
  // In a flex or grid container, it is drawn at the container's start.
  if (loose && !(loose === block && block.parent && has(block.parent, FLEX_OR_GRID))) {
    const isFixed = has(loose, FIXED);
    const rule = ruleFor(loose, isFixed ? FIXED : ABSOLUTE);
    return `${nameOf(loose)} has “position: ${isFixed ? 'fixed' : 'absolute'}” and no “top”, so after the content it would be drawn out of sight. Give it a “top” ${rule ? `at ${rule}` : 'in the CSS'}, build, and ask again.`;
  }
  const toggle = loose ? undefined : elements.find((element) => isToggle(element) && isPinned(element, block, has));
  return (
    toggle &&
    `Its button, ${nameOf(toggle)}, is positioned on the page and would stay, while the menu would open below the content. Give the menu a “position” and a “top” in the CSS, build, and ask again.`
  );
}

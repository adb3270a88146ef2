import { childElements, isFragmentLink, isHidden, type PageElement, words } from '../document/tree';
import { lastOf } from '../lists';
import { listWords } from '../text';
import type { MovedElements } from './moved-elements';
import { ABSOLUTE, FIXED, FLEX_OR_GRID, type HasStyle, isPinned, nameOf, type Style } from './positioning';

const FLOATS_LEFT: Style = { declaration: /(?:^|[;\s])float\s*:\s*left/i };
const FLOATS_RIGHT: Style = { declaration: /(?:^|[;\s])float\s*:\s*right/i };
const IN_FLOW: Style = { declaration: /(?:^|[;\s])position\s*:\s*(?:static|relative|sticky)/i };
const INLINE: Style = { declaration: /(?:^|[;\s])display\s*:\s*(?:inline|table-cell)/i };
const ORDER: Style = { declaration: /(?:^|[;\s])order\s*:/i, utility: /(?:^|[:-])order-/ };
const ALWAYS_FLEX_OR_GRID: Style = { ...FLEX_OR_GRID, utility: /^(?:d-)?(?:flex|grid)$/, isAtEveryWidth: true };
/** These take no place among their siblings, or do so only while they have the focus. */
const UNDRAWN = words('script style link template input noscript');
const ON_A_PHONE = 'Look at the page at a phone’s width as well, with its menu open.';

/** Where visitors will see blocks once they follow the content. */
export interface DrawnPlace {
  caution: string;
  /** CSS draws them where they were, once any that are `ordered` have their style. */
  isKept?: boolean;
  /** These need the style `order: -1`. */
  ordered?: PageElement[];
}

const isDrawn = (element: PageElement): boolean =>
  !UNDRAWN.has(element.tag) && !isHidden(element) && !isFragmentLink(element);

/** In a flex or grid container, `order` puts the blocks back, with all that was drawn before them. */
function inContainer(blocks: PageElement[], parent: PageElement, has: HasStyle): DrawnPlace | undefined {
  const siblings = childElements(parent).filter(isDrawn);
  if (siblings.some((sibling) => has(sibling, ORDER))) return undefined;
  const ordered = siblings.filter(({ index }) => index <= lastOf(blocks).index);
  // What lies between two blocks would be drawn before both.
  if (ordered.slice(-blocks.length).some((sibling, i) => sibling !== blocks[i])) return undefined;
  const isKept = has(parent, ALWAYS_FLEX_OR_GRID);
  const narrow = isKept
    ? ''
    : ` The container is one only at some widths. At others the block may come below the content. ${ON_A_PHONE}`;
  const caution = `It lies in a flex or grid container, so the style “order: -1” on ${listWords(ordered.map(nameOf))} draws it where it was. Without that, visitors see the new order.${narrow}`;
  return { caution, isKept, ordered };
}

function amongFloats(blocks: PageElement[], target: PageElement, has: HasStyle): string | undefined {
  const sidesOf = (element: PageElement): Style[] => [FLOATS_LEFT, FLOATS_RIGHT].filter((side) => has(element, side));
  const [own, ofContent] = [blocks.flatMap(sidesOf), sidesOf(target)];
  if (own.length && !ofContent.length)
    return 'The look will change: it floats and the content does not, so it will drop below the content, unless you float the content the other way.';
  // Which of two rules wins is not worked out.
  if (ofContent.length !== 1 || !own.length || own.some((side) => side !== ofContent[0])) return undefined;
  return 'The look will change: it floats beside the content, so on a wide screen the two will change sides, unless you float the content the other way.';
}

function inFlow(blocks: PageElement[], parent: PageElement, has: HasStyle): string | undefined {
  const isPositioned = (element: PageElement): boolean => has(element, FIXED) || has(element, ABSOLUTE);
  const isPlain = (block: PageElement): boolean =>
    ![block, ...childElements(block)].some(isPositioned) &&
    ![FLOATS_LEFT, FLOATS_RIGHT, INLINE].some((style) => has(block, style));
  if (!blocks.every(isPlain)) return undefined;
  return `The look will change: visitors will see it below the content. To draw it at the top again, give ${nameOf(parent)} the style “display: flex; flex-direction: column”, and ${listWords(blocks.map(nameOf))} “order: -1”.`;
}

/** There is no answer where the CSS does not settle it. That no rule places a block is sure only if all are known. */
export function drawnPlaceOf(moved: MovedElements, has: HasStyle, knowsAllStyles: boolean): DrawnPlace | undefined {
  const blocks = moved.blocks.filter(isDrawn);
  const { parent } = moved.target;
  if (!blocks.length || !parent) return undefined;
  const areSiblings = blocks.every((block) => block.parent === parent);
  const isInContainer = areSiblings && has(parent, FLEX_OR_GRID);
  const byOrder = isInContainer && inContainer(blocks, parent, has);
  if (byOrder) return byOrder;
  if (blocks.every((block) => isPinned(block, block, has) && !has(block, IN_FLOW))) {
    const caution = `CSS positions it, so it is drawn where it was, at the widths at which that rule holds. ${ON_A_PHONE}`;
    return { caution, isKept: true };
  }
  if (!areSiblings || isInContainer) return undefined;
  const change = amongFloats(blocks, moved.target, has) ?? (knowsAllStyles && inFlow(blocks, parent, has));
  return change ? { caution: `${change} ${ON_A_PHONE}` } : undefined;
}

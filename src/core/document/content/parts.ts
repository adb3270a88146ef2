import { closest, contains, isHidden, type PageElement, role, tagged, type Tree } from '../tree';
import { type Block, isBlockElement, isProse, sumInside } from './blocks';
import { type Hint, hintReader, type PartName } from './hints';

/** A named part of the page that is not its content. */
export interface Part {
  name: PartName;
  element: PageElement;
}

/** These say more than the header, menu or sidebar that they lie in. */
const SPECIFIC = new Set<PartName>(['contents', 'breadcrumbs', 'cookie notice', 'share links', 'byline']);
/** These may well be longer than the content. */
const MAY_BE_LONG = new Set<PartName>(['comments', 'cookie notice']);

/** So few characters of prose are a notice, even if the page has no other. */
const SHORT_FOOTER = 300;

export function mainLandmark(tree: Tree): PageElement | undefined {
  return (
    tagged(tree, 'main').find((main) => !isHidden(main)) ??
    [...tagged(tree, 'div'), ...tagged(tree, 'section')].find((element) => role(element) === 'main')
  );
}

/** For each node, what it claims to be, and the named part that it lies in. A claim is ignored when the element holds the page's prose. */
export function findParts(
  tree: Tree,
  blocks: Block[],
  headline: PageElement | undefined,
): { parts: (Part | undefined)[]; hints: (Hint | undefined)[] } {
  const hintOf = hintReader();
  const hints: (Hint | undefined)[] = new Array<undefined>(tree.nodes.length);
  const inLongPart = new Uint8Array(tree.nodes.length);
  const inCode = new Uint8Array(tree.nodes.length);
  const holds = (element: PageElement, inner: PageElement | undefined): boolean =>
    inner !== undefined && contains(element, inner);
  const main = mainLandmark(tree);
  for (const node of tree.nodes) {
    const above = node.parent?.index ?? 0;
    inLongPart[node.index] = inLongPart[above];
    if (node.type !== 'element') continue;
    inCode[node.index] = Number(inCode[above] || node.tag === 'pre' || node.tag === 'code');
    const hint = inCode[node.index] || holds(node, main) ? undefined : hintOf(node);
    hints[node.index] = hint;
    if (hint && MAY_BE_LONG.has(hint.name) && !holds(node, headline)) inLongPart[node.index] = 1;
  }

  const prose = sumInside(tree, blocks, (block) =>
    isProse(block) && !inLongPart[block.texts[0].index] ? block.size - block.linkSize : 0,
  );
  const isHonest = (element: PageElement, { name, declared }: Hint): boolean => {
    const share = prose[element.index] / (prose[0] || 1);
    if (holds(element, headline))
      return (
        name === 'header' &&
        !holds(element, main) &&
        element.parent?.tag === 'body' &&
        share < 0.05 &&
        prose[element.index] < 25
      );
    if (MAY_BE_LONG.has(name)) return prose[0] > 0 || headline !== undefined;
    if (headline && element.index < headline.index) return true;
    // A short page may have no prose but its footer's.
    if (element.tag === 'footer' && main && holds(main, headline) && !holds(main, element)) return true;
    if (name === 'footer' && headline && prose[element.index] < SHORT_FOOTER) return true;
    if (name === 'footer' && prose[0] - prose[element.index] > 200) return true;
    return share < (declared ? 0.8 : 0.5);
  };

  /** A header inside the content, such as a section's or a card's, is part of it. */
  const isInsideContent = (header: PageElement): boolean => {
    const isInMain = main !== undefined && contains(main, header);
    if (!headline) return isInMain && closest(header, ({ tag }) => tag === 'article') !== undefined;
    return header.index > headline.index && (isInMain || !isBlockElement(header));
  };

  const parts: (Part | undefined)[] = new Array<undefined>(tree.nodes.length);
  for (const node of tree.nodes) {
    const outer = node.parent && parts[node.parent.index];
    parts[node.index] = outer;
    const hint = hints[node.index];
    if (
      !hint ||
      node.type !== 'element' ||
      (outer && (!SPECIFIC.has(hint.name) || outer.name === 'comments' || outer.name === hint.name))
    )
      continue;
    if (hint.name === 'byline' && outer && outer.name !== 'header') continue;
    if (hint.name === 'header' && isInsideContent(node)) continue;
    if (isHonest(node, hint)) parts[node.index] = { name: hint.name, element: node };
  }
  return { parts, hints };
}

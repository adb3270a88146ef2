import { attribute, childElements, closest, type PageElement, type PageNode, type Tree, words } from '../document/tree';
import { groupBy } from '../lists';
import { writtenAttribute } from '../source/tags';
import { collapse } from '../text';
import { isEnclosed, isMade } from './draft';
import type { Match } from './match';
import { groupsAlike } from './pairing';

export type Pair = [own: PageElement, printed: PageElement];

const SITE_FRAME = words('header nav aside footer');

const builtClass = (element: PageElement): string => attribute(element, 'className') ?? '';

/** A template's draft keeps no classes. */
function writtenClass(element: PageElement): string {
  const written = writtenAttribute(element, 'class') ?? writtenAttribute(element, 'classname');
  return collapse(written?.value.replace(/^["']|["']$/g, '') ?? '');
}

const elementsOf = ({ nodes }: Tree): PageElement[] => nodes.filter((node) => node.type === 'element');

/** Pairs like elements in order. A lone one stands for a row of them, and where `mayRepeat` for any number. */
function pairAlike(own: PageElement[], built: PageElement[], mayRepeat: boolean): Pair[] {
  const writtenMarkup = (element: PageElement): string => `${element.tag} ${writtenClass(element)}`;
  const builtMarkup = (element: PageElement): string => `${element.tag} ${builtClass(element)}`;
  return groupsAlike(own, built, writtenMarkup, builtMarkup).flatMap(([same, twins]) => {
    const isRow = mayRepeat || twins.every(({ parent }) => parent === twins[0].parent);
    if (isRow && same.length === 1) return twins.map((twin): Pair => [same[0], twin]);
    return same.length === twins.length ? twins.map((twin, i): Pair => [same[i], twin]) : [];
  });
}

/** The elements that are known by a class that the page has as often as the draft, or in one row, and from there those inside. */
function pairByMarkup({ draft, built }: Match): Pair[] {
  const pairs = pairAlike(
    elementsOf(draft.tree).filter(writtenClass),
    elementsOf(built.tree).filter(builtClass),
    false,
  );
  const known = new Set(pairs.map(([, printed]) => printed));
  for (const [own, printed] of pairs) {
    const children = childElements(own).filter((child) => !isMade(child));
    for (const pair of pairAlike(children, childElements(printed), true)) {
      if (!known.has(pair[1])) pairs.push(pair);
      known.add(pair[1]);
    }
  }
  return pairs;
}

/** What a loop or a condition prints from data has none of the draft's words, so it is known by its markup. */
export function printedByLoops(match: Match): Pair[] {
  const { draft } = match;
  if (!draft.enclosures.length) return [];
  return pairByMarkup(match).filter(([own, printed]) => match.isUnpaired(printed) && isEnclosed(draft, own));
}

/** The built twins of the elements around loops. One with no class must be the only such outside the site's frame. */
export function loopHolders(match: Match): Map<PageNode, PageElement> {
  const { draft, built } = match;
  const holdsLoop = (own: PageElement): boolean =>
    draft.enclosures.some(({ start, end }) => own.origin.start < start && end < own.origin.end);
  const inBody = elementsOf(built.tree).filter((element) => !closest(element, ({ tag }) => SITE_FRAME.has(tag)));
  const pairs = [...pairByMarkup(match), ...pairAlike(elementsOf(draft.tree).filter(holdsLoop), inBody, false)];
  const byOwn = groupBy(
    pairs.filter(([own]) => holdsLoop(own)),
    ([own]) => own,
  );
  return new Map(byOwn.flatMap(([first, ...others]) => (others.every(([, twin]) => twin === first[1]) ? [first] : [])));
}

import { isBlockElement, isProse } from '../../document/content/blocks';
import { isContentName } from '../../document/content/hints';
import {
  attribute,
  closestOrRoot,
  contains,
  isBeside,
  type PageElement,
  type PageNode,
  role,
  tagged,
  textOf,
} from '../../document/tree';
import { moveFix } from '../../fixes/move';
import { editFix, type Offer } from '../../fixes/quick-fix';
import { lastOf, remembered, sum } from '../../lists';
import type { Origin } from '../../origin';
import type { Page, ReadPage } from '../../page';
import { costsUpTo } from '../../readers/costs';
import { opening } from '../../source/tags';
import { count, formatNumber, isBlank, listWords } from '../../text';
import type { BlockCost } from '../../types';

const CSS_CAUTION =
  'Visitors will see it below the content too, unless CSS places it. Look at the page at a phone’s width as well, with its menu open.';
/** A block is worth moving if it has this share of the largest one's text. */
const HEAVY_SHARE = 1 / 8;
const MOST_MOVED_TOGETHER = 4;
const MOST_MOVED_ALONE = 2;
const MOST_MOVED_CONTENT = 300;
const MOST_NAMED = 4;
/** A part with less of what comes before the body is not named. */
const NAMED_SHARE = 0.04;

const NAMES_IN_TITLES: Partial<Record<string, string>> = { other: 'block', contents: 'table of contents' };

interface Obstacle {
  element: PageElement;
  name: string;
  characters: number;
}

/** What the agent reads before the body. */
export interface Preamble {
  line: number;
  links: number;
  /** The share of it that is not the headline or other content. */
  foreignShare: number;
  /** Each part with its cost, and what to do. */
  explanation: string;
  at: Origin;
  fixes: () => Offer[];
}

/** The outermost elements before the body that hold no content, largest first. */
function obstaclesBefore({ document: { content }, reading }: ReadPage, first: PageNode): Obstacle[] {
  const kept = [first, content.headline ?? first];
  const sizes = new Map<PageElement, Map<string, number>>();
  for (const { node, start, end } of reading.runs) {
    if (node.index >= first.index) break;
    const name = content.nameOf(node);
    const outer = closestOrRoot(node, (element) => kept.some((other) => isBeside(element, other)));
    if (isContentName(name) || kept.some((other) => contains(outer, other))) continue;
    const byName = remembered(sizes, outer, () => new Map<string, number>());
    byName.set(name, (byName.get(name) ?? 0) + end - start);
  }
  const obstacles = [...sizes].map(([element, byName]) => {
    const [[name]] = [...byName].sort((a, b) => b[1] - a[1]);
    return { element, name, characters: sum([...byName.values()]) };
  });
  return obstacles.sort((a, b) => b.characters - a.characters);
}

/** The node that ends the body among an element's children. Bare text runs on to the next block. */
function endOfBody({ children }: PageElement, last: PageNode): PageNode | undefined {
  const isBlock = (node: PageNode): boolean => node.type === 'element' && isBlockElement(node);
  let at = children.findLastIndex(({ index }) => index <= last.index);
  while (at >= 0 && !isBlock(children[at]) && at + 1 < children.length && !isBlock(children[at + 1])) at++;
  return children.slice(0, at + 1).findLast((node) => isBlock(node) || !isBlank(textOf(node)));
}

/** The first element decides which of the content's wrappers they all go after. */
function moveAfterContent(page: Page, title: string, elements: PageElement[]): Offer {
  const last = lastOf(lastOf(page.document.content.body).texts);
  // A block beside the headline moves out of their shared wrapper, to after the body.
  const { parent } = closestOrRoot(elements[0], (element) => isBeside(element, last));
  const target = parent && endOfBody(parent, last);
  const blocks = elements.toSorted((a, b) => a.index - b.index);
  return target && moveFix(page, title, blocks, target, CSS_CAUTION);
}

/** Where the start is in doubt, what comes before it may be the page's own opening. */
function holdsContent({ document }: Page, element: PageElement): boolean {
  const own = document.content.text.filter((block) => isProse(block) && contains(element, block.texts[0]));
  return sum(own.map(({ size }) => size)) > MOST_MOVED_CONTENT;
}

function moveFixes(page: Page, obstacles: Obstacle[]): Offer[] {
  const least = obstacles[0].characters * HEAVY_SHARE;
  const heavy = obstacles
    .filter(({ characters }) => characters >= least)
    .slice(0, MOST_MOVED_TOGETHER)
    .filter(({ element }) => !holdsContent(page, element));
  const alone = heavy.slice(0, MOST_MOVED_ALONE).map((obstacle) => {
    const name = NAMES_IN_TITLES[obstacle.name] ?? obstacle.name;
    return moveAfterContent(page, `Move the ${name} after the content`, [obstacle.element]);
  });
  const all = heavy.map(({ element }) => element);
  const together =
    all.length > 1 && moveAfterContent(page, `Move all ${all.length} large blocks after the content`, all);
  return [...alone, together];
}

/** Moves blocks that cannot be parted, unless the page's own words are among them. */
export function moveTogether(page: Page, title: string, blocks: PageElement[]): Offer {
  const { headline, body } = page.document.content;
  const isPagesOwn = (block: PageElement): boolean =>
    (headline !== undefined && contains(block, headline)) || holdsContent(page, block);
  return body.length > 0 && !blocks.some(isPagesOwn) && moveAfterContent(page, title, blocks);
}

function roleFix({ source, document, reading }: ReadPage, { element }: Obstacle): Offer {
  const { pruning, label } = reading.reader;
  const menu = tagged(document, 'nav').find((nav) => contains(element, nav)) ?? element;
  if (!pruning || role(menu)) return undefined;
  const { menuRole } = pruning;
  return editFix(`Add role="${menuRole}", which ${label} drops`, source.setAttribute(menu, 'role', menuRole), {
    attributes: { role: menuRole },
  });
}

function describeCost({ name, characters }: BlockCost, links: number): string {
  const linkCount = links ? `, ${count(links, 'link')}` : '';
  return `${name === 'other' ? 'other text' : name} (${formatNumber(characters)} characters${linkCount})`;
}

export function preambleOf(page: ReadPage): Preamble | undefined {
  const { bodyStart, reading, document } = page;
  const { content } = document;
  if (bodyStart === undefined) return undefined;
  const first = content.body[0].texts[0];
  const obstacles = obstaclesBefore(page, first);
  if (!obstacles.length) return undefined;
  const costs = costsUpTo(reading, content, bodyStart)
    .filter(({ name }) => name !== 'content')
    .sort((a, b) => b.characters - a.characters);
  // Links to a place on the page get no marker, but they are links all the same.
  const linkParts = tagged(document, 'a')
    .filter((link) => link.last < first.index && attribute(link, 'href') !== undefined && reading.rangeOf(link))
    .map(content.nameOf)
    .filter((name) => !isContentName(name));
  const named = costs
    .slice(0, MOST_NAMED)
    .filter(({ share }, i) => i === 0 || share > NAMED_SHARE)
    .map((cost) => describeCost(cost, linkParts.filter((part) => part === cost.name).length));
  return {
    line: reading.lineAt(bodyStart),
    links: linkParts.length,
    foreignShare: sum(costs.map(({ share }) => share)),
    explanation: `Before it: ${listWords(named)}. Put the content earlier in the source; a skip link does not help.`,
    at: opening(obstacles[0].element),
    fixes: () => [...moveFixes(page, obstacles), roleFix(page, obstacles[0])],
  };
}

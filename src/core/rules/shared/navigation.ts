import { isContentName } from '../../content/hints';
import { costsUpTo } from '../../content/costs';
import type { Page } from '../../page';
import { attribute, closest, contains, type PageElement, type PageNode, role, tagged } from '../../parse/tree';
import { count, formatNumber, listWords } from '../../text';
import type { Fix, Range } from '../../types';
import { fix, moveAfter, opening, setAttribute } from './markup';

const CSS_CAUTION = 'Visitors will see the new order too, unless CSS (order, or a grid area) keeps the old look.';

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
  at: Range;
  fixes: (Fix | undefined)[];
}

/** The outermost elements before the body that hold no content, largest first. */
function obstaclesBefore(page: Page, first: PageNode): Obstacle[] {
  const { content, reading } = page;
  const { starts, ends, nodes } = reading.stretches;
  const kept = [first, content.headline ?? first];
  const sizes = new Map<PageElement, Map<string, number>>();
  for (let i = 0; i < nodes.length && nodes[i].index < first.index; i++) {
    const name = content.nameOf(nodes[i]);
    const outer = closest(nodes[i], ({ parent }) => !parent || kept.some((node) => contains(parent, node)));
    if (isContentName(name) || !outer || kept.some((node) => contains(outer, node))) continue;
    const byName = sizes.get(outer) ?? new Map<string, number>();
    sizes.set(outer, byName.set(name, (byName.get(name) ?? 0) + ends[i] - starts[i]));
  }
  return [...sizes]
    .map(([element, byName]) => ({
      element,
      name: [...byName].sort((a, b) => b[1] - a[1])[0][0],
      characters: [...byName.values()].reduce((a, b) => a + b),
    }))
    .sort((a, b) => b.characters - a.characters);
}

function moveFixes(page: Page, obstacles: Obstacle[]): (Fix | undefined)[] {
  const last = page.content.body.at(-1)!.texts.at(-1)!;
  const targetOf = ({ parent }: PageElement): PageElement | undefined =>
    parent!.children.findLast((child): child is PageElement => child.type === 'element' && child.index <= last.index);
  const move = (title: string, blocks: Obstacle[]): Fix | undefined => {
    const { element } = blocks[0];
    // A block beside the headline moves out of their shared wrapper, to after the body.
    const level = closest(element, ({ parent }) => contains(parent!, last))!;
    const target = targetOf(level);
    return (
      target &&
      moveAfter(
        page,
        title,
        blocks.map((block) => block.element).sort((a, b) => a.index - b.index),
        target,
        CSS_CAUTION,
      )
    );
  };
  const heavy = obstacles.filter(({ characters }) => characters * 8 >= obstacles[0].characters).slice(0, 4);
  const called = ({ name }: Obstacle): string => (name === 'other' ? 'block' : name);
  return [
    ...heavy.slice(0, 2).map((obstacle) => move(`Move the ${called(obstacle)} after the content`, [obstacle])),
    heavy.length > 1 ? move(`Move all ${heavy.length} large blocks after the content`, heavy) : undefined,
  ];
}

function roleFix(page: Page, { element }: Obstacle): Fix | undefined {
  if (page.reading.profile.name !== 'chatgpt-search') return undefined;
  const menu = tagged(page.tree, 'nav').find((nav) => contains(element, nav)) ?? element;
  return role(menu)
    ? undefined
    : fix('Add role="navigation", which ChatGPT search drops', setAttribute(page, menu, 'role', 'navigation'));
}

export function preambleOf(page: Page): Preamble | undefined {
  const { bodyStart, reading, content } = page;
  if (bodyStart === undefined) return undefined;
  const first = content.body[0].texts[0];
  const obstacles = obstaclesBefore(page, first);
  if (!obstacles.length) return undefined;
  const costs = costsUpTo(reading, content, bodyStart)
    .filter(({ name }) => name !== 'content')
    .sort((a, b) => b.characters - a.characters);
  // Links to a place on the page get no marker, but they are links all the same.
  const linkParts = tagged(page.tree, 'a')
    .filter((link) => link.last < first.index && attribute(link, 'href') !== undefined && reading.rangeOf(link))
    .map(content.nameOf)
    .filter((name) => !isContentName(name));
  const named = costs
    .filter(({ share }, i) => i < 4 && (!i || share > 0.04))
    .map(({ name, characters }) => {
      const links = linkParts.filter((part) => part === name).length;
      return `${name === 'other' ? 'other text' : name} (${formatNumber(characters)} characters${links ? `, ${count(links, 'link')}` : ''})`;
    });
  return {
    line: reading.lineAt(bodyStart),
    links: linkParts.length,
    foreignShare: costs.reduce((sum, { share }) => sum + share, 0),
    explanation: `Before it: ${listWords(named)}. Put the content earlier in the source; a skip link does not help.`,
    at: opening(page, obstacles[0].element),
    fixes: [...moveFixes(page, obstacles), roleFix(page, obstacles[0])],
  };
}

import {
  closest,
  commonAncestor,
  contains,
  isInert,
  type PageNode,
  type PageText,
  UNREAD_TAGS,
} from '../document/tree';
import { addTo, lastOf } from '../lists';
import { valuesIn } from '../source/drafts';
import { lettersOf } from '../text';
import type { Range } from '../types';
import type { Match } from './match';
import { findPhrases } from './phrases';

/** The markup that a loop printed for one item of a list. */
export type Card = Range<'html'>;

const keyOf = (text: string): string => lettersOf(text) || text.trim();

const isElsewhere = (node: PageNode): boolean =>
  isInert(node) || closest(node, ({ tag }) => tag === 'nav' || UNREAD_TAGS.has(tag)) !== undefined;

function listsIn(value: unknown): unknown[][] {
  if (typeof value !== 'object' || value === null) return [];
  const inner = Object.values(value).flatMap(listsIn);
  return Array.isArray(value) ? [value, ...inner] : inner;
}

/** Where a built page prints the values of a draft's front matter: each as a whole text, outside the body and the menus. */
export class PrintedValues {
  private readonly texts = new Map<string, PageText[]>();

  constructor(private readonly match: Match) {
    for (const node of match.built.tree.nodes)
      if (node.type === 'text' && match.isUnpaired(node) && !isElsewhere(node))
        addTo(this.texts, keyOf(node.value), node);
    for (const { phrase, node } of findPhrases(match)) if (phrase.isValue) this.texts.set(keyOf(phrase.text), [node]);
  }

  /** There is none for a short value that two texts equal: it could be either. */
  nodeOf(value: string): PageText | undefined {
    const nodes = value ? this.texts.get(keyOf(value)) : undefined;
    return nodes?.length === 1 ? nodes[0] : undefined;
  }

  /** Each item's card, where that is sure. */
  cardsOf(items: unknown[]): (Card | undefined)[] {
    const texts = items.map((item) => this.nodesOf(item));
    const [first, second] = texts.flatMap((nodes) => nodes.slice(0, 1));
    if (!first) return [];
    const list = second ? commonAncestor(first, second) : closest(first, ({ tag }) => tag === 'li')?.parent;
    const cards = texts.map((nodes) => {
      const parts = list?.children.filter((child) => nodes.some((node) => contains(child, node))) ?? [];
      return parts.length ? { start: parts[0].html.start, end: lastOf(parts).html.end } : undefined;
    });
    const found = cards.filter((card) => card !== undefined);
    return found.every((card, i) => i === 0 || found[i - 1].end <= card.start) ? cards : [];
  }

  /** Lower for the front matter that the page was built from: more of it is printed, and no printed list lacks an item. */
  misfit(pageLetters: string): number {
    const values = this.match.draft.frontMatter.data;
    const isLacking = (item: unknown): boolean =>
      !valuesIn(item).some((value) => pageLetters.includes(lettersOf(value)));
    const printedLists = listsIn(values).filter((list) => this.cardsOf(list).some(Boolean));
    const printed = valuesIn(values).filter((value) => lettersOf(this.nodeOf(value)?.value ?? '') === keyOf(value));
    return printedLists.flat().filter(isLacking).length - printed.length;
  }

  private nodesOf(item: unknown): PageText[] {
    return valuesIn(item).flatMap((value) => this.nodeOf(value) ?? []);
  }
}

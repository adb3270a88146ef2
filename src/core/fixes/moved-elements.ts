import type { PageElement } from '../document/tree';
import { lastOf } from '../lists';
import type { Page } from '../page';
import type { Edit } from '../types';

export interface MovedElements {
  blocks: PageElement[];
  /** The element that they go after. */
  target: PageElement;
}

/** The elements that a move's edits are about. There are none if it ends after bare text. */
export function movedElements(page: Page, edits: Edit[]): MovedElements | undefined {
  const elements = page.document.nodes.filter(
    (node): node is PageElement => node.type === 'element' && page.wrote(node),
  );
  const [removals, insertion] = [edits.slice(0, -1), lastOf(edits)];
  const blocks = removals.flatMap(({ start }) => elements.find(({ origin }) => origin.start >= start) ?? []);
  const end = blocks.at(-1)?.origin.end ?? Infinity;
  const target = elements.find(({ origin }) => origin.end === insertion.start && origin.start >= end);
  return target && { blocks, target };
}

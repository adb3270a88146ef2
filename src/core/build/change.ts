import { isImplied, type PageElement, type PageNode, type PageText } from '../document/tree';
import type { Origin } from '../origin';
import { isBlank } from '../text';
import type { Offset } from '../types';
import { ownH1 } from './draft';
import type { Match } from './match';

/** A place in a built text. */
export interface TextPoint {
  node: PageText;
  offset: Offset<'value'>;
}

/** New words for part of a built block. */
export interface Rewording {
  kind: 'reword';
  from: TextPoint;
  to: TextPoint;
  text: string;
  /** Where the new words were written. */
  origin: Origin;
  /** The draft's block that they are in. */
  block?: PageElement;
}

/** Nodes of the draft in the place of built ones. Either list may be empty. */
export interface Replacement {
  kind: 'replace';
  removed: PageNode[];
  added: PageNode[];
  /** Where the new nodes go. */
  at: Offset<'html'>;
}

/** One thing that a rebuild would do to a built page. */
export type Change = Rewording | Replacement;

/** A change that the differences between a source and its page suggest. It is sure if nothing else could explain them. */
export interface Suggested {
  change: Change;
  isSure: boolean;
}

/** Rewords all of a built text, and keeps the whitespace around it. */
export function rewordingOf(node: PageText, text: string, origin: Origin): Rewording {
  const from = { node, offset: node.value.length - node.value.trimStart().length };
  return { kind: 'reword', from, to: { node, offset: node.value.trimEnd().length }, text, origin };
}

/** A draft element's children, without comments and the whitespace between blocks. An implied `tbody` gives its rows. */
export function partsOf({ children }: PageElement): PageNode[] {
  return children.flatMap((child) => {
    if (child.type === 'element') return isImplied(child) ? partsOf(child) : child;
    return child.type === 'text' && !isBlank(child.value) ? child : [];
  });
}

/**
 * Where new blocks go in the built page, given the draft's blocks before and after them, nearest first.
 * A theme may put a byline after the headline, so that is the last choice.
 */
export function placeAmong(match: Match, before: PageNode[], after: PageNode[]): Offset<'html'> | undefined {
  const headline = ownH1(match.draft);
  const endOf = (node: PageNode): number | undefined => match.extentOf(node)?.at(-1)?.html.end;
  const startOf = (node: PageNode): number | undefined => match.extentOf(node)?.[0].html.start;
  for (let distance = 0; distance < Math.max(before.length, after.length); distance++) {
    const previous = before.at(distance);
    const next = after.at(distance);
    const place = (previous && previous !== headline ? endOf(previous) : undefined) ?? (next && startOf(next));
    if (place !== undefined) return place;
  }
  return headline && before.includes(headline) ? endOf(headline) : undefined;
}

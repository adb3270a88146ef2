import { MappedText } from '../document/mapped-text';
import { parseHtml, type Reparser } from '../document/parse';
import {
  attribute,
  contains,
  MADE_ATTRIBUTE,
  type PageElement,
  type PageNode,
  tagged,
  textOf,
  type Tree,
} from '../document/tree';
import type { Draft, Phrase } from '../source/source';
import { collapse, overlaps } from '../text';
import { Words } from './words';

/** A source's draft, parsed. */
export interface ParsedDraft extends Draft {
  tree: Tree;
  words: Words;
  /** What stands for shortcodes and the like. */
  made: PageElement[];
}

export const isMade = (node: PageNode): node is PageElement =>
  node.type === 'element' && attribute(node, MADE_ATTRIBUTE.hast) !== undefined;

export function parseDraft(draft: Draft, reparser?: Reparser): ParsedDraft {
  const html = new MappedText(draft.file).put('<!doctype html><body>').copy(draft.html);
  const tree = reparser?.parse(html) ?? parseHtml(html);
  return { ...draft, tree, words: new Words(tree), made: tree.nodes.filter(isMade) };
}

export const bodyOf = (tree: Tree): PageElement => tagged(tree, 'body')[0];

export const ownH1 = ({ tree }: ParsedDraft): PageElement | undefined => tagged(tree, 'h1').at(0);

/** What the page is called in its title, in menus and in breadcrumbs. */
export function nameOf(draft: ParsedDraft): string | undefined {
  const h1 = ownH1(draft);
  const isKnown = h1 && !draft.made.some((made) => contains(h1, made));
  return draft.title?.text ?? (isKnown ? collapse(textOf(h1)) : undefined);
}

/** Whether a node is published only if a condition, a shortcode or a component says so. */
export const isEnclosed = ({ enclosures }: Draft, { origin }: PageNode): boolean =>
  enclosures.some((enclosure) => overlaps(enclosure, origin));

/** The title that the usual layout prints above a draft, if it prints one. */
export function printedTitle({ printsTitle, title }: Draft, hasH1: boolean): Phrase | undefined {
  return printsTitle === 'always' || (printsTitle === 'without-h1' && !hasH1) ? title : undefined;
}

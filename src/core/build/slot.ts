import { containerOf } from '../document/content/blocks';
import type { Content } from '../document/content/content';
import { selectElement } from '../document/content/select';
import { closest, contains, lastIndex, type PageNode, tagged, textOf, type Tree } from '../document/tree';
import { lastOf } from '../lists';
import { isBlank, lettersOf } from '../text';
import type { Range } from '../types';
import { findOutputs } from './made';
import type { Match } from './match';
import { looksWritten } from './plain';

export const CONTENT_MARK = /<!--\s*first-read-content\s*-->|\{\{-?\s*(?:\.|page\.)?content\b[^{}]*\}\}/i;

/** Where a page's content is, without its headline. */
export interface Slot extends Range<'html'> {
  nodes: PageNode[];
}

const slotOf = (nodes: PageNode[]): Slot => ({ start: nodes[0].html.start, end: lastOf(nodes).html.end, nodes });

/** A layout file may mark the place itself, as a template does. */
export function markedSlot({ nodes, html }: Tree): Slot | undefined {
  for (const node of nodes) {
    if (node.type === 'element' || closest(node, ({ tag }) => /^(pre|code|script)$/.test(tag))) continue;
    const mark = CONTENT_MARK.exec(html.text.slice(node.html.start, node.html.end));
    const start = node.html.start + (mark?.index ?? 0);
    if (mark) return { start, end: start + mark[0].length, nodes: [] };
  }
  return undefined;
}

/** The children of their common container, from the one that holds a node to the one that holds another. */
function rowFrom(first: PageNode, last: PageNode): PageNode[] {
  const { children } = containerOf(first, last);
  return children.filter((child) => lastIndex(child) >= first.index && child.index <= last.index);
}

/** A draft's opening H1 is part of its body where the layout prints a headline above it. */
function withOpeningH1(row: PageNode[], { draft }: Match, { headline }: Content): PageNode[] {
  const siblings = row[0].parent?.children ?? [];
  const above = siblings.slice(0, siblings.indexOf(row[0]));
  const last = above.findLast((node) => !isBlank(textOf(node)));
  const isH1 = last?.type === 'element' && last.tag === 'h1';
  if (!isH1 || !headline || headline.index >= last.index || draft.headline === undefined) return row;
  return [...above.slice(above.indexOf(last)), ...row];
}

/** The place of all that a draft became. */
export function matchedSlot(match: Match, content: Content): Slot | undefined {
  const body = match.bodyNodes();
  const nodes = [...body, ...findOutputs(match).flatMap((output) => output.nodes)];
  nodes.sort((a, b) => a.index - b.index);
  return body.length ? slotOf(withOpeningH1(rowFrom(nodes[0], lastOf(nodes)), match, content)) : undefined;
}

/** The place of a page's content when its source is not known: by a selector, or else by its look. */
export function guessedSlot(tree: Tree, content: Content, selectors: string[], siblingLetters = ''): Slot | undefined {
  const { headline } = content;
  const chosen = selectors.map((selector) => selectElement(tree, selector)).find(Boolean);
  const isThemes = (node: PageNode): boolean =>
    !isBlank(textOf(node)) && siblingLetters.includes(lettersOf(textOf(node)));
  const body = content.body.filter(({ owner }) => !isThemes(owner) && (!chosen || contains(chosen, owner)));
  if (!body.length) {
    const end = (chosen ?? headline?.parent ?? tagged(tree, 'main').at(0))?.children.at(-1)?.html.end;
    return end === undefined ? undefined : { start: end, end, nodes: [] };
  }
  const isAfterHeadline = (node: PageNode): boolean => !headline || node.index > headline.last;
  const after = body.filter(({ texts }) => isAfterHeadline(texts[0]));
  const blocks = after.length ? after : body;
  const row = rowFrom(blocks[0].texts[0], lastOf(blocks).texts[0]);
  // The body starts at its first prose, and headings or lists may come before and after that.
  const siblings = row[0].parent?.children ?? [];
  const isOld = (node: PageNode | undefined): boolean =>
    node !== undefined &&
    isAfterHeadline(node) &&
    !isThemes(node) &&
    (node.type !== 'element' || (looksWritten(node) && content.nameOf(node) !== 'byline'));
  let start = siblings.indexOf(row[0]);
  let end = start + row.length;
  while (isOld(siblings[start - 1])) start--;
  while (isOld(siblings[end])) end++;
  return slotOf(siblings.slice(start, end));
}

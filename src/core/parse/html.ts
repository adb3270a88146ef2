import type { Element, Root, RootContent } from 'hast';
import rehypeParse from 'rehype-parse';
import { unified } from 'unified';
import { LIMITS } from '../limits';
import type { Range } from '../types';
import { elideCode, restoreCode } from './elide';
import { closeSelfClosed, INNER_LINK_TAG, shieldInnerLinks } from './literal-tags';
import type { MappedText } from './mapped-text';
import { refuseDeepNesting, tooDeep } from './nesting';
import { keepSourceStructure } from './source-structure';
import { type PageElement, type PageNode, tagged, type Tree } from './tree';

const parser = unified().use(rehypeParse).freeze();

/** As `parseHtml`, but quicker. The tree's `html` lacks the bodies of scripts and styles; its nodes have them. */
export function parsePage(source: MappedText): Tree {
  const { html, bodies } = elideCode(source);
  const tree = parseHtml(html);
  return restoreCode(tree, bodies) ? tree : parseHtml(source);
}

/** Parses HTML into an indexed tree whose offsets point to wherever the HTML came from. */
export function parseHtml(source: MappedText): Tree {
  const html = closeSelfClosed(source);
  const tree = parseAsIs(html);
  // A link with no position is the parser's copy of one that it had to split.
  const shielded = tagged(tree, 'a').some((link) => !link.hast.position) ? shieldInnerLinks(html) : html;
  return shielded === html ? tree : parseAsIs(shielded);
}

function parseAsIs(html: MappedText): Tree {
  refuseDeepNesting(html.text);
  const hast = parser.parse(html.text);
  keepSourceStructure(hast, html.text);
  return indexTree(hast, html);
}

function indexTree(hast: Root, source: MappedText): Tree {
  const nodes: PageNode[] = [];
  const byTag = new Map<string, PageElement[]>();
  let reached = 0;

  function addElement(node: Element, html: Range, parent: PageElement | undefined, depth: number): PageElement {
    if (depth > LIMITS.nesting) throw tooDeep();
    const { start, end } = source.origin(html.start, html.end);
    const index = nodes.length;
    if (node.tagName === INNER_LINK_TAG) node.tagName = 'a';
    const element: PageElement = {
      type: 'element',
      index,
      parent,
      start,
      end,
      html,
      tag: node.tagName,
      hast: node,
      children: [],
      last: index,
    };
    nodes.push(element);
    const sameTag = byTag.get(element.tag);
    if (sameTag) sameTag.push(element);
    else byTag.set(element.tag, [element]);
    for (const child of (node.content ?? node).children) addChild(child, element, depth + 1);
    element.last = nodes.length - 1;
    return element;
  }

  function addChild(node: RootContent, parent: PageElement, depth: number): void {
    // An element that the parser implied has no position of its own.
    reached = node.position?.start.offset ?? reached;
    const html = { start: reached, end: Math.max(reached, node.position?.end.offset ?? reached) };
    if (node.type === 'element') parent.children.push(addElement(node, html, parent, depth));
    if (node.type !== 'text' && node.type !== 'comment') return;
    // Whitespace at a text's edges may come from another file or from no file; the words decide its origin.
    const lead = Math.max(0, node.value.search(/[^ \t\n]/));
    const padded = lead > 0 && node.type === 'text' && source.text.charCodeAt(html.start + lead - 1) <= 32;
    const { start, end } = source.origin(html.start + (padded ? lead : 0), html.end);
    const leaf: PageNode = { type: node.type, index: nodes.length, parent, start, end, html, value: node.value };
    nodes.push(leaf);
    parent.children.push(leaf);
  }

  const top: Element = {
    type: 'element',
    tagName: '#document',
    properties: {},
    children: hast.children as Element['children'],
  };
  const root = addElement(top, { start: 0, end: source.text.length }, undefined, 0);
  return { html: source.text, mapped: source, hast, root, nodes, byTag };
}

import type { Element, Root, RootContent } from 'hast';
import rehypeParse from 'rehype-parse';
import { unified } from 'unified';
import { LIMITS } from '../limits';
import { addTo } from '../lists';

import type { Offset, Range } from '../types';
import { elideCode, restoreCode } from './elide';
import type { MappedText } from './mapped-text';
import { refuseDeepNesting, tooDeep } from './nesting';
import { rewordedTree } from './reworded';
import { originOfText } from './text-origin';
import type { PageElement, PageNode, Tree } from './tree';

const parser = unified().use(rehypeParse).freeze();

/** Parses HTML as a browser with no JavaScript does, into an indexed tree whose nodes know where they were written. */
export function parseHtml(html: MappedText): Tree {
  const elided = elideCode(html.text);
  const tree = parseText(elided.text, html, elided.offsetInHtml);
  return restoreCode(tree, elided.bodies) ? tree : parseText(html.text, html, (offset) => offset);
}

/** Parses one page again and again as it is edited. */
export class Reparser {
  private last?: Tree;

  parse(html: MappedText): Tree {
    // A tree that is of no use is let go before the new one is built.
    this.last &&= rewordedTree(this.last, html);
    this.last ??= parseHtml(html);
    return this.last;
  }
}

function parseText(text: string, html: MappedText, offsetInHtml: (offset: number) => Offset<'html'>): Tree {
  refuseDeepNesting(text);
  return indexTree(parser.parse(text), html, offsetInHtml);
}

function indexTree(hast: Root, html: MappedText, offsetInHtml: (offset: number) => Offset<'html'>): Tree {
  const nodes: PageNode[] = [];
  const byTag = new Map<string, PageElement[]>();
  let reached = 0;

  function addElement(node: Element, at: Range<'html'>, parent: PageElement | undefined, depth: number): PageElement {
    if (depth > LIMITS.nesting) throw tooDeep();
    const index = nodes.length;
    const element: PageElement = {
      type: 'element',
      index,
      parent,
      origin: html.origin(at.start, at.end),
      html: at,
      tag: node.tagName,
      hast: node,
      children: [],
      last: index,
    };
    nodes.push(element);
    addTo(byTag, element.tag, element);
    for (const child of (node.content ?? node).children) addChild(child, element, depth + 1);
    element.last = nodes.length - 1;
    return element;
  }

  function addChild(node: RootContent, parent: PageElement, depth: number): void {
    // An element that the parser implied has no position of its own.
    reached = node.position?.start.offset ?? reached;
    const end = Math.max(reached, node.position?.end.offset ?? reached);
    const at = { start: offsetInHtml(reached), end: offsetInHtml(end) };
    if (node.type === 'element') parent.children.push(addElement(node, at, parent, depth));
    if (node.type !== 'text' && node.type !== 'comment') return;
    const origin = node.type === 'text' ? originOfText(html, node.value, at) : html.origin(at.start, at.end);
    const leaf: PageNode = { type: node.type, index: nodes.length, parent, origin, html: at, value: node.value };
    nodes.push(leaf);
    parent.children.push(leaf);
  }

  const top: Element = {
    type: 'element',
    tagName: '#document',
    properties: {},
    children: hast.children as Element['children'],
  };
  const root = addElement(top, { start: 0, end: html.text.length }, undefined, 0);
  return { html, hast, root, nodes, byTag };
}

import type { Element, Root } from 'hast';
import type { Range } from '../types';
import type { MappedText } from './mapped-text';

/** `start` and `end` are offsets into the author's text (or the layout); `html` is the place in the parsed HTML. */
interface BaseNode extends Range {
  /** Position in document order. */
  index: number;
  parent: PageElement | undefined;
  html: Range;
}

export interface PageElement extends BaseNode {
  type: 'element';
  tag: string;
  hast: Element;
  children: PageNode[];
  /** The index of the last descendant. */
  last: number;
}

export interface PageText extends BaseNode {
  type: 'text';
  value: string;
}

export interface PageComment extends BaseNode {
  type: 'comment';
  value: string;
}

export type PageNode = PageElement | PageText | PageComment;

/** A hast tree, indexed once so that nothing after it has to walk it to find a parent or a tag. */
export interface Tree {
  html: string;
  /** The same HTML, with its origins. */
  mapped: MappedText;
  hast: Root;
  root: PageElement;
  nodes: PageNode[];
  byTag: Map<string, PageElement[]>;
}

/** Stands for a shortcode or component whose output is not known. */
export const UNKNOWN_TAG = 'first-read-unknown';

/** The start of a Liquid, Nunjucks, Go, EJS or PHP tag. */
export const TEMPLATE_TAG = /\{\{|\{%|<%|<\?(?:php|=)/;

export const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

export const HEADINGS = words('h1 h2 h3 h4 h5 h6');
export const VOID_TAGS = words('area base br col embed hr img input link meta param source track wbr');
export const UNREAD_TAGS = words('head script style');

/** An attribute's text, by its hast name (`ariaHidden`, `className`). */
export function attribute(element: PageElement, name: string): string | undefined {
  const value = element.hast.properties[name];
  if (typeof value === 'string') return value;
  if (value === undefined || value === null || value === false) return undefined;
  return Array.isArray(value) ? value.join(' ') : value === true ? '' : String(value);
}

export function classes(element: PageElement): string[] {
  const value = element.hast.properties.className;
  return Array.isArray(value) ? (value as string[]) : [];
}

export const role = (element: PageElement): string => attribute(element, 'role')?.trim().toLowerCase() ?? '';

export const tagged = (tree: Tree, tag: string): PageElement[] => tree.byTag.get(tag) ?? [];

export const lastIndex = (node: PageNode): number => (node.type === 'element' ? node.last : node.index);

export const contains = (outer: PageNode, inner: PageNode): boolean =>
  outer.index <= inner.index && inner.index <= lastIndex(outer);

export const childElements = (element: PageElement): PageElement[] =>
  element.children.filter((child) => child.type === 'element');

/** The nearest sibling element before (-1) or after (1) an element, passing over scripts. */
export function siblingOf({ nodes }: Tree, element: PageElement, direction: -1 | 1): PageElement | undefined {
  for (let node: PageNode = element; ;) {
    let next: PageNode | undefined = nodes[direction > 0 ? lastIndex(node) + 1 : node.index - 1];
    if (!next || next === element.parent || !contains(element.parent!, next)) return undefined;
    while (next.parent !== element.parent) next = next.parent!;
    if (next.type === 'element' && next.tag !== 'script') return next;
    node = next;
  }
}

/** The node itself, or its nearest ancestor, that passes the test. */
export function closest(node: PageNode, test: (element: PageElement) => unknown): PageElement | undefined {
  let element = node.type === 'element' ? node : node.parent;
  while (element && !test(element)) element = element.parent;
  return element;
}

export function commonAncestor(a: PageNode, b: PageNode): PageElement {
  return closest(a, (element) => contains(element, b))!;
}

export function descendants(tree: Tree, element: PageElement): PageElement[] {
  return tree.nodes.slice(element.index + 1, element.last + 1).filter((node) => node.type === 'element');
}

/** All text inside a node, without scripts and styles, and with its whitespace as written. */
export function textOf(node: PageNode): string {
  if (node.type !== 'element') return node.type === 'text' ? node.value : '';
  let text = '';
  if (!UNREAD_TAGS.has(node.tag)) for (const child of node.children) text += textOf(child);
  return text;
}

export function isHidden(element: PageElement): boolean {
  const { hidden, style } = element.hast.properties;
  return (
    Boolean(hidden) ||
    (typeof style === 'string' && /(^|[;\s])(display\s*:\s*none|visibility\s*:\s*hidden)/i.test(style))
  );
}

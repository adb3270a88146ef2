import type { Element, Root } from 'hast';
import type { Origin } from '../origin';
import type { Range } from '../types';
import type { MappedText } from './mapped-text';

interface BaseNode {
  /** Position in document order. */
  index: number;
  parent: PageElement | undefined;
  /** Where it was written. */
  origin: Origin;
  /** Its place in the tree's HTML. */
  html: Range<'html'>;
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
  html: MappedText;
  hast: Root;
  root: PageElement;
  nodes: PageNode[];
  byTag: Map<string, PageElement[]>;
  /** It is the tree of the edit before, with other words in one text. */
  isReworded?: boolean;
}

/** Stands for a shortcode or component whose output is not known. */
export const UNKNOWN_TAG = 'first-read-unknown';

/** Marks what a shortcode or the like makes, in a source's draft. Its value is equal where the same was written. */
export const MADE_ATTRIBUTE = { html: 'data-first-read-made', hast: 'dataFirstReadMade' } as const;

/** Marks the place of a component that only a browser renders. Its value is the component's name. */
export const CLIENT_ONLY_ATTRIBUTE = { html: 'data-first-read-client-only', hast: 'dataFirstReadClientOnly' } as const;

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
  if (Array.isArray(value)) return value.join(' ');
  return value === true ? '' : String(value);
}

export function classes(element: PageElement): string[] {
  const value = element.hast.properties.className;
  return Array.isArray(value) ? value : [];
}

export const role = (element: PageElement): string => attribute(element, 'role')?.trim().toLowerCase() ?? '';

export const tagged = (tree: Tree, tag: string): PageElement[] => tree.byTag.get(tag) ?? [];

export const isTag = (node: PageNode | undefined, tag: string): node is PageElement =>
  node?.type === 'element' && node.tag === tag;

export const isFragmentLink = (element: PageElement): boolean =>
  element.tag === 'a' && (attribute(element, 'href') ?? '').startsWith('#');

/** The parser made this element up: it has no start tag. */
export const isImplied = (node: PageNode): boolean => node.type === 'element' && !node.hast.position;

export const headingLevel = ({ tag }: PageElement): number => Number(tag[1]);

export const lastIndex = (node: PageNode): number => (node.type === 'element' ? node.last : node.index);

export const contains = (outer: PageNode, inner: PageNode): boolean =>
  outer.index <= inner.index && inner.index <= lastIndex(outer);

export const childElements = (element: PageElement): PageElement[] =>
  element.children.filter((child) => child.type === 'element');

/** The nearest sibling element before (-1) or after (1) an element, passing over scripts. */
export function siblingOf(element: PageElement, direction: -1 | 1): PageElement | undefined {
  const siblings = element.parent?.children ?? [];
  for (let i = positionAmong(siblings, element) + direction; i >= 0 && i < siblings.length; i += direction) {
    const sibling = siblings[i];
    if (sibling.type === 'element' && sibling.tag !== 'script') return sibling;
  }
  return undefined;
}

/** A binary search, since an element may have tens of thousands of siblings. */
function positionAmong(siblings: PageNode[], { index }: PageNode): number {
  let low = 0;
  let high = siblings.length - 1;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (siblings[middle].index < index) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The node itself, or its nearest ancestor, that passes the test. */
export function closest(node: PageNode, test: (element: PageElement) => unknown): PageElement | undefined {
  let element = node.type === 'element' ? node : node.parent;
  while (element && !test(element)) element = element.parent;
  return element;
}

/** The nearest element, from a node outwards, that passes the test; or else the root. */
export function closestOrRoot(node: PageNode, test: (element: PageElement) => unknown): PageElement {
  return closest(node, (element) => !element.parent || test(element)) as PageElement;
}

export const commonAncestor = (a: PageNode, b: PageNode): PageElement =>
  closestOrRoot(a, (element) => contains(element, b));

/** Whether an element's parent holds a node. */
export const isBeside = ({ parent }: PageElement, node: PageNode): boolean => !parent || contains(parent, node);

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

/** React sends what was slow to render at the end of the page, hidden, and a script moves it into place at once. */
export const isStreamed = ({ hast: { properties } }: PageElement): boolean =>
  Boolean(properties.hidden) && /^S:[\da-f]+$/.test(String(properties.id));

export function isHidden(element: PageElement): boolean {
  const { hidden, style } = element.hast.properties;
  return (
    (Boolean(hidden) && !isStreamed(element)) ||
    (typeof style === 'string' && /(^|[;\s])(display\s*:\s*none|visibility\s*:\s*hidden)/i.test(style))
  );
}

/** In the head or in a `template`, where nothing is shown. */
export const isInert = (node: PageNode): boolean =>
  closest(node, ({ tag }) => tag === 'head' || tag === 'template') !== undefined;

/** An element's id and classes. */
export const namesOf = (element: PageElement): string =>
  `${attribute(element, 'id') ?? ''} ${classes(element).join(' ')}`;

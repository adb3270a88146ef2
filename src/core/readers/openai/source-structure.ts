import { isImplied, isTag, type PageElement, type PageNode, type Tree, words } from '../../document/tree';
import { lastOf } from '../../lists';
import { isBlank } from '../../text';

/*
 * A browser's parser repairs markup: it moves, copies and invents elements. The readers take tags as they come.
 * This file undoes the repairs that change a read. It changes no node: an element that needs other children is copied.
 */

/** A browser ends a paragraph at these. The readers' parser is older, and does not know them. */
const NEWER_BLOCKS = words('article aside details figcaption figure footer header hgroup main nav section summary');
const ENDS_PARAGRAPH = words(
  'p div h1 h2 h3 h4 h5 h6 ul ol dl li table form pre blockquote hr center address fieldset',
);
const STARTS_BODY = words('a b br div h1 h2 h3 h4 h5 h6 hr i iframe img ol p span table ul form center');
const COPIED = words('a b big code em font i nobr s small strike strong tt u');
const TABLE_PARTS = words('thead tbody tfoot tr');

const startOf = (node: PageNode): number => (isImplied(node) ? -1 : node.html.start);
const endOf = (node: PageNode): number => (isImplied(node) ? -1 : node.html.end);

function withChildren(element: PageElement, children: PageNode[]): PageElement {
  const isSame =
    children.length === element.children.length && children.every((child, i) => child === element.children[i]);
  return isSame ? element : { ...element, children };
}

function hasEndTag(element: PageElement, html: string): boolean {
  const end = endOf(element);
  if (end <= 0) return false;
  const lastTag = html.slice(html.lastIndexOf('<', end - 1), end);
  return lastTag.toLowerCase().startsWith(`</${element.tag}`);
}

/** Anything unusual in the head, such as `<noscript><img>`, makes a browser start the body early. This many of the body's nodes are the head's. */
function countFromHead(head: PageElement, body: PageElement, { html, nodes }: Tree): number {
  if (isImplied(head) || !isImplied(body) || hasEndTag(head, html.text)) return 0;
  const headEnd = firstTagOutsideCode(nodes, html.text, /<\/head[\s>]/gi, 0);
  const last = head.children.at(-1);
  const noscriptEnd = isTag(last, 'noscript')
    ? firstTagOutsideCode(nodes, html.text, /<\/noscript/gi, startOf(last))
    : -1;
  const first = body.children.findIndex((node) => {
    if (startOf(node) < noscriptEnd) return false;
    if (startOf(node) > headEnd) return true;
    return node.type === 'element' ? STARTS_BODY.has(node.tag) : node.type === 'text' && !isBlank(node.value);
  });
  return first < 0 ? body.children.length : first;
}

/** The offset of a tag, passing over any that a script or a style only mentions, or -1. */
function firstTagOutsideCode(nodes: PageNode[], html: string, tag: RegExp, from: number): number {
  const code = nodes.filter((node) => isTag(node, 'script') || isTag(node, 'style'));
  tag.lastIndex = from;
  for (const { index } of html.matchAll(tag))
    if (!code.some(({ html: { start, end } }) => start <= index && index < end)) return index;
  return -1;
}

/** An implied `tbody` or `tr` has no position of its own. */
const standsForChildren = (node: PageNode): node is PageElement =>
  node.type === 'element' && isImplied(node) && node.children.length > 0;
const firstOffset = (node: PageNode): number =>
  standsForChildren(node) ? firstOffset(node.children[0]) : startOf(node);
const lastOffset = (node: PageNode): number =>
  standsForChildren(node) ? lastOffset(lastOf(node.children)) : endOf(node);

/** A browser moves what does not belong in a table to just before it. This takes those nodes out of `strays`. */
function withStrays(part: PageElement, strays: PageNode[], end: number): PageElement {
  const children: PageNode[] = [];
  const takeStraysBefore = (offset: number): void => {
    while (strays.length && startOf(strays[0]) < offset) children.push(...strays.splice(0, 1));
  };
  for (const child of part.children) {
    takeStraysBefore(firstOffset(child));
    const isPart = child.type === 'element' && TABLE_PARTS.has(child.tag);
    children.push(isPart ? withStrays(child, strays, lastOffset(child)) : child);
  }
  takeStraysBefore(end);
  return withChildren(part, children);
}

/** Two texts that an invented element had parted are one again. */
function append(list: PageNode[], node: PageNode): void {
  const last = list.at(-1);
  if (node.type === 'text' && last?.type === 'text')
    list[list.length - 1] = {
      ...last,
      value: last.value + node.value,
      html: { start: last.html.start, end: node.html.end },
    };
  else list.push(node);
}

/** A stray `</p>` or `</br>` makes an element in a browser, and nothing for the readers. */
const isStrayEndTag = (element: PageElement): boolean =>
  isImplied(element) && !element.children.length && (element.tag === 'p' || element.tag === 'br');

/** `seen` has the offset of each formatting element so far. A browser's copy of one has the same. */
function restored(parent: PageElement, html: string, seen: Set<number>): PageElement {
  if (parent.children.every(({ type }) => type !== 'element')) return parent;
  const kept: PageNode[] = [];
  /** Where nodes go: `kept`, or the children of a paragraph that is still open for the readers. */
  let target = kept;
  for (const node of parent.children) {
    if (node.type !== 'element') {
      append(target, node);
      continue;
    }
    const mayBeCopied = COPIED.has(node.tag) && !isImplied(node);
    const isCopy = mayBeCopied && seen.has(node.html.start);
    if (mayBeCopied) seen.add(node.html.start);
    let element = restored(node, html, seen);
    const last = kept.at(-1);
    if (ENDS_PARAGRAPH.has(node.tag)) target = kept;
    else if (target === kept && NEWER_BLOCKS.has(node.tag) && isTag(last, 'p') && !hasEndTag(last, html)) {
      target = [...last.children];
      kept[kept.length - 1] = { ...last, children: target };
    }
    if (isStrayEndTag(node)) continue;
    if (node.tag === 'table' && last && startOf(last) > startOf(node)) {
      const strays = kept.splice(kept.findLastIndex((before) => startOf(before) < startOf(node)) + 1);
      element = withStrays(element, strays, Infinity);
    }
    for (const added of isCopy ? element.children : [element]) append(target, added);
  }
  return withChildren(parent, kept);
}

function withHeadAndBody(page: PageElement, tree: Tree): PageElement {
  const head = page.children.find((node) => isTag(node, 'head'));
  const body = page.children.find((node) => isTag(node, 'body'));
  if (!head || !body) return page;
  const moved = countFromHead(head, body, tree);
  const end = endOf(page);
  const isClosed = /<\/html>/i.test(tree.html.text.slice(end - '</html>'.length, end));
  const inBody = body.children.slice(moved).filter((node) => !isClosed || startOf(node) < end);
  const changed = new Map<PageNode, PageNode>([
    [head, withChildren(head, [...head.children, ...body.children.slice(0, moved)])],
    [body, withChildren(body, inBody)],
  ]);
  return withChildren(
    page,
    page.children.map((node) => changed.get(node) ?? node),
  );
}

/** The tree's root as the readers' parser would have it. It is the same object if nothing differs. */
export function withSourceStructure(tree: Tree): PageElement {
  const children = tree.root.children.map((node) =>
    node.type === 'element' ? restored(withHeadAndBody(node, tree), tree.html.text, new Set()) : node,
  );
  return withChildren(tree.root, children);
}

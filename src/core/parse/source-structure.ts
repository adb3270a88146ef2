import type { Element, ElementContent, Root } from 'hast';
import { LIMITS } from '../limits';
import { words } from './tree';

/*
 * A browser's parser repairs markup: it moves, copies and invents elements. The readers take tags as they come.
 * This file undoes the repairs that change a read.
 */

/** A browser ends a paragraph at these. The readers' parser is older, and does not know them. */
const NEWER_BLOCKS = words('article aside details figcaption figure footer header hgroup main nav section summary');
const ENDS_PARAGRAPH = words(
  'p div h1 h2 h3 h4 h5 h6 ul ol dl li table form pre blockquote hr center address fieldset',
);
const STARTS_BODY = words('a b br div h1 h2 h3 h4 h5 h6 hr i iframe img ol p span table ul form center');
const COPIED = words('a b big code em font i nobr s small strike strong tt u');

const startOf = (node: ElementContent): number => node.position?.start.offset ?? -1;
const endOf = (node: ElementContent): number => node.position?.end.offset ?? -1;
const is = (node: ElementContent | undefined, tag: string): boolean => node?.type === 'element' && node.tagName === tag;

function hasEndTag(element: Element, html: string): boolean {
  const end = endOf(element);
  return (
    end > 0 &&
    html
      .slice(html.lastIndexOf('<', end - 1), end)
      .toLowerCase()
      .startsWith(`</${element.tagName}`)
  );
}

/** Anything unusual in the head, such as `<noscript><img>`, makes a browser start the body early. */
function restoreHead(head: Element, body: Element, html: string): void {
  if (!head.position || body.position || hasEndTag(head, html)) return;
  const headEnd = html.search(/<\/head[\s>]/i);
  let noscriptEnd = -1;
  const last = head.children.at(-1);
  if (last && is(last, 'noscript')) noscriptEnd = startOf(last) + html.slice(startOf(last)).search(/<\/noscript/i);
  const stays = body.children.findIndex((node) => {
    if (startOf(node) < noscriptEnd) return false;
    if (startOf(node) > headEnd) return true;
    return node.type === 'element' ? STARTS_BODY.has(node.tagName) : node.type === 'text' && /\S/.test(node.value);
  });
  head.children.push(...body.children.splice(0, stays < 0 ? body.children.length : stays));
}

/** An implied `tbody` or `tr` has no position of its own. */
const firstOffset = (node: ElementContent): number =>
  !node.position && node.type === 'element' && node.children.length ? firstOffset(node.children[0]) : startOf(node);
const lastOffset = (node: ElementContent): number =>
  !node.position && node.type === 'element' && node.children.length ? lastOffset(node.children.at(-1)!) : endOf(node);

/** A browser moves what does not belong in a table to just before it. `strays` are those nodes, the first one last. */
function returnToTable(part: Element, strays: ElementContent[], end: number): void {
  const children: ElementContent[] = [];
  const takeStraysBefore = (offset: number): void => {
    while (strays.length && startOf(strays.at(-1)!) < offset) children.push(strays.pop()!);
  };
  for (const child of part.children) {
    takeStraysBefore(firstOffset(child));
    if (child.type === 'element' && /^t(body|head|foot|r)$/.test(child.tagName))
      returnToTable(child, strays, lastOffset(child));
    children.push(child);
  }
  takeStraysBefore(end);
  part.children = children;
}

function restoreChildren(parent: Element, html: string, seen: Set<number>, depth: number): void {
  if (depth > LIMITS.nesting) return;
  const kept: ElementContent[] = [];
  let openParagraph: Element | undefined;
  const keep = (node: ElementContent): void => {
    const list = openParagraph?.children ?? kept;
    const last = list.at(-1);
    if (node.type === 'text' && last?.type === 'text' && last.position && node.position) {
      last.value += node.value;
      last.position.end = node.position.end;
    } else list.push(node);
    if (openParagraph?.position && node.position) openParagraph.position.end = node.position.end;
  };
  for (const node of parent.children) {
    if (node.type !== 'element') {
      keep(node);
      continue;
    }
    const tag = node.tagName;
    const isCopy = COPIED.has(tag) && node.position && seen.size === seen.add(startOf(node)).size;
    restoreChildren((node.content as Element | undefined) ?? node, html, seen, depth + 1);
    const last = kept.at(-1) as Element | undefined;
    if (ENDS_PARAGRAPH.has(tag)) openParagraph = undefined;
    else if (NEWER_BLOCKS.has(tag) && is(last, 'p') && !hasEndTag(last!, html)) openParagraph = last;
    // A stray `</p>` or `</br>` makes an element in a browser, and nothing for the readers.
    if (!node.position && !node.children.length && (tag === 'p' || tag === 'br')) continue;
    if (tag === 'table' && last && startOf(last) > startOf(node))
      returnToTable(
        node,
        kept.splice(kept.findLastIndex((before) => startOf(before) < startOf(node)) + 1).reverse(),
        Infinity,
      );
    if (isCopy) node.children.forEach(keep);
    else keep(node);
  }
  parent.children = kept;
}

export function keepSourceStructure(hast: Root, html: string): void {
  const root = hast.children.find((node) => node.type === 'element');
  if (!root) return;
  const [head, body] = ['head', 'body'].map(
    (tag) => root.children.find((node) => is(node, tag)) as Element | undefined,
  );
  if (head && body) restoreHead(head, body, html);
  if (body && /<\/html>/i.test(html.slice(endOf(root) - 7, endOf(root))))
    body.children = body.children.filter((node) => startOf(node) < endOf(root));
  restoreChildren(root, html, new Set(), 0);
}

import { MappedText } from '../../document/mapped-text';
import { parseHtml } from '../../document/parse';
import { closeSelfClosed } from '../../document/self-closed';
import { isImplied, type PageElement, type PageNode, tagged, type Tree } from '../../document/tree';
import { addTo, lastAtOrBelow, uniqueBy } from '../../lists';
import type { Offset, Range } from '../../types';
import type { Run } from '../reader';
import { INNER_LINK_TAG, shieldInnerLinks } from './literal-tags';
import { withSourceStructure } from './source-structure';

/** The Document's node for one of the reader's, and where the reader's was written. */
type Place = Pick<Run, 'node' | 'origin'>;

/** A page as the readers' parser takes it. On most pages that is the Document itself. */
export interface LiteralTree {
  tree: Tree;
  placeInDocument: (node: PageNode) => Place;
}

/** Parses the page again, if it has tags that a browser takes in another way. Its origins are in the Document's HTML. */
function withLiteralTags(document: Tree): Tree | undefined {
  const written = MappedText.of({ text: document.html.text });
  const closed = closeSelfClosed(written, document, () => true);
  const tree = closed === written ? document : parseHtml(closed);
  // A link with no position is the parser's copy of one that it had to split.
  const shielded = tagged(tree, 'a').some(isImplied) ? shieldInnerLinks(closed) : closed;
  if (shielded !== closed) return parseHtml(shielded);
  return tree === document ? undefined : tree;
}

/** Indexes a changed tree. `before` has the index that each node had. */
function reindex(parsed: Tree, top: PageElement): { tree: Tree; before: number[] } {
  const nodes: PageNode[] = [];
  const byTag = new Map<string, PageElement[]>();
  const before: number[] = [];

  function addElement(old: PageElement, parent: PageElement | undefined): PageElement {
    const tag = old.tag === INNER_LINK_TAG ? 'a' : old.tag;
    const element: PageElement = { ...old, index: nodes.length, parent, tag };
    nodes.push(element);
    before.push(old.index);
    addTo(byTag, tag, element);
    element.children = old.children.map((child) => addChild(child, element));
    element.last = nodes.length - 1;
    return element;
  }

  function addChild(old: PageNode, parent: PageElement): PageNode {
    if (old.type === 'element') return addElement(old, parent);
    const leaf = { ...old, index: nodes.length, parent };
    nodes.push(leaf);
    before.push(old.index);
    return leaf;
  }

  const root = addElement(top, undefined);
  return { tree: { html: parsed.html, hast: parsed.hast, root, nodes, byTag }, before };
}

/** Finds the Document's node at an offset. Of an element and its copies, the first is the one that was written. */
function nodeFinder(document: Tree): (offset: Offset<'html'>) => PageNode {
  const written = document.nodes.filter((node) => !isImplied(node));
  const nodes = uniqueBy(written, ({ html }) => html.start).sort((a, b) => a.html.start - b.html.start);
  const starts = nodes.map(({ html }) => html.start);
  return (offset) => nodes[lastAtOrBelow(starts, offset)] ?? document.root;
}

export function literalTree(document: Tree): LiteralTree {
  const parsed = withLiteralTags(document) ?? document;
  const top = withSourceStructure(parsed);
  if (top === document.root) return { tree: document, placeInDocument: (node) => ({ node, origin: node.origin }) };
  const { tree, before } = reindex(parsed, top);
  const nodeAt = parsed === document ? undefined : nodeFinder(document);

  function placeInDocument(own: PageNode): Place {
    const { start, end }: Range<string> = nodeAt ? parsed.html.origin(own.html.start, own.html.end) : own.html;
    const at = { start, end } as Range<'html'>;
    const node = nodeAt ? nodeAt(at.start) : document.nodes[before[own.index]];
    const isSame = node.html.start === at.start && (own.type === 'element' || node.html.end === at.end);
    return { node, origin: isSame ? node.origin : document.html.origin(at.start, at.end) };
  }

  return { tree, placeInDocument };
}

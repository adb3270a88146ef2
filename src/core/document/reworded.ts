import type { Element, Root } from 'hast';
import { parseFragment } from 'parse5';
import { addTo } from '../lists';
import { editBetween } from '../text';
import type { Offset } from '../types';
import type { MappedText } from './mapped-text';
import { originOfText } from './text-origin';
import { closest, type PageElement, type PageNode, type PageText, type Tree, words } from './tree';

// Most keys change one text and no tag. The new page's tree is then the old one's, with that text and later offsets changed.

/** A parser takes the text in these by other rules. */
const HAS_OWN_RULES = words(
  `script style xmp iframe noembed noframes plaintext template select frameset head svg math`,
);
const HAS_WORDS = /[^ \t\n\f\r]/;

interface Rewording {
  node: PageText;
  value: string;
  growth: number;
}

/** What a parser makes of some text with no tag in it. */
function decoded(written: string): string | undefined {
  if (/[<\0]/.test(written)) return undefined;
  if (!/[&\r]/.test(written)) return written;
  const text = parseFragment(written).childNodes.at(0);
  return text && 'value' in text ? text.value : undefined;
}

function rewordingIn({ html: { text: old }, nodes }: Tree, text: string): Rewording | undefined {
  const edit = editBetween(old, text);
  const node = nodes.find(({ type, html }) => type === 'text' && html.start < edit.start && edit.end <= html.end);
  if (node?.type !== 'text' || closest(node, ({ tag }) => HAS_OWN_RULES.has(tag))) return undefined;
  const { start, end } = node.html;
  const isBetweenTags = old[start - 1] === '>' && old[end] === '<';
  if (!isBetweenTags || decoded(old.slice(start, end)) !== node.value) return undefined;
  const growth = text.length - old.length;
  const value = decoded(text.slice(start, end + growth));
  // Where a text goes depends on its first character, and on whether it is all whitespace.
  const goesToSamePlace = value?.startsWith(node.value[0]) && HAS_WORDS.test(value) && HAS_WORDS.test(node.value);
  return value && goesToSamePlace ? { node, value, growth } : undefined;
}

/** Copies of the hast elements around the text, by their nodes. The others are shared, with their old positions. */
function changedHast({ node, value }: Rewording): Map<PageNode, Element> {
  const copies = new Map<PageNode, Element>();
  let changed: Element['children'][number] = { type: 'text', value };
  for (let child: PageNode = node; child.parent; child = child.parent) {
    const { hast, children } = child.parent;
    // A doctype has no node, and comes before any element.
    const at = hast.children.length - children.length + children.indexOf(child);
    changed = { ...hast, children: hast.children.with(at, changed) };
    copies.set(child.parent, changed);
  }
  return copies;
}

/** The tree of `html`, if it differs from an earlier tree's only within one text. */
export function rewordedTree(old: Tree, html: MappedText): Tree | undefined {
  const rewording = rewordingIn(old, html.text);
  if (!rewording) return undefined;
  const copies = changedHast(rewording);
  const moved = (offset: Offset<'html'>): Offset<'html'> =>
    offset < rewording.node.html.end ? offset : offset + rewording.growth;
  const nodes: PageNode[] = [];
  const byTag = new Map<string, PageElement[]>();

  for (const node of old.nodes) {
    const { index } = node;
    const parent = node.parent && (nodes[node.parent.index] as PageElement);
    const at = { start: moved(node.html.start), end: moved(node.html.end) };
    let copy: PageNode;
    if (node.type === 'element') {
      const { tag, last } = node;
      const hast = copies.get(node) ?? node.hast;
      const origin = html.origin(at.start, at.end);
      copy = { type: 'element', index, parent, origin, html: at, tag, hast, children: [], last };
      addTo(byTag, tag, copy);
    } else {
      const value = node === rewording.node ? rewording.value : node.value;
      const origin = node.type === 'text' ? originOfText(html, value, at) : html.origin(at.start, at.end);
      copy = { type: node.type, index, parent, origin, html: at, value };
    }
    nodes.push(copy);
    parent?.children.push(copy);
  }
  const root = nodes[0] as PageElement;
  const hast: Root = { ...old.hast, children: root.hast.children };
  return { html, hast, root, nodes, byTag, isReworded: true };
}

import { endsSentence, isBlockElement } from '../document/content/blocks';
import type { Content } from '../document/content/content';
import { readableH1s } from '../document/content/headline';
import type { PartName } from '../document/content/hints';
import {
  attribute,
  commonAncestor,
  contains,
  isTag,
  type PageElement,
  type PageNode,
  type Tree,
  words,
} from '../document/tree';
import { lastOf } from '../lists';
import { collapse, firstCharacters } from '../text';
import type { Snippet, SnippetPartKind } from '../types';

/** A longer text is a sentence, not a label. */
const LONGEST_LABEL = 40;
const LONGEST_HEADLINE = 1000;
/** How much of a text is looked at, for each character that is wanted: most of it may be whitespace. */
const WHITESPACE_ALLOWANCE = 40;
const SKIPPED = words('head script style template math');
const SEPARATE = words('a br img button time label option');
const KINDS: Partial<Record<PartName, SnippetPartKind>> = {
  content: 'content',
  caption: 'content',
  headline: 'content',
  byline: 'byline',
  contents: 'contents',
  breadcrumbs: 'breadcrumbs',
  'share links': 'share links',
};

export interface SnippetPiece {
  node: PageNode;
  kind: SnippetPartKind;
  text: string;
}

export interface PlacedSnippet extends Snippet {
  h1: PageElement | undefined;
  /** What follows the H1, node by node. */
  pieces: SnippetPiece[];
}

function kindOf(content: Content, node: PageNode, text: string): SnippetPartKind {
  if (node.type !== 'text') return 'alt text';
  const kind = KINDS[content.nameOf(node)] ?? 'other';
  // A standfirst often shares a wrapper with the share links.
  return kind === 'share links' && text.length > LONGEST_LABEL && endsSentence(text) ? 'other' : kind;
}

function isSetApart(before: PageNode, after: PageNode, wordsTouch: boolean): boolean {
  const shared = commonAncestor(before, after);
  for (let node of [before, after] as (PageNode | undefined)[]) {
    for (; node && node !== shared; node = node.parent) {
      if (
        node.type === 'element' &&
        (isBlockElement(node) || node.tag === 'img' || (wordsTouch && SEPARATE.has(node.tag)))
      )
        return true;
    }
  }
  return false;
}

function wordsOf(node: PageNode): string {
  if (node.type === 'text') return node.value;
  return isTag(node, 'img') ? (attribute(node, 'alt') ?? '') : '';
}

function dropFromEnd(pieces: SnippetPiece[], characters: number): void {
  for (let left = characters; left > 0;) {
    const last = lastOf(pieces);
    const dropped = Math.min(left, last.text.length);
    last.text = last.text.slice(0, -dropped);
    if (!last.text) pieces.pop();
    left -= dropped;
  }
}

/** Text and alt text from node `from` up to node `to`, with whitespace collapsed, until there is enough of it. */
function piecesOf({ nodes }: Tree, content: Content, from: number, to: number, length: number): SnippetPiece[] {
  const pieces: SnippetPiece[] = [];
  let all = '';
  let space = false;
  for (let i = from; i <= to && firstCharacters(all, length) === all; i++) {
    const node = nodes[i];
    if (node.type === 'element' && SKIPPED.has(node.tag)) i = node.last;
    const raw = wordsOf(node);
    const text = collapse(raw.trimStart().slice(0, length * WHITESPACE_ALLOWANCE));
    space ||= /^\s/.test(raw) || (node.type === 'element' && (node.tag === 'br' || node.tag === 'hr'));
    if (!text) continue;
    const previous = pieces.at(-1);
    const apart =
      previous && (space || isSetApart(previous.node, node, /^[\p{L}\p{N}]/u.test(text) && !/[(“"'‘[]$/.test(all)));
    pieces.push({
      node,
      kind: kindOf(content, node, text),
      text: apart ? ` ${text}` : text,
    });
    all += lastOf(pieces).text;
    space = /\s/.test(raw.slice(-1));
  }
  dropFromEnd(pieces, all.length - firstCharacters(all, length).trimEnd().length);
  return pieces;
}

function labelAbove(content: Content, h1: PageElement): string | undefined {
  const above = content.blocks.findLast(({ texts }) => texts[0].index < h1.index);
  if (!above || above.size > LONGEST_LABEL || h1.parent?.tag === 'body') return undefined;
  const [text] = above.texts;
  const wrappers = [h1.parent, h1.parent?.parent];
  const isNear = wrappers.some((outer) => outer && outer.tag !== 'body' && contains(outer, text));
  return isNear && content.partOf(text)?.name !== 'menu' ? above.text : undefined;
}

function noteOn(h1s: number): string | undefined {
  if (h1s === 0) return 'With no H1, the snippet is assumed to start at the content.';
  if (h1s === 1) return undefined;
  return `This page has ${h1s} H1s. The content’s is shown; which one ChatGPT takes is not known.`;
}

/** What instant mode gets: the H1 in capitals, then the characters that follow it. */
export function makeSnippet(tree: Tree, content: Content, length: number): PlacedSnippet {
  const h1s = readableH1s(tree);
  const h1 = h1s.find((heading) => heading === content.headline) ?? h1s[0];
  const from = h1 ? h1.last + 1 : ((content.own[0] ?? content.blocks[0])?.texts[0].index ?? 0);
  const pieces = piecesOf(tree, content, from, tree.nodes.length - 1, length);
  const headline = h1
    ? piecesOf(tree, content, h1.index, h1.last, LONGEST_HEADLINE)
        .map(({ text }) => text)
        .join('')
        .toUpperCase()
    : '';
  const parts: Snippet['parts'] = headline ? [{ kind: 'headline', text: headline }] : [];
  pieces.forEach(({ kind, text }, i) => {
    if (parts.at(-1)?.kind === kind) lastOf(parts).text += text;
    else parts.push({ kind, text: headline && !i ? ` ${text}` : text });
  });
  return {
    text: parts.map(({ text }) => text).join(''),
    parts,
    label: h1 && labelAbove(content, h1),
    note: noteOn(h1s.length),
    h1,
    pieces,
  };
}

import { endsSentence, isBlockElement } from '../content/blocks';
import type { Content } from '../content/content';
import { readableH1s } from '../content/headline';
import type { PartName } from '../content/hints';
import { attribute, commonAncestor, contains, type PageElement, type PageNode, type Tree, words } from '../parse/tree';
import { collapse, firstCharacters } from '../text';
import type { Snippet, SnippetPartKind } from '../types';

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
  return kind === 'share links' && text.length > 40 && endsSentence(text) ? 'other' : kind;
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

/** Text and alt text from node `from` up to node `to`, with whitespace collapsed, until there is enough of it. */
function piecesOf({ nodes }: Tree, content: Content, from: number, to: number, length: number): SnippetPiece[] {
  const pieces: SnippetPiece[] = [];
  let all = '';
  let space = false;
  for (let i = from; i <= to && firstCharacters(all, length) === all; i++) {
    const node = nodes[i];
    if (node.type === 'element' && SKIPPED.has(node.tag)) i = node.last;
    const raw =
      node.type === 'text'
        ? node.value
        : node.type === 'element' && node.tag === 'img'
          ? (attribute(node, 'alt') ?? '')
          : '';
    const text = collapse(raw.trimStart().slice(0, length * 40));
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
    all += pieces.at(-1)!.text;
    space = /\s/.test(raw.at(-1)!);
  }
  let excess = all.length - firstCharacters(all, length).trimEnd().length;
  while (excess > 0 && excess >= pieces.at(-1)!.text.length) excess -= pieces.pop()!.text.length;
  if (excess > 0) pieces.at(-1)!.text = pieces.at(-1)!.text.slice(0, -excess);
  return pieces;
}

function labelAbove(content: Content, h1: PageElement): string | undefined {
  const above = content.blocks.findLast(({ texts }) => texts[0].index < h1.index);
  const isNear =
    above &&
    h1.parent!.tag !== 'body' &&
    [h1.parent, h1.parent!.parent].some((outer) => outer && outer.tag !== 'body' && contains(outer, above.texts[0]));
  return isNear && above.size <= 40 && content.partOf(above.texts[0])?.name !== 'menu' ? above.text : undefined;
}

/** What instant mode gets: the H1 in capitals, then the characters that follow it. */
export function makeSnippet(tree: Tree, content: Content, length: number): PlacedSnippet {
  const h1s = readableH1s(tree);
  const h1 = h1s.find((heading) => heading === content.headline) ?? h1s[0];
  const from = h1 ? h1.last + 1 : ((content.own[0] ?? content.blocks[0])?.texts[0].index ?? 0);
  const pieces = piecesOf(tree, content, from, tree.nodes.length - 1, length);
  const headline = h1
    ? piecesOf(tree, content, h1.index, h1.last, 1000)
        .map(({ text }) => text)
        .join('')
        .toUpperCase()
    : '';
  const parts: Snippet['parts'] = headline ? [{ kind: 'headline', text: headline }] : [];
  pieces.forEach(({ kind, text }, i) => {
    if (parts.at(-1)?.kind === kind) parts.at(-1)!.text += text;
    else parts.push({ kind, text: headline && !i ? ` ${text}` : text });
  });
  const note = !h1
    ? 'With no H1, the snippet is assumed to start at the content.'
    : h1s.length > 1
      ? `This page has ${h1s.length} H1s. The content’s is shown; which one ChatGPT takes is not known.`
      : undefined;
  return {
    text: parts.map(({ text }) => text).join(''),
    parts,
    label: h1 && labelAbove(content, h1),
    note,
    h1,
    pieces,
  };
}

import { endsSentence } from '../document/content/blocks';
import type { Content } from '../document/content/content';
import { readableH1s } from '../document/content/headline';
import type { PartName } from '../document/content/hints';
import type { Document } from '../document/document';
import { closest, contains, HEADINGS, isTag, lastIndex, type PageElement, type PageNode } from '../document/tree';
import { lastOf } from '../lists';
import { collapse, firstCharacters } from '../text';
import type { Snippet, SnippetPartKind } from '../types';
import { SEARCH_PROFILE } from './openai/chatgpt-search';
import { prunedBecause } from './openai/pruning';
import { readExcerpt } from './openai/reader';

/** A longer text is a sentence, not a label. */
const LONGEST_LABEL = 40;
/** A text with no spaces is cut anywhere. */
const LONGEST_WORD = 30;
/** Whitespace and marks aside, so much more text than the snippet holds is read, to know that there is more. */
const LOOK_AHEAD = 40;
const ELLIPSIS = '...';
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
  /** With the bullets and the like that come before it. */
  text: string;
  /** The part of it that the node gives. */
  own: string;
}

export interface PlacedSnippet extends Snippet {
  h1: PageElement | undefined;
  /** Its text, node by node. */
  pieces: SnippetPiece[];
}

function kindOf(content: Content, node: PageNode, text: string): SnippetPartKind {
  if (isTag(node, 'img')) return 'alt text';
  const kind = KINDS[content.nameOf(node)] ?? 'other';
  // A standfirst often shares a wrapper with the share links.
  return kind === 'share links' && text.length > LONGEST_LABEL && endsSentence(text) ? 'other' : kind;
}

/** The search reader's text from a node on, in one line: without markers, and with headings in capitals. */
function piecesFrom(document: Document, from: number, length: number, h1: PageElement | undefined): SnippetPiece[] {
  const { text, runs } = readExcerpt(SEARCH_PROFILE, document, { from, characters: length + LOOK_AHEAD });
  const pieces: SnippetPiece[] = [];
  let reached = 0;
  let lead = '';
  for (const { kind, start, end, node } of runs) {
    lead += text.slice(reached, start).replace(/#+(?= )/g, '');
    reached = end;
    if (kind === 'marker' || lastIndex(node) < from) continue;
    const own = collapse(text.slice(start, end));
    const isHeading = closest(node, ({ tag }) => HEADINGS.has(tag)) !== undefined;
    pieces.push({
      node,
      kind: h1 && contains(h1, node) ? 'headline' : kindOf(document.content, node, own),
      text: (pieces.length ? lead.replace(/\s+/g, ' ') : '') + (isHeading ? own.toUpperCase() : own),
      own,
    });
    lead = '';
  }
  return pieces;
}

/** How much of a text is kept: up to the end of the last word that fits. */
function keptLength(text: string, length: number): number {
  const fitting = firstCharacters(text, length).length;
  const lastSpace = text.lastIndexOf(' ', fitting);
  return fitting < text.length && lastSpace > Math.max(0, fitting - LONGEST_WORD) ? lastSpace : fitting;
}

function cutTo(pieces: SnippetPiece[], length: number): SnippetPiece[] {
  let left = length;
  return pieces.flatMap((piece) => {
    const lost = Math.max(0, piece.text.length - left);
    left -= piece.text.length;
    if (!lost) return piece;
    return lost < piece.own.length
      ? { ...piece, text: piece.text.slice(0, -lost), own: piece.own.slice(0, -lost) }
      : [];
  });
}

function labelAbove(content: Content, h1: PageElement): string | undefined {
  const above = content.blocks.findLast(({ texts }) => texts[0].index < h1.index);
  if (!above || above.size > LONGEST_LABEL || h1.parent?.tag === 'body') return undefined;
  const [text] = above.texts;
  const wrappers = [h1.parent, h1.parent?.parent];
  const isNear = wrappers.some((outer) => outer && outer.tag !== 'body' && contains(outer, text));
  return isNear && content.partOf(text)?.name !== 'menu' ? above.text : undefined;
}

function noteOn(h1s: number, isAtH1: boolean): string {
  if (!h1s) return 'With no H1, the snippet is assumed to start at the top of the page’s own text.';
  if (!isAtH1) return 'ChatGPT search drops the H1, so the snippet is assumed to start after it.';
  if (h1s === 1) return 'The H1 is its likeliest start, but not a certain one.';
  return `This page has ${h1s} H1s. The content’s is the likeliest start, but not a certain one.`;
}

/** What instant mode gets: some characters of the search reader's text, most likely from the H1 on. */
export function makeSnippet(document: Document, length: number): PlacedSnippet {
  const { content } = document;
  const h1s = readableH1s(document);
  const h1 = h1s.find((heading) => heading === content.headline) ?? h1s[0];
  const from = h1?.index ?? (content.own[0] ?? content.blocks[0])?.texts[0].index ?? 0;
  const all = piecesFrom(document, from, length, h1);
  const whole = all.map(({ text }) => text).join('');
  const kept = keptLength(whole, length);
  const pieces = cutTo(all, kept);
  const parts: Snippet['parts'] = [];
  for (const { kind, text } of pieces) {
    if (parts.at(-1)?.kind === kind) lastOf(parts).text += text;
    else parts.push({ kind, text });
  }
  if (parts.length && kept < whole.length) lastOf(parts).text += ELLIPSIS;
  return {
    text: parts.map(({ text }) => text).join(''),
    parts,
    label: h1 && labelAbove(content, h1),
    note: noteOn(h1s.length, !h1 || !closest(h1, prunedBecause)),
    h1,
    pieces,
  };
}

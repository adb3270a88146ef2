import { isBlockElement } from '../document/content/blocks';
import {
  attribute,
  lastIndex,
  MADE_ATTRIBUTE,
  type PageElement,
  type PageNode,
  type Tree,
  UNKNOWN_TAG,
  words,
} from '../document/tree';
import { addTo } from '../lists';
import { lettersOf } from '../text';
import type { Range } from '../types';

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
/** Letters and digits. In a script with no spaces, each character counts as a word. */
export const WORD = new RegExp(String.raw`[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`, 'gu');
const WORDLESS = words(`head script style template svg textarea ${UNKNOWN_TAG}`);

/** A word of a text, or an image or a frame, which counts as one. The range is in the text's value. */
export interface Word extends Range<'value'> {
  key: string;
  node: PageNode;
  block: PageElement;
}

export const keysOf = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];

/** Some generators escape the marks in alt text twice. */
const altLetters = (picture: PageElement): string =>
  lettersOf((attribute(picture, 'alt') ?? '').replace(/&#?\w+;/g, ''));

/** A tree's words in order, by which it is compared with another whatever their markup and typography. */
export class Words {
  readonly all: Word[] = [];
  private readonly byBlock = new Map<PageElement, number[]>();
  /** For each node, how many words come before it. */
  private readonly before: Int32Array;

  constructor(readonly tree: Tree) {
    this.before = new Int32Array(tree.nodes.length + 1);
    this.visit(tree.root, tree.root);
    this.before[tree.nodes.length] = this.all.length;
  }

  /** The blocks that have words of their own, each with the indexes of those. */
  get blocks(): ReadonlyMap<PageElement, number[]> {
    return this.byBlock;
  }

  /** The indexes of the words inside a node. */
  rangeOf(node: PageNode): Range<'words'> {
    return { start: this.before[node.index], end: this.before[lastIndex(node) + 1] };
  }

  inside(node: PageNode): Word[] {
    const { start, end } = this.rangeOf(node);
    return this.all.slice(start, end);
  }

  private add(word: Word): void {
    addTo(this.byBlock, word.block, this.all.length);
    this.all.push(word);
  }

  private visit(node: PageNode, block: PageElement): void {
    this.before[node.index] = this.all.length;
    if (node.type === 'text') {
      for (const { 0: word, index } of node.value.matchAll(WORD))
        this.add({ key: word.toLowerCase(), node, block, start: index, end: index + word.length });
    }
    if (node.type !== 'element') return;
    const isPicture = node.tag === 'img' || node.tag === 'iframe';
    if (isPicture) this.add({ key: `<${node.tag}>${altLetters(node)}`, node, block, start: 0, end: 0 });
    if (isPicture || WORDLESS.has(node.tag) || attribute(node, MADE_ATTRIBUTE.hast) !== undefined) {
      this.before.fill(this.all.length, node.index + 1, node.last + 1);
      return;
    }
    for (const child of node.children) this.visit(child, isBlockElement(node) ? node : block);
  }
}

import { isBlockElement } from '../document/content/blocks';
import { type PageNode, UNREAD_TAGS } from '../document/tree';
import { lastAtOrBelow } from '../lists';

/** The text of a row of nodes, searchable by its letters alone, so that markup and typography do not matter. */
export class Letters {
  text = '';
  letters = '';
  /** Where each letter is in `text`. */
  readonly places: number[] = [];
  private readonly nodeStarts: number[] = [];

  constructor(readonly nodes: PageNode[]) {
    for (const node of nodes) {
      this.nodeStarts.push(this.text.length);
      this.add(node);
    }
    for (const { 0: word, index } of this.text.matchAll(/[\p{L}\p{N}]+/gu)) {
      const lower = word.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
      this.letters += lower;
      for (let i = 0; i < lower.length; i++) this.places.push(index + Math.min(i, word.length - 1));
    }
  }

  /** Which of the nodes holds a letter. */
  nodeAt(letter: number): number {
    return lastAtOrBelow(this.nodeStarts, this.places[letter]);
  }

  private add(node: PageNode): void {
    if (node.type === 'text') this.text += node.value;
    if (node.type !== 'element' || UNREAD_TAGS.has(node.tag)) return;
    for (const child of node.children) this.add(child);
    if (isBlockElement(node)) this.text += ' ';
  }
}

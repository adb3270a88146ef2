import { type Content, findContent } from '../document/content/content';
import { parsePage } from '../document/document';
import { MappedText } from '../document/mapped-text';
import type { Tree } from '../document/tree';
import type { FileText } from '../origin';
import { afterBom } from '../text';
import type { Layout } from '../types';
import { Words } from './words';

/** A built page, parsed. */
export class BuiltPage {
  readonly file: FileText;
  readonly tree: Tree;
  readonly words: Words;
  private found?: Content;

  constructor({ path, html }: Layout) {
    this.file = { path, text: html };
    this.tree = parsePage(MappedText.of(this.file, afterBom(html)));
    this.words = new Words(this.tree);
  }

  get content(): Content {
    this.found ??= findContent(this.tree, {});
    return this.found;
  }
}

import { type PageElement, type Tree, VOID_TAGS } from '../document/tree';
import { type FileEdit, type FileText, inserting, type Origin, replacing, textAt } from '../origin';
import { indentBefore, lineEnding, matchAt } from '../text';
import type { Offset } from '../types';
import { aboveLine, aroundNode, beforeNode, nodeAt } from './comment-places';
import { parseFrontMatter } from './front-matter';
import type { FrontMatter } from './front-matter-block';
import { setFrontMatterKey } from './front-matter-edits';
import { HtmlHead } from './html-head';
import { insertAtTop, wholeLines } from './lines';
import { SketchedSource } from './sketch/source';
import type { CommentPlace, Draft, Head, Writer } from './source';
import { endTag, HTML_SYNTAX, renameTag, setTagAttribute } from './tags';

/** Nothing may be printed before these, or outside the blocks of a template that extends another. */
const OPENS_WITH_CODE = /^\s*(?:\{[{%#]|<\?php|<%)/;
const FIRST_TAG = /<(?:!doctype[^>]*>\s*|(?=[a-z]))/gi;

export class HtmlSource implements Writer {
  readonly writer = this;
  readonly language = 'html';
  readonly frontMatter: FrontMatter;
  readonly syntaxError = undefined;
  readonly head: Head = new HtmlHead(this);
  readonly paragraph = HTML_SYNTAX.paragraph;
  readonly link = HTML_SYNTAX.link;
  readonly escape = HTML_SYNTAX.escape;
  readonly keepsSpaceBetweenTags = true;
  readonly hasSmartPunctuation = false;
  readonly setAttribute = setTagAttribute;

  readonly draft: Draft | undefined;

  /** `isTemplate`: a build makes another page of it. */
  constructor(
    readonly file: FileText,
    isTemplate: boolean,
  ) {
    this.frontMatter = parseFrontMatter(file.text);
    this.draft = isTemplate ? new SketchedSource(file, 'template').draft : undefined;
  }

  heading(level: number, words: string): string {
    return `<h${level}>${this.escape(words)}</h${level}>`;
  }

  holdsInlineMarks(): boolean {
    return false;
  }

  comment(text: string): string {
    return `<!-- ${text} -->`;
  }

  fileComment(text: string): FileEdit {
    const { file, frontMatter } = this;
    const isCode = OPENS_WITH_CODE.test(file.text.slice(frontMatter.bodyStart));
    const tag = isCode ? matchAt(FIRST_TAG, file.text, frontMatter.bodyStart) : undefined;
    if (tag) return inserting(file, tag[0] === '<' ? tag.index : tag.index + tag[0].length, this.comment(text));
    return insertAtTop(this, this.comment(text) + lineEnding(file.text));
  }

  commentPlaces(written: Tree, offset: Offset): CommentPlace[] {
    const node = nodeAt(written, this.file, offset);
    return node?.parent ? [...aboveLine(this, written, node), ...beforeNode(this, node), aroundNode(this, node)] : [];
  }

  setFrontMatter(key: string, value: string | string[]): FileEdit | undefined {
    return setFrontMatterKey(this, key, value);
  }

  setHeadingLevel(heading: PageElement, level: number): FileEdit[] | undefined {
    return renameTag(heading, `h${level}`);
  }

  imageForm(): 'tag' {
    return 'tag';
  }

  setAlt(image: PageElement, alt: string): FileEdit | undefined {
    return setTagAttribute(image, 'alt', alt);
  }

  /** A line break with its indentation, or nothing in minified HTML. */
  separatorAt(offset: Offset): string {
    const indent = indentBefore(this.file.text, offset);
    return indent === undefined ? '' : lineEnding(this.file.text) + indent;
  }

  isRunningText(): boolean {
    return false;
  }

  isWholeBlock(element: PageElement): boolean {
    const { start, end } = element.origin;
    return end > start && (element.tag === 'p' || VOID_TAGS.has(element.tag) || endTag(element) !== undefined);
  }

  removeBlock(block: Origin): FileEdit {
    return replacing(wholeLines(block), '');
  }

  movedBlock(block: Origin, separator: string): string {
    const written = textAt(block);
    if (!separator || /<(pre|textarea|script|style)\b/i.test(written)) return written;
    const { text } = this.file;
    return written.replaceAll(lineEnding(text) + (indentBefore(text, block.start) ?? ''), separator);
  }
}

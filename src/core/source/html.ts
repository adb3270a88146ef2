import type { PageElement } from '../document/tree';
import { type FileEdit, type FileText, inserting, type Origin, replacing, textAt } from '../origin';
import { escapeHtml, indentBefore, lineEnding, lineStart, matchAt } from '../text';
import type { Offset } from '../types';
import { parseFrontMatter } from './front-matter';
import type { FrontMatter } from './front-matter-block';
import { setFrontMatterKey } from './front-matter-edits';
import { HtmlHead } from './html-head';
import { indentAt, insertAtTop, wholeLines } from './lines';
import { SketchedSource } from './sketch/source';
import type { CommentPlace, Draft, Head, Wrapper, Writer } from './source';
import { endTag, renameTag, setTagAttribute } from './tags';

/** How far back a start tag, a script or a style is looked for. */
const LOOKBACK = 50_000;
const DECLARATION = /\s*<(?:!doctype|\?xml)/iy;

/** The start of the tag or script that an offset lies in, where a comment would not be one. */
function outsideTags(text: string, offset: Offset): Offset {
  const from = Math.max(0, offset - LOOKBACK);
  const before = text.slice(from, offset);
  const raw = [...before.matchAll(/<(\/?)(?:script|style|title|textarea)\b/gi)].at(-1);
  if (raw && !raw[1]) return from + raw.index;
  const open = before.lastIndexOf('<');
  return open > before.lastIndexOf('>') ? from + open : offset;
}

/** The start of the nearest line, at or above an offset, that starts outside any tag. */
function lineOutsideTags(text: string, offset: Offset): Offset {
  let start = lineStart(text, outsideTags(text, offset));
  while (outsideTags(text, start) < start) start = lineStart(text, outsideTags(text, start));
  return start;
}

export class HtmlSource implements Writer {
  readonly writer = this;
  readonly language = 'html';
  readonly frontMatter: FrontMatter;
  readonly syntaxError = undefined;
  readonly head: Head = new HtmlHead(this);
  readonly paragraph = { open: '<p>', close: '</p>' };
  readonly keepsSpaceBetweenTags = true;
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

  escape(words: string): string {
    return escapeHtml(words).replaceAll('&quot;', '"');
  }

  heading(level: number, words: string): string {
    return `<h${level}>${this.escape(words)}</h${level}>`;
  }

  link(href: string): Wrapper {
    return { open: `<a href="${escapeHtml(href)}">`, close: '</a>' };
  }

  holdsInlineMarks(): boolean {
    return false;
  }

  comment(text: string): string {
    return `<!-- ${text} -->`;
  }

  commentAtTop(text: string): FileEdit {
    return insertAtTop(this, this.comment(text) + lineEnding(this.file.text));
  }

  commentPlace(offset: Offset): CommentPlace | undefined {
    const { file } = this;
    const start = lineOutsideTags(file.text, offset);
    if (offset < this.frontMatter.bodyStart || matchAt(DECLARATION, file.text, start)) return undefined;
    const indent = indentAt(file.text, start);
    return { before: (text) => inserting(file, start, indent + this.comment(text) + lineEnding(file.text)) };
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
    return end > start && (element.tag === 'p' || endTag(element) !== undefined);
  }

  removeBlock(block: Origin): FileEdit {
    return replacing(wholeLines(block), '');
  }

  movedBlock(block: Origin, separator: string): string {
    const written = textAt(block);
    if (!separator || /<(pre|textarea)\b/i.test(written)) return written;
    const { text } = this.file;
    return written.replaceAll(lineEnding(text) + (indentBefore(text, block.start) ?? ''), separator);
  }
}

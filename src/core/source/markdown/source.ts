import type { PageElement } from '../../document/tree';
import { type FileEdit, type FileText, inserting, type Origin, replacing, textAt, within } from '../../origin';
import { lineEnding, lineStart } from '../../text';
import type { Language, Offset } from '../../types';
import type { FrontMatter } from '../front-matter-block';
import { setFrontMatterKey } from '../front-matter-edits';
import { indentAt, insertAtTop, wholeLines } from '../lines';
import type { CommentPlace, Draft, Head, Wrapper, Writer } from '../source';
import { isShortcode, renameTag, setTagAttribute, startTag } from '../tags';
import { markdownDraft } from './draft';
import { FrontMatterHead } from './head';
import type { ParsedMarkdown } from './parse';

const BLANK_LINES = /(?:\r\n|\n|\r(?!\n))(?:[ \t]*(?:\r\n|\n|\r(?!\n)))+/g;

export class MarkdownSource implements Writer {
  readonly writer = this;
  readonly draft: Draft;
  readonly file: FileText;
  readonly language: Language;
  readonly frontMatter: FrontMatter;
  readonly syntaxError: string | undefined;
  readonly body: Origin;
  readonly head: Head;
  readonly paragraph = { open: '', close: '' };
  readonly keepsSpaceBetweenTags: boolean;
  readonly setAttribute = setTagAttribute;
  private readonly eol: string;

  constructor(parsed: ParsedMarkdown) {
    const { file, frontMatter, isMdx } = parsed;
    this.file = file;
    this.language = isMdx ? 'mdx' : 'markdown';
    this.frontMatter = frontMatter;
    this.syntaxError = parsed.syntaxError;
    this.body = { file, start: frontMatter.bodyStart, end: file.text.trimEnd().length };
    this.head = new FrontMatterHead(this, parsed.dialect);
    this.keepsSpaceBetweenTags = !isMdx;
    this.eol = lineEnding(file.text);
    this.draft = markdownDraft(parsed);
  }

  escape(words: string): string {
    return words.replace(/[\\`*_[\]<{}]/g, '\\$&');
  }

  heading(level: number, words: string): string {
    return `${'#'.repeat(level)} ${this.escape(words)}`;
  }

  link(href: string): Wrapper {
    const target = href.replace(/[ ()]/g, (char) => `%${char.charCodeAt(0).toString(16)}`);
    return { open: '[', close: `](${target})` };
  }

  holdsInlineMarks(written: string): boolean {
    return /[[\]*_`~]/.test(written);
  }

  comment(text: string): string {
    return this.language === 'mdx' ? `{/* ${text} */}` : `<!-- ${text} -->`;
  }

  commentAtTop(text: string): FileEdit {
    return insertAtTop(this, this.commentLine(text));
  }

  /** A comment inside a block would split it, so it goes before the lines that no blank one parts. */
  commentPlace(offset: Offset): CommentPlace | undefined {
    const { file, body, eol } = this;
    if (offset < body.start) return undefined;
    const blanks = [...file.text.matchAll(BLANK_LINES)].map(({ 0: blank, index }) => ({
      start: index,
      end: index + blank.length,
    }));
    const start = Math.max(body.start, blanks.findLast(({ end }) => end <= offset)?.end ?? 0);
    const end = blanks.find((blank) => blank.start >= offset)?.start ?? body.end;
    const indent = indentAt(file.text, start);
    const before = (text: string): FileEdit => inserting(file, start, indent + this.commentLine(text));
    if (start === lineStart(file.text, offset)) return { before };
    return { before, after: (text) => inserting(file, end, eol + eol + indent + this.comment(text)) };
  }

  setFrontMatter(key: string, value: string | string[]): FileEdit | undefined {
    return setFrontMatterKey(this, key, value);
  }

  setHeadingLevel(heading: PageElement, level: number): FileEdit[] | undefined {
    const { origin } = heading;
    if (origin.file !== this.file || origin.start < this.body.start) return undefined;
    const written = textAt(origin);
    const hashes = /^#+/.exec(written)?.[0];
    if (hashes) return [replacing(within(origin, 0, hashes.length), '#'.repeat(level))];
    const underline = /(?<=[\r\n][ >]*)(?:=+|-+)(?=[ \t]*$)/.exec(written);
    if (!underline) return renameTag(heading, `h${level}`);
    const { length } = underline[0];
    const line = (level === 1 ? '=' : '-').repeat(length);
    return [replacing(within(origin, underline.index, underline.index + length), line)];
  }

  imageForm(image: PageElement): 'tag' | 'shortcode' | 'shorthand' {
    const { file, start } = image.origin;
    if (file.text.startsWith('![', start)) return 'shorthand';
    return isShortcode(image) ? 'shortcode' : 'tag';
  }

  setAlt(image: PageElement, alt: string): FileEdit | undefined {
    if (this.imageForm(image) !== 'shorthand') return setTagAttribute(image, 'alt', alt);
    const old = /^!\[((?:[^\\\]]|\\.)*)\][([]/s.exec(textAt(image.origin))?.[1];
    if (old === undefined) return undefined;
    return replacing(within(image.origin, '!['.length, '!['.length + old.length), this.escape(alt));
  }

  /** A blank line, then whatever keeps the next block in the same quote or list item. */
  separatorAt(offset: Offset): string {
    const { text } = this.file;
    return this.eol + this.eol + text.slice(lineStart(text, offset), offset).replace(/[^>\s]/g, ' ');
  }

  isRunningText(element: PageElement): boolean {
    return !startTag(element);
  }

  isWholeBlock({ origin }: PageElement): boolean {
    return origin.end > origin.start;
  }

  /** A block takes the blank line after it along. */
  removeBlock(block: Origin): FileEdit {
    const lines = wholeLines(block);
    const blank = block.file.text.startsWith(this.eol, lines.end) ? this.eol : '';
    return replacing({ ...lines, end: lines.end + blank.length }, '');
  }

  movedBlock(block: Origin): string {
    return textAt(block);
  }

  /** In MDX, a comment with no blank line after it would be part of the next paragraph. */
  private commentLine(text: string): string {
    return this.comment(text) + this.eol + (this.language === 'mdx' ? this.eol : '');
  }
}

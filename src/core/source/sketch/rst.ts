import { tooDeep } from '../../document/nesting';
import type { PageElement } from '../../document/tree';
import { LIMITS } from '../../limits';
import { lastOf } from '../../lists';
import { type FileEdit, inserting, replacing, textAt, within } from '../../origin';
import { capitalized, indentBefore, lineEnd, lineEnding } from '../../text';
import type { Offset, Range } from '../../types';
import {
  type InlineRule,
  type Line,
  linesOf,
  linesRange,
  linkTag,
  lookedUp,
  matchRange,
  restOf,
  type Sketch,
  wrapping,
} from './sketch';

const ADORNMENT = /^([!-/:-@[-`{-~])\1{2,}$/;
const LIST_MARK = /^(?:[-*+•]|\(?(?:\d+|#|[a-z])[.)])(?= |$)/;
const DIRECTIVE = /^\.\. +([\w:.+-]+?)::(?= |$)/;
const OPTION = /^:([\w -]+):(?= |$)/;
const TABLE_BORDER = /^(?:\+[-=+]{3,}|=+(?: +=+)+)$/;
const HOLDS_CODE = /^(code|code-block|sourcecode|doctest|parsed-literal|math)$/;
/** Their argument is the start of their text. */
const NOTES = /^(note|warning|tip|hint|important|caution|danger|error|attention|seealso)$/;
/** Their bodies are not prose. */
const OPAQUE = /^(toctree|include|literalinclude|raw|csv-table|index|meta|highlight|autosummary|graphviz|contents)$/;
const DEEPEST_HEADING = 6;

const INLINE: InlineRule[] = [
  wrapping(/``([^]+?)``/g, 'code'),
  wrapping(/(?::[\w:.+-]+:)`([^`<]+?)\s*<[^`<>]*>`/g, 'a'),
  lookedUp(/:(?:ref|doc|numref|pep|rfc|issue|pr|gh\w*):`[^`]+`/g, 'reference'),
  wrapping(/:[\w:.+-]+:`(?:~[\w.]*\.|[.!])?([^`]+)`/g, 'code'),
  {
    pattern: /`([^`<]+?)\s*(?:<([^`<>]*)>)?`__?/g,
    write: (sketch, match, start) =>
      sketch.wrap(linkTag(match[2] ?? match[1]), matchRange(match, start), start + 1, match[1]),
  },
  wrapping(/`([^`]+)`/g, 'em'),
  wrapping(/\*\*(\S[^*]*)\*\*/g, 'strong'),
  wrapping(/(?<![\w*])\*([^\s*][^*]*)\*/g, 'em'),
  lookedUp(/\|\S[^|\r\n]*\|_{0,2}|\[[\w#*]+\]_/g, 'substitution'),
  wrapping(/(?<![\w./-])([\p{L}\p{N}]+(?:[-.][\p{L}\p{N}]+)*)__?(?!\w)/gu, 'a'),
];

/** The lines from `from` on that are blank, or indented more than `indent`. */
function indentedFrom(lines: Line[], from: number, indent: number): Line[] {
  let end = from;
  while (end < lines.length && (!lines[end].text || lines[end].indent > indent)) end++;
  return lines.slice(from, end);
}

function upToBlank(lines: Line[], from: number, goesOn: (line: Line) => boolean = () => true): Line[] {
  let end = from + 1;
  while (lines[end]?.text && goesOn(lines[end])) end++;
  return lines.slice(from, end);
}

/** Each method takes the block that starts at a line, and returns how many lines that has: none if it is of another kind. */
class RstSketcher {
  private readonly headingStyles: string[] = [];

  constructor(private readonly sketch: Sketch) {}

  blocks(lines: Line[], depth = 0): void {
    if (depth > LIMITS.nesting) throw tooDeep();
    for (let i = 0; i < lines.length;) {
      if (!lines[i].text) i++;
      else
        i +=
          this.heading(lines, i) ||
          this.explicit(lines, i, depth) ||
          this.list(lines, i, depth) ||
          this.literal(lines, i) ||
          this.paragraph(lines, i);
    }
  }

  private heading(lines: Line[], i: number): number {
    const hasOverline = ADORNMENT.test(lines[i].text);
    const [title, underline] = lines.slice(hasOverline ? i + 1 : i, i + 3) as (Line | undefined)[];
    if (!title?.text || !underline || !ADORNMENT.test(underline.text) || underline.indent !== lines[i].indent)
      return Number(hasOverline);
    const style = underline.text[0] + String(hasOverline);
    if (!this.headingStyles.includes(style)) this.headingStyles.push(style);
    const level = Math.min(DEEPEST_HEADING, this.headingStyles.indexOf(style) + 1);
    this.sketch.element(`h${level}`, { start: lines[i].start, end: underline.end }, () =>
      this.sketch.inline(title, INLINE),
    );
    return hasOverline ? 3 : 2;
  }

  /** Directives, footnotes, targets and comments all start with two dots. */
  private explicit(lines: Line[], i: number, depth: number): number {
    const first = lines[i];
    if (!/^\.\.(?: |$)|^__ /.test(first.text)) return 0;
    const rest = indentedFrom(lines, i + 1, first.indent);
    const whole = linesRange([first, ...rest]);
    const directive = DIRECTIVE.exec(first.text);
    const footnote = /^\.\. +\[[^\]]+\]/.exec(first.text);
    if (directive) this.directive(directive[1], restOf(first, directive[0].length), rest, whole, depth);
    else if (footnote) this.enclosed(whole, [restOf(first, footnote[0].length), ...rest], depth);
    else if (!/^(?:\.\. +[_|]|__ )/.test(first.text))
      this.sketch.comment(textAt(this.sketch.at(whole)).slice(2), whole);
    return rest.length + 1;
  }

  private directive(name: string, argument: Line, rest: Line[], whole: Range, depth: number): void {
    const { sketch } = this;
    const options = OPTION.test(rest[0]?.text ?? '') ? upToBlank(rest, 0) : [];
    const body = rest.slice(options.length);
    const head = { start: whole.start, end: linesRange([argument, ...options]).end };
    if (name === 'image' || name === 'figure') {
      const alt = options.find(({ text }) => text.startsWith(':alt:'));
      sketch.element('p', head, () => sketch.image(argument.text, alt && restOf(alt, ':alt:'.length).text, head));
      this.blocks(body, depth + 1);
    } else if (HOLDS_CODE.test(name)) sketch.code(body);
    else if (NOTES.test(name)) {
      sketch.element('p', { start: whole.start, end: argument.start }, () =>
        sketch.made({ start: whole.start, end: argument.start }, capitalized(name)),
      );
      this.blocks([{ ...argument, indent: body.find(({ text }) => text)?.indent ?? 0 }, ...body], depth + 1);
    } else if (OPAQUE.test(name) || !body.some(({ text }) => text))
      sketch.element('p', whole, () => sketch.unknown(name, whole));
    else {
      sketch.made(head);
      this.enclosed(whole, body, depth);
    }
  }

  private enclosed(whole: Range, body: Line[], depth: number): void {
    this.sketch.enclosures.push(whole);
    this.blocks(body, depth + 1);
  }

  private list(lines: Line[], from: number, depth: number): number {
    const { indent, text } = lines[from];
    const items: Line[][] = [];
    let i = from;
    while (lines[i]?.indent === indent && LIST_MARK.test(lines[i].text)) {
      items.push([lines[i], ...indentedFrom(lines, i + 1, indent)]);
      i += lastOf(items).length;
    }
    if (!items.length) return 0;
    this.sketch.element(/^[-*+•]/.test(text) ? 'ul' : 'ol', linesRange(lines.slice(from, i)), () => {
      for (const item of items) {
        const [first, ...rest] = item;
        const opening = restOf(first, LIST_MARK.exec(first.text)?.[0].length ?? 0);
        this.sketch.element('li', linesRange(item), () => this.blocks([opening, ...rest], depth + 1));
      }
    });
    return i - from;
  }

  /** Tables and doctests are kept as they are written, and a file's own fields are not printed. */
  private literal(lines: Line[], i: number): number {
    const { text } = lines[i];
    if (/^:(?:orphan|tocdepth|nosearch|no-search|nocomments|hide-toc):/.test(text)) return 1;
    if (!TABLE_BORDER.test(text) && !text.startsWith('>>>')) return 0;
    const block = upToBlank(lines, i);
    this.sketch.enclosures.push(linesRange(block));
    this.sketch.code(block);
    return block.length;
  }

  private paragraph(lines: Line[], i: number): number {
    const { sketch } = this;
    const own = upToBlank(lines, i, ({ indent }) => indent === lines[i].indent);
    const range = linesRange(own);
    const colons = /(?:^|\s)::$|(?<=:):$/.exec(lastOf(own).text)?.[0];
    const end = range.end - (colons?.length ?? 0);
    if (end > range.start) sketch.element('p', range, () => sketch.inline({ start: range.start, end }, INLINE));
    const code = colons ? indentedFrom(lines, i + own.length, lines[i].indent) : [];
    sketch.code(code);
    return own.length + code.length;
  }
}

export function sketchRst(sketch: Sketch, from: Offset): void {
  new RstSketcher(sketch).blocks(linesOf(sketch.file, from));
}

/** Sets the `:alt:` option of an `image` or `figure` whose address is on one line. */
export function setRstAlt({ origin }: PageElement, alt: string): FileEdit | undefined {
  const written = textAt(origin);
  const { text } = origin.file;
  const indent = indentBefore(text, origin.start);
  if (indent === undefined || !/^\.\. +(?:image|figure):: +\S/.test(written)) return undefined;
  const old = /:alt:.*(?=$|[\r\n]+[ \t]*:)/.exec(written);
  if (old) return replacing(within(origin, old.index, old.index + old[0].length), `:alt: ${alt}`);
  const below = /^(?:\r\n|\n|\r)([ \t]+)(\S)/.exec(text.slice(lineEnd(text, origin.start)));
  const isContinued = below && below[1].length > indent.length;
  if (written.includes(':alt:') || (isContinued && below[2] !== ':')) return undefined;
  return inserting(
    origin.file,
    lineEnd(text, origin.start),
    `${lineEnding(text)}${isContinued ? below[1] : `${indent}   `}:alt: ${alt}`,
  );
}

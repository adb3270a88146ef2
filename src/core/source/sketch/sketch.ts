import { MappedText } from '../../document/mapped-text';
import { lastOf } from '../../lists';
import type { FileText, Origin } from '../../origin';
import { collapse, escapeHtml } from '../../text';
import type { Offset, Range } from '../../types';
import { madeBy, quotedPhrases, unknownTag } from '../drafts';
import type { Phrase } from '../source';

/** One kind of inline markup. `write` gets its match, and the offset in the file at which that starts. */
export interface InlineRule {
  pattern: RegExp;
  write(sketch: Sketch, match: RegExpExecArray, start: Offset): void;
}

export interface Line extends Range {
  indent: number;
  /** Without its indentation. `start` is where this starts. */
  text: string;
}

const TAB_WIDTH = 8;

export function linesOf({ text }: FileText, from: Offset): Line[] {
  return [...text.slice(from).matchAll(/([ \t]*)(.*)(?:\r\n|\n|\r|$)/g)].map(({ 1: indent, 2: rest, index }) => {
    const start = from + index + indent.length;
    const words = rest.trimEnd();
    return {
      indent: indent.replaceAll('\t', ' '.repeat(TAB_WIDTH)).length,
      text: words,
      start,
      end: start + words.length,
    };
  });
}

/** The part of a line after some characters and the spaces that follow them. */
export function restOf(line: Line, length: number): Line {
  const text = line.text.slice(length).trimStart();
  const skipped = line.text.length - text.length;
  return { indent: line.indent + skipped, text, start: line.start + skipped, end: line.end };
}

/** Writes the draft of a language that has no parser here: its words and blocks, and little else. */
export class Sketch {
  readonly html: MappedText;
  readonly phrases: Phrase[] = [];
  readonly enclosures: Range[] = [];
  headline?: string;

  constructor(readonly file: FileText) {
    this.html = new MappedText(file);
  }

  at({ start, end }: Range): Origin {
    return { file: this.file, start, end };
  }

  put(html: string, range: Range): void {
    this.html.put(html, this.at(range));
  }

  text(start: Offset, end: Offset): void {
    this.put(escapeHtml(this.file.text.slice(start, end)), { start, end });
  }

  /** `tag` may have attributes. */
  element(tag: string, { start, end }: Range, writeInside: () => void): void {
    this.put(`<${tag}>`, { start, end: start });
    const from = this.html.text.length;
    writeInside();
    if (tag === 'h1') this.headline ??= collapse(this.html.text.slice(from).replace(/<[^<>]*>/g, ''));
    this.put(`</${tag.split(' ')[0]}>`, { start: end, end });
  }

  /** An element around part of the written text. */
  wrap(tag: string, whole: Range, start: Offset, text: string): void {
    this.element(tag, whole, () => this.text(start, start + text.length));
  }

  image(address: string, alt: string | undefined, range: Range): void {
    this.put(`<img src="${escapeHtml(address)}"${alt === undefined ? '' : ` alt="${escapeHtml(alt)}"`}>`, range);
  }

  unknown(name: string, range: Range): void {
    this.put(unknownTag(name, this.at(range)), range);
    this.phrases.push(...quotedPhrases(this.at(range)));
  }

  /** Marks where the generator may print something of its own, such as a note's label. */
  made(range: Range, label = ''): void {
    this.put(`<span ${madeBy(this.at(range))}>${escapeHtml(label)}</span>`, range);
  }

  comment(text: string, range: Range): void {
    this.put(`<!--${text.replace(/--!?>/g, '')}-->`, range);
  }

  /** Text with its inline markup. Where two rules match at one place, the earlier wins. */
  inline({ start, end }: Range, rules: InlineRule[]): void {
    const text = this.file.text.slice(start, end);
    const found = rules.flatMap((rule) => [...text.matchAll(rule.pattern)].map((match) => ({ rule, match })));
    let reached = 0;
    for (const { rule, match } of found.sort((a, b) => a.match.index - b.match.index)) {
      if (match.index < reached) continue;
      this.text(start + reached, start + match.index);
      rule.write(this, match, start + match.index);
      reached = match.index + match[0].length;
    }
    this.text(start + reached, end);
  }

  code(lines: Line[]): void {
    const written = lines.filter(({ text }) => text);
    if (!written.length) return;
    const range = { start: written[0].start, end: lastOf(written).end };
    this.wrap('pre', range, range.start, this.file.text.slice(range.start, range.end));
  }
}

export const matchRange = ({ 0: whole }: RegExpExecArray, start: Offset): Range => ({
  start,
  end: start + whole.length,
});

export const linesRange = (lines: Line[]): Range => ({
  start: lines[0].start,
  end: (lines.findLast(({ text }) => text) ?? lines[0]).end,
});

/** Markup whose first group is its words, which become an element. */
export const wrapping = (pattern: RegExp, tag: string): InlineRule => ({
  pattern,
  write: (sketch, match, start) =>
    sketch.wrap(tag, matchRange(match, start), start + match[0].indexOf(match[1]), match[1]),
});

/** Markup whose text the generator looks up. */
export const lookedUp = (pattern: RegExp, name: string): InlineRule => ({
  pattern,
  write: (sketch, match, start) => sketch.unknown(name, matchRange(match, start)),
});

export const linkTag = (address: string): string => `a href="${escapeHtml(address.replace(/\s/g, ''))}"`;

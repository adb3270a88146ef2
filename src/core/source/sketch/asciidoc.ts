import type { PageElement } from '../../document/tree';
import { type FileEdit, inserting, textAt } from '../../origin';
import { capitalized } from '../../text';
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

const LIST_MARK = /^(?:\*{1,5}|-|\.{1,5}|\d+\.|<\d+>)(?= )/;
const VERBATIM_FENCE = /^(?:-{4,}|\.{4,}|\+{4,}|\/{4,}|`{3}.*)$/;
/** Lines that print nothing: other fences, attributes, anchors and a list's continuation. */
const SILENT = /^(?:={4,}|\*{4,}|_{4,}|--|\+|'{3}|<<<|\[.*\]|:!?[\w-]+!?:.*)$/;
const MACRO = /^(\w+)::(\S*?)\[(.*)\]$/;

/** An image's alt text is its first attribute. */
const altOf = (attributes: string): string | undefined =>
  /^(?:"([^"]*)"|([^,="]+)(?:,|$))/.exec(attributes)?.slice(1).find(Boolean);

const INLINE: InlineRule[] = [
  {
    pattern: /image:([^\s:[][^\s[]*)\[([^\]]*)\]/g,
    write: (sketch, match, start) => sketch.image(match[1], altOf(match[2]), matchRange(match, start)),
  },
  lookedUp(
    /(?:xref|footnote|icon):[^\s[]*\[\]|footnote:\w*\[[^\]]*\]|<<[^,<>]+>>|(?<!\\)\{[\w-]+\}(?!\S*\[)/g,
    'reference',
  ),
  {
    pattern: /(?:xref:|link:|mailto:|(?=https?:|\{[\w-]+\}))([^\s[]+)\[([^\]^]+)\^?\]/g,
    write: (sketch, match, start) =>
      sketch.element(linkTag(match[1]), matchRange(match, start), () => {
        const from = start + match[0].indexOf('[') + 1;
        sketch.inline({ start: from, end: from + match[2].length }, INLINE);
      }),
  },
  wrapping(/<<[^,<>]+, ?([^<>]+)>>/g, 'a'),
  wrapping(/`\+?([^`]+?)\+?`/g, 'code'),
  wrapping(/(?:kbd|btn|pass):\w*\[([^\]]+)\]/g, 'span'),
  wrapping(/(?:\[\.[\w.-]+\])?(?<![\w*])\*{1,2}([^\s*][^*]*)\*{1,2}/g, 'strong'),
  wrapping(/(?:\[\.[\w.-]+\])?(?<!\w)_{1,2}([^\s_][^_]*)_{1,2}(?!\w)/g, 'em'),
  wrapping(/\[\.[\w.-]+\]#([^#]+)#/g, 'span'),
  { pattern: /\[\[[\w:.-]+(?:,[^\]]*)?\]\]|\[#[\w-]+\]|(?<= )\+(?=[\r\n])/g, write: () => undefined },
];

const startsBlock = ({ text }: Line): boolean =>
  !text ||
  text.startsWith('//') ||
  [LIST_MARK, VERBATIM_FENCE, SILENT, MACRO].some((pattern) => pattern.test(text)) ||
  /^\|===|:: /.test(text);

function linesUntil(lines: Line[], from: number, isEnd: (line: Line) => boolean): Line[] {
  let end = from;
  while (end < lines.length && !isEnd(lines[end])) end++;
  return lines.slice(from, end);
}

function table(sketch: Sketch, lines: Line[]): void {
  if (!lines.length) return;
  const whole = linesRange(lines);
  sketch.enclosures.push(whole);
  sketch.element('div', whole, () => {
    for (const { 0: cell, index } of textAt(sketch.at(whole)).matchAll(/(?<=\|)[^|]+/g)) {
      const start = whole.start + index;
      const range = { start, end: start + cell.replace(/\s[\d.+*<^>]*[a-z]?$/, '').trimEnd().length };
      sketch.element('p', range, () => sketch.inline(range, INLINE));
    }
  });
}

/** Writes the block that starts at a line, and returns how many lines it has. */
function block(sketch: Sketch, lines: Line[], i: number, conditions: Offset[]): number {
  const line = lines[i];
  const { text } = line;
  const prose = (tag: string, whole: Range, words: Range): void =>
    sketch.element(tag, whole, () => sketch.inline(words, INLINE));
  if (VERBATIM_FENCE.test(text) || text.startsWith('|===')) {
    const inside = linesUntil(lines, i + 1, (other) => other.text === (text.startsWith('`') ? '```' : text));
    if (text.startsWith('|')) table(sketch, inside);
    else if (!text.startsWith('/')) sketch.code(inside);
    return inside.length + 2;
  }
  const [, macro, target, attributes] = MACRO.exec(text) ?? [];
  const heading = /^(={1,6}) +\S/.exec(text)?.[1];
  if (text.startsWith('//')) sketch.comment(text.slice(2), line);
  else if (heading) prose(`h${heading.length}`, line, restOf(line, heading.length));
  else if (macro === 'image') sketch.element('p', line, () => sketch.image(target, altOf(attributes), line));
  else if (macro === 'endif') sketch.enclosures.push({ start: conditions.pop() ?? line.start, end: line.end });
  else if (macro?.startsWith('if')) conditions.push(line.start);
  else if (macro) sketch.element('p', line, () => sketch.unknown(macro, line));
  else if (/^\.[^\s.]/.test(text)) prose('div', line, restOf(line, 1));
  else if (text && !SILENT.test(text)) {
    const own = [line, ...linesUntil(lines, i + 1, startsBlock)];
    const whole = linesRange(own);
    const mark = LIST_MARK.exec(text)?.[0];
    const label = /^(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):(?= )/.exec(text)?.[0];
    const words = { start: restOf(line, (mark ?? label ?? '').length).start, end: whole.end };
    if (label) sketch.made({ start: line.start, end: words.start }, capitalized(label.toLowerCase()));
    if (mark) sketch.element('ul', whole, () => prose('li', whole, words));
    else if (line.indent) sketch.code(own);
    else prose('p', whole, words);
    return own.length;
  }
  return 1;
}

export function sketchAsciiDoc(sketch: Sketch, from: Offset): void {
  const lines = linesOf(sketch.file, from);
  const conditions: Offset[] = [];
  for (let i = 0; i < lines.length;) i += block(sketch, lines, i, conditions);
}

/** Gives alt text to an image that has no attributes. */
export function setAsciiDocAlt({ origin }: PageElement, alt: string): FileEdit | undefined {
  const isBare = /^image::?[^\s[]+\[\]$/.test(textAt(origin));
  return isBare && !/["\]{\\]/.test(alt) ? inserting(origin.file, origin.end - 1, `"${alt}"`) : undefined;
}

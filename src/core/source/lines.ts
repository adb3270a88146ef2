import { type FileEdit, inserting, type Origin } from '../origin';
import { afterBom, indentBefore, lineEnding, matchAt } from '../text';
import type { Offset } from '../types';
import type { Source, Writer } from './source';

const INDENT = /[ \t]*/y;
const REST_OF_LINE = /[ \t]*(?:\r\n|\n|\r|$)/y;
const DECLARATIONS = /(?:\s*<(?:\?xml|!doctype)[^>]{0,1000}>)+(?:[ \t]*(?:\r\n|\n|\r))?/iy;

export const indentAt = (text: string, lineStart: Offset): string => matchAt(INDENT, text, lineStart)?.[0] ?? '';

/** An origin with its line end and indentation, when nothing else is on its lines. */
export function wholeLines(origin: Origin): Origin {
  const { file, start, end } = origin;
  const indent = indentBefore(file.text, start);
  const rest = matchAt(REST_OF_LINE, file.text, end)?.[0];
  if (indent === undefined || rest === undefined) return origin;
  return { file, start: start - indent.length, end: end + rest.length };
}

/** Inserts whole lines at the first place after the front matter, the doctype or the XML declaration. */
export function insertAtTop({ file, frontMatter: { bodyStart } }: Source, lines: string): FileEdit {
  const { text } = file;
  const at = bodyStart + (matchAt(DECLARATIONS, text, bodyStart)?.[0].length ?? 0);
  const endsMidLine = at > afterBom(text) && at === text.length && !/[\r\n]$/.test(text);
  return inserting(file, at, endsMidLine ? lineEnding(text) + lines : lines);
}

export const insertAfter = (source: Writer, { file, start, end }: Origin, text: string): FileEdit =>
  inserting(file, end, source.separatorAt(start) + text);

export const insertBefore = (source: Writer, { file, start }: Origin, text: string): FileEdit =>
  inserting(file, start, text + source.separatorAt(start));

import { commentAtTop, writeComment } from '../edits';
import { findFrontMatter } from '../parse/front-matter-block';
import { lineEnding, lineStart } from '../text';
import type { Edit, Language } from '../types';

export const disableInFile = (text: string, language: Language, rule: string): Edit[] => [
  commentAtTop(text, language, `first-read-disable ${rule}`),
];

/** The start of the tag or script that an offset lies in, where a comment would not be one. */
function outsideTags(text: string, offset: number): number {
  const before = text.slice(Math.max(0, offset - 50_000), offset);
  const raw = [...before.matchAll(/<(\/?)(?:script|style|title|textarea)\b/gi)].at(-1);
  const open =
    raw && !raw[1]
      ? raw.index
      : before.lastIndexOf('<') > before.lastIndexOf('>')
        ? before.lastIndexOf('<')
        : before.length;
  return offset - before.length + open;
}

/** A comment inside a Markdown block would split it, so there the whole block goes between two comments. */
function aroundBlock(text: string, language: Language, offset: number, bodyStart: number, rule: string): Edit[] {
  const eol = lineEnding(text);
  const blanks = [...text.matchAll(/(?:\r\n|\n|\r(?!\n))(?:[ \t]*(?:\r\n|\n|\r(?!\n)))+/g)];
  const above = blanks.findLast((blank) => blank.index + blank[0].length <= offset);
  const start = Math.max(bodyStart, above ? above.index + above[0].length : 0);
  const indent = /^[ \t]*/.exec(text.slice(start, start + 40))![0];
  const comment = (words: string): string => indent + writeComment(`first-read-${words} ${rule}`, language);
  const after = language === 'mdx' ? eol + eol : eol;
  if (start === lineStart(text, offset)) return [{ start, end: start, text: comment('disable-next-line') + after }];
  const end = blanks.find((blank) => blank.index >= offset)?.index ?? text.trimEnd().length;
  return [
    { start, end: start, text: comment('disable') + after },
    { start: end, end, text: eol + eol + comment('enable') },
  ];
}

/** Comments that switch a rule off at one place. */
export function disableHere(text: string, language: Language, offset: number, rule: string): Edit[] {
  const bodyStart = findFrontMatter(text)?.bodyStart ?? (text.startsWith('\ufeff') ? 1 : 0);
  if (offset < bodyStart) return disableInFile(text, language, rule);
  if (language !== 'html') return aroundBlock(text, language, offset, bodyStart, rule);
  let start = lineStart(text, outsideTags(text, offset));
  for (let outer; (outer = outsideTags(text, start)) < start;) start = lineStart(text, outer);
  if (/^\s*<(!doctype|\?xml)/i.test(text.slice(start, start + 100))) return disableInFile(text, language, rule);
  const indent = /^[ \t]*/.exec(text.slice(start, start + 200))![0];
  return [{ start, end: start, text: `${indent}<!-- first-read-disable-next-line ${rule} -->${lineEnding(text)}` }];
}

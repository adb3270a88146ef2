import { textAt } from '../../origin';
import { escapeHtml } from '../../text';
import type { Range } from '../../types';
import { type ScriptToken, stringOf, tokensOf } from '../script';
import type { Sketch } from './sketch';
import { TagWriter } from './tags';

const DIRECTIVE_COMMENT = /^\/[/*]\s*(first-read-[^]*?)(?:\*\/)?$/;

/** Writes a script's JSX to a sketch, and keeps its strings as phrases. */
export function sketchScript(sketch: Sketch, { start: from, end }: Range, tags = new TagWriter(sketch)): void {
  const tokens = tokensOf(sketch.file.text.slice(from, end), true);
  const rangeOf = (first: ScriptToken, last = first): Range => ({ start: from + first.start, end: from + last.end });
  /** The tags and braces of JSX that are open. An element's children follow `>`. */
  const open: { token: ScriptToken; index: number }[] = [];
  const isInTag = (): boolean => open.some(({ token }) => token.value === '<');

  function closeTag(i: number): void {
    const opening = open.pop();
    if (!opening || isInTag()) return;
    const range = rangeOf(opening.token, tokens[i]);
    const [, slash, name] = /^<\s*(\/?)\s*([\w.:-]*)/.exec(textAt(sketch.at(range))) ?? [];
    if (slash) tags.end(name, range);
    else tags.start(name || 'Fragment', range);
  }

  function closeBrace(i: number): void {
    const opening = open.pop();
    if (!opening || isInTag()) return;
    const inside = tokens.slice(opening.index + 1, i).filter(({ type }) => !type.endsWith('Comment'));
    const range = rangeOf(opening.token, tokens[i]);
    const text = inside.length === 1 ? stringOf(inside[0]) : undefined;
    if (text !== undefined) sketch.put(escapeHtml(text), range);
    else if (inside.some(({ type }) => type === 'JSXPunctuator')) sketch.enclosures.push(range);
    else if (inside.length) sketch.unknown('expression', range);
  }

  tokens.forEach((token, i) => {
    const { type, value } = token;
    const range = rangeOf(token);
    const text = stringOf(token);
    const directive = type.endsWith('Comment') && DIRECTIVE_COMMENT.exec(value)?.[1];
    if (directive) sketch.comment(directive, range);
    else if (text?.includes(' ') && !open.length)
      sketch.phrases.push({ text, origin: sketch.at({ start: range.start + 1, end: range.end - 1 }) });
    else if (type === 'JSXText' && !isInTag()) sketch.put(value, range);
    else if (type !== 'JSXPunctuator') return;
    else if (value === '<' || value === '{') open.push({ token, index: i });
    else if (value === '>') closeTag(i);
    else if (value === '}') closeBrace(i);
  });
}

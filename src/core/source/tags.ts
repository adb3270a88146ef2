import { isImplied, type PageElement } from '../document/tree';
import { type FileEdit, firstLineOf, inserting, type Origin, replacing, textAt, within } from '../origin';
import { characterReference, escapeHtml, escapeRegExp, indentBefore, lineEnding, matchAt } from '../text';
import type { Offset } from '../types';

// Tags as they are written. Every language here has them: HTML and JSX, and shortcodes, which read the same way.

const ATTRIBUTE =
  /\s*(?:([^\s"'<>/={}]+)(?:\s*=\s*("(?:\{\{.*?\}\}|\{%.*?%\}|[^"])*"|'[^']*'|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|[^\s>]+))?|\{\{.*?\}\}|\{%.*?%\}|\{[^{}]*\}|\/(?!>))/y;
const SHORTCODE_END = /\s*%\}\}/y;
const TAG_END = /\s*\/?[>%](?:\}\})?/y;
const LONGEST_END_TAG = 40;

export interface WrittenAttribute extends Origin {
  name: string;
  /** With its quotes. */
  value: string;
}

export interface StartTag extends Origin {
  name: string;
  attributes: WrittenAttribute[];
  /** Where another attribute can go. */
  insertAt: Offset;
}

/** An element's start tag as it is written, if it is written as a tag. */
export function startTag(element: PageElement): StartTag | undefined {
  return isImplied(element) ? undefined : startTagAt(element.origin);
}

/** The start tag with which a place in a file begins. */
export function startTagAt(origin: Origin): StartTag | undefined {
  const written = textAt(origin);
  const open = /^(?:<|\{\{[<%]\s*)([a-z](?:(?!\{[{%])[^\s/>])*)/i.exec(written);
  if (!open) return undefined;
  const attributes: WrittenAttribute[] = [];
  let at = open[0].length;
  while (!matchAt(SHORTCODE_END, written, at)) {
    const match = matchAt(ATTRIBUTE, written, at);
    if (!match) break;
    const [whole, name, value = ''] = match;
    at += whole.length;
    if (name)
      attributes.push({ ...within(origin, at - whole.trimStart().length, at), name: name.toLowerCase(), value });
  }
  const close = matchAt(TAG_END, written, at);
  if (!close) return undefined;
  return { ...within(origin, 0, at + close[0].length), name: open[1], attributes, insertAt: origin.start + at };
}

export function endTag({ origin, tag }: PageElement): Origin | undefined {
  const tail = textAt({ ...origin, start: Math.max(origin.start, origin.end - LONGEST_END_TAG) });
  const written = new RegExp(`</${escapeRegExp(tag)}\\s*>$`, 'i').exec(tail)?.[0];
  return written ? { ...origin, start: origin.end - written.length } : undefined;
}

/** The smallest range that shows an element: its start tag, or else its first line. */
export const opening = (element: PageElement): Origin => startTag(element) ?? firstLineOf(element.origin);

export const writtenAttribute = (element: PageElement, name: string): WrittenAttribute | undefined =>
  startTag(element)?.attributes.find((attribute) => attribute.name === name);

/** Removes an attribute with the space before it, unless the next one needs that space. */
export function removeAttribute(attribute: WrittenAttribute): FileEdit {
  const { file, start, end } = attribute;
  const isSpaceSpare = /\s/.test(file.text[start - 1]) && /[\s>]/.test(file.text[end]);
  const indent = indentBefore(file.text, start);
  const lead = indent === undefined ? 1 : indent.length + lineEnding(file.text).length;
  return replacing({ file, start: isSpaceSpare ? start - lead : start, end }, '');
}

/** Words as they must be written in HTML, which may also be a template. */
export const escapeMarkup = (words: string): string => escapeHtml(words).replace(/\{(?=[{%#])/g, characterReference);

export const isShortcode = ({ origin }: PageElement): boolean => origin.file.text[origin.start] === '{';

function escapeValue(element: PageElement, value: string, mark: string): string {
  if (isShortcode(element)) return value.replaceAll('"', '\\"');
  return mark === "'" ? escapeMarkup(value).replaceAll("'", '&#39;') : escapeMarkup(value);
}

/** Sets an attribute, in the quotes that its tag already uses. */
export function setTagAttribute(element: PageElement, name: string, value: string): FileEdit | undefined {
  const tag = startTag(element);
  if (!tag) return undefined;
  const old = tag.attributes.find((attribute) => attribute.name === name);
  const marks = [old, ...tag.attributes].map((attribute) => attribute?.value[0]);
  const mark = marks.find((char) => char === '"' || char === "'") ?? '"';
  const quoted = mark + escapeValue(element, value, mark) + mark;
  if (!old) return inserting(tag.file, tag.insertAt, ` ${name}=${quoted}`);
  return replacing({ ...old, start: old.end - old.value.length }, old.value ? quoted : `=${quoted}`);
}

export function renameTag(element: PageElement, name: string): FileEdit[] | undefined {
  const open = startTag(element);
  const close = endTag(element);
  if (!open || !close) return undefined;
  const text = open.name === open.name.toUpperCase() ? name.toUpperCase() : name;
  const nameAfter = (tag: Origin, lead: string): Origin => within(tag, lead.length, lead.length + element.tag.length);
  return [replacing(nameAfter(open, '<'), text), replacing(nameAfter(close, '</'), text)];
}

/** How HTML writes a paragraph and a link, in its own files and inside Markdown. */
export const HTML_SYNTAX = {
  paragraph: { open: '<p>', close: '</p>' },
  link: (href: string): { open: string; close: string } => ({ open: `<a href="${escapeHtml(href)}">`, close: '</a>' }),
  escape: (words: string): string => escapeMarkup(words).replaceAll('&quot;', '"'),
};

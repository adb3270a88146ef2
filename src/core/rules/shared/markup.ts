import { wholeLines } from '../../edits';
import type { Page } from '../../page';
import { inLayout } from '../../parse/mapped-text';
import type { PageElement } from '../../parse/tree';
import { escapeHtml, indentBefore, lineEnding, lineStart } from '../../text';
import type { Edit, Fix, Range } from '../../types';

const ATTRIBUTE =
  /\s*(?:([^\s"'<>/={}]+)(?:\s*=\s*("(?:\{\{.*?\}\}|\{%.*?%\}|[^"])*"|'[^']*'|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|[^\s>]+))?|\{\{.*?\}\}|\{%.*?%\}|\{[^{}]*\}|\/(?!>))/y;

export interface WrittenAttribute extends Range {
  name: string;
  /** With its quotes. */
  value: string;
}

export interface StartTag extends Range {
  name: string;
  attributes: WrittenAttribute[];
  /** Where another attribute can go. */
  insertAt: number;
}

/** An element's start tag as it is written, if it is written as a tag. Shortcodes read the same way. */
export function startTag(page: Page, element: PageElement): StartTag | undefined {
  const written = page.map.textAt(element);
  const open = /^(?:<|\{\{[<%]\s*)([a-z][^\s/>]*)/i.exec(written);
  if (!open) return undefined;
  const attributes: WrittenAttribute[] = [];
  let at = open[0].length;
  for (
    let match;
    !/^\s*%\}\}/.test(written.slice(at, at + 8)) && ((ATTRIBUTE.lastIndex = at), (match = ATTRIBUTE.exec(written)));
  ) {
    at += match[0].length;
    if (match[1])
      attributes.push({
        name: match[1].toLowerCase(),
        value: match[2] ?? '',
        start: element.start + at - match[0].trimStart().length,
        end: element.start + at,
      });
  }
  const close = /^\s*\/?[>%](?:\}\})?/.exec(written.slice(at, at + 200));
  return close
    ? {
        name: open[1],
        attributes,
        insertAt: element.start + at,
        start: element.start,
        end: element.start + at + close[0].length,
      }
    : undefined;
}

/** The smallest range that shows an element: its start tag, or else its first line. */
export function opening(page: Page, element: PageElement): Range {
  const { start, end } = startTag(page, element) ?? {
    start: element.start,
    end: element.start + page.map.textAt(element).split(/[\r\n]/, 1)[0].length,
  };
  return { start, end };
}

export const writtenAttribute = (page: Page, element: PageElement, name: string): WrittenAttribute | undefined =>
  startTag(page, element)?.attributes.find((attribute) => attribute.name === name);

export function endTag(page: Page, element: PageElement): Range | undefined {
  const length = new RegExp(`</${element.tag}\\s*>$`, 'i').exec(
    page.map.textAt({ start: Math.max(element.start, element.end - 40), end: element.end }),
  )?.[0].length;
  return length ? { start: element.end - length, end: element.end } : undefined;
}

/** Sets an attribute, in the quotes that its tag already uses. */
export function setAttribute(page: Page, element: PageElement, name: string, value: string): Edit | undefined {
  const tag = startTag(page, element);
  if (!tag) return undefined;
  const old = tag.attributes.find((attribute) => attribute.name === name);
  const mark =
    [old, ...tag.attributes].map((attribute) => attribute?.value[0]).find((char) => char === '"' || char === "'") ??
    '"';
  const isShortcode = page.source[element.start] === '{';
  const escaped = isShortcode
    ? value.replaceAll('"', '\\"')
    : escapeHtml(value).replaceAll("'", mark === "'" ? '&#39;' : "'");
  const quoted = mark + escaped + mark;
  if (!old) return { start: tag.insertAt, end: tag.insertAt, text: ` ${name}=${quoted}` };
  return { start: old.end - old.value.length, end: old.end, text: old.value ? quoted : `=${quoted}` };
}

export function renameTag(page: Page, element: PageElement, name: string): Edit[] | undefined {
  const open = startTag(page, element);
  const close = endTag(page, element);
  if (!open || !close) return undefined;
  const text = open.name === open.name.toUpperCase() ? name.toUpperCase() : name;
  return [open.start + 1, close.start + 2].map((start) => ({ start, end: start + element.tag.length, text }));
}

/** Changes a heading's level, in HTML or in either of Markdown's forms. */
export function setHeadingLevel(page: Page, heading: PageElement, level: number): Edit[] | undefined {
  if (inLayout(heading.start) || heading.start < page.frontMatter.bodyStart) return undefined;
  const written = page.map.textAt(heading);
  const hashes = /^#+/.exec(written)?.[0];
  if (hashes) return [{ start: heading.start, end: heading.start + hashes.length, text: '#'.repeat(level) }];
  const underline = page.markdown && /(?<=[\r\n][ >]*)(?:=+|-+)(?=[ \t]*$)/.exec(written);
  if (!underline) return renameTag(page, heading, `h${level}`);
  const start = heading.start + underline.index;
  return [{ start, end: start + underline[0].length, text: (level === 1 ? '=' : '-').repeat(underline[0].length) }];
}

/** What goes between two blocks at a place: a line break with its indentation, or nothing in minified HTML. */
export function separatorAt(page: Page, offset: number): string {
  const { source } = page;
  const eol = lineEnding(source);
  if (page.markdown) return eol + eol + source.slice(lineStart(source, offset), offset).replace(/[^>\s]/g, ' ');
  const indent = indentBefore(source, offset);
  return indent === undefined ? '' : eol + indent;
}

export const insertAfter = (page: Page, block: Range, text: string): Edit => ({
  start: block.end,
  end: block.end,
  text: separatorAt(page, block.start) + text,
});

export const insertBefore = (page: Page, block: Range, text: string): Edit => ({
  start: block.start,
  end: block.start,
  text: text + separatorAt(page, block.start),
});

export const escapeMarkdown = (text: string): string => text.replace(/[\\`*_[\]<{}]/g, '\\$&');

/** Words as they must be written in the page. */
export const asText = (page: Page, text: string): string =>
  page.markdown ? escapeMarkdown(text) : escapeHtml(text).replaceAll('&quot;', '"');

export const asParagraph = (page: Page, text: string): string =>
  page.markdown ? asText(page, text) : `<p>${asText(page, text)}</p>`;

export const asHeading = (page: Page, level: number, text: string): string =>
  page.markdown ? `${'#'.repeat(level)} ${asText(page, text)}` : `<h${level}>${asText(page, text)}</h${level}>`;

export function fix(title: string, edits: Edit | Edit[] | undefined): Fix | undefined {
  return edits && { title, safe: false, edits: [edits].flat() };
}

/** A fix that leaves the cursor where the author's words go: `fromEnd` characters before the end of its one edit. */
export function fixWithCursor(title: string, edit: Edit | undefined, fromEnd: number): Fix | undefined {
  const at = edit && edit.start + edit.text.length - fromEnd;
  return edit && { title, safe: false, edits: [edit], select: { start: at!, end: at! } };
}

export const showPlace = (range: Range | undefined): Fix | undefined =>
  range && !inLayout(range.start) ? { title: 'Show the place', safe: false, edits: [], select: range } : undefined;

/** Template blocks must not be cut in two. */
function hasBalancedTemplateTags(text: string): boolean {
  if (!text.includes('{%') && !text.includes('{{')) return true;
  const opened = text.match(/\{[{%]-?\s*(?:if|unless|for|range|with|block|define|case|capture)\b/g)?.length ?? 0;
  return opened === (text.match(/\{[{%]-?\s*end/g)?.length ?? 0);
}

/** Moves blocks, in their order, to just after another. */
export function moveAfter(
  page: Page,
  title: string,
  blocks: PageElement[],
  target: PageElement,
  caution: string,
): Fix | undefined {
  const { source } = page;
  const isWhole = (element: PageElement): boolean =>
    !inLayout(element.start) &&
    element.end > element.start &&
    (page.markdown !== undefined || element.tag === 'p' || endTag(page, element) !== undefined);
  if (!blocks.length || ![...blocks, target].every(isWhole) || blocks.some((block) => block.end > target.start))
    return undefined;
  if (
    !blocks.every(
      (block) =>
        hasBalancedTemplateTags(source.slice(block.start, block.end)) &&
        hasBalancedTemplateTags(source.slice(block.end, target.end)),
    )
  )
    return undefined;
  const separator = separatorAt(page, target.start);
  const reindented = (block: PageElement): string => {
    const text = source.slice(block.start, block.end);
    return /<(pre|textarea)\b/i.test(text) || !separator || page.markdown
      ? text
      : text.replaceAll(lineEnding(source) + (indentBefore(source, block.start) ?? ''), separator);
  };
  const removals = blocks.map((block) => {
    const { start, end } = wholeLines(source, block);
    // A Markdown block takes the blank line after it along.
    return {
      start,
      end: page.markdown && source.startsWith(lineEnding(source), end) ? end + lineEnding(source).length : end,
      text: '',
    };
  });
  return {
    title,
    safe: false,
    moves: caution,
    edits: [
      ...removals,
      { start: target.end, end: target.end, text: blocks.map((block) => separator + reindented(block)).join('') },
    ],
  };
}

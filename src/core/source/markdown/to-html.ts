import type { Element, Parent, RootContent } from 'hast';
import { MappedText } from '../../document/mapped-text';
import { tooDeep } from '../../document/nesting';
import { VOID_TAGS } from '../../document/tree';
import { LIMITS } from '../../limits';
import { type Origin, pointIn, textAt } from '../../origin';
import { escapeHtml } from '../../text';
import { madeBy, unknownTag } from '../drafts';
import { contentsList } from './headings';
import { type Insert, INSERT_TOKEN } from './inserts';
import type { ParsedMarkdown } from './parse';

/** How many quote marks and spaces may come before a line of raw HTML. */
const LONGEST_LINE_PREFIX = 400;
const ATTRIBUTE_NAMES: Readonly<Record<string, string>> = { className: 'class', htmlFor: 'for' };

function smarten(text: string, previous: string): string {
  return (previous + text)
    .replace(/(?<=[\s([{"'-])["'](?=\S|$)/g, (mark) => (mark === '"' ? '“' : '‘'))
    .slice(1)
    .replace(/["']|---?|\.\.\./g, (mark) => ({ '"': '”', "'": '’', '--': '–', '---': '—' })[mark] ?? '…');
}

/** Writes the Markdown's tree as HTML that knows its place in the author's text. */
export function markdownToHtml(markdown: ParsedMarkdown): MappedText {
  const { plain, inserts, dialect } = markdown;
  const html = new MappedText(markdown.file);

  let previous = ' ';

  const placeOf = ({ position }: RootContent): Origin | undefined =>
    position && plain.origin(position.start.offset ?? 0, position.end.offset ?? 0);

  function writeInsert({ origin, name, html: known, contents, wrapperLabel }: Insert, isBlock: boolean): void {
    if (known !== undefined) return void html.put(known, origin);
    if (contents)
      return void html.put(`<div class="toc" ${madeBy(origin)}>${contentsList(markdown, contents)}</div>`, origin);
    const label = wrapperLabel && `${escapeHtml(wrapperLabel)} `;
    const text = wrapperLabel === undefined ? unknownTag(name, origin) : `<span ${madeBy(origin)}>${label}</span>`;
    html.put(isBlock && wrapperLabel !== '' ? `<p>${text}</p>` : text, origin);
  }

  function writeText(value: string, place: Origin | undefined, isCode: boolean): void {
    if (dialect.smartPunctuation && !isCode) value = smarten(value, previous);
    previous = value.at(-1) ?? previous;
    let start = place?.start ?? 0;
    const parts = value.split(INSERT_TOKEN);
    for (let i = 0; i < parts.length; i += 2) {
      const insert: Insert | undefined = inserts.all[Number(parts[i + 1])];
      html.put(
        escapeHtml(parts[i]),
        place && { ...place, start, end: Math.max(start, insert?.origin.start ?? place.end) },
      );
      if (!insert) continue;
      writeInsert(insert, false);
      start = insert.origin.end;
    }
  }

  /** Inside a list or a quote, each line of raw HTML is the end of a source line, without its prefix. */
  function writeRaw(value: string, from: number): void {
    if (!markdown.keepsRawHtml && !/^\s*<!--(?:(?!-->)[^])*-->\s*$/.test(value)) return void html.put('<!---->');
    let inTag = false;
    for (const part of value.split(/(\r\n|\n|\r|\ufdd0\d+\ufdd1)/)) {
      const insert = inserts.only(part);
      const found = plain.text.slice(from, from + part.length + LONGEST_LINE_PREFIX).indexOf(part);
      if (insert && inTag) html.put(inserts.inAttribute(part), insert.origin);
      else if (insert) writeInsert(insert, false);
      else if (found < 0) html.put(part);
      else html.copy(plain, from + found, from + found + part.length);
      if (found >= 0) from += found + part.length;
      if (/[<>]/.test(part)) inTag = part.lastIndexOf('<') > part.lastIndexOf('>');
    }
  }

  function startTag({ tagName, properties }: Element): string {
    const attributes = Object.entries(properties).map(([name, value]) =>
      value === undefined || value === null || value === false
        ? ''
        : ` ${ATTRIBUTE_NAMES[name] ?? name}="${escapeHtml(inserts.inAttribute([value].flat().join(' ')))}"`,
    );
    return `<${tagName}${attributes.join('')}>`;
  }

  function writeElement(element: Element, place: Origin | undefined, isCode: boolean, depth: number): void {
    const { tagName, children } = element;
    const insert =
      tagName === 'p' && children.length === 1 && children[0].type === 'text' && inserts.only(children[0].value);
    if (insert) return writeInsert(insert, true);
    if (VOID_TAGS.has(tagName)) return void html.put(startTag(element), place);

    if (/^(p|li|t[dh]|h\d)$/.test(tagName)) previous = ' ';
    html.put(startTag(element), place && pointIn(place.file, place.start));
    writeChildren(element, tagName === 'code' ? place : undefined, isCode || tagName === 'code', depth + 1);
    html.put(`</${tagName}>`, place && pointIn(place.file, place.end));
  }

  function writeChildren(parent: Parent, codePlace: Origin | undefined, isCode: boolean, depth: number): void {
    if (depth > LIMITS.nesting) throw tooDeep();

    for (const node of parent.children) {
      if (node.type === 'element') writeElement(node, placeOf(node), isCode, depth);
      else if (node.type === 'text') writeText(node.value, placeOf(node) ?? withoutFence(codePlace), isCode);
      else if (node.type === 'raw') writeRaw(node.value, node.position?.start.offset ?? 0);
      else if (node.type === 'comment') html.put(`<!--${node.value}-->`, placeOf(node));
    }
  }

  /** Fenced code's text has no position of its own. It starts on the line after the fence. */
  function withoutFence(place: Origin | undefined): Origin | undefined {
    return (
      place && {
        file: place.file,
        start: place.start + (/^(?:```|~~~).*/.exec(textAt(place))?.[0].length ?? 0),
        end: place.end,
      }
    );
  }

  writeChildren(markdown.hast, undefined, false, 0);
  return html;
}

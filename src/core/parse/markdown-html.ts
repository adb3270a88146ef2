import type { Element, Nodes, Parent, RootContent } from 'hast';
import { LIMITS } from '../limits';
import { collapse, escapeHtml } from '../text';
import type { Range } from '../types';
import { type Insert, INSERT_TOKEN } from './inserts';
import { MappedText } from './mapped-text';
import type { MarkdownDocument } from './markdown';
import { tooDeep } from './nesting';
import { HEADINGS, UNKNOWN_TAG, VOID_TAGS } from './tree';

export interface Heading {
  level: number;
  text: string;
}

/** What a built page shows of how the generator prints things. */
export interface Theme {
  insert(insert: Insert, isBlock: boolean): MappedText | undefined;
  heading(heading: Heading, id: string): { before: string; after: string } | undefined;
  /** The build leaves no whitespace between table cells. */
  packsCells: boolean;
  codeBlock(code: string): string | undefined;
}

const ATTRIBUTE_NAMES: Readonly<Record<string, string>> = { className: 'class', htmlFor: 'for' };

export function plainText(node: Nodes): string {
  if (node.type === 'raw') return node.value.replace(/<!--[^]*?-->|<[^<>]*>/g, '');
  if (node.type === 'text') return node.value;
  return 'children' in node ? node.children.map(plainText).join('') : '';
}

const headingOf = (element: Element): Heading => ({
  level: Number(element.tagName[1]),
  text: collapse(plainText(element).replace(INSERT_TOKEN, '')),
});

export function headingsOf({ hast }: MarkdownDocument): Heading[] {
  return hast.children.flatMap((node) =>
    node.type === 'element' && HEADINGS.has(node.tagName) ? [headingOf(node)] : [],
  );
}

/** Nested lists of links to headings. `pad` is the whitespace that the theme puts around each label. */
export function contentsItems(headings: Heading[], pad = ''): string {
  const levels: number[] = [];
  let html = '';
  headings.forEach(({ level, text }, i) => {
    for (; levels.length > 1 && level <= levels.at(-2)!; levels.pop()) html += '</li></ul>';
    if (levels.length && level <= levels.at(-1)!) html += '</li>';
    else html += levels.push(level) > 1 ? '<ul>' : '';
    html += `<li><a href="#heading-${i}">${pad}${escapeHtml(text)}${pad}</a>${pad}`;
  });
  return html + levels.map(() => '</li>').join('</ul>');
}

function smarten(text: string, previous: string): string {
  return (previous + text)
    .replace(/(?<=[\s([{"'-])["'](?=\S|$)/g, (mark) => (mark === '"' ? '“' : '‘'))
    .slice(1)
    .replace(/["']|---?|\.\.\./g, (mark) => ({ '"': '”', "'": '’', '--': '–', '---': '—' })[mark] ?? '…');
}

/** Writes the Markdown's tree as HTML that knows its place in the author's text. */
export function markdownToHtml(document: MarkdownDocument, theme?: Theme): MappedText {
  const { plain, inserts, dialect } = document;
  const html = new MappedText();
  let headingCount = 0;
  let previous = ' ';

  const placeOf = ({ position }: RootContent): Range | undefined =>
    position && plain.origin(position.start.offset!, position.end.offset!);

  function writeInsert(insert: Insert, isBlock: boolean): void {
    const built = insert.html === undefined && theme?.insert(insert, isBlock);
    if (built) return void html.copy(built);
    const text =
      insert.wrapperLabel === undefined
        ? `<${UNKNOWN_TAG}>[unknown: ${escapeHtml(insert.name)}]</${UNKNOWN_TAG}>`
        : insert.wrapperLabel && `${escapeHtml(insert.wrapperLabel)} `;
    const contents = insert.contents
      ? `<div class="toc"><ul>${contentsItems(headingsOf(document))}</ul></div>`
      : undefined;
    html.put(insert.html ?? contents ?? (isBlock && text ? `<p>${text}</p>` : text), insert);
  }

  function writeText(value: string, place: Range | undefined, isCode: boolean): void {
    if (dialect.smartPunctuation && !isCode) value = smarten(value, previous);
    previous = value.at(-1) ?? previous;
    let start = place?.start ?? 0;
    const parts = value.split(INSERT_TOKEN);
    for (let i = 0; i < parts.length; i += 2) {
      const insert: Insert | undefined = inserts.all[Number(parts[i + 1])];
      html.put(escapeHtml(parts[i]), place && { start, end: Math.max(start, insert?.start ?? place.end) });
      if (!insert) continue;
      writeInsert(insert, false);
      start = insert.end;
    }
  }

  /** Inside a list or a quote, each line of raw HTML is the end of a source line, without its prefix. */
  function writeRaw(value: string, from: number): void {
    if (!document.keepsRawHtml && !/^\s*<!--(?:(?!-->)[^])*-->\s*$/.test(value)) return void html.put('<!---->');
    let inTag = false;
    for (const part of value.split(/(\r\n|\n|\r|\ufdd0\d+\ufdd1)/)) {
      const insert = inserts.only(part);
      const found = plain.text.slice(from, from + part.length + 400).indexOf(part);
      if (insert && inTag) html.put(inserts.inAttribute(part), insert);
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

  function writeElement(element: Element, place: Range | undefined, isCode: boolean, depth: number): void {
    const { tagName, children } = element;
    const insert =
      tagName === 'p' && children.length === 1 && children[0].type === 'text' && inserts.only(children[0].value);
    if (insert) return writeInsert(insert, true);
    const built = tagName === 'pre' && theme?.codeBlock(plainText(element));
    if (built || VOID_TAGS.has(tagName)) return void html.put(built || startTag(element), place);
    const frame = HEADINGS.has(tagName) ? theme?.heading(headingOf(element), `heading-${headingCount++}`) : undefined;
    if (/^(p|li|t[dh]|h\d)$/.test(tagName)) previous = ' ';
    html.put(frame?.before ?? startTag(element), place && { start: place.start, end: place.start });
    writeChildren(element, tagName === 'code' ? place : undefined, isCode || tagName === 'code', depth + 1);
    html.put(frame?.after ?? `</${tagName}>`, place && { start: place.end, end: place.end });
  }

  function writeChildren(parent: Parent, codePlace: Range | undefined, isCode: boolean, depth: number): void {
    if (depth > LIMITS.nesting) throw tooDeep();
    const isPacked = theme?.packsCells && (parent as Element).tagName === 'tr';
    for (const node of parent.children) {
      if (isPacked && node.type === 'text') continue;
      if (node.type === 'element') writeElement(node, placeOf(node), isCode, depth);
      else if (node.type === 'text') writeText(node.value, placeOf(node) ?? withoutFence(codePlace), isCode);
      else if (node.type === 'raw') writeRaw(node.value, node.position?.start.offset ?? 0);
      else if (node.type === 'comment') html.put(`<!--${node.value}-->`, placeOf(node));
    }
  }

  /** Fenced code's text has no position of its own. It starts on the line after the fence. */
  function withoutFence(place: Range | undefined): Range | undefined {
    return (
      place && {
        start: place.start + (/^(?:```|~~~).*/.exec(document.source.slice(place.start, place.end))?.[0].length ?? 0),
        end: place.end,
      }
    );
  }

  writeChildren(document.hast, undefined, false, 0);
  return html;
}

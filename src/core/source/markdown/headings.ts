import type { Element, Nodes } from 'hast';
import { HEADINGS } from '../../document/tree';
import { lastOf } from '../../lists';
import { collapse, escapeHtml, matchAt } from '../../text';
import { INSERT_TOKEN } from './inserts';
import type { ParsedMarkdown } from './parse';

interface Heading {
  level: number;
  text: string;
}

/** kramdown's mark, on the line under a heading, that keeps it out of the table of contents. */
const UNLISTED = /[^\r\n]*\r?\n[ \t]*\{:[^{}\r\n]*\.no_toc\b/y;

function plainText(node: Nodes): string {
  if (node.type === 'raw') return node.value.replace(/<!--[^]*?-->|<[^<>]*>/g, '');
  if (node.type === 'text') return node.value;
  return 'children' in node ? node.children.map(plainText).join('') : '';
}

const headingOf = (element: Element): Heading => ({
  level: Number(element.tagName[1]),
  text: collapse(plainText(element).replace(INSERT_TOKEN, '')),
});

const headingElements = ({ hast }: ParsedMarkdown): Element[] =>
  hast.children.filter((node): node is Element => node.type === 'element' && HEADINGS.has(node.tagName));

export const headingsOf = (markdown: ParsedMarkdown): Heading[] => headingElements(markdown).map(headingOf);

function isListed({ position }: Element, { plain, file }: ParsedMarkdown): boolean {
  const end = position?.end.offset;
  return end === undefined || !matchAt(UNLISTED, file.text, plain.origin(end - 1, end).end);
}

/** Nested lists of links to the headings. */
export function contentsList(markdown: ParsedMarkdown, list: 'ul' | 'ol'): string {
  const listed = headingElements(markdown).filter((element) => isListed(element, markdown));
  const levels: number[] = [];
  let html = '';
  listed.map(headingOf).forEach(({ level, text }, i) => {
    for (; levels.length > 1 && level <= levels[levels.length - 2]; levels.pop()) html += `</li></${list}>`;
    if (levels.length && level <= lastOf(levels)) html += '</li>';
    else {
      html += `<${list}>`;
      levels.push(level);
    }
    html += `<li><a href="#heading-${i}">${escapeHtml(text)}</a>`;
  });
  return html + `</li></${list}>`.repeat(levels.length);
}

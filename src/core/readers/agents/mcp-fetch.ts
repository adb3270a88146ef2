import { isHidden } from '../../document/tree';
import type { Agent } from './agent';
import { type MarkdownStyle, readability, turndown } from './libraries';

const BULLETS = ['*', '+', '-'];

function bulletOf(item: HTMLElement): string {
  const list = item.parentElement;
  if (list?.nodeName === 'OL')
    return `${(Number(list.getAttribute('start')) || 1) + Array.prototype.indexOf.call(list.children, item)}.`;
  let outerLists = 0;
  for (let outer = list?.parentElement; outer; outer = outer.parentElement) if (outer.nodeName === 'UL') outerLists++;
  return BULLETS[outerLists % BULLETS.length];
}

function listItem(content: string, item: HTMLElement): string {
  const bullet = `${bulletOf(item)} `;
  return `${bullet}${content.trim().replace(/\n(?=.)/g, `\n${' '.repeat(bullet.length)}`)}\n`;
}

/** In a cell or a heading, an image is its alt text alone. */
function image(_: string, element: HTMLElement): string {
  const [alt, source, title] = ['alt', 'src', 'title'].map((name) => element.getAttribute(name) ?? '');
  if (element.closest('td, th, h1, h2, h3, h4, h5, h6')) return alt;
  return `![${alt}](${source}${title && ` "${title}"`})`;
}

/** A table always has a head, which is an empty row if the first is not one. */
function tableRow(content: string, row: HTMLElement): string {
  const line = `|${content}\n`;
  const group = row.parentElement;
  const isInGroup = group?.nodeName !== 'TABLE';
  const followsGroup = isInGroup && /^T(HEAD|BODY)$/.test(group?.previousElementSibling?.nodeName ?? '');
  if (row.previousElementSibling || followsGroup) return line;
  const cells = Array.from(row.children);
  const rule = `|${' --- |'.repeat(cells.length)}\n`;
  const isHead = group?.nodeName === 'THEAD' || cells.every(({ nodeName }) => nodeName === 'TH');
  return isHead ? line + rule : `|${'  |'.repeat(cells.length)}\n${rule}${line}`;
}

/** The server uses markdownify, which is Python. With these, Turndown writes nearly what that does. */
const AS_MARKDOWNIFY: MarkdownStyle = {
  options: { headingStyle: 'atx', emDelimiter: '*', hr: '---' },
  escape: (text) => text.replace(/[*_]/g, '\\$&'),
  rules: {
    pre: (_, { textContent }) => `\n\n\`\`\`\n${textContent.replace(/^\n+/, '').trimEnd()}\n\`\`\`\n\n`,
    li: listItem,
    img: image,
    'del s': (content) => `~~${content}~~`,
    dt: (content) => `\n\n${content.trim()}\n`,
    dd: (content) => `:   ${content.trim().replace(/\n(?=.)/g, '\n    ')}\n`,
    'thead tbody tfoot': (content) => content,
    tr: tableRow,
    'td th': (content) => ` ${content.trim().replace(/\n+/g, ' ')} |`,
  },
};

export const mcpFetch: Agent = {
  name: 'mcp-fetch',
  label: 'MCP fetch',
  isApproximate: true,
  window: { unit: 'characters', size: 5000 },
  access: {
    robots: {
      name: 'ModelContextProtocol',
      blockedText: 'The site’s robots.txt does not allow this page to be fetched autonomously.',
    },
    fetchers: [],
    accept: '*/*',
    errorText: (url, status) => `Failed to fetch ${url} - status code ${status}`,
  },
  omits: ['find'],
  writesMarkdown: true,
  skips: isHidden,
  convert(html) {
    const article = readability(html);
    if (!article) return '<error>Page failed to be simplified from HTML</error>';
    return turndown(article, AS_MARKDOWNIFY);
  },
  header: (url) => `Contents of ${url}:`,
  footer: (next) =>
    `\n<error>Content truncated. Call the fetch tool with a start_index of ${next} to get more content.</error>`,
};

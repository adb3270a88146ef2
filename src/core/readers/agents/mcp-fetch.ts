import { isHidden } from '../../document/tree';
import type { Agent } from './agent';
import { readability, turndown } from './libraries';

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
    // The server uses markdownify. These options bring Turndown nearest to it.
    return turndown(article, { headingStyle: 'atx', codeBlockStyle: 'fenced', emDelimiter: '*', hr: '---' }, []);
  },
  header: (url) => `Contents of ${url}:`,
  footer: (next) =>
    `\n<error>Content truncated. Call the fetch tool with a start_index of ${next} to get more content.</error>`,
};

import { createDocument } from '@mixmark-io/domino';
import { Readability } from '@mozilla/readability';
import { convert, type HtmlToTextOptions } from 'html-to-text';
import { parseHTML } from 'linkedom';
import Turndown from 'turndown';

// The build puts this module in a file of its own, which is loaded on the first call.

export interface MarkdownStyle {
  options?: Turndown.Options;
  /** What an element becomes, by its tags, in place of Turndown's own way. */
  rules?: Record<string, (content: string, element: HTMLElement) => string>;
  escape?: (text: string) => string;
}

export function turndown(html: string, { options, rules = {}, escape }: MarkdownStyle): string {
  const service = new Turndown(options);
  if (escape) service.escape = escape;
  for (const [tags, replacement] of Object.entries(rules)) {
    const names = tags.toUpperCase().split(' ');
    service.addRule(tags, { filter: ({ nodeName }: HTMLElement) => names.includes(nodeName), replacement });
  }
  return service.turndown(html);
}

export const htmlToText = (html: string, options: HtmlToTextOptions): string => convert(html, options);

/** The HTML of a page's article, if one is found. */
export function readability(html: string): string | undefined {
  // Only the first of these two parsers builds a browser's tree, and only the second has the DOM that Readability needs.
  const { document } = parseHTML(createDocument(html, true).documentElement.outerHTML);
  return new Readability(document).parse()?.content ?? undefined;
}

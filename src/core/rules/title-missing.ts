import { titleElement } from '../content/headline';
import { frontMatterEntry } from '../edits';
import type { Page } from '../page';
import { textValue } from '../parse/front-matter-block';
import { textOf } from '../parse/tree';
import { collapse, quote } from '../text';
import type { Edit } from '../types';
import type { Rule } from './rule';
import { inHead } from './shared/examples';
import { addToHead, headMayBeIncluded, headRange } from './shared/head';
import { asText, endTag, fix, startTag } from './shared/markup';

const PLACEHOLDER =
  /^(?:document|untitled(?: document| page)?|title|page title|new (?:page|document|post)|my (?:app|page|website)|(?:vite|react|vue|svelte|web) app|vite \+ .*|create (?:next|react) app|insert title here|todo|<no title>.*)$/i;

function setTitle(page: Page, title: string): Edit | undefined {
  if (page.markdown) return frontMatterEntry(page.source, 'title', title);
  const element = titleElement(page.tree);
  if (!element) return addToHead(page, `<title>${asText(page, title)}</title>`);
  const [open, close] = [startTag(page, element), endTag(page, element)];
  return open && close && { start: open.end, end: close.start, text: asText(page, title) };
}

function isMissing(page: Page, title: string): boolean {
  if (title)
    return (
      PLACEHOLDER.test(title) &&
      title.toLowerCase() !== collapse(page.snippet.h1 && !page.markdown ? textOf(page.snippet.h1) : '').toLowerCase()
    );
  if (!page.markdown) return !headMayBeIncluded(page);
  return page.layout
    ? !page.title
    : page.markdown.dialect.printsTitle === 'always' && page.frontMatter.block !== undefined && !page.frontMatter.error;
}

export const titleMissing: Rule = {
  id: 'title-missing',
  severity: 'warning',
  advice: 'Give each page a real title',
  reason: 'The title reaches ChatGPT whole, in every mode, and heads every read.',
  firesOn: 'A whole page with no title, or with a placeholder such as “Document” or “Vite App”.',
  silentOn: 'Long titles: they arrive whole.',
  fixes: 'Use the H1.',
  needs: 'page',
  bad: inHead('<title>Document</title>'),
  good: inHead('<title>Resting rye bread</title>'),
  check(page) {
    const title = page.markdown ? (textValue(page.frontMatter.data.title) ?? '') : page.title;
    if (!isMissing(page, title)) return [];
    const h1 = page.snippet.h1 ? collapse(textOf(page.snippet.h1)) : '';
    return [
      {
        at: page.markdown ? page.titleRange : (titleElement(page.tree) ?? headRange(page)),
        message: `${title ? `The agent gets the placeholder ${quote(title)} as this page’s title` : 'This page has no title, so the agent gets only its address'}. Say what the page is about.`,
        fixes: [h1 !== '' && h1 !== title && fix(`Use the H1: ${quote(h1)}`, setTitle(page, h1))],
      },
    ];
  },
};

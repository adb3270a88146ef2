import { isBuiltBare } from '../document/frame';
import { textOf } from '../document/tree';
import { editFix } from '../fixes/quick-fix';
import type { Page } from '../page';
import { collapse, quote } from '../text';
import type { Rule } from './rule';
import { inHead } from './shared/examples';
import { visibleText } from './shared/visible-text';

const PLACEHOLDER =
  /^(?:document|untitled(?: document| page)?|title|page title|new (?:page|document|post)|my (?:app|page|website)|(?:vite|react|vue|svelte|web) app|vite \+ .*|create (?:next|react) app|insert title here|todo|<no title>.*)$/i;

const BUILT_BARE =
  'This page is built with no layout, so it has no title and the agent gets only its address. Give it a layout, or keep it out of the build if it is only a part of other pages.';

function isMissing(page: Page, title: string): boolean {
  const { source, document, snippet } = page;
  if (!title) return !source.head.mayGet('title', document);
  // A page that is really about “Todo” says so in a headline of its own.
  const { h1 } = snippet;
  const isWritten = h1 && page.wrote(h1) && h1.origin.start >= source.frontMatter.bodyStart;
  const isMeant = isWritten && collapse(textOf(h1)).toLowerCase() === title.toLowerCase();
  return PLACEHOLDER.test(title) && !isMeant;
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
  checks: 'document',
  bad: inHead('<title>Document</title>'),
  good: inHead('<title>Resting rye bread</title>'),
  check(page) {
    const { source, document } = page;
    const title = source.head.title(document);
    if (!isMissing(page, title)) return [];
    const h1 = page.snippet.h1 ? visibleText(page.snippet.h1).replace(/ ?[¶#§]$/, '') : '';
    if (!title && isBuiltBare(document)) return [{ at: page.titleOrigin, message: BUILT_BARE }];
    return [
      {
        at: source.head.placeOf('title', document) ?? page.titleOrigin,
        message: `${title ? `The agent gets the placeholder ${quote(title)} as this page’s title` : 'This page has no title, so the agent gets only its address'}. Say what the page is about.`,
        fixes: () => [
          h1 !== '' &&
            h1 !== title &&
            editFix(`Use the H1: ${quote(h1)}`, source.head.set('title', h1, document), {
              head: { part: 'title', text: h1 },
            }),
        ],
      },
    ];
  },
};

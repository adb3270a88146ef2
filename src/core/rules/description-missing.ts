import { metaContent } from '../content/headline';
import { frontMatterEntry } from '../edits';
import type { Page } from '../page';
import { TEMPLATE_TAG } from '../parse/tree';
import { textValue } from '../parse/front-matter-block';
import { collapse, escapeHtml } from '../text';
import type { Edit } from '../types';
import type { Rule } from './rule';
import { HEAD, inHead } from './shared/examples';
import { addToHead, headMayBeIncluded, headRange } from './shared/head';
import { fix, setAttribute } from './shared/markup';

function isMissing(page: Page): boolean {
  const { data, block, error } = page.frontMatter;
  if (metaContent(page.tree, 'description')?.value) return false;
  if (!page.markdown) return !headMayBeIncluded(page);
  // With no front matter and no build, nothing shows that the Markdown is where a description would go.
  return (
    !error &&
    (block !== undefined || page.layout !== undefined) &&
    !['description', 'summary', 'excerpt'].some((key) => textValue(data[key]))
  );
}

function setDescription(page: Page, text: string): Edit | undefined {
  if (page.markdown) return frontMatterEntry(page.source, 'description', text);
  const empty = metaContent(page.tree, 'description')?.element;
  const close = /<meta[^>]*\/>/i.test(page.source) ? ' />' : '>';
  return empty
    ? setAttribute(page, empty, 'content', text)
    : addToHead(page, `<meta name="description" content="${escapeHtml(text)}"${close}`);
}

export const descriptionMissing: Rule = {
  id: 'description-missing',
  severity: 'hint',
  advice: 'Add meta descriptions',
  reason:
    'Bing and Google may show the description in the results that ChatGPT takes from them. ChatGPT’s own snippet ignores it.',
  firesOn: 'A whole page with no meta description.',
  fixes: 'Use the first sentence.',
  needs: 'page',
  bad: inHead('<title>Resting rye bread</title>'),
  good: inHead(HEAD),
  check(page) {
    if (!isMissing(page)) return [];
    const opening = collapse(page.content.body[0]?.text.slice(0, 1000) ?? '');
    const sentence = /^.{20,}?(?:[.!?](?=\s|$)|[。！？])/.exec(opening)?.[0] ?? opening;
    return [
      {
        at: page.markdown ? page.titleRange : headRange(page),
        message:
          'This page has no meta description. It serves only the results that ChatGPT takes from Bing and Google.',
        fixes: [
          sentence !== '' &&
            !TEMPLATE_TAG.test(sentence) &&
            fix('Use the first sentence', setDescription(page, sentence)),
        ],
      },
    ];
  },
};

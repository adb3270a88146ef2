import { metaContent } from '../document/content/headline';
import { TEMPLATE_TAG } from '../document/tree';
import { editFix } from '../fixes/quick-fix';
import { collapse } from '../text';
import type { Rule } from './rule';
import { HEAD, inHead } from './shared/examples';

/** A first sentence is at least 20 characters long, so that “Dr.” does not end one. */
const FIRST_SENTENCE = /^.{20,}?(?:[.!?](?=\s|$)|[。！？])/;
const LONGEST_DESCRIPTION = 1000;

export const descriptionMissing: Rule = {
  id: 'description-missing',
  severity: 'hint',
  advice: 'Add meta descriptions',
  reason:
    'Bing and Google may show the description in the results that ChatGPT takes from them. ChatGPT’s own snippet ignores it.',
  firesOn: 'A whole page with no meta description.',
  fixes: 'Use the first sentence.',
  needs: 'page',
  checks: 'document',
  bad: inHead('<title>Resting rye bread</title>'),
  good: inHead(HEAD),
  check(page) {
    const { source, document } = page;
    if (metaContent(document, 'description')?.value || source.head.mayGet('description', document)) return [];
    const paragraph = collapse(document.content.body[0]?.text.slice(0, LONGEST_DESCRIPTION) ?? '');
    const sentence = FIRST_SENTENCE.exec(paragraph)?.[0] ?? paragraph;
    return [
      {
        at: source.head.placeOf('description', document) ?? page.titleOrigin,
        message:
          'This page has no meta description. It serves only the results that ChatGPT takes from Bing and Google.',
        fixes: [
          sentence !== '' &&
            !TEMPLATE_TAG.test(sentence) &&
            editFix('Use the first sentence', source.head.set('description', sentence, document)),
        ],
      },
    ];
  },
};

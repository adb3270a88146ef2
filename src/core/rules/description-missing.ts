import { type Block, isProse } from '../document/content/blocks';
import { metaContent } from '../document/content/headline';
import { editFix } from '../fixes/quick-fix';
import type { Page } from '../page';
import { collapse } from '../text';
import type { Rule } from './rule';
import { HEAD, inHead } from './shared/examples';
import { isStub } from './shared/kinds';
import { isPublishedAsIs } from './shared/visible-text';

/** A first sentence has at least 20 characters, and does not end at an abbreviation. */
const FIRST_SENTENCE = /^.{20,}?(?:(?<!\b(?:e\.g|i\.e|etc|vs|cf|Mr|Mrs|Ms|Dr|St|No|[A-Z]))[.!?](?=\s|$)|[。！？])/;
const NEAR_THE_TOP = 3;
/** A paragraph further down is about its own section. */
const MOST_BEFORE_PARAGRAPH = 8;
const E_MAIL = /\w@\w/;
const LONGEST_DESCRIPTION = 1000;

/** The author's first paragraph, or else other text of theirs near the top that has a whole sentence. */
function openingOf(page: Page): string {
  const own = page.document.content.body.filter(({ texts, text }) => page.wrote(texts[0]) && !E_MAIL.test(text));
  const textOf = ({ text }: Block): string => collapse(text.slice(0, LONGEST_DESCRIPTION));
  const opening =
    own.slice(0, MOST_BEFORE_PARAGRAPH + 1).find((block) => block.owner.tag === 'p' && isProse(block)) ??
    own.slice(0, NEAR_THE_TOP).find((block) => /[.!?。！？]$/.test(block.text) || FIRST_SENTENCE.test(textOf(block)));
  return opening ? textOf(opening) : '';
}

export const descriptionMissing: Rule = {
  id: 'description-missing',
  severity: 'hint',
  advice: 'Add meta descriptions',
  reason:
    'Bing and Google may show the description in the results that ChatGPT takes from them. ChatGPT’s own snippet ignores it.',
  firesOn: 'A whole page with no meta description.',
  silentOn: 'Pagination, tag and redirect stubs.',
  fixes: 'Use the first sentence.',
  needs: 'page',
  checks: 'document',
  bad: inHead('<title>Resting rye bread</title>'),
  good: inHead(HEAD),
  check(page) {
    const { source, document } = page;
    if (metaContent(document, 'description')?.value || source.head.mayGet('description', document) || isStub(document))
      return [];
    const paragraph = openingOf(page);
    // Some themes print a description into its attribute as it is, where a straight quote would end it.
    const sentence = (FIRST_SENTENCE.exec(paragraph)?.[0] ?? paragraph).replace(/"([^"]*)"/g, (quoted, words) =>
      source.draft ? `“${words}”` : quoted,
    );
    const lack = document.lacksLayout
      ? 'This page has no description of its own.'
      : 'This page has no meta description.';
    return [
      {
        at: source.head.placeOf('description', document) ?? page.titleOrigin,
        message: `${lack} It serves only the results that ChatGPT takes from Bing and Google.`,
        fixes: () => [
          sentence !== '' &&
            isPublishedAsIs(sentence) &&
            editFix('Use the first sentence', source.head.set('description', sentence, document), {
              head: { part: 'description', text: sentence },
            }),
        ],
      },
    ];
  },
};

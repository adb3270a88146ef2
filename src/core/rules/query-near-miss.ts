import type { Page } from '../page';
import { closest } from '../parse/tree';
import { whyItDiffers } from '../queries/searchable';
import { lastAtOrBelow, quote } from '../text';
import type { Edit, Range } from '../types';
import type { Rule } from './rule';
import { inContent } from './shared/examples';
import { asText, fix, showPlace } from './shared/markup';
import { matchRange, queryRange } from './shared/queries';

/** The term, with a capital wherever the page has one. */
function inCaseOf(found: string, term: string): string {
  const letters = found.match(/\p{L}/gu) ?? [];
  let next = 0;
  return term.replace(/\p{L}/gu, (letter) =>
    /\p{Lu}/u.test(letters[next++] ?? '') ? letter.toUpperCase() : letter.toLowerCase(),
  );
}

/** Code and addresses are spelled as they must be. */
function isVerbatim({ reading }: Page, { start }: Range): boolean {
  const node = reading.stretches.nodes[lastAtOrBelow(reading.stretches.starts, start)];
  const word = /\S*$/.exec(reading.text.slice(Math.max(0, start - 200), start))![0];
  return /[/@]/.test(word) || closest(node, ({ tag }) => /^(code|pre|kbd|samp)$/.test(tag)) !== undefined;
}

/** Writes the term in place of the page's form, unless that would cut a tag pair or a link in two. */
function literalForm(page: Page, range: Range, found: string, term: string): Edit | undefined {
  const written = page.map.textAt(range);
  const tags = written.match(/<(?!wbr|!--)\/?/gi) ?? [];
  const isBalanced =
    tags.filter((tag) => tag === '<').length * 2 === tags.length && tags[0] !== '</' && !/<a\b/i.test(written);
  if (!isBalanced || (page.markdown && /[[\]*_`~]/.test(written))) return undefined;
  const text = asText(page, inCaseOf(found, term));
  return text === written ? undefined : { ...range, text };
}

export const queryNearMiss: Rule = {
  id: 'query-near-miss',
  severity: 'information',
  advice: 'Spell the target queries as they are typed',
  reason:
    'The agent’s `find` ignores case and nothing else. A curly apostrophe or a tag inside a word is enough for a miss.',
  firesOn:
    'A query that is present, but not for a literal `find`: an apostrophe, an accent, a hyphen, a soft hyphen, or a tag inside a word differs.',
  fixes: 'Show the place; use the literal form.',
  bad: inContent('<p>Use the baker’s knife.</p>', { queries: ["baker's knife"] }),
  good: inContent("<p>Use the baker's knife.</p>", { queries: ["baker's knife"] }),
  check: (page) =>
    page.queries.flatMap(({ query, near, absent }) => {
      if (!near || absent.length) return [];
      const { term, match } = near;
      const range = matchRange(page, match);
      return {
        at: range ?? queryRange(page, query),
        message: `The agent’s find misses ${quote(term)}: it reads “${match.found}” here, with ${whyItDiffers(match.found, term)}. Use the literal form at least once.`,
        fixes: [
          range && !isVerbatim(page, match) && fix(`Write ${quote(term)}`, literalForm(page, range, match.found, term)),
          showPlace(range),
        ],
      };
    }),
};

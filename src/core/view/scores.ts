import { sum } from '../lists';
import type { ReadPage } from '../page';
import { holds } from '../queries/searchable';
import { keywordsOf } from '../queries/terms';

/** A page that has fewer of a query's words does not answer it. */
const LEAST_SHARE = 0.75;
const POINTS = { present: 10, inTitle: 3, inHeading: 2, inFirstRead: 1, wholePhrase: 2 };

function scoreWord({ ownText, document, reading }: ReadPage, word: string): number {
  const match = ownText.find(word);
  if (!match) return 0;
  let score = POINTS.present;
  if (holds(document.title, word)) score += POINTS.inTitle;
  if (ownText.headings.some((heading) => holds(heading, word))) score += POINTS.inHeading;
  if (match.start < reading.cutoff) score += POINTS.inFirstRead;
  return score;
}

/** How well a page answers a query: 0 if it does not, and more for words in prominent places. */
export function scoreQuery(page: ReadPage, query: string): number {
  const scores = keywordsOf(query).map((word) => scoreWord(page, word));
  const found = scores.filter(Boolean).length;
  if (!found || found < scores.length * LEAST_SHARE) return 0;
  return sum(scores) / scores.length + (page.ownText.find(query) ? POINTS.wholePhrase : 0);
}

import { quote } from '../text';
import type { Rule } from './rule';
import { inContent } from './shared/examples';
import { presentQueries, queryOrigin } from './shared/queries';

export const queryNotInHeading: Rule = {
  id: 'query-not-in-heading',
  severity: 'hint',
  advice: 'Name the target queries in headings',
  reason: 'A `find` hit shows four lines. A hit on a heading shows the start of the answer; one in passing may not.',
  firesOn:
    'A query that is in the content, but in no heading. For a question, half of its words in one heading are enough.',
  checks: 'reading',
  bad: inContent('<p>Its shelf life is a week.</p>', { queries: ['shelf life'] }),
  good: inContent('<h2>Shelf life</h2>\n<p>It keeps for a week.</p>', { queries: ['shelf life'] }),
  check: (page) =>
    presentQueries(page)
      .filter(({ inHeading, near }) => !inHeading && !near)
      .map(({ query, place }) => ({
        at: queryOrigin(page, query),
        message: `${quote(query)} is in the text at L${page.reading.lineAt(place.start)}, but in no heading. A heading would lead the agent’s find to the answer.`,
      })),
};

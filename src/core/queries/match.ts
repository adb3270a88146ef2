import { holds, type Searchable, type TextMatch } from './searchable';
import { termsOf } from './terms';

/** The share of a question's words that a heading must hold. */
const SHARE_IN_HEADING = 0.5;

export interface QueryMatch {
  query: string;
  terms: string[];
  absent: string[];
  /** A term that is there, but not for a literal `find`. */
  near?: { term: string; match: TextMatch };
  /** Where the phrase first is; for a question, where the last of its words has appeared. */
  place?: TextMatch;
  inHeading: boolean;
  inSnippet: boolean;
}

export function matchQuery(query: string, content: Searchable, snippet: string): QueryMatch {
  const terms = termsOf(query);
  const matches = terms.map((term) => ({ term, match: content.find(term) }));
  const present = matches.filter((entry): entry is { term: string; match: TextMatch } => entry.match !== undefined);
  const absent = matches.filter(({ match }) => !match).map(({ term }) => term);
  const holdsEnough = (text: string, share: number): boolean =>
    !absent.length && terms.filter((term) => holds(text, term)).length >= terms.length * share;
  return {
    query,
    terms,
    absent,
    near: present.find(({ match }) => !match.exact),
    place: absent.length ? undefined : present.map(({ match }) => match).reduce((a, b) => (b.start > a.start ? b : a)),
    inHeading: content.headings.some((heading) => holdsEnough(heading, SHARE_IN_HEADING)),
    inSnippet: holdsEnough(snippet, 1),
  };
}

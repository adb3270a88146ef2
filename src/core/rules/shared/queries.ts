import type { Page } from '../../page';
import { findEntry } from '../../parse/front-matter-block';
import { inLayout } from '../../parse/mapped-text';
import type { QueryMatch } from '../../queries/match';
import type { Range } from '../../types';

/** Where the page lists a query, or else its title. */
export function queryRange(page: Page, query: string): Range {
  for (const list of [
    findEntry(page.source, page.frontMatter.block, 'queries')?.value ?? [],
    page.queryComments,
  ].flat()) {
    const written = page.source.slice(list.start, list.end);
    const at = written.indexOf(query, /^(?:<!--|\{\/\*)\s*first-read-queries:/.exec(written)?.[0].length);
    if (at >= 0) return { start: list.start + at, end: list.start + at + query.length };
  }
  return page.titleRange;
}

/** Where a match is in the author's text. */
export function matchRange(page: Page, match: Range): Range | undefined {
  const range = page.map.rangeOf(match);
  return range && !inLayout(range.start) ? range : undefined;
}

export const presentQueries = (page: Page): (QueryMatch & Required<Pick<QueryMatch, 'place'>>)[] =>
  page.queries.flatMap(({ place, ...match }) => (place ? [{ ...match, place }] : []));

import { commentAtTop, frontMatterEntry, wholeLines, writeComment, writeList } from '../edits';
import { findEntry, findFrontMatter } from '../parse/front-matter-block';
import type { Edit, Language, Range } from '../types';

export const QUERIES_COMMENT = /^\s*first-read-queries:([^]*)$/;

/** Edits that make `queries` the page's own target queries, written where the page already keeps them. */
export function setQueries(text: string, language: Language, comments: Range[], queries: string[]): Edit[] {
  const block = findFrontMatter(text);
  const entry = findEntry(text, block, 'queries');
  const removals = comments.map((comment) => ({ ...wholeLines(text, comment), text: '' }));
  if (entry) {
    const gone = !queries.length && block?.format !== 'json';
    return [
      gone
        ? { ...wholeLines(text, entry.entry), text: '' }
        : {
            ...entry.entry,
            text: text.slice(entry.entry.start, entry.value.start).replace(/ ?$/, ' ') + writeList(queries),
          },
      ...removals,
    ];
  }
  if (!queries.length) return removals;
  const comment = `first-read-queries: ${queries
    .map((query) =>
      query
        .replace(/;|--+>|\*\//g, ' ')
        .replace(/\s+/g, ' ')
        .trim(),
    )
    .join('; ')}`;
  if (comments.length)
    return [
      {
        start: comments[0].start,
        end: comments[0].end,
        text: writeComment(comment, text[comments[0].start] === '{' ? 'mdx' : 'html'),
      },
      ...removals.slice(1),
    ];
  return [block ? frontMatterEntry(text, 'queries', queries) : commentAtTop(text, language, comment)];
}

import type { Page } from '../page';
import { findEntry } from '../parse/front-matter-block';
import { attribute, tagged } from '../parse/tree';
import { setQueries } from '../queries/declared';
import { holds } from '../queries/searchable';
import { applyEdits, listWords, quote, safeDecodeUri } from '../text';
import type { Fix } from '../types';
import type { Rule } from './rule';
import { inContent } from './shared/examples';
import { asHeading, fix, fixWithCursor, insertAfter, separatorAt } from './shared/markup';
import { lastParagraph } from './shared/places';
import { queryRange } from './shared/queries';

function printableFrontMatter({ source, frontMatter: { block } }: Page): string {
  const others = ['queries', 'title'].flatMap((key) => findEntry(source, block, key)?.entry ?? []);
  return block
    ? applyEdits(
        source.slice(0, block.end),
        others.map((entry) => ({ ...entry, text: '' })),
      )
    : '';
}

/** The places outside the content that hold a term. */
function elsewhere(page: Page, term: string): string[] {
  const { tree, content } = page;
  const block = content.blocks.find(({ text }) => holds(text, term));
  const part = block && content.nameOf(block.texts[0]);
  const places: [string, unknown][] = [
    ['the title', holds(page.title, term)],
    ['the address', holds(safeDecodeUri(page.url).replace(/[-_/]/g, ' '), term)],
    [part === 'other' || part === 'content' ? 'text outside the content' : `the ${part}`, block],
    ['the front matter, which the theme may print', holds(printableFrontMatter(page), term)],
    ['a meta tag', tagged(tree, 'meta').some((meta) => holds(attribute(meta, 'content') ?? '', term))],
    [
      'a script',
      tagged(tree, 'script').some(({ children: [code] }) => code?.type === 'text' && holds(code.value, term)),
    ],
  ];
  return places.filter(([, found]) => found).map(([name]) => name);
}

function startSection(page: Page, query: string): Fix | undefined {
  const words = query.replace(/^["“](.*)["”]$/, '$1');
  const end = page.source.trimEnd().length;
  const last = page.markdown
    ? { start: page.frontMatter.bodyStart, end }
    : (lastParagraph(page) ?? page.content.headline);
  if (!last) return undefined;
  const section =
    asHeading(page, 2, words.charAt(0).toUpperCase() + words.slice(1)) +
    separatorAt(page, last.start) +
    (page.markdown ? '' : '<p></p>');
  return fixWithCursor(
    `Start a section for ${quote(query)}`,
    insertAfter(page, last, section),
    page.markdown ? 0 : '</p>'.length,
  );
}

function dropQuery(page: Page, query: string): Fix | undefined {
  const title = `Drop the query ${quote(query)}`;
  if (!page.ownQueries.includes(query)) return { title, safe: false, edits: [], dropsQuery: query };
  return fix(
    title,
    setQueries(
      page.source,
      page.language,
      page.queryComments,
      page.ownQueries.filter((other) => other !== query),
    ),
  );
}

export const queryMissing: Rule = {
  id: 'query-missing',
  severity: 'warning',
  advice: 'Use the words of the target queries',
  reason: 'The agent’s `find` is a literal search. It knows no synonyms and no other forms of a word.',
  firesOn:
    'A target query whose words are not in the content. The message says if they are only in the title, the address, a menu, a meta tag or a script.',
  silentOn: 'A page with no target queries.',
  fixes: 'Start a section for it; drop the query.',
  bad: inContent('<p>It keeps for a week.</p>', { queries: ['shelf life'] }),
  good: inContent('<p>Its shelf life is a week.</p>', { queries: ['shelf life'] }),
  check: (page) =>
    page.queries
      .filter(({ absent }) => absent.length)
      .map(({ query, terms, absent }) => {
        const lack =
          terms.length > 1
            ? `The content lacks ${listWords(absent.map(quote))} from the query ${quote(query)}`
            : `${quote(query)} is not in the content`;
        const places = elsewhere(page, absent[0]);
        const only = places.length
          ? ` ${terms.length > 1 ? quote(absent[0]) : 'It'} is only in ${listWords(places)}.`
          : '';
        const unknown = page.hasUnknownText
          ? ' The words may be in a shortcode, component or template tag that cannot be expanded here.'
          : '';
        return {
          at: queryRange(page, query),
          message: `${lack}, so the agent’s find will not lead there.${only}${unknown} Use these words where you answer it.`,
          fixes: [startSection(page, query), dropQuery(page, query)],
        };
      }),
};

import { queryResult } from '../analyze';
import { blocksOfContent } from '../document/content/all-blocks';
import { sum } from '../lists';
import { ReadPage } from '../page';
import { READERS } from '../readers';
import { asksForMarkdown, isNegotiated, isPlainType, refusalOf } from '../readers/access';
import { costsUpTo } from '../readers/costs';
import { lettersOf } from '../text';
import type { Offset } from '../types';
import { lostContent } from './dropped';
import type { ReaderShare } from './types';

/** The share of the content's letters that the read has before an offset. */
function contentBefore({ document, reading }: ReadPage, end: Offset<'read'>): number {
  const texts = blocksOfContent(document.content)
    .flatMap((block) => block.texts)
    .map((text) => {
      const range = reading.rangeOf(text);
      const share = range ? Math.max(0, Math.min(1, (end - range.start) / (range.end - range.start))) : 0;
      return { size: lettersOf(text.value).length, share };
    });
  return sum(texts.map(({ size, share }) => size * share)) / (sum(texts.map(({ size }) => size)) || 1);
}

function shareOf(page: ReadPage): ReaderShare {
  const { document, reading, options } = page;
  const { name: reader, label } = reading.reader;
  const refusal = refusalOf(reading.reader, document.html.text, options);
  if (refusal)
    return {
      reader,
      label,
      refusal,
      contentGot: 0,
      contentInFirstRead: 0,
      firstRead: { characters: 0, contentShare: 0 },
      queries: [],
      dropped: [],
    };
  const content = costsUpTo(reading, document.content, reading.cutoff).find(({ name }) => name === 'content');
  return {
    reader,
    label,
    contentGot: contentBefore(page, reading.text.length),
    contentInFirstRead: contentBefore(page, reading.cutoff),
    firstRead: { characters: reading.cutoff, contentShare: content?.share ?? 0 },
    queries: page.queries
      .map((match) => queryResult(page, match))
      .map(({ query, status, read }) => ({ query, status, read })),
    dropped: lostContent(page).map(({ text }) => text),
  };
}

/** The page as each reader gets it. A window's size that was set holds for the page's own reader alone. */
export function whoGetsWhat(page: ReadPage): ReaderShare[] {
  const { source, document, options, reading } = page;
  // The others ask for HTML, and what the server would send them is not known.
  if (isNegotiated(reading.reader, options)) return [shareOf(page)];
  return READERS.map((reader) => {
    if (reader === reading.reader) return shareOf(page);
    const share = shareOf(
      new ReadPage(
        source,
        document,
        { ...options, reader: reader.name, windowTokens: undefined, recordedSnippet: undefined },
        reader,
      ),
    );
    const isServedHtml = options.contentType !== undefined && !isPlainType(options.contentType);
    return isServedHtml && asksForMarkdown(reader) ? { ...share, mayGetMarkdown: true } : share;
  });
}

import { formatNumber, percent } from '../text';
import type { ReaderShare, ShareTable } from '../view/types';

const MOST_NAMED = 5;
/** A share is not rounded up to all of the content when some is dropped. */
const NEARLY_ALL = 0.99;

function verdict({ status, read }: ReaderShare['queries'][number]): string {
  if (status === 'missing') return 'missing';
  return `${status === 'found' ? 'found' : 'near miss'}, ${read ? `read ${read}` : 'late'}`;
}

function noteOn({ label, refusal, dropped }: ReaderShare): string | [] {
  if (refusal) return `${label} gets only “${refusal.text}”.`;
  if (!dropped.length) return [];
  const more = dropped.length > MOST_NAMED ? `, and ${dropped.length - MOST_NAMED} more` : '';
  return `${label} drops ${dropped
    .slice(0, MOST_NAMED)
    .map((text) => `“${text}”`)
    .join(', ')}${more}.`;
}

/** “Who gets what”, with a column for each reader. */
export function shareTable(shares: ReaderShare[]): ShareTable {
  const row = (name: string, cell: (share: ReaderShare) => string): string[] => [
    name,
    ...shares.map((share) => (share.refusal ? 'refused' : cell(share))),
  ];
  const queries = shares.find(({ refusal }) => !refusal)?.queries ?? [];
  return {
    head: ['', ...shares.map(({ label }) => label)],
    rows: [
      row('Content that arrives', ({ contentGot, dropped }) =>
        percent(Math.min(contentGot, dropped.length ? NEARLY_ALL : 1)),
      ),
      row('Content in read 1', ({ contentInFirstRead }) => percent(contentInFirstRead)),
      row('Characters in read 1', ({ firstRead }) => formatNumber(firstRead.characters)),
      ...queries.map(({ query }, i) => row(`“${query}”`, (share) => verdict(share.queries[i]))),
    ],
    notes: [
      ...shares.flatMap(noteOn),
      ...shares
        .filter(({ mayGetMarkdown }) => mayGetMarkdown)
        .map(
          ({ label }) =>
            `${label} asks the server for Markdown, and may get that in place of this HTML. Choose it to see.`,
        ),
      ...(shares.length === 1
        ? ['The server sent this reader Markdown, as it asked. Choose another to see the HTML.']
        : []),
    ],
  };
}

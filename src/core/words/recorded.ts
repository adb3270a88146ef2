import type { RecordedSnippet } from '../types';

/** What has become of a recorded snippet, as a sentence. */
export function describeRecorded({ status, lines, from }: RecordedSnippet): string {
  if (from === 'description') return 'The recorded text is still the page’s meta description.';
  const range = lines && (lines.first === lines.last ? `L${lines.first}` : `L${lines.first}–L${lines.last}`);
  const place = range ? `at ${range}` : 'in a part that this reader drops';
  if (status === 'unchanged') return `The recorded text is still on the page, ${place}.`;
  const cause = from ? 'The search engine worded it, or the page has changed since' : 'The page has changed since';
  return status === 'changed'
    ? `${cause}: only part of the recorded text is on the page, ${place}.`
    : `${cause}: none of the recorded text is on the page.`;
}

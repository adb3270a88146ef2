import { listWords } from '../text';

const MOST_NAMED = 4;

/** Says which edits the read does not show. */
export function describeUnshown(edits: { line: number }[]): string {
  const lines = [...new Set(edits.map(({ line }) => line))].sort((a, b) => a - b).map(String);
  const named = lines.length > MOST_NAMED ? [...lines.slice(0, MOST_NAMED), 'others'] : lines;
  return `What you changed at ${lines.length > 1 ? 'lines' : 'line'} ${listWords(named)} shows only after a build, if the page prints it.`;
}

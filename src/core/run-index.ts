import { lastAtOrBelow, sum } from './lists';

/** An entry is a run's hash and a page's number in one number, so that a sorted list of them is the whole index. */
const PAGE_NUMBERS = 2 ** 20;
/** A run that more pages have is the theme's, and tells nothing. */
const MOST_PAGES_PER_RUN = 100;

/** Which pages have each run of words. */
export type RunIndex = Float64Array;

export function indexRuns(pages: Uint32Array[]): RunIndex {
  const index = new Float64Array(sum(pages.map(({ length }) => length)));
  let size = 0;
  pages.forEach((runs, page) => {
    for (const run of runs) index[size++] = run * PAGE_NUMBERS + page;
  });
  return index.sort();
}

/** How many of some runs each page has, by the page's number, and how many of them count. */
export function countRuns(index: RunIndex, runs: Uint32Array): { counts: Map<number, number>; telling: number } {
  const counts = new Map<number, number>();
  let telling = 0;
  for (const run of runs) {
    const [start, end] = [run, run + 1].map((hash) => lastAtOrBelow(index, hash * PAGE_NUMBERS - 1) + 1);
    if (end - start > MOST_PAGES_PER_RUN) continue;
    telling++;
    for (const entry of index.subarray(start, end))
      counts.set(entry % PAGE_NUMBERS, (counts.get(entry % PAGE_NUMBERS) ?? 0) + 1);
  }
  return { counts, telling };
}

import { examine, type Examined } from '../core/analyze';
import type { LayoutCache } from '../core/compose';
import { importQueries } from '../core/import/import-queries';
import type { Page } from '../core/page';
import type { Analysis, AnalyzeOptions, Edit, ImportedQueries } from '../core/types';
import { pageView } from '../core/view/page-view';
import { findIn, gainOf, hoverAt, openAt, refusalText } from '../core/view/replay';
import { type PageSummary, scoreQueries, summarizePage, withSafeFixes } from '../core/view/summary';
import type { FindView, HoverView, PageView, WindowView } from '../core/view/types';
import { decode } from '../site/encoding';

export interface Job {
  text: string;
  options: AnalyzeOptions;
}

const layouts: LayoutCache = {};
let last: { text: string; key: string; examined: Examined } | undefined;

/** A find, a hover or a window nearly always asks about the page that was analysed last. */
function examined({ text, options }: Job): Examined {
  const key = JSON.stringify(options);
  if (last?.text !== text || last.key !== key) {
    // The old tree can go before the new one is built.
    last = undefined;
    last = { text, key, examined: examine(text, options, layouts) };
  }
  return last.examined;
}

function withPage<T>(job: Job, use: (page: Page) => T): T | undefined {
  const { page } = examined(job);
  return page && use(page);
}

/** What a worker can be asked to do. Trees stay here; only plain data goes back. */
export const TASKS = {
  view: (job: Job): PageView => pageView(examined(job)),
  analysis: (job: Job): Analysis => examined(job).analysis,
  summary: (job: Job): PageSummary => summarizePage(job.text, examined(job)),
  window: (job: Job, line: number | 'all'): WindowView | undefined => withPage(job, (page) => openAt(page, line)),
  refusal: (job: Job): string | undefined => examined(job).analysis.refusal && refusalText(examined(job).analysis),
  find: (job: Job, pattern: string): FindView | undefined => withPage(job, (page) => findIn(page, pattern)),
  hover: (job: Job, offset: number): HoverView | undefined => withPage(job, (page) => hoverAt(page, offset)),
  gain: (job: Job, edits: Edit[]): string => gainOf(examined(job), edits),
  fix: ({ text, options }: Job): string => withSafeFixes(text, options),
  scoreQueries: (job: Job, queries: string[]): number[] => scoreQueries(examined(job).page, queries),
  importQueries: async (bytes: Uint8Array): Promise<ImportedQueries> => importQueries((await decode(bytes)).text),
};

export type Tasks = typeof TASKS;

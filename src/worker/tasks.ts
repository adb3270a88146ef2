import { examine, type Examined } from '../core/analyze';
import { isHalfWritten, type PagePrint, pagePrint, sharedLetters, sourcePrint } from '../core/build/fingerprint';
import type { BuildCache } from '../core/build/in-build';
import { linkTitleFix, nameOfPage } from '../core/fixes/link-title';
import type { QuickFix } from '../core/fixes/quick-fix';
import { importQueries } from '../core/import/import-queries';
import type { ReadPage } from '../core/page';
import { indexRuns } from '../core/run-index';
import type { Analysis, AnalyzeOptions, Edit, ImportedQueries, Offset, Range } from '../core/types';
import { type FindingFix, fixesAt, gainOf, queryEdits, safeEditsOf, withSafeFixes } from '../core/view/changes';
import { gateOf } from '../core/view/gate';
import { pageView } from '../core/view/page-view';
import { findIn, hoverAt, openAt, refusalText } from '../core/view/replay';
import { scoreQuery } from '../core/view/scores';
import { type PageSummary, summarizePage } from '../core/view/summary';
import type { FindView, HoverView, PageView, WindowView } from '../core/view/types';
import { decode } from '../site/encoding';

export interface Job {
  text: string;
  options: AnalyzeOptions;
}

const cache: BuildCache = {};
let last: { text: string; key: string; examined: Examined } | undefined;

/** A find, a hover or a window nearly always asks about the page that was analysed last. */
function examined({ text, options }: Job): Examined {
  const key = JSON.stringify(options);
  if (last?.text !== text || last.key !== key) {
    // The old tree can go before the new one is built.
    last = undefined;
    last = { text, key, examined: examine(text, options, { cache }) };
  }
  return last.examined;
}

function withPage<Value>(job: Job, use: (page: ReadPage) => Value): Value | undefined {
  const { page } = examined(job);
  return page && use(page);
}

function linkTitle(job: Job, label: Range, target: Job): QuickFix | undefined {
  const { page } = examine(target.text, target.options, { rules: [] });
  const title = page && nameOfPage(page);
  return title ? withPage(job, ({ source: { writer } }) => writer && linkTitleFix(writer, label, title)) : undefined;
}

/** What a worker can be asked to do. Trees stay here; only plain data goes back. */
export const TASKS = {
  view: (job: Job): PageView => pageView(examined(job)),
  analysis: (job: Job): Analysis => examined(job).analysis,
  summary: (job: Job): PageSummary => summarizePage(job.text, examined(job)),
  window: (job: Job, line: number | 'all'): WindowView | undefined => withPage(job, (page) => openAt(page, line)),
  refusal: (job: Job): string | undefined => refusalText(examined(job)),
  find: (job: Job, pattern: string): FindView | undefined => withPage(job, (page) => findIn(page, pattern)),
  hover: (job: Job, offset: Offset): HoverView | undefined => withPage(job, (page) => hoverAt(page, offset)),
  fixesAt: (job: Job, range: Range): FindingFix[] => fixesAt(examined(job), range),
  linkTitle,
  safeEdits: (job: Job): Edit[] => safeEditsOf(examined(job)),
  queryEdits: (job: Job, queries: string[]): Edit[] | undefined => withPage(job, (page) => queryEdits(page, queries)),
  gain: (job: Job, edits: Edit[]): string => gainOf(examined(job), edits),
  fix: ({ text, options }: Job): string => withSafeFixes(text, options),
  scoreQueries: (job: Job, queries: string[]): number[] =>
    queries.map((query) => withPage(job, (page) => scoreQuery(page, query)) ?? 0),
  gate: gateOf,
  pagePrints: (pages: string[]): PagePrint[] => pages.map(pagePrint),
  sourcePrint,
  isHalfWritten,
  indexRuns,
  sharedLetters,
  importQueries: async (bytes: Uint8Array): Promise<ImportedQueries> => importQueries((await decode(bytes)).text),
};

export type Tasks = typeof TASKS;

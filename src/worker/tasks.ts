import { isDeepStrictEqual } from 'node:util';
import { examine, type Examined, withRules } from '../core/analyze';
import { isHalfWritten, type PagePrint, pagePrint, sharedLetters, sourcePrint } from '../core/build/fingerprint';
import { cacheForEdits } from '../core/cache';
import { selectorFor } from '../core/document/content/pointing';
import type { Surroundings } from '../core/fixes/check';
import { fixAll } from '../core/fixes/fix-all';
import { nameOfPage } from '../core/fixes/link-title';
import { publicFixes } from '../core/fixes/publish';
import { importQueries } from '../core/import/import-queries';
import { parseSitemap } from '../core/import/sitemap';
import type { ReadPage } from '../core/page';
import type { Recording } from '../core/readers/recording';
import { indexRuns } from '../core/run-index';

import { type BuiltMoves, builtMoves, type Group, groupMove } from '../core/theme/built-moves';
import { type Estimate, estimateRearranged, type Rearrangement } from '../core/theme/rearranged';
import type { Analysis, AnalyzeOptions, Edit, Fix, ImportedQueries, Offset, Range } from '../core/types';
import { type AgainstRecording, againstRecording } from '../core/view/against-recording';
import { type FindingFix, fixesAt, queryEdits } from '../core/view/changes';
import { type ContentChoice, contentChoices } from '../core/view/content-choices';
import { evidenceFor, type PageEvidence } from '../core/view/evidence';
import { gateOf } from '../core/view/gate';
import { checksOf, pageView } from '../core/view/page-view';
import { findIn, hoverAt, layoutTagsAround, openAt, refusalText } from '../core/view/replay';
import { type PageSummary, summarizePage } from '../core/view/summary';
import type { Checks, FindView, HoverView, PageView, ReaderShare, WindowView } from '../core/view/types';
import { whoGetsWhat } from '../core/view/who-gets-what';
import { decode } from '../site/encoding';
import { checkpoint } from './withdrawal';

export interface Job {
  text: string;
  options: AnalyzeOptions;
}

const cache = cacheForEdits();
let last: { job: Job; read: Examined; checked?: Examined } | undefined;

/** A find, a hover or a window nearly always asks about the page that was analysed last. */
function lastGlance({ text, options }: Job, isGlance: boolean): NonNullable<typeof last> {
  if (last?.job.text !== text || !isDeepStrictEqual(last.job.options, options)) {
    // The old tree can go before the new one is built.
    last = undefined;
    last = {
      job: { text, options: { ...options } },
      read: examine(text, options, { cache, rules: [], checkpoint, isGlance }),
    };
  }
  return last;
}

function lastRead(job: Job): NonNullable<typeof last> {
  const known = lastGlance(job, false);
  known.read = known.read.settle?.() ?? known.read;
  return known;
}

function glance(job: Job): { view: PageView; isExact: boolean } {
  const { read } = lastGlance(job, true);
  return { view: pageView(read), isExact: !read.settle };
}

function examined(job: Job): Examined {
  const known = lastRead(job);
  known.checked ??= withRules(known.read, checkpoint);
  return known.checked;
}

function withPage<Value>(job: Job, use: (page: ReadPage) => Value): Value | undefined {
  const { page } = lastRead(job).read;
  return page && use(page);
}

function pageName({ text, options }: Job): string | undefined {
  const { page } = examine(text, options, { rules: [] });
  return page && nameOfPage(page);
}

/** What a worker can be asked to do. Trees stay here; only plain data goes back. */
export const TASKS = {
  /** The lines, which the findings follow. Unless it is exact, which of them are content may be out of date. */
  glance,
  view: (job: Job): PageView => pageView(lastRead(job).read),
  checks: (job: Job): Checks => checksOf(examined(job)),
  analysis: (job: Job): Analysis => examined(job).analysis,
  summary: (job: Job): PageSummary => summarizePage(job.text, examined(job)),
  window: (job: Job, line: number | 'all'): WindowView | undefined => withPage(job, (page) => openAt(page, line)),
  refusal: (job: Job): string | undefined => refusalText(examined(job)),
  find: (job: Job, pattern: string): FindView | undefined => withPage(job, (page) => findIn(page, pattern)),
  hover: (job: Job, offset: Offset): HoverView | undefined => withPage(job, (page) => hoverAt(page, offset)),
  fixesAt: (job: Job, range: Range, around: Surroundings): FindingFix[] => fixesAt(examined(job), range, around),
  fixes: (job: Job, around: Surroundings): Fix[][] => publicFixes(examined(job), around),
  fixAll: (job: Job, around: Surroundings): Edit[] => fixAll(examined(job), around),
  queryEdits: (job: Job, queries: string[]): Edit[] | undefined => queryEdits(examined(job), queries),
  pageName,
  layoutTagsAround: (job: Job, offset: Offset): Offset[] =>
    withPage(job, (page) => layoutTagsAround(page, offset)) ?? [],

  evidence: (job: Job, queries: string[]): PageEvidence | undefined =>
    withPage(job, (page) => evidenceFor(page, queries)),
  contentChoices: (job: Job): ContentChoice[] | undefined => withPage(job, contentChoices),
  selectorFor: (job: Job, block: number): string | undefined =>
    withPage(job, (page) => selectorFor(page.document, block)),
  rearranged: ({ text, options }: Job, effect: Rearrangement): Estimate | undefined =>
    estimateRearranged(text, options, effect),
  builtMoves: (job: Job, rules: string[], around: Surroundings): BuiltMoves => builtMoves(examined(job), rules, around),
  groupMove: (job: Job, group: Group, around: Surroundings): BuiltMoves => groupMove(examined(job), group, around),
  whoGetsWhat: (job: Job): ReaderShare[] | undefined => withPage(job, whoGetsWhat),
  againstRecording: ({ text, options }: Job, recording: Recording): AgainstRecording =>
    againstRecording(text, options, recording),
  gate: gateOf,
  sitemap: parseSitemap,
  pagePrints: (pages: string[]): PagePrint[] => pages.map(pagePrint),
  sourcePrint,
  isHalfWritten,
  indexRuns,
  sharedLetters,
  importQueries: (bytes: Uint8Array, site?: string): ImportedQueries => importQueries(decode(bytes).text, site),
};

export type Tasks = typeof TASKS;

import { examine, type Examined } from '../analyze';
import { disableFixes } from '../fixes/disable';
import { type Diagnosis, plainEdits, type QuickFix, type ShownFinding, withoutFixes } from '../fixes/quick-fix';
import { safeEdits } from '../fixes/safe';
import { lastOf, sum, uniqueBy } from '../lists';
import type { Page } from '../page';
import { setQueries } from '../queries/declared';
import { applyEdits, capitalized, percent } from '../text';
import type { Analysis, AnalyzeOptions, Edit, Range } from '../types';

const MOST_FIXED_AT_ONCE = 20;
const MOST_EDITS = 200;
/** A rule shows only so many findings, so fixing them all may take several rounds. */
const MOST_ROUNDS = 50;

export interface FindingFix {
  finding: ShownFinding;
  fix: QuickFix;
}

/** Thousands of small edits would cross threads slowly; one large edit does not. */
function compact(edits: Edit[], text: string): Edit[] {
  if (edits.length <= MOST_EDITS) return edits;
  const sorted = edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
  const { start } = sorted[0];
  const { end } = lastOf(sorted);
  return [{ start, end, text: applyEdits(text.slice(0, end), sorted).slice(start) }];
}

/** The fixes of the findings that touch a range, and then the ways to switch their rules off. */
export function fixesAt({ page, diagnoses }: Examined, { start, end }: Range): FindingFix[] {
  if (!page) return [];
  const { source } = page;
  const touched = diagnoses.filter((found) => found.start <= end && start <= found.end).slice(0, MOST_FIXED_AT_ONCE);
  const pair = (diagnosis: Diagnosis, fixes: QuickFix[]): FindingFix[] =>
    fixes.map((fix) => ({
      finding: withoutFixes(diagnosis),
      fix: fix.kind === 'edit' ? { ...fix, edits: compact(fix.edits, source.file.text) } : fix,
    }));
  return [
    ...touched.flatMap((diagnosis) => pair(diagnosis, diagnosis.fixes)),
    ...uniqueBy(touched, ({ rule }) => rule).flatMap((diagnosis) => pair(diagnosis, disableFixes(source, diagnosis))),
  ];
}

export function safeEditsOf({ page, diagnoses, problem }: Examined): Edit[] {
  return page && !problem ? compact(safeEdits(diagnoses), page.source.file.text) : [];
}

/** The text with every safe fix applied. */
export function withSafeFixes(text: string, options: AnalyzeOptions): string {
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const edits = safeEditsOf(examine(text, options));
    if (!edits.length) break;
    text = applyEdits(text, edits);
  }
  return text;
}

/** There are none for a language that has no place for queries. */
export const queryEdits = ({ source: { writer }, declared }: Page, queries: string[]): Edit[] | undefined =>
  writer && plainEdits(setQueries(writer, declared, queries));

const contentInSnippet = ({ snippet }: Analysis): number =>
  sum(snippet.parts.filter(({ kind }) => kind === 'content').map(({ text }) => text.trim().length));

/** What a move gains, found by analysing its result. */
export function gainOf({ page, analysis: before }: Examined, edits: Edit[]): string {
  const moved = page && examine(applyEdits(page.source.file.text, edits), page.options);
  if (!moved || moved.problem) return 'The result could not be analysed.';
  const after = moved.analysis;
  const share = ({ firstRead }: Analysis): string => percent(firstRead.contentShare);
  const gains: string[] = [];
  if (after.content.firstLine !== before.content.firstLine)
    gains.push(`content would start at L${after.content.firstLine}, not L${before.content.firstLine}`);
  if (share(after) !== share(before))
    gains.push(`the first read would be ${share(after)} content, not ${share(before)}`);
  if (contentInSnippet(after) !== contentInSnippet(before))
    gains.push(
      `the snippet would hold ${contentInSnippet(after)} characters of content, not ${contentInSnippet(before)}`,
    );
  return gains.length ? `${capitalized(gains.join('; '))}.` : 'The first read would stay as it is.';
}

import type { QuickFix, ShownFinding } from '../core/fixes/quick-fix';
import type { Edit, Range } from '../core/types';
import { fileAt } from '../site/links';
import { languageOf } from '../site/paths';
import { isBuildOutput } from '../site/site';
import type { Runner } from '../worker/runner';
import { type Analysed, shownFindings } from './editor';

/** A fix that needs nothing more looked up. */
export type ReadyFix = Exclude<QuickFix, { kind: 'link-title' }>;

export interface Action {
  finding: ShownFinding;
  fix: ReadyFix;
}

/** The next build would undo an edit to its output, and a fetched page has no file. */
const isEditable = ({ context, isFetched }: Analysed): boolean => !context?.isBuilt && !isFetched;

function canApply(result: Analysed, { kind }: QuickFix): boolean {
  const { context } = result;
  if (kind === 'robots') return context?.robotsPath !== undefined && !isBuildOutput(context.site, context.robotsPath);
  return kind === 'select' || kind === 'drop-query' || isEditable(result);
}

async function completed(
  runner: Runner,
  { place, context, job }: Analysed,
  fix: QuickFix,
): Promise<QuickFix | undefined> {
  if (fix.kind !== 'link-title') return fix;
  if (!place || !context) return undefined;
  const path = await fileAt(place.project, context.site, { path: place.path, url: job.options.url ?? '' }, fix.address);
  const text = path && (await place.project.cache.textIfAny(path));
  if (!path || !text) return undefined;
  const options = { language: languageOf(path) ?? 'html', dialect: job.options.dialect };
  return runner.run('linkTitle', [job, fix.label, { text, options }]);
}

/** What can be done about the findings that touch a range. */
export async function actionsAt(runner: Runner, result: Analysed, range: Range): Promise<Action[]> {
  if (!shownFindings(result).some(({ start, end }) => start <= range.end && range.start <= end)) return [];
  const actions: Action[] = [];
  for (const { finding, fix } of await runner.run('fixesAt', [result.job, range])) {
    const ready = canApply(result, fix) ? await completed(runner, result, fix) : undefined;
    if (ready && ready.kind !== 'link-title') actions.push({ finding, fix: ready });
  }
  return actions;
}

/** The edits of every safe fix. */
export async function fixAllEdits(runner: Runner, result: Analysed): Promise<Edit[]> {
  const applies = isEditable(result) && !result.problem && shownFindings(result).length > 0;
  return applies ? runner.run('safeEdits', [result.job]) : [];
}

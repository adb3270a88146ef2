import { errorMessage } from '../core/text';
import type { Analysis } from '../core/types';
import type { ReaderShare } from '../core/view/types';
import { describeUnshown } from '../core/words/unshown';
import { loadPage } from '../site/audit/pages';
import { dirname } from '../site/paths';
import type { PageContext, Project } from '../site/project';
import { isAddress } from '../site/served/fetcher';
import { FetchProblem } from '../site/served/failures';
import type { Site } from '../site/site';
import { addFixes } from '../site/surroundings';
import { traceFindings } from '../site/theme/trace';
import type { Pool } from '../worker/pool';
import type { Job } from '../worker/tasks';
import { type Arguments, EXIT, oneOf, PAGE_FLAGS, parseArguments, UsageError, wholeNumber } from './arguments';
import { print, printJson, warn } from './terminal';
import { whoText } from './who-text';
import { Workspace } from './workspace';

interface Opened {
  job: Job;
  problem?: string;
  place?: { project: Project; site: Site; context: PageContext };
}

export async function load(pool: Pool, given: string, args: Arguments): Promise<Opened> {
  const workspace = new Workspace(pool, args);
  if (isAddress(given)) {
    const { text, options } = await workspace.fetch(given);
    return { job: { text, options } };
  }
  const target = workspace.file(given);
  await workspace.checkSettings(dirname(target.path));
  const { job, context } = await loadPage(target);
  const { layout, site } = context;
  if (context.notAPage && site.generator) warn(`${given}: this is not a page: ${context.notAPage}.`);
  else if (layout?.kind === 'none' && site.generator && !context.problem)
    warn(`${given}: layout not included. ${layout.advice}`);
  if (layout?.kind === 'borrowed')
    warn(`${given}: not built yet, so it is read in the layout of ${workspace.show(layout.path)}.`);
  return { job, problem: context.problem, place: { project: workspace.project, site, context } };
}

export function checkedUrl({ values: { url } }: Arguments): string | undefined {
  if (url !== undefined && !(isAddress(url) && URL.canParse(url)))
    throw new UsageError(`--url must be an http or https address, not "${url}".`);
  return url;
}

/** Analyses one page, lets `show` print it, and says on stderr what is wrong with it. */
async function onePage(
  pool: Pool,
  args: Arguments,
  show: (job: Job, analysis: Analysis, refusal?: string) => Promise<void>,
): Promise<number> {
  const [given] = args.positionals;
  const { anyway } = args.values;
  const url = checkedUrl(args);
  try {
    const { job, problem, place } = await load(pool, given, args);
    job.options.url = url ?? job.options.url;
    const analysis = await pool.run('analysis', [job]);
    analysis.incomplete ??= problem;
    if (args.values.format === 'json') {
      await addFixes(pool, job, analysis.findings, place);
      if (place) await traceFindings(place.project.cache, place.context, analysis.findings);
    }
    await show(job, analysis, anyway ? undefined : await pool.run('refusal', [job]));
    if (analysis.estimatedLines)
      warn(
        `${given}: edited since the last build, so the edited lines are estimates. Build the site to make them exact.`,
      );
    if (analysis.unshownEdits) warn(`${given}: ${describeUnshown(analysis.unshownEdits)}`);
    if (analysis.refusal)
      warn(
        `${given}: ${analysis.refusal.cause}${anyway || !analysis.lines.length ? '' : ' (--anyway shows the text)'}`,
      );
    if (analysis.incomplete) throw new Error(analysis.incomplete);
    return EXIT.clean;
  } catch (error) {
    if (error instanceof FetchProblem && error.answer && args.values.format !== 'json') print(error.answer);
    throw error instanceof UsageError ? error : new Error(`${given}: ${errorMessage(error)}`);
  }
}

export async function read(pool: Pool, argv: string[]): Promise<number> {
  const args = parseArguments('read', argv, [...PAGE_FLAGS, 'url', 'at', 'all', 'anyway', 'who', 'format', 'query']);
  const format = oneOf('format', args.values.format, ['text', 'json']);
  const at = wholeNumber('at', args.values.at?.replace(/^L/, ''), 0);
  if (args.positionals.length !== 1) throw new UsageError('read takes one file or address.');
  if (at !== undefined && args.values.all) throw new UsageError('Give --at or --all, not both.');
  return onePage(pool, args, async (job, analysis, refusal) => {
    // A script gets the read alone, unless it asks.
    const wantsShares = args.values.who ?? (process.stdout.isTTY && !format);
    const shares = async (): Promise<ReaderShare[] | undefined> =>
      wantsShares ? pool.run('whoGetsWhat', [job]) : undefined;
    if (format === 'json') return printJson({ ...analysis, readers: await shares() });
    if (!refusal && at && analysis.lines.length && at >= analysis.lines.length)
      throw new UsageError(`--at ${at} is past the last line, L${analysis.lines.length - 1}.`);
    const text = refusal ?? (await pool.run('window', [job, args.values.all ? 'all' : (at ?? 0)]))?.text;
    if (text !== undefined) print(text);
    const all = await shares();
    if (all) print(`\n${whoText(all)}`);
  });
}

export async function find(pool: Pool, argv: string[]): Promise<number> {
  const args = parseArguments('find', argv, [...PAGE_FLAGS, 'url', 'anyway']);
  const pattern = args.positionals[1];
  if (args.positionals.length !== 2 || !pattern)
    throw new UsageError('find takes one file or address, and one pattern.');
  return onePage(pool, args, async (job, _analysis, refusal) => {
    if (refusal) return print(refusal);
    const result = await pool.run('find', [job, pattern]);
    if (result) print(result.text);
    if (result?.nearMiss) warn(`near miss: ${result.nearMiss.why}`);
  });
}

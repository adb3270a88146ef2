import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { version } from '../../package.json';
import type { PlacedFinding } from '../core/view/summary';
import { Auditor } from '../site/audit/audit';
import { markNew } from '../site/audit/compare';
import { reportHtml } from '../site/audit/html';
import { toSarif } from '../site/audit/sarif';
import { ServedAudit } from '../site/audit/served';
import { isAddress } from '../site/served/fetcher';
import { SEVERITIES } from '../site/settings/schema';
import type { Pool } from '../worker/pool';
import { EXIT, oneOf, PAGE_FLAGS, parseArguments, UsageError, wholeNumber } from './arguments';
import { auditText } from './audit-text';
import { fixFile } from './fix';
import { readSavedAudit } from './saved-audit';
import { print, printJson, showProgress, warn } from './terminal';
import { Workspace } from './workspace';

export async function audit(pool: Pool, argv: string[]): Promise<number> {
  const args = parseArguments('audit', argv, [
    ...PAGE_FLAGS,
    'query',
    'fix',
    'fail-on',
    'baseline',
    'max-pages',
    'format',
  ]);
  const { values, positionals } = args;
  const format = oneOf('format', values.format, ['text', 'json', 'sarif', 'html']);
  const failOn = oneOf('fail-on', values['fail-on'], SEVERITIES) ?? 'error';
  if (!positionals.length) throw new UsageError('audit takes at least one file, folder or address.');

  const mostPages = wholeNumber('max-pages', values['max-pages'], 1);
  // A crawl may take minutes, so the first Ctrl+C gives what there is so far.
  const interruption = new AbortController();
  if (positionals.every(isAddress)) process.once('SIGINT', () => interruption.abort());

  const workspace = new Workspace(pool, args);
  const baseline = values.baseline === undefined ? undefined : await readSavedAudit(values.baseline);
  const { targets, folders } = await workspace.targets(positionals.filter((given) => !isAddress(given)));
  const auditor = new Auditor(pool, {
    show: workspace.show,
    folders,
    onPage: showProgress,
    signal: interruption.signal,
    withFixes: format === 'json',
    prepare: values.fix ? (target, loaded) => fixFile(pool, target, loaded, workspace.show(target.path)) : undefined,
  });
  await auditor.addFiles(targets);
  for (const address of new Set(positionals.filter(isAddress))) {
    const settings = await workspace.servedSettings();
    await new ServedAudit(pool, auditor, workspace.fetcher(settings, interruption.signal), settings).add(
      address,
      mostPages,
    );
  }
  const result = auditor.finish();
  if (baseline) markNew(result, baseline);

  if (format === 'json') printJson(result);
  else if (format === 'sarif') printJson(toSarif(result, version, await workspace.repositoryPaths()));
  else if (format === 'html') {
    const [script, style] = await Promise.all(
      ['report.js', 'report.css'].map((name) => readFile(join(__dirname, name), 'utf8')),
    );
    process.stdout.write(reportHtml(result, { script, style }));
  } else print(auditText(result));

  if (values.fix && !result.pages.some(({ fixed }) => fixed))
    warn('No file was changed: --fix makes only the safe fixes.');
  if (result.cancelled) warn('The audit was cancelled, so it has only some of the pages.');
  if (result.counts.notAnalysed || result.cancelled) return EXIT.failed;
  const fails = ({ severity, isNew }: PlacedFinding): boolean =>
    isNew !== false && SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(failOn);
  return result.pages.some(({ findings }) => findings.some(fails)) ? EXIT.findings : EXIT.clean;
}

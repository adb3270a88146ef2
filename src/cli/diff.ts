import { Auditor } from '../site/audit/audit';
import { compareAudits } from '../site/audit/compare';
import type { Audit } from '../site/audit/types';
import { disk } from '../site/disk';
import { join, relative } from '../site/paths';
import type { Site } from '../site/site';
import type { Pool } from '../worker/pool';
import { type Arguments, EXIT, oneOf, parseArguments, UsageError } from './arguments';
import { diffMarkdown, diffText } from './diff-text';
import { readSavedAudit } from './saved-audit';
import { print, printJson, showProgress, warn } from './terminal';
import { Workspace } from './workspace';

/** There is none for a saved audit. */
async function siteIn(workspace: Workspace, given: string): Promise<Site | undefined> {
  const folder = workspace.absolute(given);
  const info = await disk.stat(folder).catch(() => undefined);
  return info?.isFolder ? (await workspace.project.locate(join(folder, '-'), folder)).site : undefined;
}

/** A saved audit, or a new one of a folder, whose paths are from that folder. */
async function auditOf(pool: Pool, args: Arguments, given: string, other: string): Promise<Audit> {
  const workspace = new Workspace(pool, args);
  const folder = workspace.absolute(given);
  const site = await siteIn(workspace, given);
  if (!site) return readSavedAudit(given);
  // A copy of a build has lost its address, and its own links would cost as much as another host's.
  const siteUrl = site.generator || site.hasAddress ? undefined : (await siteIn(workspace, other))?.url;
  const { targets, folders } = await workspace.targets([given]);
  const auditor = new Auditor(pool, { show: (path) => relative(folder, path), folders, onPage: showProgress });
  await auditor.addFiles(siteUrl ? targets.map((target) => ({ ...target, defaults: { siteUrl } })) : targets);
  return auditor.finish();
}

export async function diff(pool: Pool, argv: string[]): Promise<number> {
  const args = parseArguments('diff', argv, ['reader', 'window-tokens', 'query', 'format']);
  const format = oneOf('format', args.values.format, ['text', 'json', 'markdown']);
  if (args.positionals.length !== 2)
    throw new UsageError('diff takes two folders or saved audits: the old one, then the new.');
  const [old, now] = args.positionals;
  const audits = [await auditOf(pool, args, old, now), await auditOf(pool, args, now, old)];
  const comparison = compareAudits(audits[0], audits[1]);
  if (format === 'json') printJson(comparison);
  else print(format === 'markdown' ? diffMarkdown(comparison) : diffText(comparison));
  const failed = audits.flatMap(({ pages }) => pages.filter(({ incomplete }) => incomplete));
  for (const { path, incomplete } of failed) warn(`${path}: not analysed: ${incomplete}`);
  return failed.length ? EXIT.failed : EXIT.clean;
}

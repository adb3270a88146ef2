import { Auditor } from '../site/audit/audit';
import { compareAudits } from '../site/audit/compare';
import type { Audit } from '../site/audit/types';
import { disk } from '../site/disk';
import { withFolderAt } from '../site/files';
import { join, languageOf, relative } from '../site/paths';
import { isBuildOutput, type Site } from '../site/site';
import type { Pool } from '../worker/pool';
import { type Arguments, EXIT, oneOf, parseArguments, UsageError } from './arguments';
import { diffMarkdown, diffText } from './diff-text';
import { readSavedAudit } from './saved-audit';
import { print, printJson, showProgress, warn } from './terminal';
import { Workspace } from './workspace';

/** There is none for a saved audit. */
async function siteIn({ project }: Workspace, folder: string): Promise<Site | undefined> {
  const info = await disk.stat(folder).catch(() => undefined);
  return info?.isFolder ? (await project.locate(join(folder, '-'), folder)).site : undefined;
}

/** The build that a folder of HTML is taken to be a copy of: the other folder, or the build of the site there. */
async function originalOf(workspace: Workspace, folder: string, other: string): Promise<string | undefined> {
  const [own, site] = [await siteIn(workspace, folder), await siteIn(workspace, other)];
  if (!site || own?.generator || own?.output) return undefined;
  const html = await workspace.project.cache.filesUnder(folder, (name) => languageOf(name) === 'html', 1);
  if (!html.length) return undefined;
  return isBuildOutput(site, other) ? other : site.output;
}

/** A saved audit, or a new one of a folder, whose paths are from that folder. */
async function auditOf(pool: Pool, args: Arguments, given: string, other: string): Promise<Audit> {
  const onDisk = new Workspace(pool, args);
  const folder = onDisk.absolute(given);
  if (!(await siteIn(onDisk, folder))) return readSavedAudit(given);
  // A copy has lost its site's address, settings and templates, so it is read in the place of its original.
  const original = await originalOf(onDisk, folder, onDisk.absolute(other));
  const workspace = original ? new Workspace(pool, args, withFolderAt(disk, folder, original)) : onDisk;
  const { targets, folders } = await workspace.targets([original ?? given]);
  const show = (path: string): string => relative(original ?? folder, path);
  const auditor = new Auditor(pool, { show, folders, onPage: showProgress });
  await auditor.addFiles(targets);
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

import { errorMessage } from '../core/text';
import { describeImport, matchQueries, ownAddress, pagesSeen } from '../site/audit/match-queries';
import { disk } from '../site/disk';
import { isAddress } from '../site/fetch-page';
import { join } from '../site/paths';
import { readQueryFile } from '../site/query-file';
import type { Pool } from '../worker/pool';
import { EXIT, oneOf, parseArguments, UsageError } from './arguments';
import { print, printJson, showProgress, warn } from './terminal';
import { Workspace } from './workspace';

const withScheme = (site: string): string => (isAddress(site) ? site : `https://${site}`);

export async function queries(pool: Pool, argv: string[]): Promise<number> {
  const args = parseArguments('queries', argv, ['site', 'match', 'format']);
  const { values, positionals } = args;
  const format = oneOf('format', values.format, ['text', 'json']);
  if (positionals.length !== 1) throw new UsageError('queries takes one file.');
  const workspace = new Workspace(pool, args);
  const imported = await readQueryFile(pool, disk, workspace.absolute(positionals[0])).catch((error: unknown) => {
    throw new Error(`${positionals[0]}: ${errorMessage(error)}`);
  });
  const { targets } = await workspace.targets(values.match ?? []);
  const known = (await workspace.project.locate(targets[0]?.path ?? join(workspace.folder, '-'), workspace.folder))
    .site;
  const site = values.site ? withScheme(values.site) : ownAddress(known);
  const matched = targets.length
    ? await matchQueries(pool, targets, imported.queries, { onPage: showProgress })
    : undefined;
  const answers = matched?.answers.map(({ query, path }) => ({ query, path: path && workspace.show(path) }));
  const [matches, gaps] = [
    answers?.filter(({ path }) => path),
    answers?.filter(({ path }) => !path).map(({ query }) => query),
  ];

  if (format === 'json')
    printJson({
      format: imported.format,
      queries: imported.queries,
      site,
      pages: pagesSeen(imported, site),
      matches,
      gaps,
    });
  else print(describeImport(imported, site, answers));
  for (const { path, why } of matched?.notAnalysed ?? []) warn(`${workspace.show(path)}: ${why}`);
  return matched?.notAnalysed.length ? EXIT.failed : EXIT.clean;
}

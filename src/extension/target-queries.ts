import * as vscode from 'vscode';
import { setQueries } from '../core/queries/declared';
import { collapse } from '../core/text';
import { withoutQuery } from '../site/settings/edit';
import type { ActivePage } from './active-page';
import type { Result } from './analyses';
import { command, fileName, toWorkspaceEdit } from './editor';
import { FETCHED_SCHEME } from './fetched-pages';
import type { Services } from './services';
import { editSettings } from './settings-file';

/** Writes a page's own queries into its front matter or comment. A fetched page keeps them while it is open. */
async function writeQueries(
  { analyses, fetched }: Services,
  { document, version, view, job, problem }: Result,
  queries: string[],
): Promise<void> {
  const distinct = queries
    .map(collapse)
    .filter((query, i, all) => query && all.findIndex((other) => other.toLowerCase() === query.toLowerCase()) === i);
  if (document.uri.scheme === FETCHED_SCHEME) {
    fetched.get(document.uri)!.options.queries = distinct;
    return analyses.refresh(document);
  }
  if (!view || view.incomplete)
    throw new Error(`The queries of ${fileName(document.uri)} cannot be changed now. ${problem}`);
  if (version !== document.version) throw new Error('The file has changed. Try again.');
  await vscode.workspace.applyEdit(
    toWorkspaceEdit(document, setQueries(job.text, view.syntax, view.queryComments, distinct)),
  );
}

const ownQueries = ({ view, document, job }: Result): string[] =>
  (document.uri.scheme === FETCHED_SCHEME ? job.options.queries : view?.ownQueries) ?? [];

export function registerTargetQueries(services: Services, active: ActivePage): void {
  command(services, 'setQueries', async (uri?: vscode.Uri, given?: string[]) => {
    const result = await active.result(uri);
    const prompt = 'Words that the agent should find on this page. Separate queries with a semicolon.';
    const queries = Array.isArray(given)
      ? given
      : (
          await vscode.window.showInputBox({
            title: `Target queries for ${fileName(result.document.uri)}`,
            prompt,
            placeHolder: 'battery life; how long does it take to charge',
            value: ownQueries(result).join('; '),
          })
        )?.split(';');
    if (queries) await writeQueries(services, await active.result(result.document.uri), queries);
  });

  command(services, 'addQueries', async (uri: vscode.Uri, queries: string[]) => {
    const result = await active.result(uri);
    await writeQueries(services, result, [...ownQueries(result), ...queries]);
  });

  command(services, 'removeQuery', async (uri: vscode.Uri, query: string) => {
    const result = await active.result(uri);
    const own = ownQueries(result);
    if (own.includes(query))
      await writeQueries(
        services,
        result,
        own.filter((other) => other !== query),
      );
    else if (result.place) await editSettings(services, result.place, (text, page) => withoutQuery(text, page, query));
  });
}

import * as vscode from 'vscode';
import { distinctQueries } from '../core/queries/declared';
import { withoutQuery, withPageQueries } from '../site/settings/edit';
import { command, resultFor } from './commands';
import { fileName, toWorkspaceEdit } from './editor';
import type { Result, Services } from './services';
import { editSettings } from './settings-file';

/** Writes a page's own queries into its front matter or comment. A fetched page keeps them while it is open. */
async function writeQueries(services: Services, result: Result, queries: string[]): Promise<void> {
  const { analyses, fetched, pool } = services;
  const { document, version, view, job, problem } = result;
  const distinct = distinctQueries(queries);
  const page = fetched.get(document.uri);
  if (page) {
    page.options.queries = distinct;
    return analyses.refresh(document);
  }
  if (!view || view.problem)
    throw new Error(
      `The queries of ${fileName(document.uri)} cannot be changed now. ${problem ?? 'It is not a page.'}`,
    );
  const edits = await pool.run('queryEdits', [job, distinct]);
  // Some languages have no place for queries.
  if (!edits)
    return result.place && editSettings(services, result.place, (text, path) => withPageQueries(text, path, distinct));
  if (version !== document.version) throw new Error('The file has changed. Try again.');
  await vscode.workspace.applyEdit(toWorkspaceEdit(document, edits));
}

const ownQueries = ({ view, isFetched, job }: Result): string[] =>
  (isFetched ? job.options.queries : view?.ownQueries) ?? [];

export function registerTargetQueries(services: Services): void {
  command(services, 'setQueries', async (uri?: vscode.Uri, given?: string[]) => {
    const result = await resultFor(services, uri);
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
    if (queries) await writeQueries(services, await resultFor(services, result.document.uri), queries);
  });

  command(services, 'addQueries', async (uri: vscode.Uri, queries: string[]) => {
    const result = await resultFor(services, uri);
    await writeQueries(services, result, [...ownQueries(result), ...queries]);
  });

  command(services, 'removeQuery', async (uri: vscode.Uri, query: string) => {
    const result = await resultFor(services, uri);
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

import * as vscode from 'vscode';
import { factsOf } from '../core/readers/catalog';
import { errorMessage } from '../core/text';
import { withForced } from '../site/project';
import { type FetchedPage, type FetchedSitemap, Fetcher, type FetchOptions, isAddress } from '../site/served/fetcher';
import { command } from './commands';
import { FETCHED_SCHEME } from './editor';
import type { Services } from './services';
import { editorSettings } from './workspaces';

const LAST_ADDRESS = 'lastAddress';

/** Adds the scheme that was left out: `http` for this machine, and `https` for the rest. */
function complete(typed: string): string {
  if (/^[a-z][a-z\d+.-]*:(?!\d)/i.test(typed)) return typed;
  return `${/^(localhost|127\.|\[::1\])/.test(typed) ? 'http' : 'https'}://${typed}`;
}

function fetchWithProgress(
  { pool, fetched, analyses }: Services,
  address: string,
  options: FetchOptions,
): Thenable<FetchedPage | FetchedSitemap> {
  const fetching = new Fetcher(pool, options).open(address).catch((error: unknown) => {
    fetched.markFailed(address, errorMessage(error));
    analyses.refreshAll();
    throw new Error(`${address}: ${errorMessage(error)}`);
  });
  return vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'First Read: fetching' },
    () => fetching,
  );
}

export function registerOpenUrl(services: Services): void {
  const { context, viewing, fetched, analyses, workspaces } = services;
  command(services, 'openUrl', async (given?: string, anyway?: boolean, fromLine?: number) => {
    const typed =
      typeof given === 'string'
        ? given
        : await vscode.window.showInputBox({
            title: 'Read a page from a running server, or audit a sitemap',
            prompt: 'It is fetched as the agent does it: robots.txt first, no cookies, no JavaScript.',
            value: context.workspaceState.get(LAST_ADDRESS, 'http://localhost:3000/'),
            validateInput: (text) => (isAddress(complete(text.trim())) ? undefined : 'Give an http or https address.'),
          });
    if (!typed?.trim()) return undefined;
    const address = complete(typed.trim());
    const home = workspaces.placeOf(vscode.Uri.from({ scheme: FETCHED_SCHEME, path: '/page.html' }));
    const settings = (await home?.project.settings.resolve(home.path, home.defaults)) ?? editorSettings(undefined);
    const userAgent = vscode.workspace.getConfiguration('firstRead').get<string>('userAgent') || undefined;
    const chosenOptions = (): FetchOptions => {
      const { reader, maxPageBytes } = withForced(settings, { reader: viewing.state.choices.reader });
      return { anyway: anyway === true, maxPageBytes, reader, userAgent };
    };
    const options = chosenOptions();
    const response = await fetchWithProgress(services, address, options);
    const { reader } = options;
    await context.workspaceState.update(LAST_ADDRESS, address);
    if ('sitemap' in response)
      return vscode.commands.executeCommand(
        'firstRead.auditSitemap',
        response,
        options,
        withForced(settings, { reader }),
      );
    const uri = fetched.show(address, factsOf(reader).name, response);
    const document = await vscode.workspace.openTextDocument(uri);
    if (fromLine !== undefined) viewing.dispatch({ type: 'followed', file: document, fromLine });
    await vscode.window.showTextDocument(document, { viewColumn: vscode.ViewColumn.One, preview: false });
    analyses.refresh(document);
    await vscode.commands.executeCommand('firstRead.openPreview', uri);
    // Another reader may have been chosen while this page was on its way.
    return reader === chosenOptions().reader ? undefined : vscode.commands.executeCommand('firstRead.openUrl', address);
  });
}

import * as vscode from 'vscode';
import { errorMessage } from '../core/text';
import { isAddress } from '../site/fetch-page';
import { command } from './commands';
import { FETCHED_SCHEME } from './editor';
import type { Services } from './services';

const LAST_ADDRESS = 'lastAddress';

/** Adds the scheme that was left out: `http` for this machine, and `https` for the rest. */
function complete(typed: string): string {
  if (/^[a-z][a-z\d+.-]*:(?!\d)/i.test(typed)) return typed;
  return `${/^(localhost|127\.|\[::1\])/.test(typed) ? 'http' : 'https'}://${typed}`;
}

export function registerOpenUrl(services: Services): void {
  const { context, fetched, analyses, workspaces } = services;
  command(services, 'openUrl', async (given?: string, anyway?: boolean) => {
    const typed =
      typeof given === 'string'
        ? given
        : await vscode.window.showInputBox({
            title: 'Read a page from a running server',
            prompt: 'It is fetched as the agent does it: robots.txt first, no cookies, no JavaScript.',
            value: context.workspaceState.get(LAST_ADDRESS, 'http://localhost:3000/'),
            validateInput: (text) => (isAddress(complete(text.trim())) ? undefined : 'Give an http or https address.'),
          });
    if (!typed?.trim()) return;
    const address = complete(typed.trim());
    const home = workspaces.placeOf(vscode.Uri.from({ scheme: FETCHED_SCHEME, path: '/page.html' }));
    const settings = await home?.project.settings.resolve(home.path, home.defaults);
    const fetching = fetched
      .fetch(address, { anyway: anyway === true, maxPageBytes: settings?.maxPageBytes, reader: settings?.reader })
      .catch((error: unknown) => {
        throw new Error(`${address}: ${errorMessage(error)}`);
      });
    const uri = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title: 'First Read: fetching' },
      () => fetching,
    );
    await context.workspaceState.update(LAST_ADDRESS, address);
    const { document } = await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.One });
    analyses.refresh(document);
    await vscode.commands.executeCommand('firstRead.openPreview', uri);
  });
}

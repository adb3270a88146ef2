import * as vscode from 'vscode';
import { discover } from '../site/audit/discover';
import type { Progress, Target } from '../site/audit/pages';
import type { Services } from './services';

export interface WorkspacePage extends Target {
  uri: vscode.Uri;
}

export function workspaceFolders(): vscode.Uri[] {
  if (!vscode.workspace.workspaceFolders?.length) throw new Error('Open a folder first.');
  return vscode.workspace.workspaceFolders.map(({ uri }) => uri);
}

/** The pages under some folders, each once, with the unsaved text of those that are open. */
export async function pagesUnder(
  { workspaces }: Services,
  folders: vscode.Uri[],
  signal?: AbortSignal,
): Promise<WorkspacePage[]> {
  const unsaved = new Map(
    vscode.workspace.textDocuments
      .filter(({ isDirty }) => isDirty)
      .map((document) => [document.uri.toString(), document]),
  );
  const pages = new Map<string, WorkspacePage>();
  for (const folder of folders) {
    const place = workspaces.placeOf(folder);
    if (!place) continue;
    place.project.cache.forget(place.path);
    for (const found of await discover(place.project, place, signal)) {
      const uri = place.uriOf(found.path);
      pages.set(uri.toString(), {
        ...found,
        uri,
        project: place.project,
        defaults: place.defaults,
        unsaved: unsaved.get(uri.toString())?.getText(),
      });
    }
  }
  if (!pages.size && !signal?.aborted)
    throw new Error(`No HTML or Markdown pages were found in ${folders.map((folder) => folder.path).join(', ')}.`);
  return [...pages.values()];
}

/** Runs work on many pages with a progress bar and a Cancel button. */
export function withPageProgress<T>(title: string, work: (progress: Progress) => Promise<T>): Thenable<T> {
  return vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title, cancellable: true },
    (bar, token) => {
      const controller = new AbortController();
      token.onCancellationRequested(() => controller.abort());
      let shown = 0;
      return work({
        signal: controller.signal,
        onPage(done, total) {
          const increment = Math.max(0, (100 * done) / Math.max(1, total) - shown);
          shown += increment;
          bar.report({ increment, message: `${done} of ${total}` });
        },
      });
    },
  );
}

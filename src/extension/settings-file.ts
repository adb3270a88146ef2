import * as vscode from 'vscode';
import { positionsIn } from '../core/text';
import { dirname, join, relative } from '../site/paths';
import { parseSettings } from '../site/settings/parse';
import { SETTINGS_FILE } from '../site/settings/schema';
import type { SettingsFile } from '../site/settings/store';
import { problemDiagnostic } from './diagnostics';
import { fileName, isInWorkspace, isSame, pointAt, toWorkspaceEdit } from './editor';
import type { Services } from './services';
import type { Place } from './workspaces';

/** Changes the settings file that governs a page, or makes one. `change` gets the page's path as that file sees it. */
export async function editSettings(
  { workspaces }: Services,
  place: Place,
  change: (text: string, page: string, folder: string) => string,
): Promise<void> {
  const existing = await place.project.settings.nearest(dirname(place.path));
  const path = existing?.path ?? join(place.top, SETTINGS_FILE);
  const uri = place.uriOf(path);
  const changed = (text: string): string => change(text, relative(dirname(path), place.path), dirname(path));
  const open = vscode.workspace.textDocuments.find((document) => isSame(document.uri, uri) && document.isDirty);
  if (open) {
    await vscode.workspace.applyEdit(
      toWorkspaceEdit(open, [{ start: 0, end: open.getText().length, text: changed(open.getText()) }]),
    );
    await open.save();
  } else {
    const text = existing
      ? new TextDecoder('utf-8', { fatal: true }).decode(await vscode.workspace.fs.readFile(uri))
      : '';
    if (changed(text) !== text) await vscode.workspace.fs.writeFile(uri, new TextEncoder().encode(changed(text)));
  }
  workspaces.forget(uri);
}

/** Marks the faulty line of a settings file, whether it is open or only in use. */
export function registerSettingsDiagnostics({ context, analyses }: Services): void {
  const collection = vscode.languages.createDiagnosticCollection('first-read-settings');

  function show(uri: vscode.Uri, problems: SettingsFile['problems']): void {
    collection.set(
      uri,
      problems.map(({ line, column, start, end, message, isFatal }) => {
        const range = pointAt(line, column).with({ end: new vscode.Position(line - 1, column - 1 + end - start) });
        return isFatal
          ? problemDiagnostic(
              `${message} The last good settings stay in force.`,
              range,
              vscode.DiagnosticSeverity.Error,
            )
          : problemDiagnostic(message, range);
      }),
    );
  }

  function check(document: vscode.TextDocument): void {
    if (fileName(document.uri) !== SETTINGS_FILE || !isInWorkspace(document)) return;
    const text = document.getText();
    show(
      document.uri,
      parseSettings(text).problems.map((problem) => ({ ...problem, ...positionsIn(text)(problem.start) })),
    );
  }

  const deletions = vscode.workspace.createFileSystemWatcher(`**/${SETTINGS_FILE}`, true, true);
  vscode.workspace.textDocuments.forEach(check);
  context.subscriptions.push(
    collection,
    deletions,
    deletions.onDidDelete((uri) => collection.delete(uri)),
    vscode.workspace.onDidOpenTextDocument(check),
    vscode.workspace.onDidChangeTextDocument(({ document }) => check(document)),
    analyses.onDidAnalyze(({ place, context: page }) => {
      const file = page?.settings.file;
      const uri = file && place?.uriOf(file.path);
      if (
        file &&
        uri &&
        !vscode.workspace.textDocuments.some((document) => isSame(document.uri, uri) && document.isDirty)
      )
        show(uri, file.problems);
    }),
  );
}

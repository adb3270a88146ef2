import * as vscode from 'vscode';
import { editBetween } from '../core/text';
import type { Offset } from '../core/types';
import type { FileChange, ThemeChange } from '../site/theme/change';
import { themeChanges } from '../site/theme/mend';
import { describeChange } from '../site/theme/patch';
import { command } from './commands';
import { isSame, pointAt, toRange } from './editor';
import type { Services } from './services';
import type { Place } from './workspaces';

/** A fault in a built page, which the theme wrote. */
export interface ThemeFault {
  built: vscode.Uri;
  rule: string;
  start: Offset;
}

interface Shown {
  change: ThemeChange;
  place: Place;
}

const OUTDATED = 'The site has changed since this was found. Build it, and audit it again.';

export const mendCommand = (title: string, fault: ThemeFault): vscode.Command => ({
  title,
  command: 'firstRead.mendTheme',
  arguments: [fault],
});

function nameOf({ obstacle, files }: ThemeChange): string {
  if (!obstacle) return 'Change to the theme.diff';
  return `Change to make by hand.${files.length ? 'patch' : 'txt'}`;
}

function lookOf({ keepsLook }: ThemeChange): string | undefined {
  if (keepsLook === undefined) return undefined;
  return keepsLook ? 'keeps the look' : 'visitors may see the change';
}

async function choose(changes: ThemeChange[]): Promise<ThemeChange | undefined> {
  if (changes.length === 1) return changes[0];
  const items = changes.map((change) => ({
    label: change.title,
    description: lookOf(change),
    detail: change.obstacle ?? change.notes[0],
    change,
  }));
  return (await vscode.window.showQuickPick(items, { title: 'Which change to the theme?' }))?.change;
}

async function addTo(edit: vscode.WorkspaceEdit, uri: vscode.Uri, { old, text }: FileChange): Promise<void> {
  if (old === undefined) return edit.createFile(uri, { contents: new TextEncoder().encode(text) });
  const document = await vscode.workspace.openTextDocument(uri);
  const asShown = (given: string): string =>
    given.replace(/^\ufeff/, '').replace(/\r?\n/g, document.eol === vscode.EndOfLine.CRLF ? '\r\n' : '\n');
  if (document.isDirty || document.getText() !== asShown(old))
    throw new Error(
      `${vscode.workspace.asRelativePath(uri)} has changed, so nothing was applied. Save it, and ask for the fix again.`,
    );
  const difference = editBetween(asShown(old), asShown(text));
  edit.replace(uri, toRange(document, difference), difference.text);
}

/** Applies a change as one edit, and saves it, since a build reads the disk. */
async function apply({ workspaces }: Services, { change, place }: Shown): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  for (const file of change.files) await addTo(edit, place.uriOf(file.path), file);
  if (!(await vscode.workspace.applyEdit(edit))) throw new Error('The theme’s files could not be changed.');
  for (const { path, cursor } of change.files) {
    const document = await vscode.workspace.openTextDocument(place.uriOf(path));
    if (document.isDirty && !(await document.save()))
      throw new Error(`${vscode.workspace.asRelativePath(document.uri)} could not be saved.`);
    workspaces.forget(document.uri);
    if (cursor !== undefined)
      await vscode.window.showTextDocument(document, { selection: toRange(document, { start: cursor, end: cursor }) });
  }
}

/** A change to the theme is shown as a diff first, under what it gains and costs. */
export function registerThemeChanges(services: Services): void {
  const { pool, workspaces, readOnly } = services;
  const pending = new Map<string, Shown>();
  let shown = 0;

  function provideCodeLenses({ uri }: vscode.TextDocument): vscode.CodeLens[] {
    const change = pending.get(uri.toString())?.change;
    const warning = change?.keepsLook === false ? ` (${lookOf(change)})` : '';
    const apply = {
      title: `$(check) Apply this change, and save the files${warning}`,
      command: 'firstRead.applyThemeChange',
      arguments: [uri],
    };
    return change ? [new vscode.CodeLens(pointAt(1, 1), apply)] : [];
  }
  services.context.subscriptions.push(
    vscode.languages.registerCodeLensProvider({ scheme: readOnly.scheme }, { provideCodeLenses }),
  );

  command(services, 'mendTheme', async (fault: ThemeFault) => {
    const place = workspaces.placeOf(fault.built);
    if (!place) return undefined;
    const changes = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title: 'First Read: trying the change on built pages' },
      () => themeChanges(pool, place.project, place, fault),
    );
    if (!changes.length) return void vscode.window.showInformationMessage(OUTDATED);
    const change = await choose(changes);
    if (!change) return undefined;
    const text = describeChange(change, (path) => vscode.workspace.asRelativePath(place.uriOf(path)));
    const diff = readOnly.set(nameOf(change), String(++shown), text);
    if (!change.obstacle) pending.set(diff.toString(), { change, place });
    if (change.place)
      await vscode.window.showTextDocument(place.uriOf(change.place.path), {
        selection: pointAt(change.place.line, 1),
      });
    await vscode.window.showTextDocument(diff, {
      preview: false,
      viewColumn: change.place && vscode.ViewColumn.Beside,
    });
    return diff;
  });

  command(services, 'applyThemeChange', async (given?: unknown) => {
    const diff = given instanceof vscode.Uri ? given : vscode.window.activeTextEditor?.document.uri;
    const found = pending.get(String(diff));
    if (!found) throw new Error('This change has been applied, or is no longer known. Ask for the fix again.');
    await apply(services, found);
    pending.delete(String(diff));
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    await vscode.window.tabGroups.close(
      tabs.filter(({ input }) => input instanceof vscode.TabInputText && isSame(input.uri, diff)),
    );
    const { project, path, top } = found.place;
    const build = (await project.locate(path, top)).site.generator?.buildCommand;
    void vscode.window
      .showInformationMessage(
        `The theme is changed. Rebuild the site${build ? ` with “${build}”` : ''}, then audit it to see the gain.`,
        'Audit Workspace',
      )
      .then((choice) => choice && vscode.commands.executeCommand('firstRead.auditWorkspace'));
  });
}

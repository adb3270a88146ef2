import * as vscode from 'vscode';
import type { QuickFix } from '../core/fixes/quick-fix';
import { applyEdits } from '../core/text';
import { command } from './commands';
import { fileName, isSame, plain, toWorkspaceEdit } from './editor';
import type { Services } from './services';

type MoveFix = Extract<QuickFix, { kind: 'move' }>;

interface Move {
  document: vscode.TextDocument;
  version: number;
  fix: MoveFix;
  diff: vscode.Uri;
}

async function closeDiff({ diff }: Move): Promise<void> {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  await vscode.window.tabGroups.close(
    tabs.filter(({ input }) => input instanceof vscode.TabInputTextDiff && isSame(input.modified, diff)),
  );
}

/** A fix that moves a block is shown as a diff first, with what it gains. */
export function registerMovePreview(services: Services): void {
  const { analyses, pool, readOnly } = services;
  let pending: Move | undefined;

  command(services, 'previewMove', async (uri: vscode.Uri, version: number, fix: MoveFix) => {
    const document = await vscode.workspace.openTextDocument(uri);
    const result = analyses.current(document);
    if (result?.version !== version) throw new Error('The file has changed. Ask for the fix again.');
    const gain = await pool.run('gain', [result.job, fix.edits]);
    const [before, diff] = [result.job.text, applyEdits(result.job.text, fix.edits)].map((text, i) =>
      readOnly.set(`${i ? 'moved' : 'now'}/${fileName(uri)}`, `${uri.toString()} ${Date.now()}`, text),
    );
    const move = { document, version, fix, diff };
    pending = move;
    await vscode.commands.executeCommand('vscode.diff', before, diff, `${fix.title} (${fileName(uri)})`);
    void vscode.window.showInformationMessage(plain(`${gain} ${fix.caution}`), 'Apply', 'Discard').then((choice) => {
      if (choice && pending === move)
        void (choice === 'Apply' ? vscode.commands.executeCommand('firstRead.applyMove') : closeDiff(move));
    });
    return gain;
  });

  command(services, 'applyMove', async () => {
    const move = pending;
    pending = undefined;
    if (!move) return;
    const isCurrent = move.document.version === move.version && !move.document.isClosed;
    if (isCurrent) await vscode.workspace.applyEdit(toWorkspaceEdit(move.document, move.fix.edits));
    await closeDiff(move);
    if (!isCurrent)
      throw new Error('The file has changed since this diff was made, so nothing was moved. Ask for the fix again.');
    await vscode.window.showTextDocument(move.document);
  });
}

import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Range } from '../core/types';
import { command, resultFor } from './commands';
import { editorsOf, toRange } from './editor';
import type { Services } from './services';

/** The editor's default, which its settings do not list. */
const DRAWN_COLUMNS = 10_000;
const REDRAW_MS = 150;
const LABEL_COLUMNS = 36;

/** No setting tells of a wrap that was toggled. But then a line this long is only partly in sight. */
function isWrapped({ document, visibleRanges }: vscode.TextEditor): boolean {
  return visibleRanges.some(
    ({ start, end }) => start.character > 0 || end.character < document.lineAt(end.line).text.length,
  );
}

/** Whether a place lies past the column at which the editor stops drawing a line that it does not wrap. */
export function isUndrawn(document: vscode.TextDocument, offset: number): boolean {
  const settings = vscode.workspace.getConfiguration('editor', document);
  const drawn = settings.get<number>('stopRenderingLineAfter') ?? DRAWN_COLUMNS;
  const isFar = drawn >= 0 && document.positionAt(offset).character > drawn;
  return isFar && settings.get('wordWrap') === 'off' && !editorsOf(document).some(isWrapped);
}

/** The editor scrolls sideways only as far as a place itself, which leaves the cutoff's label after it out of sight. */
async function revealWithLabel(editor: vscode.TextEditor, range: vscode.Range): Promise<void> {
  const scroll = (to: string, value: number): Thenable<unknown> =>
    vscode.commands.executeCommand('editorScroll', { to, by: 'column', value });
  await scroll('left', DRAWN_COLUMNS);
  // Near the top, the preview has room for the place too.
  editor.revealRange(range, vscode.TextEditorRevealType.AtTop);
  if (!range.isEmpty || range.start.character <= LABEL_COLUMNS) return;
  await sleep(REDRAW_MS);
  await scroll('right', LABEL_COLUMNS);
}

export function registerLongLines(services: Services): void {
  command(services, 'showWrapped', async (uri: vscode.Uri, range: Range) => {
    const document = await vscode.workspace.openTextDocument(uri);
    const selection = toRange(document, range);
    const editor = await vscode.window.showTextDocument(document, {
      selection,
      viewColumn: editorsOf(document)[0]?.viewColumn,
    });
    await sleep(REDRAW_MS);
    if (isUndrawn(document, range.start)) await vscode.commands.executeCommand('editor.action.toggleWordWrap');
    await revealWithLabel(editor, selection);
  });

  command(services, 'goToCutoff', async (uri?: vscode.Uri) => {
    const { document, view, problem } = await resultFor(services, uri);
    if (!view) throw new Error(problem ?? 'This is not a page.');
    if (!view.cutoff) return void vscode.window.showInformationMessage('All of this file’s text is in the first read.');
    const { offset } = view.cutoff;
    return vscode.commands.executeCommand('firstRead.showWrapped', document.uri, { start: offset, end: offset });
  });
}

import * as vscode from 'vscode';
import type { PackedLines } from '../../core/view/types';
import type { ToPreview } from '../../webview/messages';
import { editorsOf, toRange } from '../editor';
import type { Result } from '../services';

/** After we scroll the editor, or the author types, its scrolling is not a request to scroll the preview. */
const QUIET_MS = 350;

const isOwn = (lines: PackedLines, line: number): boolean => lines.sourceStarts[line] >= 0 && !lines.fromLayout[line];

/** The first line that comes from an offset, or from after it. */
function lineAt(lines: PackedLines, offset: number): number {
  const line = lines.sourceEnds.findIndex((end, i) => end > offset && isOwn(lines, i));
  return line >= 0
    ? line
    : Math.max(
        0,
        lines.sourceEnds.findLastIndex((_, i) => isOwn(lines, i)),
      );
}

/** Keeps the editor and the preview at the same place. It goes by offset, since minified HTML is one line. */
export class ScrollSync implements vscode.Disposable {
  private quietUntil = 0;
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly shown: () => Result | undefined,
    private readonly post: (message: ToPreview) => void,
  ) {
    this.listeners = vscode.Disposable.from(
      vscode.workspace.onDidChangeTextDocument(({ document }) => document === shown()?.document && this.hush()),
      vscode.window.onDidChangeTextEditorVisibleRanges(
        ({ textEditor }) => Date.now() > this.quietUntil && this.followEditor(textEditor),
      ),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
        const lines = this.linesOf(textEditor);
        if (lines && kind === vscode.TextEditorSelectionChangeKind.Mouse)
          post({
            type: 'reveal',
            line: lineAt(lines, textEditor.document.offsetAt(textEditor.selection.active)),
            onlyIfHidden: true,
          });
      }),
    );
  }

  hush(): void {
    this.quietUntil = Date.now() + QUIET_MS;
  }

  followEditor(editor: vscode.TextEditor): void {
    const lines = this.linesOf(editor);
    const offset = editor.visibleRanges.length ? editor.document.offsetAt(editor.visibleRanges[0].start) : 0;
    if (lines) this.post({ type: 'reveal', line: offset ? lineAt(lines, offset) : 0 });
  }

  followPreview(line: number): void {
    const document = this.shown()?.document;
    for (const editor of document ? editorsOf(document) : []) {
      const lines = this.linesOf(editor);
      const own = lines?.sourceStarts.findIndex((_, i) => i >= line && isOwn(lines, i)) ?? -1;
      if (!lines || own < 0) continue;
      const start = line ? lines.sourceStarts[own] : 0;
      this.hush();
      editor.revealRange(toRange(editor.document, { start, end: start }), vscode.TextEditorRevealType.AtTop);
    }
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private linesOf({ document }: vscode.TextEditor): PackedLines | undefined {
    const result = this.shown();
    const isOn = vscode.workspace.getConfiguration('firstRead').get('scrollSync', true);
    return isOn && result?.document === document && result.version === document.version
      ? result.view?.lines
      : undefined;
  }
}

import * as vscode from 'vscode';
import { lastOf } from '../../core/lists';
import type { PackedLines } from '../../core/view/types';
import { lineAt, offsetFrom } from '../../service/line-places';
import type { ToPreview } from '../../webview/messages';
import { editorsOf } from '../editor';
import type { Result } from '../services';

interface Asked {
  position: vscode.Position;
  isAtTop: boolean;
}

/** A longer line may be wrapped, and then rows and lines are not the same. */
const LONGEST_PLAIN_LINE = 200;
const USUAL_STICKY_ROWS = 3;

/** The rows that the editor leaves above a line that it is asked to put at the top. */
function paddingIn({ document }: vscode.TextEditor): number {
  const settings = vscode.workspace.getConfiguration('editor', document);
  const sticky = settings.get('stickyScroll.enabled') ? settings.get('stickyScroll.maxLineCount', 0) : 0;
  return Math.max(sticky, settings.get('cursorSurroundingLines', 0));
}

/** The rows at the top that sticky scroll covers, as a rule. The editor does not tell their real number. */
function coveredIn({ document }: vscode.TextEditor): number {
  const settings = vscode.workspace.getConfiguration('editor', document);
  return settings.get('stickyScroll.enabled')
    ? Math.min(USUAL_STICKY_ROWS, settings.get('stickyScroll.maxLineCount', 0))
    : 0;
}

const isPlainLine = ({ document }: vscode.TextEditor, { line }: vscode.Position): boolean =>
  document.lineAt(line).text.length < LONGEST_PLAIN_LINE;

function isAnswerTo({ position, isAtTop }: Asked, editor: vscode.TextEditor): boolean {
  const { document, visibleRanges } = editor;
  const [top, bottom] = [visibleRanges[0].start.line, lastOf(visibleRanges).end.line];
  // Near the end of a file, the editor cannot bring a line to the top.
  if (isAtTop && bottom < document.lineCount - 1) return Math.abs(top - position.line) <= 1 + paddingIn(editor);
  return top <= position.line && position.line <= bottom;
}

/** Keeps the editor and the preview at the same place. It goes by offset, since minified HTML is one line. */
export class ScrollSync implements vscode.Disposable {
  /** The places that we have asked the editor to show. A scroll that shows one is our own echo, however late it comes. */
  private asked: Asked[] = [];
  private readonly tops = new WeakMap<vscode.TextEditor, vscode.Position>();
  /** An editor that scrolled, or was typed in, while its text was ahead of the preview's. */
  private behind?: vscode.TextEditor;
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly shown: () => Result | undefined,
    private readonly post: (message: ToPreview) => void,
  ) {
    this.listeners = vscode.Disposable.from(
      vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => this.scrolled(textEditor)),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
        if (kind === vscode.TextEditorSelectionChangeKind.Mouse || this.isAtCutoff(textEditor))
          this.showCursor(textEditor);
        else if (kind === vscode.TextEditorSelectionChangeKind.Keyboard && !this.linesOf(textEditor))
          this.behind = textEditor;
      }),
    );
  }

  /** We are about to scroll the page's editor to a place. */
  expect(position: vscode.Position): void {
    this.asked.push({ position, isAtTop: false });
  }

  /** Selects a range in an editor that is in sight, and scrolls only if the range is not. */
  select(editor: vscode.TextEditor, range: vscode.Range): void {
    const { visibleRanges, document } = editor;
    const { start } = range;
    const top = visibleRanges.at(0)?.start.line ?? 0;
    const isCovered = top > 0 && start.line < top + coveredIn(editor) && isPlainLine(editor, start);
    const isInSight = !isCovered && visibleRanges.some((shown) => shown.contains(start));
    editor.selection = new vscode.Selection(start, range.end);
    if (!isInSight) this.expect(start);
    // A long line may have the place off to one side.
    if (!isInSight || document.lineAt(start).text.length > LONGEST_PLAIN_LINE)
      editor.revealRange(
        new vscode.Range(start, start),
        vscode.TextEditorRevealType[isInSight ? 'Default' : 'InCenter'],
      );
  }

  /** New lines are in the preview. */
  catchUp(): void {
    if (this.behind && this.linesOf(this.behind)) {
      this.showCursor(this.behind);
      this.behind = undefined;
    }
  }

  /** Starts on a page: at a line that the preview had before, or else where its editor is. */
  start(document: vscode.TextDocument, line: number | undefined): void {
    const [editor] = editorsOf(document);
    this.asked = [];
    if (editor?.visibleRanges.length) this.tops.set(editor, editor.visibleRanges[0].start);
    if (line !== undefined) this.post({ type: 'reveal', line });
    else if (editor) this.followEditor(editor);
  }

  private followEditor(editor: vscode.TextEditor): void {
    const lines = this.linesOf(editor);
    const top = editor.visibleRanges.at(0)?.start;
    const uncovered = top?.line && isPlainLine(editor, top) ? top.translate(coveredIn(editor)) : top;
    const offset = uncovered ? editor.document.offsetAt(uncovered) : 0;

    if (lines) this.post({ type: 'reveal', line: offset ? lineAt(lines, offset) : 0 });
    // On a long line, the cutoff may be far from what the editor's top row has.
    if (this.isAtCutoff(editor)) this.showCursor(editor);
  }

  private isAtCutoff({ document, selection: { active }, visibleRanges }: vscode.TextEditor): boolean {
    const isInSight = visibleRanges.some((range) => range.contains(active));
    return isInSight && document.offsetAt(active) === this.shown()?.view?.cutoff?.offset;
  }

  followPreview(line: number): void {
    const document = this.shown()?.document;
    for (const editor of document ? editorsOf(document) : []) {
      const lines = this.linesOf(editor);
      const offset = lines && (line ? offsetFrom(lines, line) : 0);
      if (offset === undefined) continue;
      const position = editor.document.positionAt(offset);
      const isPlain = isPlainLine(editor, position);
      const top = Math.max(0, position.line - coveredIn(editor));
      const target = isPlain ? new vscode.Position(top && top + paddingIn(editor), 0) : position;
      if (this.tops.get(editor)?.line !== top || !isPlain) this.asked.push({ position, isAtTop: isPlain });
      editor.revealRange(new vscode.Range(target, target), vscode.TextEditorRevealType.AtTop);
    }
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private scrolled(editor: vscode.TextEditor): void {
    const { document, visibleRanges } = editor;
    if (document !== this.shown()?.document || !visibleRanges.length) return;
    const top = visibleRanges[0].start;
    const before = this.tops.get(editor);
    this.tops.set(editor, top);
    // An editor that has just been laid out has not scrolled, and a resize changes only its bottom.
    if (!before || before.isEqual(top)) return;
    const echo = this.asked.findIndex((asked) => isAnswerTo(asked, editor));
    if (echo >= 0) this.asked.splice(0, echo + 1);
    else if (!this.linesOf(editor)) this.behind = editor;
    else {
      this.asked = [];
      this.followEditor(editor);
    }
  }

  private showCursor(editor: vscode.TextEditor): void {
    const lines = this.linesOf(editor);
    if (lines)
      this.post({
        type: 'reveal',
        line: lineAt(lines, editor.document.offsetAt(editor.selection.active)),
        onlyIfHidden: true,
      });
  }

  private linesOf({ document }: vscode.TextEditor): PackedLines | undefined {
    const result = this.shown();
    const isOn = vscode.workspace.getConfiguration('firstRead').get('scrollSync', true);
    return isOn && result?.document === document && result.version === document.version
      ? result.view?.lines
      : undefined;
  }
}

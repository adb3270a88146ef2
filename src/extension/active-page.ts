import * as vscode from 'vscode';
import type { Result } from './analyses';
import { pageLanguage } from './editor';
import type { Services } from './services';

/** The page that the author is working on. It stays while a preview or a report has the focus. */
export class ActivePage {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private last?: vscode.TextDocument;

  constructor(private readonly services: Services) {
    const follow = (editor: vscode.TextEditor | undefined): void => {
      if (editor && pageLanguage(editor.document)) this.last = editor.document;
      this.changed.fire();
    };
    follow(vscode.window.activeTextEditor);
    services.context.subscriptions.push(
      this.changed,
      vscode.window.onDidChangeActiveTextEditor(follow),
      vscode.workspace.onDidOpenTextDocument(() => follow(vscode.window.activeTextEditor)),
    );
  }

  get document(): vscode.TextDocument | undefined {
    return this.last?.isClosed ? undefined : this.last;
  }

  /** The analysis of the file that a command was given, or else of the active page. */
  async result(uri?: unknown): Promise<Result> {
    const document =
      uri instanceof vscode.Uri && uri.scheme !== 'webview-panel'
        ? await vscode.workspace.openTextDocument(uri)
        : this.document;
    const result = document && (await this.services.analyses.settled(document));
    if (!result) throw new Error('Open an HTML or Markdown file first.');
    return result;
  }
}

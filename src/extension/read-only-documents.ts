import * as vscode from 'vscode';

/** Texts that are shown in an editor, and belong to no file. */
export class ReadOnlyDocuments implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly texts = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly registrations: vscode.Disposable;

  constructor(readonly scheme: string) {
    this.registrations = vscode.Disposable.from(
      this.changed,
      vscode.workspace.registerTextDocumentContentProvider(scheme, this),
      // A change of language closes a document too, and opens it again at once.
      vscode.workspace.onDidCloseTextDocument((document) =>
        setTimeout(() => document.isClosed && this.texts.delete(document.uri.toString())),
      ),
    );
  }

  /** `id` tells apart texts with the same name. */
  set(name: string, id: string, text: string): vscode.Uri {
    const uri = vscode.Uri.from({ scheme: this.scheme, path: `/${name}`, query: id });
    this.texts.set(uri.toString(), text);
    this.changed.fire(uri);
    return uri;
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    return this.texts.get(uri.toString()) ?? '';
  }

  dispose(): void {
    this.registrations.dispose();
  }
}

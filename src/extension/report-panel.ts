import * as vscode from 'vscode';
import { forReport, reportHtml } from '../site/audit/html';
import type { Audit } from '../site/audit/types';
import { languageOf } from '../site/paths';
import type { FromReport, ToReport } from '../webview/messages';
import { command } from './commands';
import { pointAt } from './editor';
import type { Services } from './services';
import { loadBundle } from './webview-page';

/** Shows the last audit, opens what is clicked in it, and saves it as one file. */
export class ReportPanel {
  private panel?: vscode.WebviewPanel;
  private shown?: { audit: Audit; uris: Map<string, vscode.Uri> };

  constructor(private readonly services: Services) {
    command(services, 'saveReport', (target?: vscode.Uri) => this.save(target));
    command(services, 'openFromReport', (place: Extract<FromReport, { type: 'open' }>) => this.open(place));
  }

  /** `uris` gives the file for each path in the audit. */
  show(title: string, audit: Audit, uris: Map<string, vscode.Uri>): void {
    this.shown = { audit, uris };
    if (!this.panel) {
      this.panel = vscode.window.createWebviewPanel('firstRead.report', title, vscode.ViewColumn.One, {
        retainContextWhenHidden: true,
      });
      this.panel.onDidDispose(() => (this.panel = this.shown = undefined));
      this.panel.webview.onDidReceiveMessage((message: FromReport) => this.receive(message));
      loadBundle(this.panel, this.services.context.extensionUri, 'report');
    } else this.post();
    this.panel.title = title;
    this.panel.reveal();
  }

  private receive(message: FromReport): void {
    if (message.type === 'ready') this.post();
    else if (message.type === 'save') void vscode.commands.executeCommand('firstRead.saveReport');
    else void vscode.commands.executeCommand('firstRead.openFromReport', message);
  }

  private post(): void {
    if (!this.shown) return;
    void this.panel?.webview.postMessage({ auditJson: JSON.stringify(forReport(this.shown.audit)) } satisfies ToReport);
  }

  private async open({ path, line = 1, column = 1 }: Extract<FromReport, { type: 'open' }>): Promise<void> {
    const uri = this.shown?.uris.get(path);
    if (!uri) return;
    await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.One, selection: pointAt(line, column) });
    if (languageOf(uri.path)) await vscode.commands.executeCommand('firstRead.openPreview', uri);
  }

  private async save(given?: vscode.Uri): Promise<void> {
    const audit = this.shown?.audit;
    if (!audit) throw new Error('Run an audit first.');
    const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
    const target =
      given ??
      (await vscode.window.showSaveDialog({
        defaultUri: folder && vscode.Uri.joinPath(folder, 'first-read-report.html'),
        filters: { HTML: ['html'] },
      }));
    if (!target) return;
    const read = async (name: string): Promise<string> =>
      new TextDecoder().decode(
        await vscode.workspace.fs.readFile(vscode.Uri.joinPath(this.services.context.extensionUri, 'dist', name)),
      );
    await vscode.workspace.fs.writeFile(
      target,
      new TextEncoder().encode(reportHtml(audit, { script: await read('report.js'), style: await read('report.css') })),
    );
  }
}

import * as vscode from 'vscode';
import { Auditor, withProblem } from '../site/audit/audit';
import type { Audit } from '../site/audit/types';
import { isInside } from '../site/paths';
import { command, resultFor } from './commands';
import { Diagnostics, problemDiagnostic, toDiagnostic } from './diagnostics';
import { fileName, pointAt } from './editor';
import { ReportPanel } from './report-panel';
import type { Services } from './services';
import { pagesUnder, withPageProgress, workspaceFolders } from './workspace-pages';

function toDiagnostics({ pages }: Audit, uris: Map<string, vscode.Uri>): Map<string, vscode.Diagnostic[]> {
  const uriOf = (path: string): vscode.Uri => uris.get(path) ?? vscode.Uri.file(path);
  return new Map(
    pages.map(({ path, findings, incomplete }) => {
      const own = findings.map((finding) =>
        toDiagnostic(
          finding,
          pointAt(finding.line, finding.column).union(pointAt(finding.endLine, finding.endColumn)),
          uriOf,
        ),
      );
      return [uriOf(path).toString(), incomplete ? [problemDiagnostic(`Not analysed. ${incomplete}`), ...own] : own];
    }),
  );
}

export function registerAudit(services: Services): void {
  const diagnostics = new Diagnostics(services);
  const { pool, workspaces, log } = services;
  const report = new ReportPanel(services);

  /** Shows each path relative to the workspace, and remembers its file. */
  function namer(uriOf: (path: string) => vscode.Uri): {
    uris: Map<string, vscode.Uri>;
    show: (path: string) => string;
  } {
    const uris = new Map<string, vscode.Uri>();
    return {
      uris,
      show(path) {
        const name = vscode.workspace.asRelativePath(uriOf(path));
        uris.set(name, uriOf(path));
        return name;
      },
    };
  }

  async function auditFolders(folders: vscode.Uri[]): Promise<Audit> {
    const places = folders.flatMap((folder) => workspaces.placeOf(folder) ?? []);
    const { uris, show } = namer((path) => (places.find(({ top }) => isInside(top, path)) ?? places[0]).uriOf(path));
    const audit = await withPageProgress('First Read: auditing', async (progress) => {
      const auditor = new Auditor(pool, { ...progress, show });
      await auditor.addFiles(await pagesUnder(services, folders, progress.signal));
      return auditor.finish(true);
    });
    log.info(`Audited ${audit.counts.pages} pages; ${audit.counts.notAnalysed} could not be analysed.`);
    diagnostics.showAudit(toDiagnostics(audit, uris));
    report.show('First Read audit', audit, uris);
    return audit;
  }

  command(services, 'auditWorkspace', () => auditFolders(workspaceFolders()));

  command(services, 'auditFolder', async (given?: vscode.Uri) => {
    const folder =
      given ??
      (await vscode.window.showOpenDialog({ canSelectFolders: true, canSelectFiles: false, openLabel: 'Audit' }))?.[0];
    return folder && auditFolders([folder]);
  });

  command(services, 'auditPage', async (uri?: vscode.Uri) => {
    const { document, job, place, view, problem } = await resultFor(services, uri);
    const name = vscode.workspace.asRelativePath(document.uri);
    const { uris, show } = namer((path) => place?.uriOf(path) ?? document.uri);
    const auditor = new Auditor(pool, { show });
    if (view) auditor.add(name, withProblem(await pool.run('summary', [job]), problem));
    else auditor.addFailure(name, problem ?? '');
    const audit = auditor.finish(false);
    report.show(`Audit: ${fileName(document.uri)}`, audit, uris.set(name, document.uri));
    return audit;
  });
}

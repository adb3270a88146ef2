import * as vscode from 'vscode';
import { Auditor, withProblem } from '../site/audit/audit';
import { compareAudits } from '../site/audit/compare';
import { noteChanges } from '../site/audit/compare-words';
import { ServedAudit } from '../site/audit/served';
import type { Audit } from '../site/audit/types';
import { isInside } from '../site/paths';
import { type FetchedSitemap, Fetcher, type FetchOptions } from '../site/served/fetcher';
import type { PageSettings } from '../site/settings/schema';
import { command, resultFor } from './commands';
import { Diagnostics, problemDiagnostic, toDiagnostic } from './diagnostics';
import { fileName, pointAt } from './editor';
import { keepLastAudit, type LastAudit, readLastAudit } from './last-audit';
import { REPORT_NAME, ReportPanel } from './report-panel';
import type { Services } from './services';
import { TemplateFindings } from './template-findings';
import { pagesUnder, withPageProgress, workspaceFolders } from './workspace-pages';

/** A finding that a template wrote stands there, and not on its page. */
function pageDiagnostics({ pages }: Audit, uriOf: (path: string) => vscode.Uri): Map<string, vscode.Diagnostic[]> {
  const all = new Map<string, vscode.Diagnostic[]>();
  for (const { path, findings, incomplete } of pages) {
    const own = incomplete ? [problemDiagnostic(`Not analysed. ${incomplete}`)] : [];
    for (const finding of findings) {
      const { layout, line, column, endLine, endColumn } = finding;
      if (layout?.template && layout.template.path !== layout.path) continue;
      own.push(toDiagnostic(finding, pointAt(line, column).union(pointAt(endLine, endColumn)), uriOf));
    }
    all.set(uriOf(path).toString(), own);
  }
  return all;
}

export function registerAudit(services: Services): void {
  const diagnostics = new Diagnostics(services);
  const { context, pool, workspaces, log } = services;
  const templates = new TemplateFindings(services);
  const report = new ReportPanel(services, restoreProblems);

  function forgetUnder(folders: vscode.Uri[]): void {
    diagnostics.forgetUnder(folders);
    templates.forgetUnder(folders);
  }

  function showProblems(audit: Audit, uris: Map<string, vscode.Uri>): void {
    const uriOf = (path: string): vscode.Uri => uris.get(path) ?? vscode.Uri.file(path);
    diagnostics.showAudit(pageDiagnostics(audit, uriOf));
    templates.showAudit(
      audit.pages.flatMap(({ findings }) => findings),
      uriOf,
    );
  }

  /** A file may have been deleted since the audit. */
  function restoreProblems({ audit, uris }: LastAudit): void {
    if (!uris.size) return;
    showProblems(audit, uris);
    for (const { path, findings, incomplete } of audit.pages) {
      const uri = uris.get(path);
      if (uri && (findings.length || incomplete)) void forgetIfGone(uri);
    }
  }

  /** The news of a deletion may come after the file has been written again, and audited. */
  async function forgetIfGone(uri: vscode.Uri): Promise<void> {
    try {
      await vscode.workspace.fs.stat(uri);
    } catch {
      forgetUnder([uri]);
    }
  }

  const deletions = vscode.workspace.createFileSystemWatcher('**/*', true, true);
  context.subscriptions.push(deletions, deletions.onDidDelete(forgetIfGone));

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
      const auditor = new Auditor(pool, { ...progress, show, folders: places.map(({ path }) => path) });
      await auditor.addFiles(await pagesUnder(services, folders, progress.signal));
      return auditor.finish();
    });
    log.info(`Audited ${audit.counts.pages} pages; ${audit.counts.notAnalysed} could not be analysed.`);
    // An audit replaces what earlier ones found in the folders that it covered, and leaves the rest.
    if (!audit.cancelled) forgetUnder(folders);
    showProblems(audit, uris);
    return showReport(folders.join(), audit, uris);
  }

  async function showReport(scope: string, audit: Audit, uris: Map<string, vscode.Uri>): Promise<Audit> {
    const last = await readLastAudit(context);
    if (last?.scope === scope && !audit.cancelled) noteChanges(audit, compareAudits(last.audit, audit));
    report.show(REPORT_NAME, audit, uris);
    if (!audit.cancelled) await keepLastAudit(context, { scope, audit, uris });
    return audit;
  }

  command(services, 'auditWorkspace', () => auditFolders(workspaceFolders()));

  command(services, 'auditSitemap', async (sitemap: FetchedSitemap, options: FetchOptions, settings: PageSettings) => {
    const audit = await withPageProgress('First Read: auditing the sitemap’s pages', async (progress) => {
      const auditor = new Auditor(pool, { ...progress, show: (address) => address });
      await new ServedAudit(
        pool,
        auditor,
        new Fetcher(pool, { ...options, signal: progress.signal }),
        settings,
      ).addSitemap(sitemap);
      return auditor.finish();
    });
    return showReport(sitemap.url, audit, new Map());
  });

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
    const audit = auditor.finish();
    report.show(`Audit: ${fileName(document.uri)}`, audit, uris.set(name, document.uri));
    return audit;
  });
}

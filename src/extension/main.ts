import * as vscode from 'vscode';
import { Pool } from '../worker/pool';
import { ActivePage } from './active-page';
import { registerAgentText } from './agent-text';
import { Analyses } from './analyses';
import { registerAudit } from './audit';
import { registerChooseLayout } from './choose-layout';
import { registerCodeActions } from './code-actions';
import { registerDecorations } from './decorations';
import { Diagnostics } from './diagnostics';
import { READ_ONLY_SCHEME } from './editor';
import { FetchedPages } from './fetched-pages';
import { registerHover } from './hover';
import { registerImportQueries } from './import-queries';
import { registerMovePreview } from './move-preview';
import { registerOpenUrl } from './open-url';
import { registerPreview } from './preview/register';
import { ReadOnlyDocuments } from './read-only-documents';
import { registerRobotsFile } from './robots-file';
import { registerRulePages } from './rule-pages';
import type { Services } from './services';
import { registerSettingsDiagnostics } from './settings-file';
import { registerStatus } from './status';
import { registerTargetQueries } from './target-queries';
import { Workspaces } from './workspaces';

/** What the editor suite and the benchmark look at. It is not a public interface. */
export interface Internals {
  analyses: Analyses;
  pool: Pool;
  status: vscode.StatusBarItem;
}

export function activate(context: vscode.ExtensionContext): Internals {
  const log = vscode.window.createOutputChannel('First Read', { log: true });
  const pool = new Pool({ script: context.asAbsolutePath('dist/worker.js') });
  const workspaces = new Workspaces();
  const fetched = new FetchedPages();
  const analyses = new Analyses(pool, workspaces, fetched, log);
  const readOnly = new ReadOnlyDocuments(READ_ONLY_SCHEME);
  context.subscriptions.push(analyses, pool, workspaces, fetched, readOnly, log);
  const services: Services = { context, log, pool, workspaces, fetched, analyses, readOnly };

  const active = new ActivePage(services);
  const status = registerStatus(services, active);
  registerAudit(services, active, new Diagnostics(services));
  for (const register of [
    registerCodeActions,
    registerMovePreview,
    registerHover,
    registerDecorations,
    registerRulePages,
    registerSettingsDiagnostics,
    registerRobotsFile,
    registerOpenUrl,
  ])
    register(services);
  for (const register of [
    registerPreview,
    registerAgentText,
    registerTargetQueries,
    registerImportQueries,
    registerChooseLayout,
  ])
    register(services, active);

  analyses.refreshAll();
  log.info('First Read is active.');
  return { analyses, pool, status };
}

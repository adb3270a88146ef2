import type { ExtensionContext, LogOutputChannel } from 'vscode';
import type { Pool } from '../worker/pool';
import type { Analyses } from './analyses';
import type { FetchedPages } from './fetched-pages';
import type { ReadOnlyDocuments } from './read-only-documents';
import type { Workspaces } from './workspaces';

/** What the features share. */
export interface Services {
  context: ExtensionContext;
  log: LogOutputChannel;
  pool: Pool;
  workspaces: Workspaces;
  fetched: FetchedPages;
  analyses: Analyses;
  readOnly: ReadOnlyDocuments;
}

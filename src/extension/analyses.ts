import { setImmediate } from 'node:timers/promises';
import * as vscode from 'vscode';
import { errorMessage } from '../core/text';
import type { Language } from '../core/types';
import type { PageView } from '../core/view/types';
import { type PageContext, readerOptions, withFetched, withForced } from '../site/project';
import type { Choices } from '../webview/messages';
import type { Pool } from '../worker/pool';
import type { Job } from '../worker/tasks';
import { fileName, pageLanguage } from './editor';
import { FETCHED_SCHEME, type FetchedPages } from './fetched-pages';
import { Scheduler } from './scheduler';
import { editorSettings, type Place, type Workspaces } from './workspaces';

/** One analysis of one version of a document. */
export interface Result {
  document: vscode.TextDocument;
  version: number;
  job: Job;
  place?: Place;
  context?: PageContext;
  view?: PageView;
  /** Why the page could not be analysed in full. */
  problem?: string;
}

interface Tracked {
  scheduler: Scheduler;
  result?: Result;
  /** Settings or files around the page have changed since the result. */
  isOutdated: boolean;
  waiting: ((result: Result | undefined) => void)[];
}

/** Keeps a current analysis of every open page. A result for an older version is never handed out. */
export class Analyses implements vscode.Disposable {
  private readonly tracked = new Map<vscode.TextDocument, Tracked>();
  private readonly analysed = new vscode.EventEmitter<Result>();
  readonly onDidAnalyze = this.analysed.event;
  private readonly listeners: vscode.Disposable;
  private chosen: Choices = {};
  /** How many analyses have been started. */
  runs = 0;

  constructor(
    private readonly pool: Pool,
    private readonly workspaces: Workspaces,
    private readonly fetched: FetchedPages,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.listeners = vscode.Disposable.from(
      this.analysed,
      vscode.workspace.onDidOpenTextDocument((document) => this.isInWorkspace(document) && this.refresh(document)),
      vscode.workspace.onDidChangeTextDocument(
        ({ document, contentChanges }) => contentChanges.length && this.tracked.get(document)?.scheduler.request(),
      ),
      vscode.workspace.onDidCloseTextDocument((document) => this.drop(document)),
      workspaces.onDidChange(() => this.refreshAll()),
    );
  }

  get choices(): Choices {
    return this.chosen;
  }

  choose(choices: Choices): void {
    this.chosen = choices;
    this.refreshAll();
  }

  /** A page of the author's, and not an old version in a diff. */
  isInWorkspace({ uri }: vscode.TextDocument): boolean {
    return (
      ['file', 'untitled', FETCHED_SCHEME].includes(uri.scheme) ||
      vscode.workspace.getWorkspaceFolder(uri) !== undefined
    );
  }

  current(document: vscode.TextDocument): Result | undefined {
    const result = this.tracked.get(document)?.result;
    return result?.version === document.version ? result : undefined;
  }

  /** The current result, once there is one. It does not hurry the analysis. */
  settled(document: vscode.TextDocument): Promise<Result | undefined> {
    if (!this.tracked.has(document)) this.refresh(document);
    const tracked = this.tracked.get(document);
    if (!tracked || (this.current(document) && !tracked.isOutdated)) return Promise.resolve(this.current(document));
    return new Promise((resolve) => tracked.waiting.push(resolve));
  }

  refresh(document: vscode.TextDocument): void {
    if (!pageLanguage(document) || document.isClosed) return;
    const tracked: Tracked = this.tracked.get(document) ?? {
      scheduler: new Scheduler(() => this.analyze(document, tracked)),
      isOutdated: true,
      waiting: [],
    };
    this.tracked.set(document, tracked);
    tracked.isOutdated = true;
    tracked.scheduler.request();
  }

  /** The active document goes first. */
  refreshAll(): void {
    const active = vscode.window.activeTextEditor?.document;
    const open = vscode.workspace.textDocuments.filter(
      (document) => this.tracked.has(document) || this.isInWorkspace(document),
    );
    for (const document of open.sort((a, b) => Number(b === active) - Number(a === active))) this.refresh(document);
  }

  dispose(): void {
    this.listeners.dispose();
    for (const document of this.tracked.keys()) this.drop(document);
  }

  private drop(document: vscode.TextDocument): void {
    const tracked = this.tracked.get(document);
    tracked?.scheduler.dispose();
    for (const resolve of tracked?.waiting ?? []) resolve(undefined);
    this.tracked.delete(document);
  }

  private async resolve(result: Result, language: Language): Promise<void> {
    const { document, job } = result;
    const place = this.workspaces.placeOf(document.uri);
    const context = await place?.project.contextOf({ ...place, text: job.text, language, forced: this.chosen });
    const settings = context?.settings ?? withForced(editorSettings(undefined), this.chosen);
    if (document.uri.scheme === FETCHED_SCHEME) {
      const page = this.fetched.get(document.uri);
      if (!page) throw new Error('This page is no longer loaded. Run “First Read: Open URL” to fetch it again.');
      job.options = withFetched(settings, page.options);
      return;
    }
    Object.assign(result, { place, context, problem: context?.problem });
    job.options = context?.options ?? { ...readerOptions(settings), language };
    for (const path of [context?.options.layout?.path, context?.settings.file?.path, context?.robotsPath, place?.path])
      if (path) this.workspaces.alsoWatch(place!, path);
  }

  private async analyze(document: vscode.TextDocument, tracked: Tracked): Promise<void> {
    const language = pageLanguage(document) ?? 'html';
    const result: Result = {
      document,
      version: document.version,
      job: { text: document.getText(), options: { language } },
    };
    const before = this.current(document);
    tracked.isOutdated = false;
    try {
      // Copying a huge text takes a while, and so does posting it. Other work gets a turn in between.
      await setImmediate();
      await this.resolve(result, language);
      // Most changes to files leave a page's options as they were.
      if (before?.view && JSON.stringify(before.job.options) === JSON.stringify(result.job.options))
        result.view = before.view;
      else {
        this.runs++;
        result.view = await this.pool.run('view', [result.job]);
      }
      result.problem = result.view.incomplete ?? result.problem;
    } catch (error) {
      result.problem = errorMessage(error);
    }
    if (result.version !== document.version || !this.tracked.has(document)) return;
    if (result.problem && result.problem !== tracked.result?.problem)
      this.log.warn(`${fileName(document.uri)}: ${result.problem}`);
    tracked.result = result;
    this.analysed.fire(result);
    if (!tracked.isOutdated) for (const resolve of tracked.waiting.splice(0)) resolve(result);
  }
}

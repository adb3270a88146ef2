import { isDeepStrictEqual } from 'node:util';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { remembered } from '../core/lists';
import { factsOf } from '../core/readers/catalog';
import { errorMessage } from '../core/text';
import { isCodeLanguage } from '../site/paths';
import { readerOptions, withFetched, withForced } from '../site/project';
import { traceFindings } from '../site/theme/trace';
import type { Runner } from '../worker/runner';
import type { Job } from '../worker/tasks';
import { type Analysed, type Editor, type OpenFile, shortfallOf, type SitePlace } from './editor';
import { Emitter } from './emitter';
import { Scheduler } from './scheduler';
import type { Viewing } from './viewing';

/** The rules wait so long after a key: the preview is being drawn, and the next key would make them stale. */
const PAUSE_BEFORE_RULES_MS = 200;

interface Tracked<Result> {
  scheduler: Scheduler;
  /** Withdraws the analysis that is under way. */
  underWay?: AbortController;
  result?: Result;
  /** Settings or files around the page have changed since the result. */
  isOutdated: boolean;
  lastEdit: number;
  waiting: ((result: Result | undefined) => void)[];
}

/** Keeps a current analysis of every open page. A result for an older version is never handed out. */
export class Analyses<File extends OpenFile, Place extends SitePlace> {
  private readonly tracked = new Map<File, Tracked<Analysed<File, Place>>>();
  private readonly analysed = new Emitter<Analysed<File, Place>>();
  readonly onDidAnalyze = this.analysed.event;
  private readonly read = new Emitter<Analysed<File, Place>>();
  /** Gives a page's lines before its findings are known. A key or two may have come since. */
  readonly onDidRead = this.read.event;
  /** How many analyses have been started. */
  runs = 0;

  constructor(
    private readonly runner: Runner,
    private readonly editor: Editor<File, Place>,
    private readonly viewing: Viewing<File>,
  ) {
    viewing.onDidChange(({ choices }) => choices !== viewing.state.choices && this.refreshAll());
  }

  current(file: File): Analysed<File, Place> | undefined {
    const result = this.tracked.get(file)?.result;
    return result?.version === file.version ? result : undefined;
  }

  /** The current result, once there is one. It does not hurry the analysis. */
  settled(file: File): Promise<Analysed<File, Place> | undefined> {
    if (!this.tracked.has(file)) this.refresh(file);
    const tracked = this.tracked.get(file);
    if (!tracked || (this.current(file) && !tracked.isOutdated)) return Promise.resolve(this.current(file));
    return new Promise((resolve) => tracked.waiting.push(resolve));
  }

  /** Starts to follow a file, or reads it again because something around it has changed. */
  refresh(file: File): void {
    if (!this.editor.languageOf(file) || file.isClosed) return;
    const tracked = remembered(this.tracked, file, () => ({
      scheduler: new Scheduler(() => this.analyze(file)),
      isOutdated: true,
      lastEdit: -Infinity,
      waiting: [],
    }));
    tracked.isOutdated = true;
    tracked.scheduler.request();
  }

  /** The active page goes first. */
  refreshAll(): void {
    const isActive = (file: File): number => Number(file === this.viewing.document);
    for (const file of [...this.tracked.keys()].sort((a, b) => isActive(b) - isActive(a))) this.refresh(file);
  }

  edited(file: File): void {
    const tracked = this.tracked.get(file);
    if (!tracked) return;
    tracked.lastEdit = Date.now();
    tracked.underWay?.abort();
    tracked.scheduler.request();
  }

  closed(file: File): void {
    const tracked = this.tracked.get(file);
    if (!tracked) return;
    tracked.underWay?.abort();
    tracked.scheduler.dispose();
    for (const resolve of tracked.waiting) resolve(undefined);
    this.tracked.delete(file);
  }

  dispose(): void {
    for (const file of this.tracked.keys()) this.closed(file);
  }

  /** Fills in what the settings and the files around a page say about it. */
  private async locate(result: Analysed<File, Place>): Promise<void> {
    const { editor } = this;
    const chosen = { reader: this.viewing.state.choices.reader };
    const { document, job } = result;
    const { language } = job.options;
    const place = editor.placeOf(document);
    const context = await place?.project.contextOf({ ...place, text: job.text, language, forced: chosen });
    const settings = context?.settings ?? withForced(editor.settings(), chosen);
    const fetched = editor.fetchedOptions(document);
    if (fetched) {
      result.isFetched = true;
      job.options = withFetched(settings, fetched);
      return;
    }
    job.options = context?.options ?? { ...readerOptions(settings), language };
    if (!place || !context) return;
    Object.assign(result, { place, context, problem: context.problem });
    if (isCodeLanguage(language) && !context.options.layout) return;
    for (const path of [context.options.layout?.path, context.settings.file?.path, context.robotsPath, place.path])
      if (path) editor.watch(place, path);
  }

  /** Reads a page, and then checks it unless it has been edited meanwhile. */
  private async readAndCheck(result: Analysed<File, Place>, signal: AbortSignal): Promise<void> {
    const { document, job } = result;
    this.runs++;
    const { view, isExact } = await this.runner.run('glance', [job], { signal });
    if (!document.isClosed) this.read.fire({ ...result, view, problem: view.problem ?? result.problem });
    const pause = (this.tracked.get(document)?.lastEdit ?? 0) + PAUSE_BEFORE_RULES_MS - Date.now();
    if (pause > 0) await sleep(pause, undefined, { signal });
    const exact = isExact ? view : await this.runner.run('view', [job], { signal });
    result.view = { ...exact, ...(await this.runner.run('checks', [job], { signal })) };
  }

  private async analyze(document: File): Promise<void> {
    const tracked = this.tracked.get(document);
    if (!tracked) return;
    const { choices } = this.viewing.state;
    const job: Job = { text: document.getText(), options: { language: this.editor.languageOf(document) ?? 'html' } };
    const result: Analysed<File, Place> = { document, version: document.version, job, isFetched: false };
    const before = this.current(document);
    tracked.isOutdated = false;
    tracked.underWay = new AbortController();
    const { signal } = tracked.underWay;
    try {
      // Copying a huge text takes a while, and so does posting it. Other work gets a turn in between.
      await setImmediate();
      await this.locate(result);
      const { options } = job;
      if (options.url) options.recordedSnippet = this.editor.recordedSnippet(options.url);
      if (choices.windowFactor && choices.windowFactor !== 1)
        options.windowTokens = Math.ceil(
          choices.windowFactor * (options.windowTokens ?? factsOf(options.reader).window.size),
        );
      if (isCodeLanguage(options.language) && !options.layout)
        result.problem = result.context?.notAPage ? undefined : result.problem;
      // Most changes to files leave a page's options as they were.
      else if (before?.view && isDeepStrictEqual(before.job.options, options)) result.view = before.view;
      else await this.readAndCheck(result, signal);
      if (result.view && result.place && result.context)
        await traceFindings(result.place.project.cache, result.context, result.view.findings);
      result.problem = result.view?.problem ?? result.problem;
    } catch (error) {
      result.problem = errorMessage(error);
    }
    // A result for another reader than the one that is chosen now is as stale as one for an older text.
    if (signal.aborted || result.version !== document.version || choices !== this.viewing.state.choices) return;
    const shortfall = shortfallOf(result);
    if (shortfall && shortfall !== (tracked.result && shortfallOf(tracked.result)))
      this.editor.warn(document, shortfall);
    tracked.result = result;
    this.analysed.fire(result);
    if (!tracked.isOutdated) for (const resolve of tracked.waiting.splice(0)) resolve(result);
  }
}

import { resolve as resolveNative } from 'node:path';
import { discover } from '../site/audit/discover';
import type { Target } from '../site/audit/pages';
import { gitHistory } from '../site/build/git';
import { disk } from '../site/disk';
import { causeOf, type Files } from '../site/files';
import { ancestors, dirname, isInside, join, languageOf, relative, withSlashes } from '../site/paths';
import { Project, withFetched, withForced } from '../site/project';
import { type FetchedPage, Fetcher, type FetchOptions } from '../site/served/fetcher';
import { matchesGlobs } from '../site/settings/globs';
import type { PageSettings } from '../site/settings/schema';
import type { SettingsFile } from '../site/settings/store';
import type { Runner } from '../worker/runner';
import { type Arguments, fetchOptions, forcedSettings } from './arguments';
import { warn } from './terminal';

/** The files and addresses that a command line names, seen from the current folder. */
export class Workspace {
  readonly project: Project;
  readonly folder = withSlashes(process.cwd());
  private readonly checked = new Set<SettingsFile>();
  private readonly forced: PageSettings;
  private readonly fetching: FetchOptions;

  constructor(
    private readonly runner: Runner,
    args: Arguments,
    files: Files = disk,
  ) {
    this.project = new Project(files, runner, gitHistory);
    this.forced = forcedSettings(args);
    this.fetching = fetchOptions(args);
  }

  absolute(path: string): string {
    return withSlashes(resolveNative(path));
  }

  readonly show = (path: string): string => (isInside(this.folder, path) ? relative(this.folder, path) || '.' : path);

  /** Returns a function that turns a shown path into one from the root of the current folder's repository. */
  async repositoryPaths(): Promise<(shown: string) => string> {
    let root = this.folder;
    for (const folder of ancestors(this.folder).reverse())
      if (await this.project.cache.has(join(folder, '.git'))) root = folder;
    return (shown) => (isInside(root, this.absolute(shown)) ? relative(root, this.absolute(shown)) : shown);
  }

  file(given: string): Target {
    return { project: this.project, path: this.absolute(given), top: this.folder, forced: this.forced };
  }

  /** A run with broken settings would give wrong results, so it stops. */
  async checkSettings(folder: string): Promise<void> {
    const file = await this.project.settings.nearest(folder);
    if (!file || this.checked.has(file)) return;
    this.checked.add(file);
    for (const { line, column, message, isFatal } of file.problems) {
      const text = `${this.show(file.path)}:${line}:${column}: ${message}`;
      if (isFatal) throw new Error(text);
      warn(text);
    }
  }

  /** The pages that paths name, each once. A path that matches nothing is an error. */
  async targets(paths: string[]): Promise<{ targets: Target[]; folders: string[] }> {
    const targets = new Map<string, Target>();
    const folders: string[] = [];
    for (const given of paths) {
      const path = this.absolute(given);
      const info = await this.project.cache.files.stat(path).catch((error: NodeJS.ErrnoException) => error);
      const isMissing = info instanceof Error && !(await this.project.cache.has(path));
      if (isMissing && !/[*?{]/.test(given)) throw new Error(`${given}: ${causeOf(info)}.`);
      const isFolder = !(info instanceof Error) && info.isFolder;
      if (!isMissing && !isFolder && !languageOf(path))
        throw new Error(`${given}: this is not HTML, Markdown or another kind of file that pages are written in.`);
      let found: { path: string }[] = [this.file(given)];
      if (isMissing) found = await this.matching(path);
      else if (isFolder) found = await discover(this.project, { path, top: path });
      if (!found.length) throw new Error(`${given}: no HTML or Markdown pages were found there.`);
      if (isFolder) folders.push(path);
      for (const page of found) targets.set(page.path, { ...this.file(page.path), ...page });
    }
    for (const folder of new Set([...targets.keys()].map(dirname))) await this.checkSettings(folder);
    return { targets: [...targets.values()], folders };
  }

  /** A page from a server has the current folder's settings. */
  async servedSettings(): Promise<PageSettings> {
    await this.checkSettings(this.folder);
    return withForced(await this.project.settings.resolve(join(this.folder, '-'), {}), this.forced);
  }

  fetcher({ maxPageBytes, reader }: PageSettings, signal?: AbortSignal): Fetcher {
    return new Fetcher(this.runner, { ...this.fetching, maxPageBytes, reader, signal });
  }

  async fetch(address: string): Promise<FetchedPage> {
    const settings = await this.servedSettings();
    const fetched = await this.fetcher(settings).page(address);
    if (fetched.note) warn(`${address}: ${fetched.note}`);
    return { ...fetched, options: withFetched(settings, fetched.options) };
  }

  /** For shells that leave a glob as it is. */
  private async matching(glob: string): Promise<{ path: string }[]> {
    const folder = dirname(glob.replace(/[*?{].*/s, '-'));
    const pages = await discover(this.project, {
      path: folder,
      top: isInside(this.folder, folder) ? this.folder : folder,
    });
    return pages.filter(({ path }) => matchesGlobs(`./${relative(folder, glob)}`, relative(folder, path)));
  }
}

import { findFrontMatter } from '../core/source/front-matter-block';
import { errorMessage } from '../core/text';
import type { AnalyzeOptions, Language, Layout } from '../core/types';
import {
  type BuiltMatch,
  findBuiltPage,
  isHalfWritten,
  routeOfFile,
  routesOf,
  siblingLetters,
  type SourceFile,
} from './built-page';
import { FileCache } from './file-cache';
import type { Files } from './files';
import { whyNotAPage } from './not-pages';
import { addressOf, isInside, languageOf, relative } from './paths';
import type { PageSettings } from './settings/schema';
import { type Resolved, SettingsStore } from './settings/store';
import { findRobots, findSite, isBuildOutput, type Site } from './site';

export interface PageRequest {
  path: string;
  text: string;
  language?: Language;
  /** The audited or workspace folder. */
  top: string;
  /** Settings that the project's own file overrides, and settings that override it. */
  defaults?: PageSettings;
  forced?: PageSettings;
}

/** How Markdown was placed in its site. */
export type LayoutState = { kind: 'built' | 'borrowed' | 'chosen'; path: string } | { kind: 'none'; advice: string };

/** All that the files around a page say about how to read it. */
export interface PageContext {
  options: AnalyzeOptions;
  site: Site;
  settings: Resolved;
  layout?: LayoutState;
  robotsPath?: string;
  isBuilt: boolean;
  /** Why the file gets no diagnostics. */
  notAPage?: string;
  /** A file that could not be used, and why. */
  problem?: string;
}

export function readerOptions(settings: PageSettings): Omit<AnalyzeOptions, 'language'> {
  const { reader, windowTokens, linkTargets, snippetLength, maxPageBytes, contentSelector, dialect, queries, rules } =
    settings;
  return { reader, windowTokens, linkTargets, snippetLength, maxPageBytes, contentSelector, dialect, queries, rules };
}

export const withForced = <T extends PageSettings>(settings: T, forced: PageSettings = {}): T => ({
  ...settings,
  ...Object.fromEntries(Object.entries(forced).filter(([, value]) => value !== undefined)),
  queries: [...(settings.queries ?? []), ...(forced.queries ?? [])],
});

/** The options for a fetched page: the response's, over the settings. */
export const withFetched = (settings: PageSettings, fetched: AnalyzeOptions): AnalyzeOptions => ({
  ...readerOptions(settings),
  ...fetched,
  rules: { ...settings.rules, ...fetched.rules },
});

/** Resolves pages for the editor and for the command line alike. */
export class Project {
  readonly cache: FileCache;
  readonly settings: SettingsStore;

  constructor(files: Files) {
    this.cache = new FileCache(files);
    this.settings = new SettingsStore(this.cache);
  }

  /** What can be said of a file without reading it. */
  async locate(
    path: string,
    top: string,
    defaults: PageSettings = {},
  ): Promise<Pick<PageContext, 'site' | 'settings' | 'notAPage' | 'isBuilt'>> {
    const settings = await this.settings.resolve(path, defaults);
    const site = await findSite(this.cache, path, top, settings);
    const notAPage = settings.isExcluded
      ? 'the settings exclude it'
      : settings.isIncluded
        ? undefined
        : await whyNotAPage(this.cache, site, path, top);
    return { site, settings, notAPage, isBuilt: isBuildOutput(site, path) };
  }

  async contextOf({
    path,
    text,
    top,
    defaults,
    forced,
    language = languageOf(path) ?? 'html',
  }: PageRequest): Promise<PageContext> {
    const located = await this.locate(path, top, defaults);
    const { site, isBuilt } = located;
    const settings = withForced(located.settings, forced);
    const robots = await findRobots(this.cache, site);
    const options: AnalyzeOptions = { ...readerOptions(settings), language, robotsTxt: robots?.text };
    const context: PageContext = { ...located, settings, options, robotsPath: robots?.path, problem: site.problem };
    if (language === 'html') {
      const folder =
        [
          isBuilt && site.outputs.find((output) => isInside(output, path)),
          isInside(site.sources, path) && site.sources,
        ].find(Boolean) || site.root;
      options.url = addressOf(site.url, routeOfFile(folder, path).replace(/^(\.\.\/)+/, ''));
      return context;
    }
    const isSource = isInside(site.sources, path);
    options.dialect ??= /\.qmd$/i.test(path)
      ? 'quarto'
      : isSource
        ? (site.shape?.dialect ?? site.generator?.dialect)
        : undefined;
    options.rawHtml = isSource ? site.shape?.rawHtml : undefined;
    const frontMatter = findFrontMatter(text) && (await import('./config-data')).parseFrontMatter(text);
    const source: SourceFile = { path, text, frontMatter: frontMatter?.data ?? {} };
    const route = isSource && (site.generator || site.output) ? routesOf(site, source)[0] : undefined;
    options.url = addressOf(site.url, route ?? relative(site.root, path).replace(/^(\.\.\/)+/, ''));
    context.layout = { kind: 'none', advice: adviceFor(site, isSource) };
    if (!site.problem && !frontMatter?.error) await this.addLayout(context, source);
    return context;
  }

  private async addLayout(context: PageContext, source: SourceFile): Promise<void> {
    const { site, settings, options } = context;
    const chosen = settings.builtPage ?? settings.layout;
    // A file that is no page has no build, and should not borrow one.
    const match: BuiltMatch | undefined = chosen
      ? { path: chosen }
      : context.notAPage
        ? undefined
        : await findBuiltPage(this.cache, site, source);
    if (!match) return;
    const borrowed = chosen ? !settings.builtPage : match.lender !== undefined;
    try {
      const built = await this.cache.text(match.path);
      if (isHalfWritten(built.text)) throw new Error('It is empty or cut off. Build the site again.');
      const saved =
        chosen && borrowed ? undefined : await this.cache.text(match.lender ?? source.path).catch(() => undefined);
      const builtFrom = saved && saved.modified <= built.modified ? saved.text : undefined;
      const shared =
        builtFrom === undefined && !chosen && !borrowed ? await siblingLetters(this.cache, site, source) : undefined;
      const html = built.text.replace(/^\ufeff/, '');
      options.layout = {
        path: match.path,
        html,
        borrowed,
        builtFrom,
        siblingLetters: shared,
        slotSelectors: site.generator?.slotSelectors,
      } satisfies Layout;
    } catch (error) {
      context.problem = `The built page ${match.path} cannot be used. ${errorMessage(error)}`;
      return;
    }
    context.layout = { kind: chosen ? 'chosen' : borrowed ? 'borrowed' : 'built', path: match.path };
    if (!borrowed && site.output && isInside(site.output, match.path))
      options.url = addressOf(site.url, match.route ?? routeOfFile(site.output, match.path));
  }
}

function adviceFor({ generator, output }: Site, isSource: boolean): string {
  if (!generator || !isSource) return 'Choose a built page or a layout file to read this inside it.';
  return `Run “${generator.buildCommand}”${output ? ' again' : ''} to read this inside your ${generator.name} theme, or choose a layout file.`;
}

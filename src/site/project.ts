import { isBlank } from '../core/text';
import { findFrontMatter } from '../core/source/front-matter-block';
import type { AnalyzeOptions, Language } from '../core/types';
import type { Runner } from '../worker/runner';
import type { History } from './build/git';
import { BadBuild, Layouts, type LayoutState, type Placed } from './build/layouts';
import { routed, routeOfFile } from './build/routes';
import { FileCache } from './file-cache';
import type { Files } from './files';
import type { SiteShape } from './generators/generator';
import { REPORT_TITLE, whyNotAPage } from './not-pages';
import { hasOwnHeadlines } from './own-headlines';
import { addressOf, isCodeLanguage, isInside, isProseLanguage, languageOf, relative } from './paths';
import type { PageSettings } from './settings/schema';
import { type Resolved, SettingsStore } from './settings/store';
import { findRobots, findSite, isBuildOutput, type Robots, type Site } from './site';

const HEAD_LENGTH = 1000;

export interface PageRequest {
  path: string;
  text: string;
  language?: Language;
  /** The audited or workspace folder. */
  top: string;
  /** Settings that the project's own file overrides, and settings that override it. */
  defaults?: PageSettings;
  forced?: PageSettings;
  /** It is one of many pages, and the open document goes first. */
  background?: boolean;
}

/** All that the files around a page say about how to read it. */
export interface PageContext {
  options: AnalyzeOptions;
  site: Site;
  settings: Resolved;
  layout?: LayoutState;
  robotsPath?: string;
  robotsTemplate?: Robots['template'];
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

function whyLeftAlone({ isExcluded, isIncluded }: Resolved, otherwise: string | undefined): string | undefined {
  if (isExcluded) return 'the settings exclude it';
  return isIncluded ? undefined : otherwise;
}

function htmlAddress(site: Site, path: string, isBuilt: boolean): string {
  const output = isBuilt ? site.outputs.find((folder) => isInside(folder, path)) : undefined;
  const folder = output ?? (isInside(site.sources, path) ? site.sources : site.root);
  return addressOf(site.url, routeOfFile(folder, path).replace(/^(\.\.\/)+/, ''));
}

function markdownOptions(site: Site, path: string): SiteShape['markdown'] {
  if (/\.qmd$/i.test(path)) return { dialect: 'quarto' };
  const own = site.shape?.markdown;
  return isInside(site.sources, path) ? { ...own, dialect: own?.dialect ?? site.generator?.dialect } : {};
}

function adviceFor({ generator, output, sources }: Site, path: string): string {
  if (!generator || !isInside(sources, path)) return 'Choose a built page or a layout file to read this inside it.';
  return `Run “${generator.buildCommand}”${output ? ' again' : ''} to read this inside your ${generator.name} theme, or choose a layout file.`;
}

/** Resolves pages for the editor and for the command line alike. */
export class Project {
  readonly cache: FileCache;
  readonly settings: SettingsStore;
  private readonly layouts: Layouts;

  constructor(files: Files, runner: Runner, history?: History) {
    this.cache = new FileCache(files);
    this.settings = new SettingsStore(this.cache);
    this.layouts = new Layouts(this.cache, runner, history);
  }

  /** What can be said of a file without reading it. */
  async locate(
    path: string,
    top: string,
    defaults: PageSettings = {},
  ): Promise<Pick<PageContext, 'site' | 'settings' | 'notAPage' | 'isBuilt'>> {
    const settings = await this.settings.resolve(path, defaults);
    const site = await findSite(this.cache, path, top, settings);
    const notAPage = whyLeftAlone(settings, await whyNotAPage(this.cache, site, path, top));
    return { site, settings, notAPage, isBuilt: isBuildOutput(site, path) };
  }

  async contextOf(request: PageRequest): Promise<PageContext> {
    const { path, top, defaults, forced, language = languageOf(path) ?? 'html' } = request;
    const located = await this.locate(path, top, defaults);
    const { site, isBuilt } = located;
    const settings = withForced(located.settings, forced);
    const robots = await findRobots(this.cache, site);
    const options: AnalyzeOptions = { ...readerOptions(settings), language, robotsTxt: robots?.text };
    const context: PageContext = {
      ...located,
      settings,
      options,
      robotsPath: robots?.path,
      robotsTemplate: robots?.template,
      problem: site.problem,
    };
    if (language === 'html') Object.assign(options, { url: htmlAddress(site, path, isBuilt), isBuilt });
    if (/\.txt$/i.test(path)) options.contentType = 'text/plain';
    if (language === 'html' && request.text.slice(0, HEAD_LENGTH).includes(REPORT_TITLE))
      context.notAPage ??= 'it is a saved report';
    // A generator copies HTML as it is, unless that has front matter.
    const isTemplate = site.generator && !isBuilt && findFrontMatter(request.text);
    if (language !== 'html' || isTemplate) await this.addBuild(context, request);
    return context;
  }

  private async addBuild(context: PageContext, { path, text, background }: PageRequest): Promise<void> {
    const { site, settings, options } = context;
    const { language } = options;
    const source = await routed(this.cache, site, path, text, language);
    const isProse = isProseLanguage(language);
    if (language !== 'html') {
      const route = site.generator || site.output ? source.routes.at(0) : undefined;
      const markdown = markdownOptions(site, path);
      Object.assign(options, markdown, { dialect: options.dialect ?? markdown?.dialect });
      options.url = addressOf(site.url, route ?? relative(site.root, path).replace(/^(\.\.\/)+/, ''));
      context.layout = { kind: 'none', advice: adviceFor(site, path) };
      context.notAPage ??= whyLeftAlone(settings, source.whyUnpublished);
    }
    const isRouted = source.routes.length > 0 || settings.isIncluded;
    let placed: Placed | undefined;
    try {
      const mayBorrow = isProse && !context.notAPage;
      if (!site.problem) placed = await this.layouts.place(site, settings, source, mayBorrow, { background });
    } catch (error) {
      if (!(error instanceof BadBuild)) throw error;
      context.problem = error.message;
      return;
    }
    if (placed) {
      options.layout = placed.layout;
      context.layout = placed.state;
      const isData =
        placed.layout.borrowed && site.output && isBlank(text.slice(findFrontMatter(text)?.bodyStart ?? 0));
      if (isData) context.notAPage ??= 'it has no text, and no built page comes from it';
      if (placed.route !== undefined) options.url = addressOf(site.url, placed.route);
      return;
    }
    if (isProse && site.generator?.themeDecidesHeadline)
      options.ownHeadlines = await hasOwnHeadlines(this.cache, site, path);
    if (isCodeLanguage(language) || (isProse && !isRouted && site.output && isInside(site.sources, path)))
      context.notAPage ??= source.routes.some((route) => route.includes('['))
        ? 'it is the template of a route, whose pages are read in the build'
        : 'no built page comes from it';
  }
}

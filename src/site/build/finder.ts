import type { PagePrint, SourcePrint } from '../../core/build/fingerprint';
import { addTo, lastAtOrBelow } from '../../core/lists';
import type { Runner, RunOptions } from '../../worker/runner';
import type { FileCache } from '../file-cache';
import { text } from '../generators/generator';
import {
  ancestors,
  basename,
  dirname,
  isCodeLanguage,
  isInside,
  isProseLanguage,
  languageOf,
  relative,
  withoutExtension,
} from '../paths';
import type { Site } from '../site';
import { BuildIndex, builtPages, LEAST_PROBES, likeness, namesIn } from './build-index';
import { filesOfRoute, isErrorPage, proseSources, type Routed, routed } from './routes';

/** A page at a source's route that has less of its text may be another's, so the whole build is searched. */
const CONFIRMING_COVERAGE = 0.3;
const MOST_LENDERS_TRIED = 8;
const MOST_NEIGHBOURS = 200;
/** So many other pages show which text is the theme's. */
const THEME_SAMPLES = 2;

export interface FoundPage {
  path: string;
  /** The page's address under the site's, where the generator's rule gave it. */
  route?: string;
  /** The source that the page belongs to, if it is another's. */
  lender?: string;
}

const isListing = (path: string): boolean => /^(_?index|readme)\./i.test(basename(path));

/** Finds the built pages of one site's sources. All that it works out is kept until the build changes. */
export class PageFinder {
  constructor(
    private readonly cache: FileCache,
    private readonly runner: Runner,
    private readonly site: Site,
    private readonly output: string,
    private readonly how: RunOptions,
  ) {}

  /** By the generator's rule, confirmed by the saved text; otherwise by that text alone. */
  async ownPage(source: Routed): Promise<FoundPage | undefined> {
    const { cache } = this;
    // Beside Markdown of its own name, a template is what that was generated from.
    if (isCodeLanguage(source.language) && (await cache.hasFile(`${withoutExtension(source.path)}.md`)))
      return undefined;
    const byRule = await this.atRoutes(source);
    const mayBeFound = isProseLanguage(source.language) ? !source.whyUnpublished : await this.isNamedLikeAPage(source);
    if (!byRule.length && !mayBeFound) return undefined;
    const saved = await cache.text(source.path).catch(() => undefined);
    const key = JSON.stringify(['page', source.path, source.routes, saved?.modified, saved?.size]);
    return cache.remember(key, this.output, async () => {
      const print = await this.runner.run('sourcePrint', [saved?.text ?? '', source.language], this.how);
      let unconfirmed: FoundPage | undefined;
      for (const page of byRule) {
        const { isRedirect, runs } = await this.printOf(page.path);
        const held = print.probes.filter((run) => runs[lastAtOrBelow(runs, run)] === run).length;
        const hasLittleText = print.probes.length < LEAST_PROBES;
        if (hasLittleText || (!isRedirect && held >= print.probes.length * CONFIRMING_COVERAGE)) return page;
        if (!isRedirect) unconfirmed ??= page;
      }
      return (mayBeFound ? await this.byText(source, print) : undefined) ?? unconfirmed;
    });
  }

  /** The page of the nearest other source, preferring one of the same kind. */
  async lentPage({ path, frontMatter }: Routed): Promise<FoundPage | undefined> {
    const layout = text(frontMatter?.layout);
    for (const folder of ancestors(dirname(path)).filter((above) => isInside(this.site.sources, above))) {
      const key = JSON.stringify(['lender', folder, layout, isListing(path)]);
      const page = await this.cache.remember(key, this.output, () => this.lenderIn(folder, layout, isListing(path)));
      if (page) return page;
    }
    return undefined;
  }

  /** The text that other pages near a built page share. */
  async themeLetters(page: string): Promise<string | undefined> {
    const { cache, output } = this;
    const folder = isListing(page) && dirname(page) !== output ? dirname(dirname(page)) : dirname(page);
    const near = await cache.remember(`near ${folder}`, output, async () => {
      const isPage = (name: string): boolean => languageOf(name) === 'html' && !isErrorPage(name);
      const beside = await cache.filesUnder(folder, isPage, MOST_LENDERS_TRIED);
      return [
        ...new Set([
          ...beside.slice(0, MOST_LENDERS_TRIED).reverse(),
          ...(await cache.filesUnder(output, isPage, THEME_SAMPLES)),
        ]),
      ];
    });
    const others = near.filter((other) => other !== page).slice(0, THEME_SAMPLES);
    return cache.remember(`theme ${others.join()}`, output, async () => {
      const pages = await Promise.all(others.map(async (other) => (await cache.textIfAny(other)) ?? ''));
      return this.runner.run('sharedLetters', [pages], this.how);
    });
  }

  private async printOf(path: string): Promise<PagePrint> {
    const [print] = await this.runner.run('pagePrints', [[(await this.cache.textIfAny(path)) ?? '']], this.how);
    return print;
  }

  private async atRoutes({ routes }: Routed): Promise<FoundPage[]> {
    const found: FoundPage[] = [];
    for (const route of routes) {
      const path = await this.cache.firstFile(filesOfRoute(this.output, route));
      if (path) found.push({ path, route });
    }
    return found;
  }

  /** Most files of code are components. Searching for each would cost much, and would find the pages that use them. */
  private async isNamedLikeAPage({ path, language, routes, whyUnpublished }: Routed): Promise<boolean> {
    if (language === 'html' || !routes.length || whyUnpublished) return false;
    const names = await this.cache.remember('names', this.output, async () => {
      const pages = await builtPages(this.cache, this.output);
      return new Set(pages.map((page) => namesIn(relative(this.output, page)).at(-1)));
    });
    return isListing(path) || names.has(this.namesOf(path).at(-1));
  }

  private namesOf(path: string): string[] {
    return namesIn(relative(this.site.root, path));
  }

  private async byText(source: Routed, print: SourcePrint): Promise<FoundPage | undefined> {
    const index = await BuildIndex.of(this.cache, this.runner, this.output);
    for (const path of index.candidates(print, this.namesOf(source.path)))
      if (!(await this.isAnothers(path, source))) return { path };
    return undefined;
  }

  /** Whether another source has a better claim to a page: by its route, or by a path that is more like the page's. */
  private async isAnothers(page: string, source: Routed): Promise<boolean> {
    const sources = await proseSources(this.cache, this.site);
    const { byRoute, byName } = await this.cache.remember(`claims ${this.output}`, this.site.root, async () => {
      const claims = { byRoute: new Map<string, string[]>(), byName: new Map<string | undefined, string[]>() };
      for (const other of sources.filter(({ whyUnpublished }) => !whyUnpublished)) {
        const [first] = await this.atRoutes(other);
        if (first) addTo(claims.byRoute, first.path, other.path);
        else addTo(claims.byName, this.namesOf(other.path).at(-1), other.path);
      }
      return claims;
    });
    const names = namesIn(relative(this.output, page));
    const own = likeness(this.namesOf(source.path), names);
    const isRival = (other: string): boolean => other !== source.path && likeness(this.namesOf(other), names) > own;
    return (
      (byRoute.get(page) ?? []).some((other) => other !== source.path) || (byName.get(names.at(-1)) ?? []).some(isRival)
    );
  }

  private async lenderIn(
    folder: string,
    layout: string | undefined,
    wantsListing: boolean,
  ): Promise<FoundPage | undefined> {
    const { cache, site } = this;
    const paths = await cache.filesUnder(
      folder,
      (name) => isProseLanguage(languageOf(name)),
      MOST_NEIGHBOURS,
      site.outputs,
    );
    const unlike = (path: string): number => Number(isListing(path) !== wantsListing);
    const siblings: Routed[] = [];
    for (const path of paths.sort((a, b) => unlike(a) - unlike(b)).slice(0, MOST_LENDERS_TRIED))
      siblings.push(
        await routed(cache, site, path, (await cache.textIfAny(path)) ?? '', languageOf(path) ?? 'markdown'),
      );
    const differs = ({ frontMatter }: Routed): number => Number(text(frontMatter?.layout) !== layout);
    for (const sibling of siblings.sort((a, b) => differs(a) - differs(b))) {
      const page = await this.ownPage(sibling);
      if (page && !isErrorPage(page.path) && !(await this.printOf(page.path)).isRedirect)
        return { path: page.path, lender: sibling.path };
    }
    return undefined;
  }
}

import { errorMessage } from '../../core/text';
import type { Layout } from '../../core/types';
import type { Runner, RunOptions } from '../../worker/runner';
import type { FileCache, TextFile } from '../file-cache';
import type { FileInfo } from '../files';
import { dirname, isInside, isProseLanguage } from '../paths';
import type { PageSettings } from '../settings/schema';
import { isBuildOutput, type Site } from '../site';
import { type FoundPage, PageFinder } from './finder';
import type { History } from './git';
import { type Routed, routeOfFile } from './routes';
import { Sightings } from './sightings';

/** How a source was placed in its site. */
export type LayoutState = { kind: 'built' | 'borrowed' | 'chosen'; path: string } | { kind: 'none'; advice: string };

export interface Placed {
  layout: Layout;
  state: LayoutState;
  /** The page's address under the site's, if it is the source's own. */
  route?: string;
}

/** A built page that cannot be used. The message is for the author. */
export class BadBuild extends Error {}

/** Gives a source its built page, or a layout, with all that tells what that was built from. */
export class Layouts {
  private readonly sightings = new Sightings();

  constructor(
    private readonly cache: FileCache,
    private readonly runner: Runner,
    private readonly history: History | undefined,
  ) {}

  /** `mayBorrow`: nothing says that the source is no page. */
  async place(
    site: Site,
    settings: PageSettings,
    source: Routed,
    mayBorrow: boolean,
    how: RunOptions,
  ): Promise<Placed | undefined> {
    const { cache, runner } = this;
    const { output, generator } = site;
    const finder = output === undefined ? undefined : new PageFinder(cache, runner, site, output, how);
    const chosen = isProseLanguage(source.language)
      ? (settings.builtPage ?? settings.layout)
      : source.language !== 'html' && settings.builtPage;
    const found = chosen ? { path: chosen } : finder && (await this.find(finder, site, source, mayBorrow));
    if (!found) return undefined;
    const { path, lender } = found;
    const borrowed = chosen ? !settings.builtPage : lender !== undefined;
    const built = await this.read(path, how);
    const texts = chosen && borrowed ? [] : await this.textsBuiltInto(lender ?? source.path, path, built);
    const layout: Layout = {
      path,
      html: built.text.replace(/^\ufeff/, ''),
      borrowed,
      builtFrom: texts[0],
      earlierTexts: texts.slice(1),
      siblingLetters: output && isInside(output, path) ? await finder?.themeLetters(path) : undefined,
      slotSelectors: generator?.slotSelectors,
    };
    const kind = borrowed ? 'borrowed' : 'built';
    const isOwn = !borrowed && output !== undefined && isInside(output, path);
    return {
      layout,
      state: { kind: chosen ? 'chosen' : kind, path },
      route: isOwn ? (found.route ?? routeOfFile(output, path)) : undefined,
    };
  }

  private async find(
    finder: PageFinder,
    site: Site,
    source: Routed,
    mayBorrow: boolean,
  ): Promise<FoundPage | undefined> {
    if (!isInside(site.sources, source.path) || isBuildOutput(site, source.path)) return undefined;
    const own = await finder.ownPage(source);
    if (own) return own;
    const last = this.sightings.pageOf(source.path);
    if (last && (await this.cache.hasFile(last))) return { path: last };
    if (!mayBorrow || (!source.routes.length && !source.frontMatter)) return undefined;
    const lent = await finder.lentPage(source);
    // Where code decides the routes, only a page in the same folder shows that this is one too.
    return source.routes.length || dirname(lent?.lender ?? '') === dirname(source.path) ? lent : undefined;
  }

  private async read(path: string, how: RunOptions): Promise<TextFile> {
    const unusable = (why: string): BadBuild => new BadBuild(`The built page ${path} cannot be used. ${why}`);
    const built = await this.cache.text(path).catch((error: unknown) => Promise.reject(unusable(errorMessage(error))));
    const isHalfWritten = await this.cache.remember('half-written', path, () =>
      this.runner.run('isHalfWritten', [built.text], how),
    );
    if (isHalfWritten) throw unusable('It is empty or cut off. Build the site again.');
    return built;
  }

  private async textsBuiltInto(source: string, page: string, built: FileInfo): Promise<string[]> {
    const saved = await this.cache.textIfAny(source);
    if (saved === undefined) return [];
    const committed = await this.history?.(this.cache, source, saved);
    return [...new Set([...this.sightings.textsFor(source, page, built, saved), committed ?? saved])];
  }
}

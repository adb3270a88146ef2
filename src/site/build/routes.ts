import { findFrontMatter } from '../../core/source/front-matter-block';
import type { Language } from '../../core/types';
import { type FileCache, readTextFile } from '../file-cache';
import { asFolder, type Data, type SourceFile } from '../generators/generator';
import { dirname, isInside, isProseLanguage, join, languageOf, relative, resolve, withoutExtension } from '../paths';
import { type Site, sourceFolderOf } from '../site';

const MOST_SOURCES = 20_000;

/** A file, and what its generator's rules say of it. */
export interface Routed {
  path: string;
  language: Language;
  frontMatter: Data | undefined;
  /** Its addresses under the site's, likeliest first. */
  routes: string[];
  whyUnpublished?: string;
}

export async function routed(
  cache: FileCache,
  site: Site,
  path: string,
  text: string,
  language: Language,
): Promise<Routed> {
  const hasData = language !== 'astro' && findFrontMatter(text) !== undefined;
  const frontMatter = hasData ? (await import('../config-data')).parseFrontMatter(text).data : undefined;
  const folder = sourceFolderOf(site, path);
  if (folder === undefined) return { path, language, frontMatter, routes: [] };
  const stem = withoutExtension(relative(resolve(site.root, folder), path));
  const file: SourceFile = { folder, stem, language, frontMatter, neighbours: await cache.list(dirname(path)) };
  const inherited = await site.shape?.inherited?.(file);
  if (inherited) file.frontMatter = { ...inherited, ...frontMatter };
  const routes = (site.shape?.routes(file) ?? [asFolder(stem), `${stem}.html`]).map((route) =>
    route.replace(/\/{2,}/g, '/').replace(/^\//, ''),
  );
  return { path, language, frontMatter, routes, whyUnpublished: site.shape?.whyUnpublished?.(file) };
}

/** Every file of prose in a site's folders of sources. */
export function proseSources(cache: FileCache, site: Site): Promise<Routed[]> {
  return cache.remember(`sources ${site.outputs.join()}`, site.root, async () => {
    const paths = new Set<string>();
    for (const folder of site.shape?.sources ?? ['.']) {
      const found = await cache.filesUnder(
        resolve(site.root, folder),
        (name) => isProseLanguage(languageOf(name)),
        MOST_SOURCES,
        site.outputs,
      );
      for (const path of found) paths.add(path);
    }
    const sources: Routed[] = [];
    for (const path of paths) {
      const text = (await readTextFile(cache.files, path).catch(() => undefined))?.text ?? '';
      const source = await routed(cache, site, path, text, languageOf(path) ?? 'markdown');
      sources.push({ ...source, frontMatter: undefined });
    }
    return sources;
  });
}

export const routeOfFile = (folder: string, path: string): string =>
  relative(folder, path).replace(/(^|\/)index\.html?$/i, '$1');

/** The files that a server may answer a route with. */
export function filesOfRoute(folder: string, route: string): string[] {
  const stem = route.replace(/\/$/, '');
  const names =
    route.endsWith('/') || !route ? [`${stem}/index.html`, `${stem}.html`] : [`${stem}.html`, `${stem}/index.html`];
  return (languageOf(route) === 'html' ? [route] : names)
    .map((name) => join(folder, name))
    .filter((path) => isInside(folder, path));
}

/** `200.html` is what a host serves for an address that only a script can answer. */
export const isErrorPage = (path: string): boolean =>
  /(^|\/)(200|404|500|_not-found|_global-error)(\/index)?\.html$/.test(path);

import { DEFAULTS } from '../core/limits';
import { pathAndQuery } from '../core/robots';
import { errorMessage } from '../core/text';
import type { FileCache } from './file-cache';
import { GENERATORS } from './generators';
import type { Config, Generator, SiteShape } from './generators/generator';
import { ancestors, basename, dirname, isInside, join, resolve, withoutExtension } from './paths';
import type { PageSettings } from './settings/schema';

/** The site that a file belongs to. Paths are absolute. */
export interface Site {
  root: string;
  /** With its base path, and a slash at the end. */
  url: string;
  /** The address is the site's own, and not the stand-in for an unknown one. */
  hasAddress: boolean;
  generator?: Generator;
  shape?: SiteShape;
  sources: string;
  /** The folder of built pages, if there is a build. */
  output?: string;
  /** Where a build goes, built or not. */
  outputs: string[];
  /** Where robots.txt may be, the author's own copy first. */
  robots: string[];
  /** Why the configuration could not be read. */
  problem?: string;
}

interface Detected {
  root: string;
  generator: Generator;
  shape: SiteShape;
  problem?: string;
}

async function readConfig(cache: FileCache, paths: string[], config: Config): Promise<string | undefined> {
  for (const [i, path] of paths.entries()) {
    try {
      const { text } = await cache.text(path);
      if (/\.[cm]?[jt]sx?$/.test(path)) config.script += `${text}\n`;
      else {
        // Loaded on first use, so that the editor starts without these parsers.
        const data = (await import('./config-data')).parseConfigData(path, text);
        Object.assign(config.data, i ? { [withoutExtension(basename(path))]: data } : data);
      }
    } catch (error) {
      return `The configuration ${path} cannot be read. ${errorMessage(error)
        .split('\n')[0]
        .replace(/[.:]?$/, '.')}`;
    }
  }
  return undefined;
}

async function detectIn(cache: FileCache, root: string): Promise<Detected | undefined> {
  const entries = await cache.list(root);
  const existing = async (names: string[] = []): Promise<string[]> => {
    const paths = names.filter((name) => entries.has(name.split('/')[0])).map((name) => join(root, name));
    const found = await Promise.all(paths.map((path) => cache.hasFile(path)));
    return paths.filter((_, i) => found[i]);
  };
  for (const generator of GENERATORS) {
    let main: string | undefined;
    for (const path of await existing(generator.configFiles)) {
      const text = generator.recognizes && (await cache.text(path).catch(() => undefined))?.text;
      if (!generator.recognizes || generator.recognizes(path, text ?? '')) main ??= path;
    }
    if (!main && !entries.has(generator.markerFolder ?? '')) continue;
    const config: Config = { data: {}, script: '' };
    const problem = await readConfig(cache, main ? [main, ...(await existing(generator.moreConfig))] : [], config);
    return { root, generator, shape: generator.shape(config), problem };
  }
  return undefined;
}

function siteAddress(url: string | undefined, base = ''): string {
  const address = (
    url && /^https?:\/\/[^/]/.test(url) ? url : DEFAULTS.origin + (url?.startsWith('/') ? url.slice(1) : '')
  ).replace(/\/*$/, '/');
  const path = base.replace(/^\.?\/+|\/+$/g, '');
  return !path || address.endsWith(`/${path}/`) ? address : `${address}${path}/`;
}

/** `top` is the audited or workspace folder: the root of a site that shows no other. */
export async function findSite(cache: FileCache, path: string, top: string, settings: PageSettings): Promise<Site> {
  const folders = ancestors(dirname(path));
  let detected: Detected | undefined;
  for (const folder of folders) {
    detected = await cache.remember('generator', folder, () => detectIn(cache, folder));
    // A repository's edge is a site's edge.
    if (detected || (await cache.has(join(folder, '.git')))) break;
  }
  const { generator, shape, problem } = detected ?? {};
  const robots = detected ? undefined : await cache.firstFile(folders.map((folder) => join(folder, 'robots.txt')));
  const root =
    detected?.root ?? settings.siteRoot ?? (robots ? dirname(robots) : isInside(top, path) ? top : folders[0]);
  const outputs = settings.buildFolder
    ? [settings.buildFolder]
    : (shape?.outputs.map((folder) => resolve(root, folder)) ?? []);
  const built = await Promise.all(outputs.map(async (folder) => (await cache.list(folder)).size > 0));
  const output = outputs.find((_, i) => built[i]);
  const statics = shape?.statics.map((folder) => resolve(root, folder)) ?? [root];
  return {
    root,
    url: settings.siteUrl ? siteAddress(settings.siteUrl) : siteAddress(shape?.url, shape?.base),
    hasAddress: /^https?:/.test(settings.siteUrl ?? shape?.url ?? ''),
    generator,
    shape,
    sources: resolve(root, shape?.sources ?? '.'),
    output,
    outputs,
    robots: [...statics, ...(output ? [output] : [])].map((folder) => join(folder, 'robots.txt')),
    problem,
  };
}

export const isBuildOutput = (site: Site, path: string): boolean =>
  site.outputs.some((folder) => isInside(folder, path) && !isInside(folder, site.sources));

/** robots.txt counts only at the host's root, so a site under a base path has none of its own. */
export async function findRobots(cache: FileCache, site: Site): Promise<{ path: string; text: string } | undefined> {
  if (site.generator && pathAndQuery(site.url) !== '/') return undefined;
  for (const path of site.robots) {
    const text = (await cache.hasFile(path)) ? (await cache.text(path).catch(() => undefined))?.text : undefined;
    if (text === undefined) continue;
    // A template's rules may be conditional, so its built form decides.
    if (/\{[{%]-?\s*(if|range|for|unless|with)\b/.test(text)) continue;
    return { path, text };
  }
  return undefined;
}

import { DEFAULTS } from '../core/limits';
import { pathAndQuery } from '../core/robots';
import { errorMessage } from '../core/text';
import type { FileCache } from './file-cache';
import { GENERATORS } from './generators';
import type { Generator, SiteShape } from './generators/generator';
import { ancestors, basename, dirname, isInside, join, relative, resolve } from './paths';
import type { PageSettings } from './settings/schema';
import { BadConfiguration, NO_FILES, siteFiles } from './site-files';

const LINKABLE_TEMPLATES = /^(?:_?layouts|_includes|_?templates)$/;

/** The site that a file belongs to. Paths are absolute. */
export interface Site {
  root: string;
  /** With its base path, and a slash at the end. */
  url: string;
  /** The address is the site's own, and not the stand-in for an unknown one. */
  hasAddress: boolean;
  generator?: Generator;
  shape?: SiteShape;
  /** The generator's configuration file. */
  config?: string;
  /** The folder of sources that holds the file, or else the first. */
  sources: string;
  /** The folder of built pages, if there is a build. */
  output?: string;
  /** Where a build goes, built or not. */
  outputs: string[];
  /** The folders of templates that its configuration names, as far as they are in the site or the workspace. */
  templates: string[];
  /** Where robots.txt may be, the author's own copy first. */
  robots: string[];
  /** Why the configuration could not be read. */
  problem?: string;
}

interface Detected {
  root: string;
  generator: Generator;
  shape: SiteShape;
  config: string;
  problem?: string;
}

/** A site may keep its sources beside its own folder, which then usually has one of these names. */
const SITE_FOLDERS = ['website', 'site', 'docs', 'www'];

async function configOf(cache: FileCache, root: string, generator: Generator): Promise<string | undefined> {
  const entries = await cache.list(root);
  for (const name of generator.configFiles) {
    const path = join(root, name);
    if (!entries.has(name.split('/')[0]) || !(await cache.hasFile(path))) continue;
    if (!generator.recognizes || generator.recognizes(path, (await cache.textIfAny(path)) ?? '')) return name;
  }
  return entries.has(generator.markerFolder ?? '') ? '' : undefined;
}

function detectIn(cache: FileCache, root: string): Promise<Detected | undefined> {
  return cache.remember('generator', root, async () => {
    for (const generator of GENERATORS) {
      const config = await configOf(cache, root, generator);
      if (config === undefined) continue;
      try {
        return { root, generator, config, shape: await generator.shape(siteFiles(cache, root), config) };
      } catch (error) {
        const problem =
          error instanceof BadConfiguration
            ? error.message
            : `The configuration ${join(root, config)} cannot be used. ${errorMessage(error)}.`;
        return { root, generator, config, shape: await generator.shape(NO_FILES, config), problem };
      }
    }
    return undefined;
  });
}

/** The innermost of a site's folders of sources that holds a path, as its shape names it. */
export function sourceFolderOf({ root, shape }: Pick<Site, 'root' | 'shape'>, path: string): string | undefined {
  const holders = (shape?.sources ?? ['.']).filter((folder) => isInside(resolve(root, folder), path));
  return holders.sort((a, b) => resolve(root, b).length - resolve(root, a).length).at(0);
}

function holds(site: Detected, path: string): boolean {
  return (
    sourceFolderOf(site, path) !== undefined ||
    site.shape.outputs.some((output) => isInside(resolve(site.root, output), path))
  );
}

/** The nearest site whose sources or build hold a file; or else the nearest. */
async function detectAbove(cache: FileCache, path: string): Promise<Detected | undefined> {
  let nearest: Detected | undefined;
  for (const folder of ancestors(dirname(path))) {
    const detected = await detectIn(cache, folder);
    // An outer site that takes all of its folder for sources has no claim on an inner one's files.
    if (detected && holds(detected, path) && (!nearest || sourceFolderOf(detected, path) !== '.')) return detected;
    nearest ??= detected;
    const entries = await cache.list(folder);
    for (const name of SITE_FOLDERS.filter((other) => entries.get(other) === 'folder')) {
      const beside = await detectIn(cache, join(folder, name));
      const holder = beside && sourceFolderOf(beside, path);
      if (holder && resolve(beside.root, holder) !== folder) return beside;
    }
    // A repository's edge is a site's edge, unless it is a submodule or a theme.
    if (entries.get('.git') === 'folder' && basename(dirname(folder)) !== 'themes') break;
  }
  return nearest;
}

function siteAddress(url: string | undefined, base = ''): string {
  const address = (
    url && /^https?:\/\/[^/]/.test(url) ? url : DEFAULTS.origin + (url?.startsWith('/') ? url.slice(1) : '')
  ).replace(/\/*$/, '/');
  const path = base.replace(/^\.?\/+|\/+$/g, '');
  return !path || address.endsWith(`/${path}/`) ? address : `${address}${path}/`;
}

/** Where a site's links to template folders lead. Several sites of one repository may share their layouts so. */
function linkedTemplateFolders(cache: FileCache, root: string): Promise<string[]> {
  return cache.remember('linked templates', root, async () => {
    const links = [...(await cache.list(root))].filter(
      ([name, kind]) => kind === 'link' && LINKABLE_TEMPLATES.test(name),
    );
    const targets = await Promise.all(links.map(([name]) => cache.files.realPath(join(root, name)).catch(() => [])));
    return targets.flat();
  });
}

/** `top` is the audited or workspace folder: the root of a site that shows no other. */
export async function findSite(cache: FileCache, path: string, top: string, settings: PageSettings): Promise<Site> {
  const folders = ancestors(dirname(path));
  const detected = await detectAbove(cache, path);
  const { generator, shape, problem } = detected ?? {};
  const robots = detected ? undefined : await cache.firstFile(folders.map((folder) => join(folder, 'robots.txt')));
  const outermost = isInside(top, path) ? top : folders[0];
  const root = detected?.root ?? settings.siteRoot ?? (robots ? dirname(robots) : outermost);
  const outputs = settings.buildFolder
    ? [settings.buildFolder]
    : (shape?.outputs.map((folder) => resolve(root, folder)) ?? []);
  const built = await Promise.all(outputs.map(async (folder) => (await cache.list(folder)).size > 0));
  const output = outputs.find((_, i) => built[i]);
  const statics = shape?.statics.map((folder) => resolve(root, folder)) ?? [root];
  const named = shape?.templates?.map((folder) => resolve(root, folder)) ?? [];
  const templates = [...named, ...(generator ? await linkedTemplateFolders(cache, root) : [])];
  const isEditable = (folder: string): boolean =>
    (isInside(root, folder) || isInside(top, folder)) && !relative(root, folder).split('/').includes('node_modules');
  return {
    root,
    url: settings.siteUrl ? siteAddress(settings.siteUrl) : siteAddress(shape?.url, shape?.base),
    hasAddress: /^https?:/.test(settings.siteUrl ?? shape?.url ?? ''),
    generator,
    shape,
    config: detected?.config ? join(root, detected.config) : undefined,
    sources: resolve(root, sourceFolderOf({ root, shape }, path) ?? shape?.sources[0] ?? '.'),
    output,
    outputs,
    templates: templates.filter(isEditable),
    robots: [...statics, ...(output ? [output] : [])].map((folder) => join(folder, 'robots.txt')),
    problem,
  };
}

export const isBuildOutput = (site: Site, path: string): boolean =>
  site.outputs.some((folder) => isInside(folder, path) && !isInside(folder, site.sources));

export interface Robots {
  path: string;
  text: string;
  /** The template that it is built from, if that has conditions. */
  template?: { path: string; text: string };
}

/** robots.txt counts only at the host's root, so a site under a base path has none of its own. */
export async function findRobots(cache: FileCache, site: Site): Promise<Robots | undefined> {
  if (site.generator && pathAndQuery(site.url) !== '/') return undefined;
  let template: Robots['template'];
  for (const path of site.robots) {
    const text = await cache.textIfAny(path);
    if (text === undefined) continue;
    // A template's rules may be conditional, so its built form decides.
    if (/\{[{%]-?\s*(if|range|for|unless|with)\b/.test(text)) template ??= { path, text };
    else return { path, text, template };
  }
  return undefined;
}

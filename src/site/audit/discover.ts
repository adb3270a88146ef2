import { isErrorPage } from '../build/routes';
import { causeOf } from '../files';
import { isIgnored } from '../not-pages';
import { basename, dirname, isCodeLanguage, isInside, join, languageOf, relative } from '../paths';
import type { Project } from '../project';
import { isException } from '../settings/globs';
import type { PageSettings } from '../settings/schema';
import type { Site } from '../site';

const TEMPLATE_FOLDER = /(?:^|\/)(?:_layouts|_includes|_data|_sass|themes|archetypes|vendor)\//;
/** In a theme's own repository, only its example site has pages. */
const THEME_PARTS = ['layouts', 'archetypes', 'templates'];
const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__|fixtures)$/;
const DEEPEST_FOLDER = 100;

export interface Found {
  path: string;
  top: string;
  /** It was not named, so it is left out if it turns out to be no page. */
  isDiscovered?: boolean;
  /** It is HTML whose build is audited too, so it counts only in the place of a page that is made from it. */
  needsBuiltPage?: boolean;
  /** Why it cannot be analysed. */
  problem?: string;
}

export interface Folder {
  path: string;
  /** The site's root if it shows no other. */
  top: string;
  defaults?: PageSettings;
}

/** In a generator's site the pages are its sources and its build. */
function isSourcePage(site: Site, path: string): boolean {
  if (isCodeLanguage(languageOf(path)) && site.output === undefined) return false;
  if (!site.generator) return true;
  if (site.sources === site.root && TEMPLATE_FOLDER.test(relative(site.root, path))) return false;
  const isTemplate = site.templates.some((folder) => isInside(folder, path) && !isInside(folder, site.sources));
  return isInside(site.sources, path) && !isTemplate;
}

function isBuiltPage({ output, generator }: Site, path: string): boolean {
  if (languageOf(path) !== 'html' || output === undefined || !isInside(output, path)) return false;
  return !isErrorPage(path) && !generator?.helperPages?.includes(relative(output, path));
}

/** A theme, or a project's tests, may hold small sites of their own. */
function isNotOfSite(site: Site, folder: string): boolean {
  if (!site.generator || site.outputs.some((output) => isInside(folder, output) || isInside(output, folder)))
    return false;
  return (
    folder === join(site.root, 'themes') ||
    (TEST_FOLDER.test(relative(site.root, folder)) && !isInside(site.sources, folder))
  );
}

/** Every page under a folder, in order of their paths. */
export async function discover(
  project: Project,
  { path: start, top, defaults }: Folder,
  signal?: AbortSignal,
): Promise<Found[]> {
  const { cache } = project;
  const found: Found[] = [];
  const visited = new Set<string>();
  const startIsIgnored = await isIgnored(cache, start, true);

  async function addFile(path: string): Promise<void> {
    const { site, settings, notAPage, isBuilt } = await project.locate(path, startIsIgnored ? start : top, defaults);
    const isPage = isBuilt ? isBuiltPage(site, path) : settings.isIncluded || isSourcePage(site, path);
    if (notAPage || !isPage) return;
    const auditsBuild = site.generator !== undefined && site.output !== undefined && isInside(start, site.output);
    const needsBuiltPage = auditsBuild && !isBuilt && !settings.isIncluded && languageOf(path) === 'html';
    found.push({ path, top, isDiscovered: true, needsBuiltPage });
  }

  async function isWorthEntering(folder: string): Promise<boolean> {
    const { site, settings } = await project.locate(join(folder, '-'), top, defaults);
    const name = basename(folder);
    const isIncluded = settings.isIncluded || settings.file?.settings.include?.some((glob) => glob.includes(name));
    if (!isIncluded && isNotOfSite((await project.locate(folder, top, defaults)).site, folder)) return false;
    if (!isIncluded && THEME_PARTS.includes(name) && (await cache.hasFile(join(dirname(folder), 'theme.toml'))))
      return false;
    if (site.outputs.some((output) => isInside(folder, output) || isInside(output, folder))) return true;
    const mayHoldException = settings.file?.settings.exclude?.some(isException);
    if (name === '.git' || (settings.isExcluded && !mayHoldException)) return false;
    if (isIncluded) return true;

    return (
      name !== 'node_modules' && !name.startsWith('.') && (startIsIgnored || !(await isIgnored(cache, folder, true)))
    );
  }

  async function walk(folder: string, above: string[]): Promise<void> {
    const links: string[] = [];
    try {
      const real = await cache.files.realPath(folder);
      if (above.some((outer) => isInside(real, outer)) || above.length > DEEPEST_FOLDER)
        throw Object.assign(new Error(), { code: 'ELOOP' });
      if (visited.has(real)) return;
      visited.add(real);
      const entries = (await cache.files.list(folder)).sort((a, b) => (a.name < b.name ? -1 : 1));
      for (const { name, kind } of entries) {
        const path = join(folder, name);
        if (signal?.aborted) return;
        if (kind === 'link') links.push(path);
        else if (kind === 'file' && languageOf(name)) await addFile(path);
        else if (kind === 'folder' && (await isWorthEntering(path))) await walk(path, [...above, real]);
      }
      // Links come last, so that a folder is listed under its own name.
      for (const path of links) {
        const isFolder = await cache.files.stat(path).then(
          (info) => info.isFolder,
          () => false,
        );
        if (isFolder ? await isWorthEntering(path) : languageOf(path))
          await (isFolder ? walk(path, [...above, real]) : addFile(path));
      }
    } catch (error) {
      found.push({ path: folder, top, problem: `The folder cannot be read: ${causeOf(error)}.` });
    }
  }

  await walk(start, []);
  return found;
}

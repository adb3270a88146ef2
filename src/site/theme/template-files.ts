import { type FileCache, readTextFile } from '../file-cache';
import { isInside, join, relative } from '../paths';
import type { Site } from '../site';
import { overrideOf, themesOf } from './overrides';

const TEMPLATE_FOLDER =
  /(?:^|\/)(?:_?layouts?|_?includes|_?partials|_?templates|overrides|themes?|components|\.vitepress\/theme)\//;
const LAYOUT_FILE = /(?:^|\/)\+?layout\.\w+$/;
const TEMPLATE_FILE =
  /\.(?:html?|njk|nunjucks|liquid|jinja2?|j2|hbs|handlebars|mustache|twig|ejs|erb|php|webc|astro|svelte|vue|[jt]sx)$/i;
/** A theme's own example site is not the site. */
const NOT_OF_THIS_SITE = /(?:^|\/)(?:exampleSite|vendor)\/.*\/(?:public|content)\//;
const THEME_CONFIGS = ['hugo.toml', 'hugo.yaml', 'config.toml', 'config.yaml'];
const MOST_FILES = 3000;

export interface Template {
  path: string;
  text: string;
}

/** In such a template, markup stands inside code, or has conditions of its own. */
export const isCode = ({ path }: Template): boolean => /\.(?:[jt]sx|vue|svelte)$/i.test(path);

/** The themes that the configuration names. There are none if one has a configuration too, which may name others. */
async function themesInUse(cache: FileCache, site: Site): Promise<string[]> {
  const themes = themesOf(site);
  const configs = themes.flatMap((theme) => THEME_CONFIGS.map((name) => join(theme, name)));
  return (await cache.firstFile(configs)) ? [] : themes;
}

async function templatePaths(cache: FileCache, site: Site): Promise<Set<string>> {
  const filesIn = async (folders: string[]): Promise<string[]> => {
    const isTemplate = (name: string): boolean => TEMPLATE_FILE.test(name);
    const found = folders.map((folder) => cache.filesUnder(folder, isTemplate, MOST_FILES, site.outputs));
    return (await Promise.all(found)).flat();
  };
  const themes = await themesInUse(cache, site);
  const hasUsualPlace = (path: string): boolean => {
    const name = relative(site.root, path);
    const isUnusedTheme =
      themes.length > 0 && name.startsWith('themes/') && !themes.some((theme) => isInside(theme, path));
    return (TEMPLATE_FOLDER.test(name) || LAYOUT_FILE.test(name)) && !NOT_OF_THIS_SITE.test(name) && !isUnusedTheme;
  };
  const inSite = await filesIn([site.root, join(site.root, '.vitepress/theme')]);
  return new Set([...inSite.filter(hasUsualPlace), ...(await filesIn(site.templates))]);
}

/** The templates that a site may be built with. A site's own copy of a theme's file takes that one's place. */
export async function templatesOf(cache: FileCache, site: Site): Promise<Template[]> {
  const all: Template[] = [];
  for (const path of await templatePaths(cache, site)) {
    const file = await readTextFile(cache.files, path).catch(() => undefined);
    if (file) all.push({ path, text: file.text });
  }
  const paths = new Set(all.map(({ path }) => path));
  return all.filter(({ path }) => !paths.has(overrideOf(site, path) ?? ''));
}

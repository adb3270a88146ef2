import { posix } from 'node:path';
import type { Language } from '../core/types';

// Paths in this folder are absolute and use forward slashes, on Windows too (`C:/site/a.md`, `//host/share/a.md`).

/** Normalising would take one of the two slashes that a network path starts with. */
const keepingShare = (from: string, path: string): string =>
  from.startsWith('//') ? path.replace(/^\/*/, '//') : path;

export const join = (folder: string, ...names: string[]): string => keepingShare(folder, posix.join(folder, ...names));

export const basename = (path: string): string => posix.basename(path);

export const withSlashes = (path: string): string =>
  /^(?:[a-z]:|\\)\\/i.test(path) ? path.replaceAll('\\', '/') : path;

export function dirname(path: string): string {
  if (/^(?:[a-z]:|\/\/[^/]+\/[^/]+)\/?$/i.test(path)) return path;
  return posix.dirname(path).replace(/^[a-z]:$/i, '$&/');
}

/** A folder, then each folder above it. */
export function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

export const isInside = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);

export const relative = (from: string, to: string): string => posix.relative(`/${from}`, `/${to}`);

export function resolve(folder: string, path: string): string {
  const given = path.replaceAll('\\', '/');
  return (/^(?:\/|[a-z]:\/)/i.test(given) ? join(given) : join(folder, given)).replace(/(?<=[^:])\/$/, '');
}

const EXTENSIONS: Readonly<Record<Language, string>> = {
  html: 'html htm xhtml',
  markdown: 'md markdown mdown mkd qmd',
  mdx: 'mdx',
  rst: 'rst rest',
  asciidoc: 'adoc asciidoc',
  astro: 'astro',
  svelte: 'svelte',
  vue: 'vue',
  jsx: 'jsx tsx js',
  template: 'njk nunjucks liquid php ejs erb hbs handlebars mustache twig jinja j2 webc',
};
const LANGUAGE_OF = new Map(
  Object.entries(EXTENSIONS).flatMap(([language, list]) =>
    list.split(' ').map((extension) => [extension, language as Language] as const),
  ),
);

export const SOURCE_EXTENSIONS = [...LANGUAGE_OF.keys()];

export const languageOf = (path: string): Language | undefined =>
  LANGUAGE_OF.get(posix.extname(path).slice(1).toLowerCase());

/** A file of prose is written to be a page. */
export const isProseLanguage = (language: Language | undefined): boolean =>
  /^(markdown|mdx|rst|asciidoc)$/.test(language ?? '');

/** A file of code is a page only if a build has made one of it. */
export const isCodeLanguage = (language: Language | undefined): boolean =>
  language !== undefined && language !== 'html' && !isProseLanguage(language);

export const withoutExtension = (path: string): string => path.replace(/\.[^./]+$/, '');

/** The address of a path under a site's address. */
export const addressOf = (site: string, route: string): string =>
  site.replace(/\/*$/, '/') +
  route
    .replace(/^\/+/, '')
    .split('/')
    .map((part) => encodeURIComponent(part).replace(/%(2B|2C|3A|3D|40)/g, decodeURIComponent))
    .join('/');

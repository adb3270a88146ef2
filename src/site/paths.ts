import { posix } from 'node:path';
import { safeDecodeUri } from '../core/text';
import type { Language } from '../core/types';

// Paths in this folder are absolute and use forward slashes, on Windows too (`C:/site/a.md`).

export const { join, basename } = posix;

export const withSlashes = (path: string): string =>
  /^(?:[a-z]:|\\)\\/i.test(path) ? path.replaceAll('\\', '/') : path;

export function dirname(path: string): string {
  if (/^[a-z]:\/?$/i.test(path)) return path;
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
  return (/^(?:\/|[a-z]:\/)/i.test(given) ? posix.normalize(given) : join(folder, given)).replace(/(?<=[^:])\/$/, '');
}

export function languageOf(path: string): Language | undefined {
  if (/\.(?:html?|xhtml)$/i.test(path)) return 'html';
  if (/\.(?:md|markdown|mdown|mkd|qmd)$/i.test(path)) return 'markdown';
  return /\.mdx$/i.test(path) ? 'mdx' : undefined;
}

export const withoutExtension = (path: string): string => path.replace(/\.[^./]+$/, '');

/** The address of a path under a site's address. */
export const addressOf = (site: string, route: string): string =>
  site.replace(/\/*$/, '/') +
  route
    .replace(/^\/+/, '')
    .split('/')
    .map((part) => encodeURIComponent(part).replace(/%(2B|2C|3A|3D|40)/g, decodeURIComponent))
    .join('/');

/** Equal for the spellings of one page's address: with or without `www`, `index.html`, an extension or a last slash. */
export function pageKey(address: string): string {
  return safeDecodeUri(address.replace(/[?#].*/s, ''))
    .replace(/^https?:\/\/(?:www\.)?/i, '')
    .replace(/\.(?:x?html?|mdx?|markdown)$/i, '')
    .replace(/\/(?:_?index|readme)$/i, '')
    .replace(/\/+$/, '')
    .toLowerCase();
}

import { lastOf } from './lists';
import { safeDecodeUri } from './text';

const REFERENCE = /^(?:([a-zA-Z][a-zA-Z0-9+.-]*):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/s;

function split(address: string): { scheme: string; host: string; path: string; query: string; fragment: string } {
  const [, scheme = '', host = '', path = '', query = '', fragment = ''] =
    REFERENCE.exec(address.trimStart().replace(/[\t\r\n]/g, '')) ?? [];
  return { scheme: scheme.toLowerCase(), host, path, query, fragment };
}

function withoutDots(path: string): string {
  const segments = path.split('/');
  const kept: string[] = [];
  for (const segment of segments) {
    if (segment === '..') kept.pop();
    else if (segment !== '.') kept.push(segment);
  }
  if (/^\.\.?$/.test(lastOf(segments))) kept.push('');
  const joined = kept.join('/');
  return joined.startsWith('/') ? joined : `/${joined}`;
}

/** Resolves references as RFC 3986 does. `URL` would normalise them, and the readers tell `a.com` from `a.com/`. */
export function resolverFor(baseAddress: string): (reference: string) => string {
  const base = split(baseAddress);
  const folder = base.path.slice(0, base.path.lastIndexOf('/') + 1) || '/';
  return (reference) => {
    if (!reference) return baseAddress;
    const target = split(reference);
    if (target.scheme && target.scheme !== base.scheme) return reference.trimStart();
    let { path, query } = target;
    if (!target.host && !path) {
      path = base.path;
      query ||= base.query;
    } else if (!target.host) {
      path = withoutDots(path.startsWith('/') ? path : (folder + path).replace(/\/{2,}/g, '/'));
    }
    return `${base.scheme}://${target.host || base.host}${path}${query && `?${query}`}${target.fragment && `#${target.fragment}`}`;
  };
}

/** The host as a marker shows it. An address that is not a web address shows up to its first slash. */
export function shownHost(address: string): string {
  return split(address.includes('http') ? address : `http://${address}`).host;
}

/** Markup without the `../` steps in its addresses, which differ with a page's depth. */
export const withoutDotSteps = (markup: string): string => markup.replace(/(\.\.?\/)+/g, '');

const siteOf = (address: string): string =>
  shownHost(address)
    .toLowerCase()
    .replace(/^www\./, '');

/** Whether two addresses have one host, with or without `www`. */
export const isOnSite = (siteUrl: string, address: string): boolean => siteOf(address) === siteOf(siteUrl);

/** Equal for the spellings of one page's address: with or without `www`, `index.html`, an extension or a last slash. */
export function pageKey(address: string): string {
  return safeDecodeUri(address.replace(/[?#].*/s, ''))
    .replace(/^https?:\/\/(?:www\.)?/i, '')
    .replace(/\.(?:x?html?|mdx?|markdown)$/i, '')
    .replace(/\/(?:_?index|readme)$/i, '')
    .replace(/\/+$/, '')
    .toLowerCase();
}

/** A page's key without its host, which differs between a site and its preview. */
export const routeKey = (address: string): string => pageKey(address).replace(/^[^/]*\/?/, '/');

/** The second page of a list, or one after it. */
export const isLaterPage = (url: string): boolean => /\/page\/\d+(?:\/|$)|[?&]page=\d/.test(url);

/** A page that is for using the site, and not for reading. */
export const isToolPage = (url: string): boolean =>
  /^(?:\w+:\/\/[^/]+)?\/(?:admin|wp-admin|login|cart|checkout|search)(?:\/(?:index\.html)?|\.html)?(?:\?|$)/.test(url);

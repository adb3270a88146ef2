import { findFrontMatter } from '../core/source/front-matter-block';
import { isBlank } from '../core/text';
import type { FileCache } from './file-cache';
import { ancestors, dirname, isInside, languageOf } from './paths';
import type { Site } from './site';

const MOST_SAMPLED = 12;
const LEAST_SAMPLED = 4;
const USUAL_SHARE = 0.6;
const OPENING_H1 = /^\s*(?:#[ \t]|<h1[\s>]|\S[^\r\n]*\r?\n=+[ \t]*(?:[\r\n]|$))/i;

const isMarkdown = (name: string): boolean => languageOf(name) === 'markdown';

/** Whether each of some pages under a folder opens with an H1. A file with no front matter may be no page. */
function openingsIn(cache: FileCache, site: Site, folder: string): Promise<boolean[]> {
  return cache.remember('opening H1s', folder, async () => {
    const openings: boolean[] = [];
    const paths = await cache.filesUnder(folder, isMarkdown, MOST_SAMPLED, site.outputs);
    for (const path of paths.slice(0, MOST_SAMPLED)) {
      const text = (await cache.textIfAny(path)) ?? '';
      const body = text.slice(findFrontMatter(text)?.bodyStart ?? text.length);
      if (!isBlank(body)) openings.push(OPENING_H1.test(body));
    }
    return openings;
  });
}

/** Whether the pages near a source mostly write their own H1. Their authors see them, so the layout prints none. */
export async function hasOwnHeadlines(cache: FileCache, site: Site, path: string): Promise<boolean> {
  const isOfSite = (folder: string): boolean => isInside(site.sources, folder) || isInside(site.root, folder);
  for (const folder of ancestors(dirname(path)).filter(isOfSite)) {
    const openings = await openingsIn(cache, site, folder);
    if (openings.length >= LEAST_SAMPLED) return openings.filter(Boolean).length >= openings.length * USUAL_SHARE;
  }
  return false;
}

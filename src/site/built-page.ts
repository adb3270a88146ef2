import { textValue } from '../core/source/front-matter-block';
import { lettersOf } from '../core/text';
import { type FileCache, readTextFile } from './file-cache';
import { asFolder, type Data } from './generators/generator';
import { ancestors, basename, dirname, isInside, join, languageOf, relative, withoutExtension } from './paths';
import { isBuildOutput, type Site } from './site';

const MAX_SCANNED_PAGES = 5000;
const MAX_SIBLINGS = 8;

export interface SourceFile {
  path: string;
  text: string;
  frontMatter: Data;
}

export interface BuiltMatch {
  path: string;
  /** The page's address under the site's, where the generator's rule gave it. */
  route?: string;
  /** The source that the page belongs to, if it is another's. */
  lender?: string;
}

export function routesOf(site: Site, { path, frontMatter }: Omit<SourceFile, 'text'>): string[] {
  const stem = withoutExtension(relative(site.sources, path));
  return (site.shape?.routes(stem, frontMatter) ?? [asFolder(stem), `${stem}.html`]).map((route) =>
    route.replace(/\/{2,}/g, '/').replace(/^\//, ''),
  );
}

export const routeOfFile = (folder: string, path: string): string =>
  relative(folder, path).replace(/(^|\/)index\.html?$/i, '$1');

/** The files that a server may answer a route with. */
export function filesOfRoute(folder: string, route: string): string[] {
  const stem = route.replace(/\/$/, '');
  const names =
    languageOf(route) === 'html'
      ? [route]
      : route.endsWith('/') || !route
        ? [`${stem}/index.html`, `${stem}.html`]
        : [`${stem}.html`, `${stem}/index.html`];
  return names.map((name) => join(folder, name)).filter((path) => isInside(folder, path));
}

async function byRule(cache: FileCache, site: Site, source: SourceFile): Promise<BuiltMatch | undefined> {
  for (const route of routesOf(site, source)) {
    const path = await cache.firstFile(filesOfRoute(site.output!, route));
    if (path) return { path, route };
  }
  return undefined;
}

const lettersOfHtml = (html: string): string =>
  lettersOf(html.replace(/<(script|style)\b[^]*?(?:<\/\1>|$)|<[^<>]*>|&#?\w+;/gi, ''));

/** Each built page's title and headline, as letters. */
function titleIndex(cache: FileCache, output: string): Promise<{ path: string; names: string[] }[]> {
  return cache.remember('titles', output, async () => {
    const index = [];
    for (const path of await cache.filesUnder(output, (name) => languageOf(name) === 'html', MAX_SCANNED_PAGES)) {
      const html = (await readTextFile(cache.files, path).catch(() => undefined))?.text ?? '';
      const names = [...html.matchAll(/<(title|h1)\b[^<>]*>([^]{0,1000}?)<\/\1>/gi)]
        .slice(0, 4)
        .map((match) => lettersOfHtml(match[2]));
      // A copy, so that the whole page is not kept alive behind its title.
      index.push({ path, names: structuredClone(names) });
    }
    return index;
  });
}

async function byTitleAndText(
  cache: FileCache,
  site: Site,
  { path, text, frontMatter }: SourceFile,
): Promise<BuiltMatch | undefined> {
  const title = lettersOf(textValue(frontMatter.title) ?? /^# +(.+)/m.exec(text)?.[1] ?? '');
  const name = lettersOf(basename(asFolder(withoutExtension(path))).replace(/^[\d-]+/, ''));
  const probes = [...text.slice(0, 50_000).matchAll(/^\p{L}[\p{L}\p{N} ,.'’，。、]{30,80}/gmu)]
    .slice(0, 12)
    .map(([words]) => lettersOf(words));
  const rank = (page: { path: string; names: string[] }): number =>
    (title && page.names.includes(title) ? 2 : title && page.names.some((own) => own.startsWith(title)) ? 1 : 0) +
    (name && lettersOf(routeOfFile(site.output!, page.path)).replace(/html$/, '').endsWith(name) ? 1 : 0);
  const candidates = (await titleIndex(cache, site.output!))
    .map((page) => ({ path: page.path, rank: rank(page) }))
    .filter((page) => page.rank)
    .sort((a, b) => b.rank - a.rank);
  let best: { path: string; score: number } | undefined;
  for (const candidate of candidates.slice(0, 10)) {
    const letters = lettersOfHtml((await cache.text(candidate.path).catch(() => undefined))?.text ?? '');
    const share = probes.length ? probes.filter((probe) => letters.includes(probe)).length / probes.length : 0;
    const score = candidate.rank + share * 4;
    if (
      (share >= 0.3 || candidate.rank === 3 || (!probes.length && candidate.rank === 2)) &&
      score > (best?.score ?? 0)
    )
      best = { path: candidate.path, score };
  }
  return best && { path: best.path };
}

const ownPage = async (cache: FileCache, site: Site, source: SourceFile): Promise<BuiltMatch | undefined> =>
  (await byRule(cache, site, source)) ?? byTitleAndText(cache, site, source);

/** The built page of the nearest other source, preferring one that names the same layout. */
async function siblingPage(cache: FileCache, site: Site, source: SourceFile): Promise<BuiltMatch | undefined> {
  const { parseFrontMatter } = await import('./config-data');
  const isListing = (path: string): number =>
    Number(
      /^(_index|readme)\./i.test(basename(path)) ||
        (/^index\./i.test(basename(path)) && !/^index\./i.test(basename(source.path))),
    );
  for (const folder of ancestors(dirname(source.path)).filter((above) => isInside(site.sources, above))) {
    const paths = await cache.filesUnder(folder, (name) => /markdown|mdx/.test(languageOf(name) ?? ''), 200);
    const siblings: SourceFile[] = [];
    for (const path of paths
      .filter((other) => other !== source.path && !isBuildOutput(site, other))
      .sort((a, b) => isListing(a) - isListing(b))
      .slice(0, MAX_SIBLINGS)) {
      const text = (await cache.text(path).catch(() => undefined))?.text ?? '';
      siblings.push({ path, text, frontMatter: parseFrontMatter(text).data });
    }
    const differs = ({ frontMatter }: SourceFile): number => Number(frontMatter.layout !== source.frontMatter.layout);
    for (const sibling of siblings.sort((a, b) => differs(a) - differs(b))) {
      const match = await ownPage(cache, site, sibling);
      if (match) return { path: match.path, lender: sibling.path };
    }
  }
  return undefined;
}

/** By the generator's path rule, then by title and text, and last a sibling's. */
export async function findBuiltPage(cache: FileCache, site: Site, source: SourceFile): Promise<BuiltMatch | undefined> {
  if (!site.output || !isInside(site.sources, source.path)) return undefined;
  return (await ownPage(cache, site, source)) ?? siblingPage(cache, site, source);
}

/** The letters of a sibling's built page, which tell the layout's text from a page's old content. */
export function siblingLetters(cache: FileCache, site: Site, source: SourceFile): Promise<string | undefined> {
  return cache.remember(`sibling ${source.path}`, site.output!, async () => {
    const sibling = await siblingPage(cache, site, source);
    return sibling && lettersOfHtml((await cache.text(sibling.path).catch(() => undefined))?.text ?? '');
  });
}

/** Whether a build was cut off. Minifiers may leave out the last end tags, so their absence alone proves nothing. */
export function isHalfWritten(html: string): boolean {
  if (/<\/(?:body|html)>/i.test(html.slice(-20_000))) return false;
  const tags = (pattern: RegExp): number => html.match(pattern)?.length ?? 0;
  const isUnclosed =
    tags(/<(?:div|main|article|script|nav|ul|title)[\s>]/gi) > tags(/<\/(?:div|main|article|script|nav|ul|title)>/gi);
  return (
    isUnclosed ||
    html.lastIndexOf('<') >= html.lastIndexOf('>') ||
    !/<(?:p|div|main|h1|article)[\s>]|content\s*(?:\}\}|-->)/i.test(html)
  );
}

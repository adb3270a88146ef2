import { isOnSite, pageKey } from '../core/address';
import { safeDecodeUri } from '../core/text';
import { filesOfRoute, proseSources, routeOfFile } from './build/routes';
import { addressOf, dirname, isInside, isProseLanguage, join, languageOf, relative, resolve } from './paths';
import type { Project } from './project';
import type { Site } from './site';

const MAX_SOURCES = 5000;

/** The addresses that each source may have, its own path among them. */
async function sourceAddresses(
  { cache }: Project,
  site: Site,
): Promise<{ address: string; path: string; isUsual: boolean }[]> {
  const published = (await proseSources(cache, site)).filter(({ whyUnpublished }) => !whyUnpublished);
  return published.flatMap(({ path, routes }) =>
    [...routes, relative(site.sources, path)].map((route, i) => ({
      address: addressOf(site.url, route),
      path,
      isUsual: i === 0 && routes.length > 0,
    })),
  );
}

/** The addresses of a site's pages, as far as its files show them. */
export async function knownAddresses(project: Project, site: Site): Promise<string[]> {
  const folder = site.output ?? site.sources;
  const html = await project.cache.filesUnder(folder, (name) => languageOf(name) === 'html', MAX_SOURCES);
  const markdown = site.generator ? await sourceAddresses(project, site) : [];
  return [
    ...html.map((path) => addressOf(site.url, routeOfFile(folder, path))),
    ...markdown.filter(({ isUsual }) => isUsual).map(({ address }) => address),
  ];
}

/** The file that an address leads to: its source if it has one, or else its HTML. */
export async function fileAt(
  project: Project,
  site: Site,
  from: { path: string; url: string },
  address: string,
): Promise<string | undefined> {
  const { cache } = project;
  if (!isOnSite(site.url, address)) return undefined;
  const pathOf = (url: string): string => safeDecodeUri(url.replace(/^https?:\/\/[^/]*|[?#].*/gis, '')) || '/';
  const target = pathOf(address);
  // A link to `other.md` is relative to its source, not to the address of the built page.
  const beside = resolve(dirname(from.path), relative(pathOf(from.url).replace(/[^/]*$/, ''), target));
  if (isProseLanguage(languageOf(target)) && (await cache.hasFile(beside))) return beside;
  const base = pathOf(site.url);
  const route = isInside(base, `${target}/`) ? target.slice(base.length) : target.slice(1);
  const source = (await sourceAddresses(project, site)).find(
    (known) => pageKey(known.address) === pageKey(addressOf(site.url, route)),
  )?.path;
  const folders = [site.output ?? [], site.sources].flat();
  const html = await cache.firstFile(
    folders.flatMap((folder) =>
      [...filesOfRoute(folder, route), join(folder, route, 'index.htm')].filter((path) => isInside(folder, path)),
    ),
  );
  return site.generator || site.output ? (source ?? html) : (html ?? source);
}

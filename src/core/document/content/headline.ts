import { collapse, isBlank, lettersOf } from '../../text';
import {
  attribute,
  closest,
  descendants,
  isInert,
  namesOf,
  type PageElement,
  tagged,
  textOf,
  type Tree,
} from '../tree';

export function metaContent(tree: Tree, name: string): { element: PageElement; value: string } | undefined {
  const element = tagged(tree, 'meta').find(
    (meta) => (attribute(meta, 'name') ?? attribute(meta, 'property'))?.toLowerCase() === name,
  );
  return element && { element, value: collapse(attribute(element, 'content') ?? '') };
}

export const titleElement = (tree: Tree): PageElement | undefined =>
  tagged(tree, 'title').find((title) => !closest(title, ({ tag }) => tag === 'svg'));

export function titleOf(tree: Tree): string {
  const element = titleElement(tree);
  return element ? collapse(textOf(element)) : '';
}

/** The H1s that give the reader something: text, or an image. */
export function readableH1s(tree: Tree): PageElement[] {
  return tagged(tree, 'h1').filter(
    (h1) => !isInert(h1) && (!isBlank(textOf(h1)) || descendants(tree, h1).some(({ tag }) => tag === 'img')),
  );
}

/** A bar above the page may repeat its title as an H1. */
export const isInNavigation = (heading: PageElement): boolean =>
  closest(heading, (element) => element.tag === 'nav' || attribute(element, 'role') === 'navigation') !== undefined;

const LOGO_NAME = /logo|brand|site-?(title|name)|blog-?(title|name)/i;
const HOME = /^((https?:)?\/\/[^/]+\/?|\/|(\.{1,2}\/)+|\/?index\.html?)$/;

export const isNamedLogo = (element: PageElement): boolean => LOGO_NAME.test(namesOf(element));

/** Whether a heading is the site's name or logo. */
export function isLogo(tree: Tree, heading: PageElement): boolean {
  const inner = [heading, heading.parent ?? heading, ...descendants(tree, heading)];
  const leadsHome = (element: PageElement): boolean =>
    element.tag === 'a' && HOME.test(attribute(element, 'href') ?? '');
  return isBlank(textOf(heading)) || inner.some((element) => isNamedLogo(element) || leadsHome(element));
}

/** The heading that names this page: the H1 that best agrees with the title, or a lesser heading that repeats it. */
export function findHeadline(tree: Tree): PageElement | undefined {
  const titles = [titleOf(tree), metaContent(tree, 'og:title')?.value ?? ''].map(lettersOf).filter(Boolean);
  const agreement = (heading: PageElement): number => {
    const key = lettersOf(textOf(heading));
    const shared = titles.filter((title) => title.includes(key) || key.includes(title));
    return Math.max(0, ...shared.map(({ length }) => Math.min(length, key.length) / Math.max(length, key.length)));
  };
  const h1s = readableH1s(tree).slice(0, 200);
  // Such an H1 heads a section. A word that it shares with the title does not make it the headline.
  const followsSibling = (heading: PageElement): boolean =>
    h1s.some((other) => other.parent === heading.parent && other.index < heading.index && !isLogo(tree, other));
  const score = (heading: PageElement): number =>
    (heading.tag === 'h1' ? 3 : -1) -
    (followsSibling(heading) ? 2 : 0) +
    agreement(heading) * 4 -
    (isLogo(tree, heading) ? 7 : 0) +
    (closest(
      heading,
      (element) => element.tag === 'main' || element.tag === 'article' || attribute(element, 'role') === 'main',
    )
      ? 2
      : 0) -
    (closest(
      heading,
      ({ tag }) => tag === 'nav' || tag === 'aside' || tag === 'footer' || tag === 'dialog' || tag === 'noscript',
    )
      ? 4
      : 0);
  const headings = [...tagged(tree, 'h2'), ...tagged(tree, 'h3')].slice(0, 200);
  // A section may have the short name with which the headline begins.
  const fullerOf = (heading: PageElement): PageElement | undefined =>
    headings.find(
      (other) =>
        other.tag < heading.tag &&
        other.index < heading.index &&
        lettersOf(textOf(other)).startsWith(lettersOf(textOf(heading))) &&
        !isLogo(tree, other),
    );
  const lesser = headings
    .filter((heading) => agreement(heading) > 0.5 && !closest(heading, ({ tag }) => tag === 'footer' || tag === 'nav'))
    .map((heading) => fullerOf(heading) ?? heading);
  let best: { heading: PageElement; score: number } | undefined;
  for (const heading of [...h1s, ...lesser]) {
    const own = score(heading);
    if (own > (best?.score ?? -1.5)) best = { heading, score: own };
  }
  return best?.heading;
}

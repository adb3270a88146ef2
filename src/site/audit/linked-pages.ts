import { isOnSite, pageKey, routeKey, shownHost } from '../../core/address';
import { remembered } from '../../core/lists';

/** With fewer, links to another site's home page would pass for a menu. */
const LEAST_PAGES = 3;

/** Which pages the other pages of an audit link to. */
export class LinkedPages {
  private readonly onSite = new Set<string>();
  /** The paths that are linked on each other host. */
  private readonly elsewhere = new Map<string, Set<string>>();

  add(from: string, links: string[]): void {
    for (const link of links) {
      if (isOnSite(from, link)) {
        if (pageKey(link) !== pageKey(from)) this.onSite.add(pageKey(link));
      } else if (routeKey(link) !== routeKey(from))
        remembered(this.elsewhere, shownHost(link), () => new Set<string>()).add(routeKey(link));
    }
  }

  /** The host that takes the site's place in the links to most of its pages, as in a build for a preview server. */
  standInHost(pages: string[]): string | undefined {
    const areMost = ({ length }: string[]): boolean => length >= LEAST_PAGES && length > pages.length / 2;
    if (areMost(pages.filter((url) => this.onSite.has(pageKey(url))))) return undefined;
    const [host] =
      [...this.elsewhere].find(([, routes]) => areMost(pages.filter((url) => routes.has(routeKey(url))))) ?? [];
    return host;
  }

  has(url: string, standInHost: string | undefined): boolean {
    const routes = standInHost === undefined ? undefined : this.elsewhere.get(standInHost);
    return this.onSite.has(pageKey(url)) || routes?.has(routeKey(url)) === true;
  }
}

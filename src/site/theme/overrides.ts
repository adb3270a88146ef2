import { isInside, join, relative, resolve } from '../paths';
import type { Site } from '../site';

export const themesOf = ({ root, shape }: Site): string[] => shape?.themes?.map((theme) => resolve(root, theme)) ?? [];

/**
 * Where the site's own copy of a theme's file goes. An edit to the theme itself would be lost at its next update,
 * unless the site is that theme's example.
 */
export function overrideOf(site: Site, path: string): string | undefined {
  const theme = themesOf(site).find((folder) => isInside(folder, path) && !isInside(folder, site.root));
  return theme && join(resolve(site.root, site.shape?.overrides ?? '.'), relative(theme, path));
}

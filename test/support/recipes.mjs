import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { differences, looksOf } from './looks.mjs';
import { postBody } from './posts.mjs';
import { folderWith, ROOT } from './programs.mjs';
import { installPackages, readInSite, runIn } from './rebuild.mjs';
import { launchChromium } from './workbench.mjs';

const LOAVES = Array.from({ length: 70 }, (_, i) => `loaf-${i}`);

/**
 * Builds a site with a long menu, applies its theme's recipes as a user would, and builds it again.
 * `theme` is `{ from, to }`, for a theme that is copied from a folder. `view` is as `looksOf` takes it.
 */
export function tryRecipes(site, { recipes = 1, view, theme }) {
  const seen = {};
  const page = site.page('rye', 'Baking rye', postBody(14));
  let browser;

  beforeAll(async () => {
    const pages = [page, ...LOAVES.map((name, i) => site.page(name, `Loaf number ${i}`, postBody(2, 60 + i * 2)))];
    const root = folderWith({ ...site.files, ...Object.fromEntries(pages.map(({ path, text }) => [path, text])) });
    if (theme) cpSync(theme.from, join(root, theme.to), { recursive: true, force: false, filter: theme.filter });
    const firstRead = (args) => runIn(root, `node "${join(ROOT, 'dist/cli.js')}" ${args}`);
    installPackages(root, site);
    browser = await launchChromium();
    async function build() {
      runIn(root, site.build);
      const read = await readInSite(root, page.path);
      return { read, looks: await looksOf(browser, read.context.site.output, view) };
    }
    seen.before = await build();
    seen.offered = firstRead('recipe --apply');
    seen.after = await build();
    seen.offeredAgain = firstRead('recipe');
  }, 900_000);
  afterAll(() => browser?.close());

  test('the recipe is offered once, with its gain', () => {
    expect(seen.offered.match(/Estimated gain[^.]*would/g)).toHaveLength(recipes);
    expect(seen.offeredAgain).toMatch(/has been applied/);
  });

  test('the content starts earlier, and no line is lost', () => {
    const [before, after] = [seen.before.read, seen.after.read];
    const words = ({ lines }) => lines.join('').replace(/【\d+/g, '').match(/\p{L}/gu).sort().join('');
    expect(after.content.firstLine).toBeLessThan(before.content.firstLine - 10);
    expect(words(after)).toBe(words(before));
  });

  test('it looks the same at phone and desktop width, with the menu open and shut', () => {
    const { before, after } = seen;
    expect(Object.keys(before.looks.pictures).join()).toContain('400, menu open');
    expect(differences(before.looks, after.looks)).toEqual([]);
    expect(after.looks.errors).toEqual(before.looks.errors);
  });
}

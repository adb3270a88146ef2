import { describeGain, type Figures } from '../../core/fixes/gain';
import { sum } from '../../core/lists';
import { count, escapeRegExp, listWords } from '../../core/text';
import type { Estimate } from '../../core/theme/rearranged';
import type { Offset } from '../../core/types';
import type { Runner } from '../../worker/runner';
import type { FileCache } from '../file-cache';
import type { Site } from '../site';
import type { ThemeChange } from './change';
import { planOf } from './plan';
import { RECIPES } from './recipes';
import type { Recipe } from './recipes/recipe';

const MOST_LISTED = 5000;
const MOST_OPENED = 60;
const MOST_TRIED = 11;

function versionIn(html: string, { version }: Recipe): string | undefined {
  if (!version) return undefined;
  return new RegExp(String.raw`<meta [^<>]*?${escapeRegExp(version.after)}(\d+(?:\.\d+)+)`).exec(html)?.[1];
}

/** An older theme than a recipe was made for may lose parts by it, or fail to build. */
function fits(recipe: Recipe, html: string): boolean {
  if (!recipe.signs.some((sign) => html.includes(sign)) || !html.includes(recipe.themeSign ?? '')) return false;
  const version = versionIn(html, recipe);
  return !version || version.localeCompare(recipe.version?.least ?? '', 'en', { numeric: true }) >= 0;
}

/** The recipes for a site's generator that have not been applied to it. */
export async function openRecipes(cache: FileCache, site: Site): Promise<Recipe[]> {
  const known = site.problem ? [] : RECIPES.filter(({ generator }) => generator === site.generator?.name);
  const plans = await Promise.all(known.map((recipe) => planOf(cache, site, recipe)));
  return known.filter((_, i) => plans[i].files.length + plans[i].obstacles.length > 0);
}

/** The recipe that mends a fault, which starts at an offset of a built page. */
export function recipeFor(recipes: Recipe[], rule: string, html: string, start: Offset): Recipe | undefined {
  const tag = html.slice(start, html.indexOf('>', start));
  // A recipe for links mends only its own.
  const isItsFault = ({ effect, signs }: Recipe): boolean =>
    !effect.namedLinks || signs.some((sign) => tag.includes(sign));
  return recipes.find((recipe) => recipe.rules.includes(rule) && fits(recipe, html) && isItsFault(recipe));
}

/** The open recipes that findings may point to. One that was made for other files would only refuse. */
export async function offeredRecipes(cache: FileCache, site: Site): Promise<Recipe[]> {
  const open = await openRecipes(cache, site);
  const plans = await Promise.all(open.map((recipe) => planOf(cache, site, recipe)));
  return open.filter((_, i) => !plans[i].isOtherTheme);
}

function spread<Item>(items: Item[], most: number): Item[] {
  const length = Math.min(most, items.length);
  return Array.from({ length }, (_, i) => items[Math.floor((i * items.length) / length)]);
}

/** Some built pages that a recipe would change, from all over the site. */
async function sampleFor(cache: FileCache, { output }: Site, recipe: Recipe): Promise<string[]> {
  const paths = output ? await cache.filesUnder(output, (name) => name.endsWith('.html'), MOST_LISTED) : [];
  const pages = await Promise.all(
    spread(paths.sort(), MOST_OPENED).map(async (path) => (await cache.textIfAny(path)) ?? ''),
  );
  return spread(
    pages.filter((html) => fits(recipe, html)),
    MOST_TRIED,
  );
}

function average(all: Figures[]): Figures {
  const mean = (name: keyof Figures): number => Math.round(sum(all.map((figures) => figures[name])) / all.length);
  return {
    contentLine: mean('contentLine'),
    contentPercent: mean('contentPercent'),
    links: mean('links'),
    inSnippet: mean('inSnippet'),
  };
}

function describeEstimates({ effect }: Recipe, estimates: Estimate[]): string {
  const [before, after] = [average(estimates.map((one) => one.before)), average(estimates.map((one) => one.after))];
  const links = sum(estimates.map((one) => one.after.links - one.before.links));
  if (effect.namedLinks)
    return `Estimated gain, in the first reads of ${count(estimates.length, 'built page')}: the agent would get ${count(links, 'more link')}.`;
  const gain = describeGain(before, after) ?? 'None.';
  return `Estimated gain, as an average of ${count(estimates.length, 'built page')}: ${gain}`;
}

/** A recipe as a change to one site. There is none if the build has no page that it would change. */
export async function recipeChange(
  runner: Runner,
  cache: FileCache,
  site: Site,
  recipe: Recipe,
): Promise<ThemeChange | undefined> {
  const { title, theme, effect, cost, triedWith } = recipe;
  const options = { language: 'html', url: site.url, isBuilt: true } as const;
  const sample = await sampleFor(cache, site, recipe);
  const tried = await Promise.all(
    sample.map((text) => runner.run('rearranged', [{ text, options }, effect], { background: true })),
  );
  const estimates = tried.filter((estimate) => estimate !== undefined);
  if (!estimates.length) return undefined;
  const version = versionIn(sample[0], recipe);
  const yours = version && !triedWith.includes(version) ? `, and not with your ${version}` : '';
  const { files, obstacles } = await planOf(cache, site, recipe);
  return {
    title: `${title} (${theme})`,
    notes: [
      describeEstimates(recipe, estimates),
      cost,
      `It was tried with ${triedWith.length > 1 ? 'versions' : 'version'} ${listWords(triedWith)}${yours}. Your own CSS may depend on the theme’s markup, so look at the site once it is rebuilt.`,
    ],
    files,
    obstacle: obstacles.join(' ') || undefined,
  };
}

import type { Offset } from '../../core/types';
import type { Runner } from '../../worker/runner';
import type { PageRequest, Project } from '../project';
import type { ThemeChange } from './change';
import { offeredRecipes, recipeChange, recipeFor } from './recipe-changes';
import { templateChanges } from './template-changes';

/** The ways to mend a fault that starts at an offset of a built page. A recipe keeps the look, so it goes first. */
export async function themeChanges(
  runner: Runner,
  project: Project,
  page: Omit<PageRequest, 'text'>,
  { rule, start }: { rule: string; start: Offset },
): Promise<ThemeChange[]> {
  const { cache } = project;
  const { text: html } = await cache.text(page.path);
  const context = await project.contextOf({ ...page, text: html });
  const recipe = recipeFor(await offeredRecipes(cache, context.site), rule, html, start);
  const packaged = recipe && (await recipeChange(runner, cache, context.site, recipe));
  if (packaged && !packaged.obstacle) return [packaged];
  const own = await templateChanges(runner, project, { rule, path: page.path, html, start, context });
  return packaged ? [packaged, ...own.filter(({ obstacle }) => !obstacle)] : own;
}

import { withoutDotSteps } from '../../core/address';
import { RULES } from '../../core/rules';
import { positionsIn } from '../../core/text';
import type { Finding, Offset } from '../../core/types';
import { isAboutNavigation, isAboutWholePage } from '../audit/identity';
import type { FileCache } from '../file-cache';
import type { PageContext } from '../project';
import { lastTagNamed } from './likeness';
import { offeredRecipes, recipeFor } from './recipe-changes';
import { Templates } from './templates';

/** Where the markup at fault starts, for a finding that is marked at an offset. */
function markupStart(rule: string, html: string, marked: Offset): Offset {
  const tag = RULES.find(({ id }) => id === rule)?.marksWordsOf;
  return tag ? (lastTagNamed(html, tag, marked)?.start ?? marked) : marked;
}

/** Names the template and the recipe of each finding that lies in the layout. In a built page, a finding that a template wrote does too. */
export async function traceFindings(
  cache: FileCache,
  { site, isBuilt, options }: Pick<PageContext, 'site' | 'isBuilt' | 'options'>,
  findings: Omit<Finding, 'fixes' | 'link'>[],
  built?: { path: string; text: string },
): Promise<void> {
  const own = isBuilt ? built : undefined;
  if (!findings.some(({ layout }) => layout ?? own)) return;
  const templates = await Templates.of(cache, site);
  const recipes = await offeredRecipes(cache, site);
  for (const finding of findings) {
    const { layout, start, end, severity, rule } = finding;
    const traceAt = (text: string, at: Offset): ReturnType<Templates['trace']> =>
      templates.trace(text, markupStart(rule, text, at));
    const html = layout ? options.layout?.html : own?.text;
    const recipe = html && recipeFor(recipes, rule, html, layout?.start ?? start);
    finding.recipe = recipe ? { id: recipe.id, theme: recipe.theme } : undefined;
    // A fault with no place of its own, such as a missing description, is put at the page's start.
    if (layout && options.layout && layout.end > layout.start)
      Object.assign(layout, traceAt(options.layout.html, layout.start));
    const traced = own && !isAboutWholePage(rule) && traceAt(own.text, start);
    if (!traced || (!traced.template && !isAboutNavigation(rule))) continue;
    const cause = `${rule} ${withoutDotSteps(own.text.slice(start, end))}`;
    finding.layout = { path: own.path, start, end, ...positionsIn(own.text)(start), severity, cause, ...traced };
  }
}

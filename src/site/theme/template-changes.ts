import { adviceOf } from '../../core/rules';
import { snippetClutter } from '../../core/rules/snippet-clutter';
import { listSome, positionsIn } from '../../core/text';
import type { Finding } from '../../core/types';
import type { Runner } from '../../worker/runner';
import { isAboutNavigation } from '../audit/identity';
import { relative } from '../paths';
import type { Project } from '../project';
import { type BuiltFault, isRefused, type Refused, type ThemeChange } from './change';
import { printingsOf, statementsIncluding } from './inclusions';
import { moveChanges } from './move-changes';
import { overrideOf } from './overrides';
import { isMendedInTag, tagChange } from './tag-changes';
import { Templates, type Written } from './templates';

const isMendedByMove = (rule: string): boolean => isAboutNavigation(rule) || rule === snippetClutter.id;

/** Whether a recipe or an edit to a template may mend a finding. Only working the change out makes sure. */
export function isMendable({ rule, recipe, layout }: Pick<Finding, 'rule' | 'recipe' | 'layout'>): boolean {
  const isTraced = (layout?.template ?? layout?.twins) !== undefined;
  return recipe !== undefined || (isTraced && (isMendedByMove(rule) || isMendedInTag(rule)));
}

function byHand(
  { rule, html, start: built, context: { site } }: BuiltFault,
  templates: Templates,
  [found, ...twins]: Written[],
  { reasons, advice }: Refused,
): ThemeChange {
  const isMove = isMendedByMove(rule);
  const lineOf = ({ template, start }: Written): number => positionsIn(template.text)(start).line;
  const named = (place: Written): string => `line ${lineOf(place)} of ${relative(site.root, place.template.path)}`;
  // A whole partial is moved where it is included.
  const inclusions = isMove && !twins.length ? printingsOf(templates, html, built).at(0)?.inclusions : undefined;
  const [inclusion, another] = inclusions ?? [];
  const place = inclusion && !another ? inclusion : found;
  const { path } = place.template;
  const override = overrideOf(site, path);
  const statements =
    isMove && place === found
      ? [found, ...twins].flatMap(({ template }) => statementsIncluding(template, templates))
      : [];
  const included = statements.length
    ? [`${twins.length ? 'Those files are' : 'That file is'} included at ${listSome(statements.map(named))}.`]
    : [];
  const where = `It is printed at ${[place, ...twins].map(named).join(', or at ')}.`;
  const copy = statements.length
    ? 'edit a copy of it, or of the layout that includes it, at the same path under the site’s root'
    : `copy it to ${relative(site.root, override ?? path)}, and edit the copy`;
  const whose = override ? ` That file is the theme’s: ${copy}.` : '';
  const how = advice.length
    ? advice
    : [
        'Put it after the content, with any script that needs it. CSS (order, or a grid area) can keep the old look: check it at a phone’s width too.',
      ];
  return {
    title: isMove ? 'Move the marked block after the content' : adviceOf(rule),
    notes: [where + whose, ...included, ...(isMove ? how : [])],
    files: [],
    obstacle: reasons.join(' '),
    place: { path, line: lineOf(place) },
  };
}

/** The changes to a template in the project that would mend a fault, or else what to do by hand. A move is first checked on the built page. */
export async function templateChanges(runner: Runner, project: Project, fault: BuiltFault): Promise<ThemeChange[]> {
  const templates = await Templates.of(project.cache, fault.context.site);
  const writers = templates.writersOf(fault.html, fault.start);
  if (!writers.length) return [];
  const results = isMendedByMove(fault.rule)
    ? await moveChanges(runner, project, templates, fault)
    : [tagChange(fault, writers)];
  const changes = results.flatMap((result) => (isRefused(result) ? [] : result));
  return changes.length ? changes : [byHand(fault, templates, writers, results.filter(isRefused)[0])];
}

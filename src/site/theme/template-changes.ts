import { adviceOf } from '../../core/rules';
import { imageAltMissing } from '../../core/rules/image-alt-missing';
import { linkUnseen } from '../../core/rules/link-unseen';
import { snippetClutter } from '../../core/rules/snippet-clutter';
import { listSome, positionsIn } from '../../core/text';
import type { Finding } from '../../core/types';
import type { Runner } from '../../worker/runner';
import { isAboutNavigation } from '../audit/identity';
import { relative } from '../paths';
import type { Project } from '../project';
import { type BuiltFault, fileChange, type ThemeChange } from './change';
import { printingsOf, statementsIncluding } from './inclusions';
import { isRefused, moveChanges, type Refused, refusedFor } from './move-changes';
import { overrideOf } from './overrides';
import { withAlt, withLabelInLink } from './template-edits';
import { isCode, Templates, type Written } from './templates';

const isMendedByMove = (rule: string): boolean => isAboutNavigation(rule) || rule === snippetClutter.id;

/** Whether a recipe or an edit to a template may mend a finding. Only working the change out makes sure. */
export function isMendable({ rule, recipe, layout }: Pick<Finding, 'rule' | 'recipe' | 'layout'>): boolean {
  const hasFix = isMendedByMove(rule) || rule === imageAltMissing.id || rule === linkUnseen.id;
  return (
    recipe !== undefined ||
    (hasFix && layout?.template !== undefined) ||
    (isMendedByMove(rule) && layout?.twins !== undefined)
  );
}

function tagChange({ rule, context }: BuiltFault, { template, start }: Written): ThemeChange | Refused {
  const isImage = rule === imageAltMissing.id;
  const edited = isImage ? withAlt(template, start) : !isCode(template) && withLabelInLink(template, start);
  if (!edited)
    return refusedFor(
      isImage
        ? 'Code in the tag decides whether it has an alt. Give it one where the template is used.'
        : 'The link has no label that could go in it.',
    );
  const files = [fileChange(context.site, template, edited)];
  return isImage
    ? {
        title: 'Add alt text to the template’s image',
        notes: [
          'Once this is applied, the cursor is between the quotes: type what the image shows. Left empty, they mark it as decorative.',
        ],
        files,
      }
    : {
        title: 'Put the link’s label in it',
        notes: ['The words are visually hidden, so the pages look the same. The agent gets the link.'],
        files,
      };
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
  const statements = isMove && place === found ? statementsIncluding(found.template, templates) : [];
  const included = statements.length ? [`That file is included at ${listSome(statements.map(named))}.`] : [];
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
  if (!writers.length || (writers.length > 1 && !isMendedByMove(fault.rule))) return [];
  const results = isMendedByMove(fault.rule)
    ? await moveChanges(runner, project, templates, fault)
    : [tagChange(fault, writers[0])];
  const changes = results.flatMap((result) => (isRefused(result) ? [] : result));
  return changes.length ? changes : [byHand(fault, templates, writers, results.filter(isRefused)[0])];
}

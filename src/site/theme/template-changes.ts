import { textAt } from '../../core/origin';
import { RULES } from '../../core/rules';
import { imageAltMissing } from '../../core/rules/image-alt-missing';
import { linkUnseen } from '../../core/rules/link-unseen';
import { snippetClutter } from '../../core/rules/snippet-clutter';
import { positionsIn } from '../../core/text';
import type { BuiltMove } from '../../core/theme/built-moves';
import type { Finding, Offset } from '../../core/types';
import type { Runner } from '../../worker/runner';
import { isAboutNavigation, NAVIGATION_RULES } from '../audit/identity';
import { relative } from '../paths';
import type { PageContext, Project } from '../project';
import type { Site } from '../site';
import { surroundingsFor } from '../surroundings';
import type { FileChange, ThemeChange } from './change';
import { inclusionsOf, type Place } from './inclusions';
import { overrideOf } from './overrides';
import { withBlocksInClosingHalf } from './split-layout';
import { withAlt, withFirstPlace, withLabelInLink } from './template-edits';
import { elementAt, writtenTagAt } from './template-markup';
import { withBlocksMoved } from './template-moves';
import { type Template, Templates, type Written } from './templates';

/** In these, markup stands inside code, or has conditions of its own. */
const IS_CODE = /\.(?:[jt]sx|vue|svelte)$/i;

/** A fault in a built page. */
export interface BuiltFault {
  rule: string;
  path: string;
  html: string;
  start: Offset;
  context: PageContext;
}

const isMendedByMove = (rule: string): boolean => isAboutNavigation(rule) || rule === snippetClutter.id;

/** Whether a recipe or an edit to a template may mend a finding. Only working the change out makes sure. */
export function isMendable({ rule, recipe, layout }: Pick<Finding, 'rule' | 'recipe' | 'layout'>): boolean {
  const hasFix = isMendedByMove(rule) || rule === imageAltMissing.id || rule === linkUnseen.id;
  return recipe !== undefined || (hasFix && layout?.template !== undefined);
}

function fileChange(site: Site, template: Template, edited: Pick<FileChange, 'text' | 'cursor'>): FileChange {
  const override = overrideOf(site, template.path);
  return override
    ? { ...edited, path: override, copiedFrom: template }
    : { ...edited, path: template.path, old: template.text };
}

/** Each place from which a built element could be moved: its own markup, and what includes that. */
function placesOf(templates: Templates, html: string, start: Offset): Place[] {
  const found = templates.locate(html, start);
  const element = found && elementAt(found.template, found.start);
  if (!element) return [];
  const own = { template: found.template, ...element };
  return [own, ...inclusionsOf(own, templates)];
}

/** The changed templates, with the style that keeps each block's place. There are none if any block cannot get it. */
function withPlacesKept(moved: Map<Template, string>, blocks: Place[][]): Map<Template, string> | undefined {
  const texts = new Map(moved);
  for (const [{ template, start }, ...inclusions] of blocks) {
    const tag = writtenTagAt(template, start);
    // A partial that other layouts include too may not be the first there.
    const text = tag && inclusions.length <= 1 && withFirstPlace(texts.get(template) ?? template.text, textAt(tag));
    if (!text) return undefined;
    texts.set(template, text);
  }
  return texts;
}

function whyNotMoved(places: Place[][]): string {
  if (places.some(({ length }) => !length)) return 'The markup that prints it could not be found as one whole element.';
  if (places.flat().some(({ template }) => IS_CODE.test(template.path))) return 'It is printed by a component’s code.';
  return 'Its parts are printed by different templates, or in more than one place.';
}

/** A change, or else why there is none. */
function moveChange({ html, context }: BuiltFault, templates: Templates, move: BuiltMove): ThemeChange | string {
  const places = move.blocks.map((start) => placesOf(templates, html, start));
  const target = templates.locate(html, move.target);
  const tried = [...new Set(places[0].map(({ template }) => template))].flatMap((template) => {
    // The statement that calls a definition is moved, and not the definition.
    const blocks = places.map((own) =>
      own.filter((place, i) => place.template === template && (i > 0 || own[1]?.template !== template)),
    );
    if (IS_CODE.test(template.path) || blocks.some(({ length }) => length !== 1)) return [];
    const result =
      withBlocksInClosingHalf(templates, template, blocks.flat(), move.nesting) ??
      withBlocksMoved(template, blocks.flat(), target?.template === template ? target.start : undefined);
    return { template, ...result };
  });
  const sound = tried.filter((result) => 'texts' in result);
  // Of several layouts that include a menu, only the one that made this page has been checked.
  const checked = sound.length === 1 ? sound[0] : sound.find(({ template }) => template === target?.template);
  if (!checked) return tried.findLast((result) => 'hazard' in result)?.hazard ?? whyNotMoved(places);
  const moved = checked.texts;
  const kept = move.isKeptByOrder ? withPlacesKept(moved, places) : undefined;
  return {
    title: move.title,
    notes: [
      `On one page of this template: ${move.gain}`,
      kept ? `${move.caution} This change adds the style.` : move.caution,
    ],
    files: [...(kept ?? moved)].map(([template, text]) => fileChange(context.site, template, { text })),
  };
}

/** Says of each change that leaves the marked block in its place why that one cannot go. */
function withMarkedBlockExplained(
  { start }: BuiltFault,
  tried: { move: BuiltMove; result: ThemeChange | string }[],
): (ThemeChange | string)[] {
  const own = tried.filter(({ move }) => move.blocks.includes(start)).map(({ result }) => result);
  const why = own.find((result) => typeof result === 'string');
  const isLeft = own.every((result) => typeof result === 'string');
  const note = `This moves another block. The one that is marked cannot be moved for you.${why ? ` ${why}` : ''}`;
  return tried.map(({ result }) =>
    isLeft && typeof result !== 'string' ? { ...result, notes: [...result.notes, note] } : result,
  );
}

async function moveChanges(
  runner: Runner,
  project: Project,
  templates: Templates,
  fault: BuiltFault,
): Promise<(ThemeChange | string)[]> {
  const { rule, path, html, context } = fault;
  const around = await surroundingsFor(project, context.site, [{ rule }]);
  const rules = isAboutNavigation(rule) ? NAVIGATION_RULES : [rule];
  const job = { text: html, options: context.options };
  const { moves, refusals } = await runner.run('builtMoves', [job, rules, around], { background: true });
  const tried = moves.map((move) => ({ move, result: moveChange(fault, templates, move) }));
  return [
    ...(isAboutNavigation(rule) ? withMarkedBlockExplained(fault, tried) : tried.map(({ result }) => result)),
    ...refusals.map((reason) => `In the built page ${relative(context.site.root, path)}: ${reason}`),
    'No one block can be moved past the content.',
  ];
}

function tagChange({ rule, context }: BuiltFault, { template, start }: Written): ThemeChange | string {
  const isImage = rule === imageAltMissing.id;
  const edited = isImage ? withAlt(template, start) : !IS_CODE.test(template.path) && withLabelInLink(template, start);
  if (!edited)
    return isImage
      ? 'Code in the tag decides whether it has an alt. Give it one where the template is used.'
      : 'The link has no label that could go in it.';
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
  found: Written,
  obstacle: string,
): ThemeChange {
  // A whole partial is moved where it is included.
  const [, inclusion, another] = isMendedByMove(rule) ? placesOf(templates, html, built) : [];
  const { template, start } = inclusion && !another ? inclusion : found;
  const override = overrideOf(site, template.path);
  const { line } = positionsIn(template.text)(start);
  const where = `It is printed at line ${line} of ${relative(site.root, template.path)}.`;
  const whose = override
    ? ` That file is the theme’s: copy it to ${relative(site.root, override)}, and edit the copy.`
    : '';
  const how =
    'Put it after the content, with any script that needs it. CSS (order, or a grid area) can keep the old look.';
  return {
    title: RULES.find(({ id }) => id === rule)?.advice ?? rule,
    notes: [where + whose, ...(isMendedByMove(rule) ? [how] : [])],
    files: [],
    obstacle,
    place: { path: template.path, line },
  };
}

/** The changes to a template in the project that would mend a fault, or else what to do by hand. A move is first checked on the built page. */
export async function templateChanges(runner: Runner, project: Project, fault: BuiltFault): Promise<ThemeChange[]> {
  const templates = await Templates.of(project.cache, fault.context.site);
  const found = templates.locate(fault.html, fault.start);
  if (!found) return [];
  const results = isMendedByMove(fault.rule)
    ? await moveChanges(runner, project, templates, fault)
    : [tagChange(fault, found)];
  const changes = results.filter((result) => typeof result !== 'string');
  return changes.length
    ? changes
    : [byHand(fault, templates, found, results.filter((result) => typeof result === 'string')[0])];
}

import { textAt } from '../../core/origin';
import { count, listSome } from '../../core/text';
import type { BuiltMove, BuiltMoves, Group } from '../../core/theme/built-moves';
import type { Offset } from '../../core/types';
import type { Runner, RunOptions } from '../../worker/runner';
import { isAboutNavigation, NAVIGATION_RULES } from '../audit/identity';
import { basename, relative } from '../paths';
import type { Project } from '../project';
import { surroundingsFor } from '../surroundings';
import { type BuiltFault, fileChange, type ThemeChange } from './change';
import { partsOf, type Place, placesOf, statementsIncluding } from './inclusions';
import { movedInLayouts } from './layout-moves';
import { likenessOfTags, tagAt } from './likeness';
import { withFirstPlace } from './template-edits';
import { writtenTagAt } from './template-markup';
import type { Template, Templates } from './templates';

/** The author has asked, and sees progress. Each move is matched against all of the theme's CSS. */
const CHECKING: RunOptions = { background: true, deadlineMs: 60_000 };
const NO_MOVE = 'No one block can be moved past the content.';
const ANOTHER_BLOCK = 'This moves another block.';

/** A change, or else why there is none. */
type Result = ThemeChange | string;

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

/** `places` has, for each block that is moved in the templates, all the places from which it could be. */
function moveChange(fault: BuiltFault, templates: Templates, move: BuiltMove, places: Place[][]): Result {
  const { site } = fault.context;
  const moved = movedInLayouts(templates, fault.html, move, places);
  if ('hazard' in moved) return moved.hazard;
  const hasEachTag = places.length === move.blocks.length;
  const kept = move.isKeptByOrder && hasEachTag ? withPlacesKept(moved.texts, places) : undefined;
  const left = moved.left.map(({ path }) => relative(site.root, path));
  return {
    title: move.title,
    notes: [
      `On one page of this template: ${move.gain}`,
      kept ? `${move.caution} This change adds the style.` : move.caution,
      ...(left.length ? [`It is also included by ${listSome(left)}, where it stays as it is.`] : []),
    ],
    files: [...(kept ?? moved.texts)].map(([template, text]) => fileChange(site, template, { text })),
  };
}

/** Where a partial prints other blocks beside the marked one, only the statement that includes it all can be moved. */
async function partialChanges(
  check: (group: Group) => Promise<BuiltMoves>,
  templates: Templates,
  fault: BuiltFault,
): Promise<Result[]> {
  const { html, start } = fault;
  const found = templates.locate(html, start);
  if (!found) return [];
  const { template } = found;
  const parts = partsOf(template);
  const before = parts.findIndex((part) => part.start === found.start);
  const statements = statementsIncluding(template, templates);
  if (before < 0 || parts.length < 2 || !statements.length) return [];
  const name = basename(template.path);
  const title = `Move all of ${name} after the content`;
  const { moves, refusals } = await check({ title, start, before, after: parts.length - before - 1 });
  // A part under a condition may be missing from this page, and then a neighbour was taken for it.
  const isPart = (built: Offset, i: number): boolean => {
    const [tag, written] = [tagAt(html, built), tagAt(template.text, parts[i].start)];
    return tag !== undefined && written !== undefined && likenessOfTags(tag, written) !== undefined;
  };
  const note = `${name} prints ${count(parts.length - 1, 'other block')} beside the marked one, and they move together.`;
  const results = moves
    .filter(({ blocks }) => blocks.every(isPart))
    .map((move) => withNote(moveChange(fault, templates, move, [statements]), note));
  return [...results, ...refusals];
}

const isRefusal = (result: Result): result is string => typeof result === 'string';

const withNote = (result: Result, note: string): Result =>
  isRefusal(result) ? result : { ...result, notes: [...result.notes, note] };

/** The moves in a site's templates that would mend a fault, and then the reasons why others cannot be made. */
export async function moveChanges(
  runner: Runner,
  project: Project,
  templates: Templates,
  fault: BuiltFault,
): Promise<Result[]> {
  const { rule, path, html, start, context } = fault;
  const around = await surroundingsFor(project, context.site, [{ rule }]);
  const rules = isAboutNavigation(rule) ? NAVIGATION_RULES : [rule];
  const job = { text: html, options: context.options };
  const { moves, refusals } = await runner.run('builtMoves', [job, rules, around], CHECKING);
  const results = moves.map((move) =>
    moveChange(
      fault,
      templates,
      move,
      move.blocks.map((block) => placesOf(templates, html, block)),
    ),
  );
  const inBuilt = refusals.map((reason) => `In the built page ${relative(context.site.root, path)}: ${reason}`);
  const ofMarked = results.filter((_, i) => moves[i].blocks.includes(start));
  if (!isAboutNavigation(rule) || !ofMarked.every(isRefusal)) return [...results, ...inBuilt, NO_MOVE];
  const check = (group: Group): Promise<BuiltMoves> => runner.run('groupMove', [job, group, around], CHECKING);
  const whole = await partialChanges(check, templates, fault);
  // The marked block is the largest, so its refusal is the first.
  const why = [...whole, ...ofMarked, ...inBuilt].find(isRefusal);
  const isLeft = whole.every(isRefusal);
  const note = isLeft
    ? `${ANOTHER_BLOCK} The one that is marked cannot be moved for you. ${why ?? ''}`.trim()
    : ANOTHER_BLOCK;
  const others = results.filter((_, i) => !moves[i].blocks.includes(start)).map((other) => withNote(other, note));
  return [...whole, ...ofMarked, ...inBuilt, ...others, NO_MOVE];
}

import { textAt } from '../../core/origin';
import { count, listSome } from '../../core/text';
import type { BuiltMove, BuiltMoves, Group } from '../../core/theme/built-moves';
import type { Offset, Range } from '../../core/types';
import type { Runner, RunOptions } from '../../worker/runner';
import { isAboutNavigation, NAVIGATION_RULES } from '../audit/identity';
import { basename, relative } from '../paths';
import type { Project } from '../project';
import { surroundingsFor } from '../surroundings';
import { type BuiltFault, fileChange, isRefused, type Refused, refusedFor, type ThemeChange } from './change';
import { partsOf, type Place, type Printing, printingsOf, statementsIncluding } from './inclusions';
import { movedInLayouts } from './layout-moves';
import { likenessOfTags, tagAt } from './likeness';
import { withFirstPlace } from './template-edits';
import { writtenTagAt } from './template-markup';
import type { Template } from './template-files';
import type { Templates } from './templates';

/** The author has asked, and sees progress. Each move is matched against all of the theme's CSS. */
const CHECKING: RunOptions = { background: true, deadlineMs: 60_000 };
const ON_SHORT_PAGES = 'On a page too short to fill its search snippet, what is moved will fill the rest.';
const NO_MOVE = 'No one block can be moved past the content.';
const ANOTHER_BLOCK = 'This moves another block, on the pages that have it, so the finding may stay.';

type Result = ThemeChange | Refused;

/** The changed templates, with the style that keeps the blocks' place. There are none if any element cannot get it. */
function withPlacesKept(
  templates: Templates,
  moved: Map<Template, string>,
  ways: Printing[][],
): Map<Template, string> | undefined {
  if (!ways.length || ways.some(({ length }) => !length)) return undefined;
  const texts = new Map(moved);
  for (const { own, inclusions } of ways.flat()) {
    const { template, start } = own;
    const tag = writtenTagAt(template, start);
    const isPart = partsOf(template).some((part) => part.start === start);
    const includers = isPart ? statementsIncluding(template, templates) : inclusions;
    // A partial that other layouts include too may not be the first there.
    const text = tag && includers.length <= 1 && withFirstPlace(texts.get(template) ?? template.text, textAt(tag));
    if (!text) return undefined;
    texts.set(template, text);
  }
  return texts;
}

/** `places` has, for each block that is moved in the templates, all the places from which it could be. */
function moveChange(fault: BuiltFault, templates: Templates, move: BuiltMove, places: Place[][]): Result {
  const { site } = fault.context;
  const moved = movedInLayouts(templates, fault.html, move, places);
  const gain = `On one page of this template: ${move.gain}`;
  if ('hazard' in moved) return { reasons: [...move.hazards, moved.hazard], advice: [gain, move.caution] };
  if (move.hazards.length) return { reasons: move.hazards, advice: [gain, move.caution] };
  const ordered = move.ordered.map((start) => printingsOf(templates, fault.html, start));
  const kept = withPlacesKept(templates, moved.texts, ordered);
  const style = kept ? 'This change adds the style.' : 'This change does not add the style: add it in your CSS.';
  const left = moved.left.map(({ path }) => relative(site.root, path));
  return {
    title: move.title,
    keepsLook: move.keepsLook && (kept !== undefined || !ordered.length),
    notes: [
      gain,
      ordered.length ? `${move.caution} ${style}` : move.caution,
      ON_SHORT_PAGES,
      ...(moved.note ? [moved.note] : []),
      ...(left.length ? [`It is also included by ${listSome(left)}, where it stays as it is.`] : []),
    ],
    files: [...(kept ?? moved.texts)].map(([template, text]) => fileChange(site, template, { text })),
  };
}

function blockChange(fault: BuiltFault, templates: Templates, move: BuiltMove): Result {
  const printings = move.blocks.map((block) => printingsOf(templates, fault.html, block));
  const places = printings.map((ways) => ways.flatMap(({ own, inclusions }) => [own, ...inclusions]));
  return moveChange(fault, templates, move, places);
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
  const others = parts.filter((_, i) => i !== before);
  const isScript = (part: Range): boolean => tagAt(template.text, part.start)?.name === 'script';
  const beside = count(others.length, others.every(isScript) ? 'script' : 'other block');
  const note = `${name} prints ${beside} beside the marked block, and they move together.`;
  const results = moves
    .filter(({ blocks }) => blocks.every(isPart))
    .map((move) => withNote(moveChange(fault, templates, move, [statements]), note));
  return [...results, ...refusals.map(refusedFor)];
}

const withNote = (result: Result, note: string): Result =>
  isRefused(result) ? result : { ...result, notes: [...result.notes, note] };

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
  const results = moves.map((move) => blockChange(fault, templates, move));
  const inBuilt = refusals.map((reason) =>
    refusedFor(`In the built page ${relative(context.site.root, path)}: ${reason}`),
  );
  const ofMarked = results.filter((_, i) => moves[i].blocks.includes(start));
  if (!isAboutNavigation(rule) || !ofMarked.every(isRefused)) return [...results, ...inBuilt, refusedFor(NO_MOVE)];
  const check = (group: Group): Promise<BuiltMoves> => runner.run('groupMove', [job, group, around], CHECKING);
  // The marked block is the largest, so its refusal is the first.
  const own = [...(await partialChanges(check, templates, fault)), ...ofMarked, ...inBuilt];
  const why = own.every(isRefused) ? (own.at(0) ?? refusedFor(NO_MOVE)) : undefined;
  const note = why
    ? `${ANOTHER_BLOCK} The one that is marked cannot be moved for you. ${why.reasons.join(' ')}`
    : ANOTHER_BLOCK;
  const others = results.filter((_, i) => !moves[i].blocks.includes(start)).map((other) => withNote(other, note));
  return [...own, ...others, refusedFor(NO_MOVE)];
}

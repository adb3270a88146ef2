import { lastOf } from '../../core/lists';
import type { BuiltMove } from '../../core/theme/built-moves';
import type { Range } from '../../core/types';
import { conditionChoosing, type Place, printingsOf } from './inclusions';
import { likenessOfTags, type Tag, tagAt } from './likeness';
import { withBlocksInClosingHalf } from './split-layout';
import { elementsFrom } from './template-markup';
import { type Target, withBlocksMoved } from './template-moves';
import { isCode, type Template } from './template-files';
import type { Templates } from './templates';

// A partial may be included by several layouts. This chooses those in which a checked move is made.

/** These say that they hold the content, with no class. */
const CONTENT_TAGS = new Set(['main', 'article']);

type MovedInLayouts = { texts: Map<Template, string>; left: Template[]; note?: string } | { hazard: string };

/** Where a layout writes the element that the blocks follow on the checked page, if they would pass no script to get there. */
function twinTarget(layout: Template, blocks: Range[], built: Tag | undefined): Target | undefined {
  const from = lastOf(blocks).end;
  const [twin, another] = elementsFrom(layout, from).filter(({ start }) => {
    const written = tagAt(layout.text, start);
    const likeness = built && written && likenessOfTags(built, written);
    return likeness !== undefined && (likeness > 0 || CONTENT_TAGS.has(written?.name ?? ''));
  });
  return twin && !another && !/<script\b/i.test(layout.text.slice(from, twin.end)) ? twin : undefined;
}

function whyNotMoved(places: Place[][]): string {
  if (places.some(({ length }) => !length)) return 'The markup that prints it could not be found as one whole element.';
  if (places.flat().some(({ template }) => isCode(template))) return 'It is printed by a component’s code.';
  return 'Its parts are printed by different templates, or in more than one place.';
}

/** Makes a move in the layout of the checked page, and in each that is like it there. `left` has the others that print the blocks. */
export function movedInLayouts(templates: Templates, html: string, move: BuiltMove, places: Place[][]): MovedInLayouts {
  const target = templates.locate(html, move.target);
  const including = printingsOf(templates, html, move.target).flatMap(({ inclusions }) => inclusions);
  const targetIn = (layout: Template, blocks: Range[]): Target | undefined => {
    if (target?.template === layout) return target;
    const [statement, another] = including.filter(({ template }) => template === layout);
    if (statement && !another) return { start: statement.start, statementEnd: statement.end };
    return twinTarget(layout, blocks, tagAt(html, move.target));
  };
  const tried = [...new Set(places[0].map(({ template }) => template))].flatMap((template) => {
    const candidates = places.map((own) => {
      const here = own.filter((place) => place.template === template);
      if (here.length < 2) return here;
      const condition = conditionChoosing(here);
      // The statement that calls a definition is moved, and not the definition.
      return condition ? [condition] : here.filter(({ isStatement }) => isStatement);
    });
    if (isCode(template) || candidates.some(({ length }) => length !== 1)) return [];
    const blocks = candidates.flat();
    const known = targetIn(template, blocks);
    const result =
      withBlocksInClosingHalf(templates, template, blocks, move.nesting) ??
      withBlocksMoved(template, blocks, known, templates.partialText);
    return { template, hasTarget: known !== undefined, ...result };
  });
  const own = tried.find(({ template }) => template === target?.template);
  if (own && 'hazard' in own) return own;
  const sound = tried.filter((result) => 'texts' in result);
  const made = sound.length === 1 ? sound : sound.filter(({ hasTarget }) => hasTarget);
  if (!made.length) return { hazard: tried.findLast((result) => 'hazard' in result)?.hazard ?? whyNotMoved(places) };
  const texts = new Map(made.flatMap((result) => [...result.texts]));
  const statements = places[0].filter((place) => place.isStatement);
  const includers = new Set(statements.map(({ template }) => template));
  const left = [...includers].filter((template) => !texts.has(template));
  return { texts, left, note: made.find(({ note }) => note)?.note };
}

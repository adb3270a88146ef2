import { type FileText, type Origin } from '../../core/origin';
import { isSelfContained } from '../../core/source/template-blocks';
import { sharedVariable } from '../../core/source/template-variables';
import { applyEdits, collapse } from '../../core/text';
import type { Offset, Range } from '../../core/types';
import { basename, withoutExtension } from '../paths';
import { type Place, statementsIncluding } from './inclusions';
import { lifted, type Moving, movingsOf, placedAfter } from './lifting';
import { looseEndTags, type WrittenTag } from './template-markup';
import { HAZARDS, type Moved } from './template-moves';
import type { Template } from './template-files';
import type { Templates } from './templates';

// Many themes have no one layout. Each page's template includes an opening half, prints its content, and includes a closing half.

const part = (file: FileText, start: Offset, end = file.text.length): Origin => ({ file, start, end });

/** What a statement passes to a partial: all of it but the name. */
function argumentsOf({ template, start, end }: Place, partial: Template): string {
  const statement = template.text.slice(start, end).replace(withoutExtension(basename(partial.path)), '');
  return collapse(statement.replace(/(?<=^\{[{%])-|-(?=[%}]\}$)/g, ''));
}

/** What is printed between two halves, if every template that includes one then includes the other in the same way. */
function middlesBetween(templates: Templates, opening: Template, closing: Template): Origin[] | undefined {
  const [starts, ends] = [opening, closing].map((half) => statementsIncluding(half, templates));
  if (!starts.length || starts.length !== ends.length) return undefined;
  const middles = starts.map((start, i) => part(start.template, start.end, ends[i].start));
  const isPaired = (start: Place, i: number): boolean =>
    start.template === ends[i].template &&
    start.end <= ends[i].start &&
    argumentsOf(start, opening) === argumentsOf(ends[i], closing) &&
    isSelfContained(middles[i]);
  return starts.every(isPaired) ? middles : undefined;
}

/** The end tag of the innermost of some nested elements, if a template ends by closing them all, on every page. */
function endTagIn(templates: Templates, closing: Template, nesting: string[]): WrittenTag | undefined {
  const tags = looseEndTags(closing)?.slice(-nesting.length) ?? [];
  if (tags.map(({ name }) => name.toLowerCase()).join() !== nesting.join()) return undefined;
  if (!tags.every(({ end }) => isSelfContained(part(closing, 0, end)))) return undefined;
  const isIncludedAfter = (other: Template): boolean =>
    statementsIncluding(other, templates).some(({ template, start }) => template === closing && start >= tags[0].end);
  // A partial that opens or closes an element would put the count out.
  return templates.all.some((other) => looseEndTags(other)?.length !== 0 && isIncludedAfter(other))
    ? undefined
    : tags[0];
}

function hazardOf({ block, outer, conditions }: Moving, passed: Origin[]): string | undefined {
  const { file } = block;
  if (!isSelfContained(block) || !isSelfContained(part(file, 0, outer.start))) return HAZARDS.block;
  // The other half does not see this one's variables, wherever they are set.
  const others = [part(file, 0, block.start), part(file, block.end), ...passed];
  const own = [block, ...conditions.map(({ opening }) => opening)];
  const shared = own.flatMap((one) => others.map((other) => sharedVariable(one, other))).find(Boolean);
  return shared && HAZARDS.variable(shared);
}

/**
 * Moves blocks from a layout's opening half to its closing half. `nesting` has the tags of the element that they are to
 * follow, and of those around it. There is no answer if the layout is not split in that element.
 */
export function withBlocksInClosingHalf(
  templates: Templates,
  opening: Template,
  blocks: Range[],
  nesting: string[],
): Moved | undefined {
  const isLeftOpen = looseEndTags(opening) === undefined && !/<\/body[\s>]/i.test(opening.text);
  if (!isLeftOpen || !nesting.length) return undefined;
  const halves = templates.all.flatMap((closing) => {
    const end = closing.path.endsWith('.astro') ? undefined : endTagIn(templates, closing, nesting)?.end;
    const middles = end !== undefined && middlesBetween(templates, opening, closing);
    return middles ? { closing, end, middles } : [];
  });
  const all = movingsOf(opening, blocks, opening.text.length);
  if (halves.length !== 1 || !all) return undefined;
  const [{ closing, end, middles }] = halves;
  const hazard = all.map((moving) => hazardOf(moving, [...middles, part(closing, 0)])).find(Boolean);
  if (hazard) return { hazard };
  const { removals, text } = lifted(all);
  return {
    texts: new Map([
      [opening, applyEdits(opening.text, removals)],
      [closing, applyEdits(closing.text, [placedAfter(closing, end, text)])],
    ]),
  };
}

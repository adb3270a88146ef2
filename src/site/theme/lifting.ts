import { type FileText, type Origin, spanning, textAt } from '../../core/origin';
import { isSelfContained } from '../../core/source/template-blocks';
import { applyEdits, indentBefore, isBlank, lineEnding, matchAt } from '../../core/text';
import type { Edit, Offset, Range } from '../../core/types';
import { elementsFrom } from './template-markup';

// Takes blocks out of a template with their conditions, and puts them in elsewhere.

const OPENS_CONDITION = /\{\{-?\s*(?:if|with)\s[^}]*\}\}|\{%-?\s*(?:if|unless)\s[^%]*%\}/g;
const CLOSES_CONDITION = /\{\{-?\s*end\s*-?\}\}|\{%-?\s*end(?:if|unless)\s*-?%\}/g;
const COMMENT_ON_LINE = /[ \t]*<!--(?:(?!-->).)*-->(?=[ \t]*\r?\n)/y;
const COMMENT = /<!--[^]*?-->/g;

/** A block to move, with the conditions that must go around it again. */
export interface Moving {
  block: Origin;
  /** The block with all of those conditions that hold other things too. */
  outer: Origin;
  conditions: { opening: Origin; closing: Origin }[];
}

/** The condition that is right around a part, if it has one branch, and all else in it is whole. */
function conditionAround(part: Origin): Moving['conditions'][number] | undefined {
  const { file } = part;
  const at = ({ index, 0: tag }: RegExpExecArray): Origin => ({ file, start: index, end: index + tag.length });
  const isWhole = (start: Offset, end: Offset): boolean => isSelfContained({ file, start, end });
  const opening = [...file.text.matchAll(OPENS_CONDITION)]
    .map(at)
    .findLast(({ end }) => end <= part.start && isWhole(end, part.start));
  const closing = [...file.text.matchAll(CLOSES_CONDITION)]
    .map(at)
    .find(({ start }) => start >= part.end && isWhole(part.end, start));
  if (!opening || !closing || !isWhole(opening.start, closing.end)) return undefined;
  const siblings = elementsFrom(file, opening.end).filter(({ end }) => end <= closing.start);
  const rest = applyEdits(
    file.text.slice(0, closing.start),
    siblings.map((range) => ({ ...range, text: '' })),
  ).slice(opening.end);
  const isSibling = !siblings.some(({ start, end }) => start < part.start && part.end <= end);
  return isSibling && !/<\/?[a-z]/i.test(rest.replace(COMMENT, '')) ? { opening, closing } : undefined;
}

/** A condition that holds nothing else moves with its block. One that does stays, and is repeated. */
function movingOf(element: Origin, target: Offset): Moving {
  const moving: Moving = { block: element, outer: element, conditions: [] };
  for (let around; (around = conditionAround(moving.outer)) && around.closing.end <= target;) {
    const { file, start, end } = moving.outer;
    const others = file.text.slice(around.opening.end, start) + file.text.slice(end, around.closing.start);
    moving.outer = spanning(around.opening, around.closing);
    if (moving.conditions.length || !isBlank(others.replace(COMMENT, ''))) moving.conditions.push(around);
    else moving.block = moving.outer;
  }
  return moving;
}

/** The line break and the indent before a block that starts its line. */
export function leadOf({ file, start }: Origin): string {
  const indent = indentBefore(file.text, start);
  return indent === undefined || start === indent.length ? '' : lineEnding(file.text) + indent;
}

const withComment = (file: FileText, { start, end }: Range): Origin => ({
  file,
  start,
  end: end + (matchAt(COMMENT_ON_LINE, file.text, end)?.[0].length ?? 0),
});

/** The edits that take blocks out, and their text to put elsewhere, under the conditions that they had. */
export function lifted(all: Moving[]): { removals: Edit[]; text: string } {
  const removals: Edit[] = [];
  let text = '';
  for (const { block, conditions } of all) {
    const lead = leadOf(block);
    removals.push({ start: block.start - lead.length, end: block.end, text: '' });
    const lines = conditions.reduce((inner, { opening, closing }) => [opening, ...inner, closing], [block]);
    text += lines.map((line) => lead + textAt(line)).join('');
  }
  return { removals, text };
}

/** Puts lifted text after an element, and after a comment on that one's line. */
export function placedAfter(file: FileText, end: Offset, text: string): Edit {
  const at = text.includes('\n') ? withComment(file, { start: end, end }).end : end;
  return { start: at, end: at, text: text.replace(/\r?\n/g, lineEnding(file.text)) };
}

/** Each block with the conditions around it that end before an offset. There are none if two blocks are one statement. */
export function movingsOf(file: FileText, blocks: Range[], before: Offset): Moving[] | undefined {
  const all = blocks.map((block) => movingOf(withComment(file, block), before));
  return all.some(({ block }, i) => i > 0 && block.start < all[i - 1].block.end) ? undefined : all;
}

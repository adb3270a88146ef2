import { lastOf } from '../../core/lists';
import { type FileText, type Origin, spanning, textAt } from '../../core/origin';
import { isSelfContained } from '../../core/source/template-blocks';
import { sharesVariable } from '../../core/source/template-variables';
import { applyEdits, indentBefore, isBlank, lineEnding, matchAt } from '../../core/text';
import type { Edit, Offset, Range } from '../../core/types';
import { elementsFrom } from './template-markup';
import type { Template } from './templates';

// Moves within a template as it is written. One that might not be sound is not made.

const CONTENT_SLOT =
  /\{\{-?\s*block\s+"(?:main|content)"[^}]*\}\}\s*\{\{-?\s*end\s*-?\}\}|\{%-?\s*block\s+(?:main|content|body)\s*-?%\}\s*\{%-?\s*endblock[^%]*%\}|\{\{-?\s*template\s+"main"[^}]*\}\}|\{\{+-?\s*\.?(?:content|body)\b[^}]*\}\}+|<%-\s*body\s*%>|<slot\s*\/>/gi;
const OPENS_CONDITION = /\{\{-?\s*(?:if|with)\s[^}]*\}\}|\{%-?\s*(?:if|unless)\s[^%]*%\}/g;
const CLOSES_CONDITION = /\{\{-?\s*end\s*-?\}\}|\{%-?\s*end(?:if|unless)\s*-?%\}/g;
const COMMENT_ON_LINE = /[ \t]*<!--(?:(?!-->).)*-->(?=[ \t]*\r?\n)/y;
const COMMENT = /<!--[^]*?-->/g;

export const HAZARDS = {
  block: 'It would cross a template block, and so be shown to other visitors or on other pages.',
  variable: 'It shares a variable with what it would pass.',
};

/** The new text of each template that changes, or else why none can. */
export type Moved = { texts: Map<Template, string> } | { hazard: string };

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

/** The end of the block's later sibling that holds an offset, or else the place of the content. */
function endOfContent(file: FileText, block: Range, target: Offset | undefined): Offset | undefined {
  const slot = matchAt(CONTENT_SLOT, file.text, block.end);
  const anchor = target ?? slot?.index;
  if (anchor === undefined) return undefined;
  const siblings = elementsFrom(file, block.end);
  const holder = siblings.find(({ start, end }) => start <= anchor && anchor < end);
  if (holder || target !== undefined || !slot) return holder?.end;
  // A bare slot is a sibling only if no tag ends between the last sibling before it and itself.
  const last = siblings.findLast(({ end }) => end <= anchor) ?? block;
  return /<\/?[a-z]/i.test(file.text.slice(last.end, anchor)) ? undefined : anchor + slot[0].length;
}

/** In Astro, markup may stand inside an expression. */
function staysInExpression(text: string): boolean {
  let depth = 0;
  for (const [brace] of text.matchAll(/[{}]/g)) {
    depth += brace === '{' ? 1 : -1;
    if (depth < 0) return false;
  }
  return depth === 0;
}

function hazardOf({ block, outer, conditions }: Moving, end: Offset): string | undefined {
  const { file } = block;
  const passed = { file, start: outer.end, end };
  if (!isSelfContained(block) || !isSelfContained(passed) || !staysInExpression(textAt(passed))) return HAZARDS.block;
  const later = { file, start: block.end, end };
  const repeated = conditions.map(({ opening }) => sharesVariable(opening, { file, start: opening.end, end }));
  return sharesVariable(block, later) || repeated.includes(true) ? HAZARDS.variable : undefined;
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
    const indent = indentBefore(block.file.text, block.start);
    const lead = indent === undefined || block.start === indent.length ? '' : lineEnding(block.file.text) + indent;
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

/** Moves blocks to after the content. `target` is where the element that they follow starts, if this file has it. */
export function withBlocksMoved(file: Template, blocks: Range[], target: Offset | undefined): Moved {
  const content = target ?? matchAt(CONTENT_SLOT, file.text, lastOf(blocks).end)?.index ?? 0;
  const all = movingsOf(file, blocks, content);
  if (!all) return { hazard: 'The blocks share one statement.' };
  const [end, ...others] = all.map(({ outer }) => endOfContent(file, outer, target));
  if (end === undefined || others.some((other) => other !== end))
    return { hazard: 'The content is not beside it in the same template.' };
  const hazard = all.map((moving) => hazardOf(moving, end)).find(Boolean);
  if (hazard) return { hazard };
  const { removals, text } = lifted(all);
  return { texts: new Map([[file, applyEdits(file.text, [...removals, placedAfter(file, end, text)])]]) };
}

import { lastOf } from '../../core/lists';
import { type FileText, type Origin, spanning, textAt } from '../../core/origin';
import { isSelfContained } from '../../core/source/template-blocks';
import { sharedVariable } from '../../core/source/template-variables';
import { applyEdits, indentBefore, isBlank, lineEnding, matchAt } from '../../core/text';
import type { Edit, Offset, Range } from '../../core/types';
import { type PartialText, withPartials } from './neighbours';
import { elementsFrom } from './template-markup';
import type { Template, Written } from './templates';

// Moves within a template as it is written. One that might not be sound is not made.

const CONTENT_SLOT =
  /\{\{-?\s*block\s+"(?:main|content)"[^}]*\}\}\s*\{\{-?\s*end\s*-?\}\}|\{%-?\s*block\s+(?:main|content|body)\s*-?%\}\s*\{%-?\s*endblock[^%]*%\}|\{\{-?\s*template\s+"main"[^}]*\}\}|\{\{+-?\s*\.?(?:content|body)\b[^}]*\}\}+|<%-\s*body\s*%>|<slot\s*\/>/gi;
const OPENS_CONDITION = /\{\{-?\s*(?:if|with)\s[^}]*\}\}|\{%-?\s*(?:if|unless)\s[^%]*%\}/g;
const CLOSES_CONDITION = /\{\{-?\s*end\s*-?\}\}|\{%-?\s*end(?:if|unless)\s*-?%\}/g;
const COMMENT_ON_LINE = /[ \t]*<!--(?:(?!-->).)*-->(?=[ \t]*\r?\n)/y;
const COMMENT = /<!--[^]*?-->/g;
const SETS_IN_LIQUID = /\{%-?\s*(?:assign|capture)\s/;
const CAPTURED = 'printed_after_content';
const CAPTURE_NOTE =
  'The block and the content use the same Liquid variable. So the block stays where it is, inside a “capture”, and its text is printed after the content.';

export const HAZARDS = {
  block: 'It would cross a template block, and so be shown to other visitors or on other pages.',
  variable: (name: string): string => `It shares the variable “${name}” with what it would pass.`,
};

/** The new text of each template that changes, or else why none can. */
export type Moved = { texts: Map<Template, string>; note?: string } | { hazard: string };

/** The element that blocks are to follow, or the statement that includes it. */
export type Target = Omit<Written, 'template'>;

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

/** The end of the block's later sibling that holds a target, or else the place of the content. */
function endOfContent(file: FileText, block: Range, target: Target | undefined): Offset | undefined {
  const slot = matchAt(CONTENT_SLOT, file.text, block.end);
  const anchor = target?.start ?? slot?.index;
  if (anchor === undefined || anchor < block.end) return undefined;
  const statementEnd = target ? target.statementEnd : anchor + (slot?.[0].length ?? 0);
  const siblings = elementsFrom(file, block.end);
  const holder = siblings.find(({ start, end }) => start <= anchor && anchor < end);
  if (holder || statementEnd === undefined) return holder?.end;
  // A statement is a sibling only if no tag ends between the last sibling before it and itself.
  const last = siblings.findLast(({ end }) => end <= anchor) ?? block;
  return /<\/?[a-z]/i.test(file.text.slice(last.end, anchor)) ? undefined : statementEnd;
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

function crossesBlock({ block, outer }: Moving, end: Offset): boolean {
  const passed = { file: block.file, start: outer.end, end };
  return !isSelfContained(block) || !isSelfContained(passed) || !staysInExpression(textAt(passed));
}

function variableOf({ block, conditions }: Moving, end: Offset): string | undefined {
  const after = (part: Origin): Origin => ({ file: part.file, start: part.end, end });
  const own = [block, ...conditions.map(({ opening }) => opening)];
  return own.map((part) => sharedVariable(part, after(part))).find(Boolean);
}

/** Whether the order of a block and what it would pass matters to Liquid, whose includes share their variables. */
function mattersToLiquid({ block }: Moving, end: Offset, partialText: PartialText): boolean {
  const { text } = block.file;
  const [own, passed, rest] = [textAt(block), text.slice(block.end, end), text.slice(end)].map((part) =>
    withPartials(part, partialText),
  );
  const file = { text: own + passed + rest };
  const later = { file, start: own.length, end: own.length + passed.length };
  return SETS_IN_LIQUID.test(own + passed) && sharedVariable({ file, start: 0, end: own.length }, later) !== undefined;
}

/** Liquid works the blocks out where they stand, so that its variables are set as before, and prints them later. */
function withBlocksCaptured(file: Template, all: Moving[], end: Offset): string {
  const nameOf = (i: number): string => `${CAPTURED}${i ? `_${i + 1}` : ''}`;
  const captures = all.flatMap(({ block }, i): Edit[] => [
    { start: block.start, end: block.start, text: `{% capture ${nameOf(i)} %}` },
    { start: block.end, end: block.end, text: '{% endcapture %}' },
  ]);
  const prints = all.map(({ block }, i) => `${leadOf(block)}{{ ${nameOf(i)} }}`);
  return applyEdits(file.text, [...captures, placedAfter(file, end, prints.join(''))]);
}

/** The line break and the indent before a block that starts its line. */
function leadOf({ file, start }: Origin): string {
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

/** Moves blocks to after the content. There is a `target` if it is known what they follow in this file. */
export function withBlocksMoved(
  file: Template,
  blocks: Range[],
  target: Target | undefined,
  partialText: PartialText,
): Moved {
  const content = target?.start ?? matchAt(CONTENT_SLOT, file.text, lastOf(blocks).end)?.index ?? 0;
  const all = movingsOf(file, blocks, content);
  if (!all) return { hazard: 'The blocks share one statement.' };
  const [end, ...others] = all.map(({ outer }) => endOfContent(file, outer, target));
  if (end === undefined || others.some((other) => other !== end))
    return { hazard: 'The content is not beside it in the same template.' };
  if (all.some((moving) => crossesBlock(moving, end))) return { hazard: HAZARDS.block };
  if (all.some((moving) => mattersToLiquid(moving, end, partialText))) {
    // In a loop, a capture that its condition skips would keep the text of the turn before.
    const isSound = !file.text.includes(CAPTURED) && all.every(({ conditions }) => !conditions.length);
    return isSound
      ? { texts: new Map([[file, withBlocksCaptured(file, all, end)]]), note: CAPTURE_NOTE }
      : { hazard: 'It shares a variable with what it would pass.' };
  }
  const variable = all.map((moving) => variableOf(moving, end)).find(Boolean);
  if (variable) return { hazard: HAZARDS.variable(variable) };
  const { removals, text } = lifted(all);
  return { texts: new Map([[file, applyEdits(file.text, [...removals, placedAfter(file, end, text)])]]) };
}

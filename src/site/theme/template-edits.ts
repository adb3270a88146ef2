import { VOID_TAGS } from '../../core/document/tree';
import { lastOf } from '../../core/lists';
import { type FileText, type Origin, spanning, textAt } from '../../core/origin';
import { HIDING_STYLE } from '../../core/rules/shared/hidden-words';
import { startTagAt } from '../../core/source/tags';
import { isSelfContained, sharesVariable } from '../../core/source/template-blocks';
import { applyEdits, indentBefore, isBlank, lineEnding, matchAt } from '../../core/text';
import type { Edit, Offset, Range } from '../../core/types';

// Edits to a template as it is written. One that might not be sound is not made.

const TAG_OR_COMMENT = /<!--[^]*?-->|<(script|style)\b[^]*?<\/\1\s*>|<(\/?)([a-z][\w:.-]*)/gi;
const CONTENT_SLOT =
  /\{\{-?\s*block\s+"(?:main|content)"[^}]*\}\}\s*\{\{-?\s*end\s*-?\}\}|\{%-?\s*block\s+(?:main|content|body)\s*-?%\}\s*\{%-?\s*endblock[^%]*%\}|\{\{-?\s*template\s+"main"[^}]*\}\}|\{\{+-?\s*\.?(?:content|body)\b[^}]*\}\}+|<%-\s*body\s*%>|<slot\s*\/>/gi;
const OPENS_CONDITION = /\{\{-?\s*(?:if|with)\s[^}]*\}\}|\{%-?\s*(?:if|unless)\s[^%]*%\}/g;
const CLOSES_CONDITION = /\{\{-?\s*end\s*-?\}\}|\{%-?\s*end(?:if|unless)\s*-?%\}/g;
const COMMENT_ON_LINE = /[ \t]*<!--(?:(?!-->).)*-->(?=[ \t]*\r?\n)/y;
const COMMENT = /<!--[^]*?-->/g;

/** A block to move, with the conditions that must go around it again. */
interface Moving {
  block: Origin;
  /** The block with all of those conditions that hold other things too. */
  outer: Origin;
  conditions: { opening: Origin; closing: Origin }[];
}

export const writtenTagAt = (file: FileText, start: Offset): ReturnType<typeof startTagAt> =>
  startTagAt({ file, start, end: file.text.length });

/** The outermost elements from an offset on, up to the end of their parent. It stops where tags do not pair up. */
function elementsFrom(file: FileText, from: Offset): Range[] {
  const elements: Range[] = [];
  const open: string[] = [];
  let start = from;
  let at = from;
  for (let match; (match = matchAt(TAG_OR_COMMENT, file.text, at));) {
    const [whole, , slash, name] = match;
    at = match.index + whole.length;
    if (!name) continue;
    if (!open.length) start = match.index;
    if (slash) {
      if (open.pop() !== name) break;
      at = file.text.indexOf('>', at) + 1;
    } else {
      const tag = writtenTagAt(file, match.index);
      if (!tag) break;
      at = tag.end;
      if (file.text[at - 2] !== '/' && !VOID_TAGS.has(name)) open.push(name);
    }
    if (!at) break;
    if (!open.length) elements.push({ start, end: at });
  }
  return elements;
}

export function elementAt(file: FileText, start: Offset): Range | undefined {
  const element = elementsFrom(file, start).at(0);
  return element?.start === start ? element : undefined;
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
  if (!isSelfContained(block) || !isSelfContained(passed) || !staysInExpression(textAt(passed)))
    return 'It would cross a template block, and so be shown to other visitors or on other pages.';
  const later = { file, start: block.end, end };
  const repeated = conditions.map(({ opening }) => sharesVariable(opening, { file, start: opening.end, end }));
  return sharesVariable(block, later) || repeated.includes(true)
    ? 'It shares a variable with what it would pass.'
    : undefined;
}

/** Moves blocks to after the content. `target` is where the element that they follow starts, if this file has it. */
export function withBlocksMoved(
  file: FileText,
  given: Range[],
  target: Offset | undefined,
): { text: string } | { hazard: string } {
  const { text } = file;
  const content = target ?? matchAt(CONTENT_SLOT, text, lastOf(given).end)?.index ?? 0;
  const withComment = ({ start, end }: Range): Origin => ({
    file,
    start,
    end: end + (matchAt(COMMENT_ON_LINE, text, end)?.[0].length ?? 0),
  });
  const all = given.map((block) => movingOf(withComment(block), content));
  const [end, ...others] = all.map(({ outer }) => endOfContent(file, outer, target));
  if (end === undefined || others.some((other) => other !== end))
    return { hazard: 'The content is not beside it in the same template.' };
  const removals: Edit[] = [];
  let moved = '';
  for (const moving of all) {
    const { block, conditions } = moving;
    const hazard =
      block.start < (removals.at(-1)?.end ?? 0) ? 'The blocks share one statement.' : hazardOf(moving, end);
    if (hazard) return { hazard };
    const indent = indentBefore(text, block.start);
    const lead = indent === undefined || block.start === indent.length ? '' : lineEnding(text) + indent;
    removals.push({ start: block.start - lead.length, end: block.end, text: '' });
    const lines = conditions.reduce((inner, { opening, closing }) => [opening, ...inner, closing], [block]);
    moved += lines.map((line) => lead + textAt(line)).join('');
  }
  const at = moved.includes('\n') ? withComment({ start: end, end }).end : end;
  return { text: applyEdits(text, [...removals, { start: at, end: at, text: moved }]) };
}

/** The style that draws a moved block first again, unless its tag has a style or may get one from code. */
export function withFirstPlace(text: string, tag: string): string | undefined {
  const [before, after, ...more] = text.split(tag);
  if (after === undefined || more.length || /\bstyle\b|\.\.\./i.test(tag)) return undefined;
  return before + tag.replace(/^<[\w-]+/, '$& style="order: -1"') + after;
}

/** Gives an image an empty `alt`, and says where its words would go. */
export function withAlt(file: FileText, start: Offset): { text: string; cursor: Offset } | undefined {
  const tag = writtenTagAt(file, start);
  const written = tag ? file.text.slice(start, tag.end) : '';
  // Code in the tag may print an `alt` on other pages.
  if (tag?.name.toLowerCase() !== 'img' || /\balt\b|\.\.\./i.test(written)) return undefined;
  const at = start + '<img'.length;
  return { text: applyEdits(file.text, [{ start: at, end: at, text: ' alt=""' }]), cursor: at + ' alt="'.length };
}

/** Puts an empty link's label inside it, visually hidden. */
export function withLabelInLink(file: FileText, start: Offset): { text: string } | undefined {
  const tag = writtenTagAt(file, start);
  const label = ['aria-label', 'title'].flatMap((name) => tag?.attributes.find((own) => own.name === name) ?? []).at(0);
  if (!tag || !label || !matchAt(/\s*<\/a\s*>/iy, file.text, tag.end)) return undefined;
  // A label that only some pages get may need its condition.
  if (!isSelfContained({ file, start, end: label.start })) return undefined;
  const words = `<span style="${HIDING_STYLE}">${label.value.replace(/^(["'])([^]*)\1$/, '$2')}</span>`;
  return { text: applyEdits(file.text, [{ start: tag.end, end: tag.end, text: words }]) };
}

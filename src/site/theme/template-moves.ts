import { lastOf } from '../../core/lists';
import { type FileText, type Origin, textAt } from '../../core/origin';
import { isSelfContained } from '../../core/source/template-blocks';
import { sharedVariable } from '../../core/source/template-variables';
import { applyEdits, matchAt } from '../../core/text';
import type { Offset, Range } from '../../core/types';
import { lifted, type Moving, movingsOf, placedAfter } from './lifting';
import { CAPTURE_NOTE, liquidVariableOf, withBlocksCaptured } from './liquid-capture';
import type { PartialText } from './neighbours';
import type { Template } from './template-files';
import { elementsFrom } from './template-markup';
import type { Written } from './templates';

// Moves within a template as it is written. One that might not be sound is not made.

const CONTENT_SLOT =
  /\{\{-?\s*block\s+"(?:main|content)"[^}]*\}\}\s*\{\{-?\s*end\s*-?\}\}|\{%-?\s*block\s+(?:main|content|body)\s*-?%\}\s*\{%-?\s*endblock[^%]*%\}|\{\{-?\s*template\s+"main"[^}]*\}\}|\{\{+-?\s*\.?(?:content|body)\b[^}]*\}\}+|<%-\s*body\s*%>|<slot\s*\/>/gi;

export const HAZARDS = {
  block: 'It would cross a template block, and so be shown to other visitors or on other pages.',
  variable: (name: string): string => `It shares the variable “${name}” with what it would pass.`,
};

/** The new text of each template that changes, or else why none can. */
export type Moved = { texts: Map<Template, string>; note?: string } | { hazard: string };

/** The element that blocks are to follow, or the statement that includes it. */
export type Target = Omit<Written, 'template'>;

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
  const inLiquid = all.map((moving) => liquidVariableOf(moving, end, partialText)).find(Boolean);
  const captured = inLiquid && withBlocksCaptured(file, all, end);
  if (captured) return { texts: new Map([[file, captured]]), note: CAPTURE_NOTE };
  const variable = inLiquid ?? all.map((moving) => variableOf(moving, end)).find(Boolean);
  if (variable) return { hazard: HAZARDS.variable(variable) };
  const { removals, text } = lifted(all);
  return { texts: new Map([[file, applyEdits(file.text, [...removals, placedAfter(file, end, text)])]]) };
}

import type { PageElement } from '../document/tree';
import { inserting, type Origin, textAt } from '../origin';
import type { Source, Writer } from '../source/source';
import type { Offer } from './quick-fix';

/** Template blocks must not be cut in two. */
function hasBalancedTemplateTags(text: string): boolean {
  if (!text.includes('{%') && !text.includes('{{')) return true;
  const opened = text.match(/\{[{%]-?\s*(?:if|unless|for|range|with|block|define|case|capture)\b/g)?.length ?? 0;
  return opened === (text.match(/\{[{%]-?\s*end/g)?.length ?? 0);
}

function canMove(writer: Writer, block: Origin, target: Origin): boolean {
  const passed = writer.file.text.slice(block.end, target.end);
  return block.end <= target.start && hasBalancedTemplateTags(textAt(block)) && hasBalancedTemplateTags(passed);
}

/** Moves blocks, in their order, to just after another. */
export function moveFix(
  { writer }: Source,
  title: string,
  blocks: PageElement[],
  target: PageElement,
  caution: string,
): Offer {
  if (!writer) return undefined;
  const isMovable = (element: PageElement): boolean =>
    element.origin.file === writer.file && writer.isWholeBlock(element);
  if (!blocks.length || ![...blocks, target].every(isMovable)) return undefined;
  const origins = blocks.map(({ origin }) => origin);
  if (!origins.every((block) => canMove(writer, block, target.origin))) return undefined;
  const separator = writer.separatorAt(target.origin.start);
  const moved = origins.map((block) => separator + writer.movedBlock(block, separator)).join('');
  const edits = [
    ...origins.map((block) => writer.removeBlock(block)),
    inserting(writer.file, target.origin.end, moved),
  ];
  return { kind: 'move', title, edits, caution };
}

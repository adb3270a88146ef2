import type { PageElement, PageNode } from '../document/tree';
import { inserting, textAt } from '../origin';
import type { Page } from '../page';
import type { Offset } from '../types';
import { moveHazard } from './move-hazards';
import { type Offer, refusedMove } from './quick-fix';

const BODY_END_TAGS = /(?:\s*<\/(?:body|html)\s*>)*\s*$/i;
const LONGEST_TAIL = 200;

/** Where a node ends. Text, or an element with no end tag, takes in all the whitespace up to the end of the file. */
function endOf({ origin }: PageNode): Offset {
  const tail = textAt({ ...origin, start: Math.max(origin.start, origin.end - LONGEST_TAIL) });
  return origin.end - (BODY_END_TAGS.exec(tail)?.[0].length ?? 0);
}

/** Moves blocks, in their order, to just after a node. */
export function moveFix(page: Page, title: string, blocks: PageElement[], target: PageNode, caution: string): Offer {
  const { writer } = page.source;
  const isMovable = (block: PageElement): boolean =>
    page.wrote(block) && writer?.isWholeBlock(block) === true && block.origin.end <= target.origin.start;
  if (!writer || !blocks.length || !blocks.every(isMovable) || !page.wrote(target)) return undefined;
  const end = endOf(target);
  const separator = writer.separatorAt(target.origin.start);
  const moved = blocks.map(({ origin }) => separator + writer.movedBlock(origin, separator)).join('');
  const edits = [...blocks.map(({ origin }) => writer.removeBlock(origin)), inserting(writer.file, end, moved)];
  const move = { kind: 'move' as const, title, edits, caution };
  const hazard = blocks.map((block) => moveHazard(page, block, { blocks, target, end })).find(Boolean);
  return hazard ? refusedMove(move, hazard) : move;
}

import type { Examined } from '../analyze';
import { childElements, type PageElement } from '../document/tree';
import { type Candidate, candidatesOf, checkFixes, type Surroundings } from '../fixes/check';
import { movedElements } from '../fixes/moved-elements';
import type { Page } from '../page';
import { moveTogether } from '../rules/shared/navigation';
import type { Offset } from '../types';

/** A move that has passed the check on a built page. Elements are given by where they start. */
export interface BuiltMove {
  title: string;
  gain: string;
  caution: string;
  isKeptByOrder: boolean;
  blocks: Offset[];
  target: Offset;
  /** The tags of the target and of the elements around it, from the inside out. Empty unless the blocks are its siblings. */
  nesting: string[];
}

export interface BuiltMoves {
  moves: BuiltMove[];
  refusals: string[];
}

const nestingOf = ({ tag, parent }: PageElement): string[] => (parent ? [tag, ...nestingOf(parent)] : []);

/** An element of a built page with some of its siblings: all that one partial prints. */
export interface Group {
  title: string;
  start: Offset;
  before: number;
  after: number;
}

function checked(examined: Examined, offered: Candidate[], around: Surroundings): BuiltMoves {
  const fixes = checkFixes(examined, offered, around).map(({ fix }) => fix);
  const moves = fixes.flatMap((fix) => {
    const moved = fix.kind === 'move' && examined.page && movedElements(examined.page, fix.edits);
    if (!moved) return [];
    const { title, gain = '', caution, isKeptByOrder = false } = fix;
    const blocks = moved.blocks.map(({ origin }) => origin.start);
    const nesting = moved.blocks.every(({ parent }) => parent === moved.target.parent) ? nestingOf(moved.target) : [];
    return { title, gain, caution, isKeptByOrder, blocks, target: moved.target.origin.start, nesting };
  });
  return { moves, refusals: fixes.flatMap((fix) => (fix.kind === 'refused' ? fix.reason : [])) };
}

/** The moves that would mend a built page's findings of some rules, and why any others would not do. */
export function builtMoves(examined: Examined, rules: string[], around: Surroundings): BuiltMoves {
  const offered = examined.diagnoses.filter(({ rule }) => rules.includes(rule)).flatMap((found) => candidatesOf(found));
  return checked(examined, offered, around);
}

function elementsOf({ start, before, after }: Group, { document }: Page): PageElement[] | undefined {
  const parent = document.nodes.findLast((node) => node.type === 'element' && node.origin.start === start)?.parent;
  const siblings = parent ? childElements(parent).filter(({ tag }) => tag !== 'script' && tag !== 'style') : [];
  const at = siblings.findIndex(({ origin }) => origin.start === start);
  return at >= before && at + after < siblings.length ? siblings.slice(at - before, at + after + 1) : undefined;
}

/** The move of a whole group after the content, or why it would not do. */
export function groupMove(examined: Examined, group: Group, around: Surroundings): BuiltMoves {
  const { page } = examined;
  const blocks = page && elementsOf(group, page);
  const fix = blocks && moveTogether(page, group.title, blocks);
  return checked(examined, fix ? [{ fix }] : [], around);
}

import type { Examined } from '../analyze';
import { childElements, type PageElement } from '../document/tree';
import { type Candidate, candidatesOf, checkFixes, type Surroundings } from '../fixes/check';
import { movedElements } from '../fixes/moved-elements';
import type { QuickFix } from '../fixes/quick-fix';
import type { Page } from '../page';
import { moveTogether } from '../rules/shared/navigation';
import type { Offset } from '../types';

/** A move that has been tried on a built page. Elements are given by where they start. */
export interface BuiltMove {
  title: string;
  gain: string;
  caution: string;
  ordered: Offset[];
  keepsLook: boolean;
  blocks: Offset[];
  target: Offset;
  /** The tags of the target and of the elements around it, from the inside out. Empty unless the blocks are its siblings. */
  nesting: string[];
  /** Why it must not be made as it is. */
  hazards: string[];
}

export interface BuiltMoves {
  moves: BuiltMove[];
  /** Why others could not be tried, or failed their trial. */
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

/** A move that was refused before its trial is tried all the same, so that every reason against it is known. */
function withHazards(examined: Examined, fix: QuickFix, around: Surroundings): { fix: QuickFix; hazards: string[] } {
  if (fix.kind !== 'refused' || !fix.move) return { fix, hazards: [] };
  if (fix.move.gain) return { fix: fix.move, hazards: [fix.reason] };
  const [tried] = checkFixes<Candidate>(examined, [{ fix: fix.move }], around);
  const more = withHazards(examined, tried.fix, around);
  return more.fix.kind === 'move' ? { ...more, hazards: [fix.reason, ...more.hazards] } : { fix, hazards: [] };
}

function checked(examined: Examined, offered: Candidate[], around: Surroundings): BuiltMoves {
  const tried = checkFixes(examined, offered, around).map(({ fix }) => withHazards(examined, fix, around));
  const moves = tried.flatMap(({ fix, hazards }) => {
    const moved = fix.kind === 'move' && examined.page && movedElements(examined.page, fix.edits);
    if (!moved) return [];
    const { title, gain = '', caution, ordered = [], keepsLook = false } = fix;
    const blocks = moved.blocks.map(({ origin }) => origin.start);
    const nesting = moved.blocks.every(({ parent }) => parent === moved.target.parent) ? nestingOf(moved.target) : [];
    return { title, gain, caution, ordered, keepsLook, blocks, target: moved.target.origin.start, nesting, hazards };
  });
  return { moves, refusals: tried.flatMap(({ fix }) => (fix.kind === 'refused' ? fix.reason : [])) };
}

/** The moves that would mend a built page's findings of some rules, and why any others would not do. */
export function builtMoves(examined: Examined, rules: string[], around: Surroundings): BuiltMoves {
  const offered = examined.diagnoses.filter(({ rule }) => rules.includes(rule)).flatMap((found) => candidatesOf(found));
  return checked(examined, offered, around);
}

function elementsOf({ start, before, after }: Group, { document }: Page): PageElement[] | undefined {
  const parent = document.nodes.findLast((node) => node.type === 'element' && node.origin.start === start)?.parent;
  const siblings = parent ? childElements(parent).filter(({ tag }) => tag !== 'style') : [];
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

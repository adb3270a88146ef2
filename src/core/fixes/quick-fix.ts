import { type FileEdit, type Origin, plainRange } from '../origin';
import type { Source } from '../source/source';
import type { Edit, Finding, Offset, Range } from '../types';
import type { Intent } from './intent';
import type { RobotsFix } from './robots';

export interface EditFix<Change extends Edit = Edit> {
  kind: 'edit';
  title: string;
  edits: Change[];
  intent: Intent;
  /** What a visitor reads and sees stays the same. */
  isSafe: boolean;
  /** Where to leave the cursor, in the edited text. */
  cursor?: Offset;
}

/** Each edit but the last takes a block out, and the last puts them all in. */
export interface MoveFix<Change extends Edit = Edit> {
  kind: 'move';
  title: string;
  edits: Change[];
  caution: string;
  /** Where the elements start that need CSS's `order`, for the blocks to be drawn where they were. */
  ordered?: Offset[];
  /** With that style, if any is needed, visitors see no change. */
  keepsLook?: boolean;
  /** The check works it out. */
  gain?: string;
}

export interface Refusal {
  kind: 'refused';
  title: string;
  reason: string;
  /** The move that is refused. An author who makes it by hand needs to know all else about it. */
  move?: MoveFix;
}

/**
 * What can be done about a finding. `Changes` are edits that know their file, until the runner has seen that it is the
 * author's. Fixes of one finding with the same title are ways to do one thing: the first that passes the check counts.
 */
export type QuickFix<Change extends Edit = Edit> =
  | EditFix<Change>
  | MoveFix<Change>
  | RobotsFix
  | { kind: 'select'; title: string; range: Range }
  | { kind: 'drop-query'; title: string; query: string }
  | Refusal;

/** A fix as a rule offers it. */
export type Offer = QuickFix<FileEdit> | undefined | false;

/** A finding as an editor shows it. Its fixes are asked for when they are wanted. */
export interface ShownFinding extends Omit<Finding, 'fixes' | 'link'> {
  /** A vague link. Only a caller with the site's files can know the title of its target. */
  link?: { href: string; address: string; label: Range; words: string };
}

/** A finding as the rules give it. The public `Finding` is made from this. */
export interface Diagnosis extends ShownFinding {
  /** Not checked yet. */
  fixes: () => QuickFix[];
}

export const withoutFixes = ({
  rule,
  severity,
  message,
  start,
  end,
  repeats,
  layout,
  link,
}: Diagnosis): ShownFinding => ({
  rule,
  severity,
  message,
  start,
  end,
  repeats,
  layout,
  link,
});

export function editFix(title: string, edits: FileEdit | FileEdit[] | undefined, intent: Intent): Offer {
  return edits && { kind: 'edit', title, edits: [edits].flat(), intent, isSafe: intent.spaces !== undefined };
}

/** A fix that leaves the cursor where the author's words go: just before `tail`, with which its edit ends. */
export function typingFix(title: string, edit: FileEdit | undefined, tail: string, intent: Intent): Offer {
  if (!edit) return undefined;
  const cursor = edit.start + edit.text.length - tail.length;
  return { kind: 'edit', title, edits: [edit], intent, isSafe: false, cursor };
}

export function selectFix(title: string, { file }: Source, place: Origin | undefined): Offer {
  return place?.file === file && { kind: 'select', title, range: plainRange(place) };
}

const plainEdits = (edits: Edit[]): Edit[] => edits.map(({ start, end, text }) => ({ start, end, text }));

export const refused = ({ title }: { title: string }, reason: string): Refusal => ({ kind: 'refused', title, reason });

export const refusedMove = (move: MoveFix, reason: string): Refusal => ({
  ...refused(move, reason),
  move: { ...move, edits: plainEdits(move.edits) },
});

/** The offers that change no file but the author's own. */
export function fixesIn({ file }: Source, offers: Offer[]): QuickFix[] {
  return offers.flatMap((offer): QuickFix[] => {
    if (!offer) return [];
    if (offer.kind !== 'edit' && offer.kind !== 'move') return [offer];
    return offer.edits.every((edit) => edit.file === file) ? [{ ...offer, edits: plainEdits(offer.edits) }] : [];
  });
}

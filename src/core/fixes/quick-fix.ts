import { type FileEdit, type Origin, plainRange } from '../origin';
import type { Source } from '../source/source';
import type { Edit, Finding, Offset, Range } from '../types';

/** What can be done about a finding. `Changes` are edits that know their file, until the runner has checked them. */
export type QuickFix<Change extends Edit = Edit> =
  | {
      kind: 'edit';
      title: string;
      edits: Change[];
      /** What a visitor reads stays the same. */
      isSafe: boolean;
      /** Where to leave the cursor, in the edited text. */
      cursor?: Offset;
    }
  | { kind: 'select'; title: string; range: Range }
  | { kind: 'move'; title: string; edits: Change[]; caution: string }
  | { kind: 'robots'; title: string; edits: Edit[] }
  | { kind: 'drop-query'; title: string; query: string }
  /** Puts the title of a link's target in place of its words. Only a caller with the site's files can know it. */
  | { kind: 'link-title'; href: string; address: string; label: Range };

/** A fix as a rule offers it. */
export type Offer = QuickFix<FileEdit> | undefined | false;

/** A finding as the rules give it. The public `Finding` is made from this. */
export interface Diagnosis extends Omit<Finding, 'fixes' | 'link'> {
  fixes: QuickFix[];
}

/** A finding as an editor shows it. Its fixes are asked for when they are wanted. */
export type ShownFinding = Omit<Diagnosis, 'fixes'>;

export const withoutFixes = ({ rule, severity, message, start, end, layout }: Diagnosis): ShownFinding => ({
  rule,
  severity,
  message,
  start,
  end,
  layout,
});

export function editFix(title: string, edits: FileEdit | FileEdit[] | undefined, { isSafe = false } = {}): Offer {
  return edits && { kind: 'edit', title, edits: [edits].flat(), isSafe };
}

/** A fix that leaves the cursor where the author's words go: just before `tail`, with which its edit ends. */
export function typingFix(title: string, edit: FileEdit | undefined, tail: string): Offer {
  if (!edit) return undefined;
  return { kind: 'edit', title, edits: [edit], isSafe: false, cursor: edit.start + edit.text.length - tail.length };
}

export function selectFix(title: string, { file }: Source, place: Origin | undefined): Offer {
  return place?.file === file && { kind: 'select', title, range: plainRange(place) };
}

export const plainEdits = (edits: FileEdit[]): Edit[] => edits.map(({ start, end, text }) => ({ start, end, text }));

/** The offers that change no file but the author's own. */
export function fixesIn({ file }: Source, offers: Offer[]): QuickFix[] {
  return offers.flatMap((offer): QuickFix[] => {
    if (!offer) return [];
    if (offer.kind !== 'edit' && offer.kind !== 'move') return [offer];
    return offer.edits.every((edit) => edit.file === file) ? [{ ...offer, edits: plainEdits(offer.edits) }] : [];
  });
}

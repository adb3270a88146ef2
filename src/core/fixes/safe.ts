import { overlaps } from '../text';
import type { Edit } from '../types';
import type { Diagnosis } from './quick-fix';

/** The edits of each finding's safe fix, leaving out a fix that touches an earlier one. */
export function safeEdits(diagnoses: Diagnosis[]): Edit[] {
  const edits: Edit[] = [];
  for (const { fixes } of diagnoses) {
    const own = fixes.filter((fix) => fix.kind === 'edit').find(({ isSafe }) => isSafe)?.edits ?? [];
    const wide = edits.filter(({ start, end }) => end > start);
    if (own.some((edit) => wide.some((other) => overlaps(edit, other)))) continue;
    for (const edit of own) edits.push(edit);
  }
  return edits;
}

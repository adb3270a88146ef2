import type { FileEdit } from '../origin';
import type { Source } from '../source/source';
import type { Offset } from '../types';
import { type Diagnosis, editFix, fixesIn, type QuickFix } from './quick-fix';

export const disableInFile = (source: Source, rule: string): FileEdit[] => [
  source.commentAtTop(`first-read-disable ${rule}`),
];

/** Comments that switch a rule off at one place. */
export function disableHere(source: Source, offset: Offset, rule: string): FileEdit[] {
  const place = source.commentPlace(offset);
  if (!place) return disableInFile(source, rule);
  if (!place.after) return [place.before(`first-read-disable-next-line ${rule}`)];
  return [place.before(`first-read-disable ${rule}`), place.after(`first-read-enable ${rule}`)];
}

/** Every finding offers these, in an editor. */
export function disableFixes(source: Source, { rule, start }: Diagnosis): QuickFix[] {
  return fixesIn(source, [
    editFix(`Disable ${rule} here`, disableHere(source, start, rule)),
    editFix(`Disable ${rule} in this file`, disableInFile(source, rule)),
  ]);
}

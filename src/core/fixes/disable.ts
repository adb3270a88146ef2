import type { FileEdit } from '../origin';
import type { Source } from '../source/source';
import type { Offset } from '../types';
import { type Diagnosis, editFix, fixesIn, type QuickFix } from './quick-fix';

export function disableInFile(source: Source, rule: string): FileEdit[] | undefined {
  const comment = source.commentAtTop(`first-read-disable ${rule}`);
  return comment && [comment];
}

/** Comments that switch a rule off at one place. */
export function disableHere({ writer }: Source, offset: Offset, rule: string): FileEdit[] | undefined {
  if (!writer) return undefined;
  const place = writer.commentPlace(offset);
  if (!place) return disableInFile(writer, rule);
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

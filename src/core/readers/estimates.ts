import { type Origin, plainRange } from '../origin';
import type { Page, ReadPage } from '../page';
import { positionsIn } from '../text';
import type { Analysis } from '../types';

/** The lines that hold text which was patched into the built page. */
export function estimatedLines({ document, reading, map }: ReadPage): number[] {
  const touches = (origin: Origin | undefined): boolean =>
    document.estimated.some(
      ({ file, start, end }) => file === origin?.file && start <= origin.end && origin.start <= end,
    );
  const lines = new Set<number>();
  for (const run of reading.runs) {
    if (!touches(run.origin)) continue;
    for (let line = reading.lineAt(run.start); line <= reading.lineAt(run.end - 1); line++) {
      const part = {
        start: Math.max(run.start, reading.lineStarts[line]),
        end: Math.min(run.end, reading.lineEnd(line)),
      };
      if (touches(map.originOf(part))) lines.add(line);
    }
  }
  return [...lines];
}

export function unshownEdits({ document: { unshown = [] }, source }: Page): Analysis['unshownEdits'] {
  if (!unshown.length) return undefined;
  const positionOf = positionsIn(source.file.text);
  return unshown.map((edit) => ({ ...plainRange(edit), line: positionOf(edit.start).line }));
}

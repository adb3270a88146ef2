import type { Origin } from '../origin';
import type { ReadPage } from '../page';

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

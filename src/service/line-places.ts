import type { ShownFinding } from '../core/fixes/quick-fix';
import type { Offset } from '../core/types';
import type { PackedLines } from '../core/view/types';

const isOwn = (lines: PackedLines, line: number): boolean => lines.sourceStarts[line] >= 0 && !lines.fromLayout[line];

/** The first line that comes from an offset of the author's text, or from after it. */
export function lineAt(lines: PackedLines, offset: Offset): number {
  const line = lines.sourceEnds.findIndex((end, i) => end > offset && isOwn(lines, i));
  return line >= 0
    ? line
    : Math.max(
        0,
        lines.sourceEnds.findLastIndex((_, i) => isOwn(lines, i)),
      );
}

/** Where the author's text is, from a line on. Past all of it, where its last line is. */
export function offsetFrom(lines: PackedLines, line: number): Offset | undefined {
  const next = lines.sourceStarts.findIndex((_, i) => i >= line && isOwn(lines, i));
  const own = next >= 0 ? next : lines.sourceStarts.findLastIndex((_, i) => isOwn(lines, i));
  return own < 0 ? undefined : lines.sourceStarts[own];
}

/** A line that the reader made up, such as a blank one, stands for the nearest that has a source. */
export function nearestWithSource({ sourceStarts }: PackedLines, line: number): number {
  const next = sourceStarts.findIndex((start, i) => i >= line && start >= 0);
  return next >= 0 ? next : sourceStarts.findLastIndex((start) => start >= 0);
}

/** The first line that comes from a finding's place, or from after it. */
export function lineOfFinding({ sourceEnds, fromLayout }: PackedLines, finding: ShownFinding): number {
  const { start } = finding.layout ?? finding;
  const line = sourceEnds.findIndex((end, i) => end > start && Boolean(fromLayout[i]) === Boolean(finding.layout));
  return line < 0 ? Math.max(0, sourceEnds.length - 1) : line;
}

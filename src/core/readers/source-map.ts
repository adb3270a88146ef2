import { align, type Alignment } from '../document/align';
import { lastOf } from '../lists';
import { type Origin, spanning, textAt, within } from '../origin';
import type { Offset, Range } from '../types';
import type { Run } from './reader';
import type { Reading } from './reading';

/** Leads from any character of a read to the place that it came from. Characters are aligned on first use. */
export class SourceMap {
  /** A run that is read as it was written needs no alignment. */
  private aligned?: { run: Run; alignment?: Alignment };

  /** `standIns` do not hold their nodes' words. */
  constructor(
    private readonly reading: Reading,
    private readonly standIns: ReadonlySet<Origin>,
  ) {}

  /** Where a range of the read came from, or nothing if the reader generated it. It stays in the file where it starts. */
  originOf(range: Range<'read'>): Origin | undefined {
    const runs = this.reading.runsIn(range);
    if (!runs.length) return undefined;
    const first = runs[0];
    const last = lastOf(runs);
    return spanning(
      this.originInRun(first, Math.max(range.start, first.start)),
      this.originInRun(last, Math.min(range.end, last.end) - 1),
    );
  }

  /** A marker, or an image's text, comes from its whole element. */
  private originInRun(run: Run, offset: Offset<'read'>): Origin {
    if (run.kind !== 'text' || this.standIns.has(run.origin)) return run.origin;
    const { reading } = this;
    if (this.aligned?.run !== run) {
      const [read, written] = [reading.textIn(run), textAt(run.origin)];
      const alignment = written.trimEnd() === read ? undefined : align(read, written, reading.reader.substitutes);
      this.aligned = { run, alignment };
    }
    const { alignment } = this.aligned;
    const at = offset - run.start;
    return alignment ? within(run.origin, alignment.starts[at], alignment.ends[at]) : within(run.origin, at, at + 1);
  }
}

import { align, type Alignment } from '../parse/align';
import { inLayout, LAYOUT_BASE } from '../parse/mapped-text';
import type { PageText } from '../parse/tree';
import { lastAtOrBelow } from '../text';
import type { Range } from '../types';
import type { Reading } from './reading';

/** Leads from any character of a read to the place that it came from. Characters are aligned on first use. */
export class SourceMap {
  private aligned?: { stretch: number; alignment: Alignment };

  constructor(
    private readonly reading: Reading,
    private readonly source: string,
    private readonly layout = '',
  ) {}

  /** The text at a range of the author's file, or of the layout. */
  textAt({ start, end }: Range): string {
    return inLayout(start) ? this.layout.slice(start - LAYOUT_BASE, end - LAYOUT_BASE) : this.source.slice(start, end);
  }

  /** Where a character came from, or nothing if the reader generated it. A marker comes from its whole element. */
  originOf(offset: number): Range | undefined {
    const { starts, ends, nodes } = this.reading.stretches;
    const stretch = lastAtOrBelow(starts, offset);
    if (stretch < 0 || offset >= ends[stretch]) return undefined;
    const node = nodes[stretch];
    if (node.type !== 'text') return { start: node.start, end: node.end };
    if (this.aligned?.stretch !== stretch)
      this.aligned = { stretch, alignment: this.align(this.reading.text.slice(starts[stretch], ends[stretch]), node) };
    const at = offset - starts[stretch];
    return { start: node.start + this.aligned.alignment.starts[at], end: node.start + this.aligned.alignment.ends[at] };
  }

  /** The source that a range of the read came from. It stays in the file where it starts. */
  rangeOf({ start, end }: Range): Range | undefined {
    const { starts, ends } = this.reading.stretches;
    const first = lastAtOrBelow(ends, start) + 1;
    const last = lastAtOrBelow(starts, end - 1);
    if (first > last || end <= start) return undefined;
    const from = this.originOf(Math.max(start, starts[first]))!;
    const to = this.originOf(Math.min(end, ends[last]) - 1)!;
    return {
      start: from.start,
      end: inLayout(from.start) === inLayout(to.end) ? Math.max(from.end, to.end) : from.end,
    };
  }

  /** The source of part of a text node's value. */
  rangeInText(node: PageText, from: number, to: number): Range {
    const { starts, ends } = this.align(node.value.slice(0, to), node);
    return { start: node.start + (starts[from] ?? 0), end: node.start + (ends.at(-1) ?? 0) };
  }

  private align(text: string, node: PageText): Alignment {
    const written = this.textAt(node);
    return align(text, written, { start: 0, end: written.length });
  }
}

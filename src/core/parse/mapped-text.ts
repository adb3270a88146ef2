import { lastAtOrBelow } from '../text';
import type { Range } from '../types';

/** Offsets from here up point into the layout file, so one number says both which file and where. */
export const LAYOUT_BASE = 1 << 28;

export const inLayout = (offset: number): boolean => offset >= LAYOUT_BASE;

interface Span extends Range {
  /** Copied character for character. Otherwise the span as a whole stands for the range. */
  verbatim: boolean;
}

export interface Rewrite extends Range {
  /** New text that stands for the range, text with origins of its own, and ranges of the old text to keep. */
  parts: (string | MappedText | Range)[];
}

/** Text derived from the author's, which knows where each part of it came from. */
export class MappedText {
  text = '';
  private readonly offsets: number[] = [];
  private readonly spans: Span[] = [];

  static of(text: string, start = 0): MappedText {
    return new MappedText().add(text, { start, end: start + text.length, verbatim: true });
  }

  /** Adds text that stands for `origin`, or for the place reached so far. */
  put(text: string, origin?: Range): this {
    const reached = this.spans.at(-1)?.end ?? 0;
    return this.add(text, { start: origin?.start ?? reached, end: origin?.end ?? reached, verbatim: false });
  }

  /** Adds a slice of another text, with its origins. */
  copy(other: MappedText, start = 0, end = other.text.length): this {
    for (
      let i = Math.max(0, lastAtOrBelow(other.offsets, start));
      i < other.spans.length && other.offsets[i] < end;
      i++
    ) {
      const span = other.spans[i];
      const from = Math.max(start, other.offsets[i]);
      const to = Math.min(end, other.offsets[i + 1] ?? other.text.length);
      const shift = span.start - other.offsets[i];
      this.add(
        other.text.slice(from, to),
        span.verbatim ? { start: from + shift, end: to + shift, verbatim: true } : span,
      );
    }
    return this;
  }

  /** A copy with ranges replaced. A rewrite that overlaps an earlier one is skipped. */
  rewrite(rewrites: Rewrite[]): MappedText {
    if (!rewrites.length) return this;
    const result = new MappedText();
    let from = 0;
    for (const { start, end, parts } of rewrites.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
      if (start < from) continue;
      result.copy(this, from, start);
      for (const part of parts) {
        if (typeof part === 'string') result.put(part, this.origin(start, end));
        else if (part instanceof MappedText) result.copy(part);
        else result.copy(this, part.start, part.end);
      }
      from = end;
    }
    return result.copy(this, from);
  }

  origin(start: number, end: number): Range {
    const from = this.map(start, lastAtOrBelow(this.offsets, start), 'start');
    const to = end > start ? this.map(end, lastAtOrBelow(this.offsets, end - 1), 'end') : from;
    return { start: from, end: to < from || inLayout(to) !== inLayout(from) ? from : to };
  }

  private map(offset: number, index: number, side: 'start' | 'end'): number {
    const span = this.spans[index];
    if (!span) return 0;
    return span.verbatim ? Math.min(span.end, span.start + offset - this.offsets[index]) : span[side];
  }

  private add(text: string, span: Span): this {
    if (!text) return this;
    this.offsets.push(this.text.length);
    this.spans.push(span);
    this.text += text;
    return this;
  }
}

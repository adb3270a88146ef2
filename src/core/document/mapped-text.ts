import { lastAtOrBelow } from '../lists';
import { type FileText, type Origin, pointIn } from '../origin';
import type { Offset, Range } from '../types';

interface Piece extends Origin {
  /** Copied character for character. Otherwise the piece as a whole stands for the range. */
  verbatim: boolean;
}

export interface Rewrite<Text extends string = 'html'> extends Range<Text> {
  /** New text that stands for the range, text with origins of its own, and ranges of the old text to keep. */
  parts: (string | MappedText<Text> | Range<Text>)[];
}

/** Text derived from files, which knows where each part of it came from. */
export class MappedText<Text extends string = 'html'> {
  text = '';
  private readonly offsets: number[] = [];
  private readonly pieces: Piece[] = [];

  /** Text that comes before any with an origin counts as the start of `home`. */
  constructor(private readonly home: FileText) {}

  /** A file's text from an offset on. */
  static of<Text extends string = 'html'>(file: FileText, start: Offset = 0): MappedText<Text> {
    const piece = { file, start, end: file.text.length, verbatim: true };
    return new MappedText<Text>(file).add(file.text.slice(start), piece);
  }

  /** Adds text that stands for `origin`, or for the place reached so far. */
  put(text: string, origin?: Origin): this {
    const last = this.pieces.at(-1);
    const { file, start, end } = origin ?? pointIn(last?.file ?? this.home, last?.end ?? 0);
    return this.add(text, { file, start, end, verbatim: false });
  }

  /** Adds a slice of another text, with its origins. */
  copy<Other extends string>(
    other: MappedText<Other>,
    start: Offset<Other> = 0,
    end: Offset<Other> = other.text.length,
  ): this {
    const { offsets, pieces, text } = other;
    for (let i = Math.max(0, lastAtOrBelow(offsets, start)); i < pieces.length && offsets[i] < end; i++) {
      const piece = pieces[i];
      const from = Math.max(start, offsets[i]);
      const to = Math.min(end, offsets[i + 1] ?? text.length);
      const shift = piece.start - offsets[i];
      this.add(text.slice(from, to), piece.verbatim ? { ...piece, start: from + shift, end: to + shift } : piece);
    }
    return this;
  }

  /** A copy with ranges replaced. A rewrite that overlaps an earlier one is skipped. */
  rewrite(rewrites: Rewrite<Text>[]): MappedText<Text> {
    if (!rewrites.length) return this;
    const result = new MappedText<Text>(this.home);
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

  /** Where a range came from. One that ends in another file, or before it starts, is a point. */
  origin(start: Offset<Text>, end: Offset<Text>): Origin {
    const first = lastAtOrBelow(this.offsets, start);
    if (first < 0) return pointIn(this.home, 0);
    const { file } = this.pieces[first];
    const from = this.map(start, first, 'start');
    const last = lastAtOrBelow(this.offsets, end - 1);
    if (end <= start || this.pieces[last].file !== file) return pointIn(file, from);
    return { file, start: from, end: Math.max(from, this.map(end, last, 'end')) };
  }

  private map(offset: Offset<Text>, index: number, side: 'start' | 'end'): Offset {
    const piece = this.pieces[index];
    return piece.verbatim ? Math.min(piece.end, piece.start + offset - this.offsets[index]) : piece[side];
  }

  private add(text: string, piece: Piece): this {
    if (!text) return this;
    this.offsets.push(this.text.length);
    this.pieces.push(piece);
    this.text += text;
    return this;
  }
}

export const replace = <Text extends string>(
  { start, end }: Range<Text>,
  ...parts: Rewrite<Text>['parts']
): Rewrite<Text> => ({ start, end, parts });

import type { Offset, Range } from './types';

/** A file's text. Two origins lie in one file if they share this object. */
export interface FileText {
  /** The author's own text may have no path. */
  path?: string;
  text: string;
}

/** Where something was written. */
export interface Origin extends Range {
  file: FileText;
}

/** New text for a place in a file. */
export interface FileEdit extends Origin {
  text: string;
}

export const textAt = ({ file, start, end }: Origin): string => file.text.slice(start, end);

export const pointIn = (file: FileText, offset: Offset): Origin => ({ file, start: offset, end: offset });

/** Part of an origin, counted from its start. */
export const within = ({ file, start }: Origin, from: number, to: number): Origin => ({
  file,
  start: start + from,
  end: start + to,
});

/** From the start of one origin to the end of another. It stays in the file where it starts. */
export function spanning(first: Origin, last: Origin): Origin {
  return { ...first, end: first.file === last.file ? Math.max(first.end, last.end) : first.end };
}

export const firstLineOf = (origin: Origin): Origin => within(origin, 0, textAt(origin).split(/[\r\n]/, 1)[0].length);

export const plainRange = ({ start, end }: Range): Range => ({ start, end });

export const replacing = ({ file, start, end }: Origin, text: string): FileEdit => ({ file, start, end, text });

export const inserting = (file: FileText, offset: Offset, text: string): FileEdit =>
  replacing(pointIn(file, offset), text);

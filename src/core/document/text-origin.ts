import type { Origin } from '../origin';
import type { Range } from '../types';
import type { MappedText } from './mapped-text';

const SPACE_CODE = ' '.charCodeAt(0);

/** Whitespace at a text's start may come from another file or from no file, so its words decide its origin. */
export function originOfText(html: MappedText, value: string, { start, end }: Range<'html'>): Origin {
  const lead = Math.max(0, value.search(/[^ \t\n]/));
  const isPadded = lead > 0 && html.text.charCodeAt(start + lead - 1) <= SPACE_CODE;
  return html.origin(isPadded ? start + lead : start, end);
}

import { textAt } from '../../core/origin';
import { sharedVariable } from '../../core/source/template-variables';
import { applyEdits } from '../../core/text';
import type { Edit, Offset } from '../../core/types';
import { leadOf, type Moving, placedAfter } from './lifting';
import { type PartialText, withPartials } from './neighbours';
import type { Template } from './template-files';

const SETS_IN_LIQUID = /\{%-?\s*(?:assign|capture)\s/;
const CAPTURED = 'printed_after_content';
export const CAPTURE_NOTE =
  'The block and the content use the same Liquid variable. So the block stays where it is, inside a “capture”, and its text is printed after the content.';

/** A variable that a block shares with what it would pass, if the template is Liquid. Its includes share theirs too. */
export function liquidVariableOf({ block }: Moving, end: Offset, partialText: PartialText): string | undefined {
  const { text } = block.file;
  const [own, passed, rest] = [textAt(block), text.slice(block.end, end), text.slice(end)].map((part) =>
    withPartials(part, partialText),
  );
  const file = { text: own + passed + rest };
  const later = { file, start: own.length, end: own.length + passed.length };
  return SETS_IN_LIQUID.test(own + passed) ? sharedVariable({ file, start: 0, end: own.length }, later) : undefined;
}

/** Liquid works the blocks out where they stand, so that its variables are set as before, and prints them later. */
export function withBlocksCaptured(file: Template, all: Moving[], end: Offset): string | undefined {
  // In a loop, a capture that its condition skips would keep the text of the turn before.
  if (file.text.includes(CAPTURED) || all.some(({ conditions }) => conditions.length)) return undefined;
  const nameOf = (i: number): string => `${CAPTURED}${i ? `_${i + 1}` : ''}`;
  const captures = all.flatMap(({ block }, i): Edit[] => [
    { start: block.start, end: block.start, text: `{% capture ${nameOf(i)} %}` },
    { start: block.end, end: block.end, text: '{% endcapture %}' },
  ]);
  const prints = all.map(({ block }, i) => `${leadOf(block)}{{ ${nameOf(i)} }}`);
  return applyEdits(file.text, [...captures, placedAfter(file, end, prints.join(''))]);
}

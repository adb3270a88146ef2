import { createTwoFilesPatch } from 'diff';
import type { FileChange, ThemeChange } from './change';

/** A note with no diff is shown in half of the window, beside its template. */
const LINE_LENGTH = { overDiff: 72, alone: 48 };

const wrapped = (text: string, length: number): string =>
  text.replace(new RegExp(`(.{1,${length}})(?: +|$)`, 'g'), '$1\n').trimEnd();

function patchOf({ path, old, text, copiedFrom }: FileChange, show: (path: string) => string): string {
  const from = copiedFrom?.path ?? (old === undefined ? undefined : path);
  const patch = createTwoFilesPatch(
    from ? show(from) : '/dev/null',
    show(path),
    copiedFrom?.text ?? old ?? '',
    text,
    undefined,
    undefined,
    {
      stripTrailingCr: true,
    },
  );
  const note = copiedFrom
    ? `${show(path)} is a new copy of the theme's file, and takes its place. It differs so:\n`
    : '';
  return note + patch.slice(patch.indexOf('--- ')).replaceAll('\r', '');
}

/** What a change gains and costs, and then its unified diff. An editor takes a curly apostrophe in a diff for a trick. */
export function describeChange({ title, notes, files, obstacle }: ThemeChange, show: (path: string) => string): string {
  const paragraphs = [title, ...(obstacle ? [`This cannot be applied for you. ${obstacle}`] : []), ...notes];
  return [
    ...paragraphs.map((text) =>
      wrapped(text.replaceAll('’', "'"), files.length ? LINE_LENGTH.overDiff : LINE_LENGTH.alone),
    ),
    files.map((file) => patchOf(file, show)).join('\n'),
  ].join('\n\n');
}

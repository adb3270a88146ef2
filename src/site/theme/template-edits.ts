import type { FileText } from '../../core/origin';
import { HIDING_STYLE } from '../../core/rules/shared/hidden-words';
import { isSelfContained } from '../../core/source/template-blocks';
import { applyEdits, matchAt } from '../../core/text';
import type { Offset } from '../../core/types';
import { writtenTagAt } from './template-markup';

// Edits to one tag of a template. One that might not be sound is not made.

/** The style that draws a moved block first again, unless its tag has a style or may get one from code. */
export function withFirstPlace(text: string, tag: string): string | undefined {
  const [before, after, ...more] = text.split(tag);
  if (after === undefined || more.length || /\bstyle\b|\.\.\./i.test(tag)) return undefined;
  return before + tag.replace(/^<[\w-]+/, '$& style="order: -1"') + after;
}

/** Gives an image an empty `alt`, and says where its words would go. */
export function withAlt(file: FileText, start: Offset): { text: string; cursor: Offset } | undefined {
  const tag = writtenTagAt(file, start);
  const written = tag ? file.text.slice(start, tag.end) : '';
  // Code in the tag may print an `alt` on other pages.
  if (tag?.name.toLowerCase() !== 'img' || /\balt\b|\.\.\./i.test(written)) return undefined;
  const at = start + '<img'.length;
  return { text: applyEdits(file.text, [{ start: at, end: at, text: ' alt=""' }]), cursor: at + ' alt="'.length };
}

/** Puts an empty link's label inside it, visually hidden. */
export function withLabelInLink(file: FileText, start: Offset): { text: string } | undefined {
  const tag = writtenTagAt(file, start);
  const label = ['aria-label', 'title'].flatMap((name) => tag?.attributes.find((own) => own.name === name) ?? []).at(0);
  if (!tag || !label || !matchAt(/\s*<\/a\s*>/iy, file.text, tag.end)) return undefined;
  // A label that only some pages get may need its condition.
  if (!isSelfContained({ file, start, end: label.start })) return undefined;
  const words = `<span style="${HIDING_STYLE}">${label.value.replace(/^(["'])([^]*)\1$/, '$2')}</span>`;
  return { text: applyEdits(file.text, [{ start: tag.end, end: tag.end, text: words }]) };
}

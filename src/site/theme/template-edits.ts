import type { FileText } from '../../core/origin';
import { HIDING_STYLE } from '../../core/rules/shared/hidden-words';
import { isSelfContained } from '../../core/source/template-blocks';
import { applyEdits, matchAt } from '../../core/text';
import type { Edit, Offset } from '../../core/types';
import { elementAt, writtenTagAt } from './template-markup';

// Edits to one tag of a template. One that might not be sound is not made.

const BLOCK_TAG = /<(?:div|p|ul|ol|table|section|h[1-6])[\s>]/i;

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

/** Makes an element an H1, unless it holds blocks or one of its tags is under a condition. */
export function withH1(file: FileText, start: Offset): { text: string } | undefined {
  const [tag, element] = [writtenTagAt(file, start), elementAt(file, start)];
  if (!tag || !element || !isSelfContained({ file, ...element })) return undefined;
  const endTag = file.text.lastIndexOf('</', element.end - 1);
  if (endTag < tag.end || BLOCK_TAG.test(file.text.slice(tag.end, endTag))) return undefined;
  const renamed = (at: Offset): Edit => ({ start: at, end: at + tag.name.length, text: 'h1' });
  return { text: applyEdits(file.text, [renamed(start + '<'.length), renamed(endTag + '</'.length)]) };
}

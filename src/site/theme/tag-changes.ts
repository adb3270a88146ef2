import { h1Missing } from '../../core/rules/h1-missing';
import { imageAltMissing } from '../../core/rules/image-alt-missing';
import { linkUnseen } from '../../core/rules/link-unseen';
import type { Offset } from '../../core/types';
import { type BuiltFault, type FileChange, fileChange, type Refused, refusedFor, type ThemeChange } from './change';
import { tagAt } from './likeness';
import { withAlt, withH1, withLabelInLink } from './template-edits';
import { isCode, type Template } from './template-files';
import type { Written } from './templates';

/** A change to one tag of a template. */
interface TagFix extends Pick<ThemeChange, 'title' | 'notes' | 'keepsLook'> {
  edit: (template: Template, start: Offset) => Pick<FileChange, 'text' | 'cursor'> | undefined;
  /** Why there may be no edit. */
  refusal: string;
}

const TAG_FIXES = new Map<string, TagFix>([
  [
    imageAltMissing.id,
    {
      title: 'Add alt text to the template’s image',
      notes: [
        'Once this is applied, the cursor is between the quotes: type what the image shows. Left empty, they mark it as decorative.',
      ],
      edit: withAlt,
      refusal: 'Code in the tag decides whether it has an alt. Give it one where the template is used.',
    },
  ],
  [
    linkUnseen.id,
    {
      title: 'Put the link’s label in it',
      notes: ['The words are visually hidden, so the pages look the same. The agent gets the link.'],
      edit: (template, start) => (isCode(template) ? undefined : withLabelInLink(template, start)),
      refusal: 'The link has no label that could go in it.',
    },
  ],
  [
    h1Missing.id,
    {
      title: 'Make the template’s headline an H1',
      notes: [
        'The search snippet then starts at it. CSS may draw an H1 in another size, so look at a page.',
        'A page of this template that has an H1 of its own will have two.',
      ],
      keepsLook: false,
      edit: withH1,
      refusal: 'It holds other blocks, or its tags are under a condition.',
    },
  ],
]);

export const isMendedInTag = (rule: string): boolean => TAG_FIXES.has(rule);

/** Templates that write the very same tag have the same fault, so each of them gets the change. */
export function tagChange({ rule, context }: BuiltFault, writers: Written[]): ThemeChange | Refused {
  const fix = TAG_FIXES.get(rule);
  if (!fix) return refusedFor('There is no fix for this in a template.');
  const { edit, refusal, ...change } = fix;
  const tags = new Set(
    writers.map(({ template, start }) => template.text.slice(start, tagAt(template.text, start)?.end)),
  );
  if (tags.size > 1 || new Set(writers.map(({ template }) => template)).size < writers.length)
    return refusedFor('It is not known which of these places wrote it.');
  const files = writers.flatMap(({ template, start }) => {
    const edited = edit(template, start);
    return edited ? fileChange(context.site, template, edited) : [];
  });
  return files.length === writers.length ? { ...change, files } : refusedFor(refusal);
}

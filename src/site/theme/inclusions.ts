import { isSelfContained } from '../../core/source/template-blocks';
import { applyEdits, escapeRegExp, isBlank } from '../../core/text';
import type { Offset, Range } from '../../core/types';
import { basename, withoutExtension } from '../paths';
import { includeStatement } from './include-statement';
import { elementAt, elementsFrom } from './template-markup';
import type { Template, Templates } from './templates';

const COMMENT_OR_CODE =
  /^---[^]*?\n---|<!--[^]*?-->|<(style|script)\b[^]*?<\/\1>|\{%-?\s*comment[^]*?endcomment\s*-?%\}|\{\{[^]*?\}\}|\{%[^]*?%\}|\{#[^]*?#\}/g;

export interface Place extends Range {
  template: Template;
  /** It includes the markup, which is written elsewhere. */
  isStatement?: boolean;
}

function placesMatching(statement: RegExp, templates: Template[]): Place[] {
  return templates.flatMap((template) =>
    [...template.text.matchAll(statement)].map(({ index, 0: whole }) => ({
      template,
      start: index,
      end: index + whole.length,
      isStatement: true,
    })),
  );
}

/** A Go template's definition prints nothing where it stands. */
function withoutDefinitions(text: string): string {
  const start = text.search(/\{\{-?\s*define\s/);
  if (start < 0) return text;
  const ends = [...text.matchAll(/\{\{-?\s*end\s*-?\}\}/g)].map(({ index, 0: tag }) => index + tag.length);
  const end = ends.find((at) => at > start && isSelfContained({ file: { text }, start, end: at }));
  return end === undefined ? text : text.slice(0, start) + withoutDefinitions(text.slice(end));
}

/** The statements that include a partial. */
export function statementsIncluding(template: Template, templates: Templates): Place[] {
  const name = escapeRegExp(withoutExtension(basename(template.path)));
  const statement = template.path.endsWith('.astro')
    ? new RegExp(String.raw`<${name}(?:\s[^<>]*)?/>`, 'g')
    : includeStatement(name);
  return placesMatching(statement, templates.all);
}

const isAllThatItPrints = ({ text }: Template, elements: Range[]): boolean => {
  const rest = applyEdits(
    text,
    elements.map((range) => ({ ...range, text: '' })),
  );
  return isBlank(withoutDefinitions(rest).replace(COMMENT_OR_CODE, ''));
};

/** The outermost elements of a partial, if they are whole and it prints nothing else. */
export function partsOf(partial: Template): Range[] {
  const elements = elementsFrom(partial, 0);
  return isAllThatItPrints(partial, elements) ? elements : [];
}

/** The statements that include a partial, or call a Go template's definition, if one element is all that it prints. */
export function inclusionsOf({ template, start, end }: Place, templates: Templates): Place[] {
  const defined = /\{\{-?\s*define\s+("[^"]+")\s*-?\}\}\s*$/.exec(template.text.slice(0, start))?.[1];
  if (defined && /^\s*\{\{-?\s*end\b/.test(template.text.slice(end)))
    return placesMatching(new RegExp(String.raw`\{\{-?\s*template\s+${escapeRegExp(defined)}[^}]*\}\}`, 'g'), [
      template,
    ]);
  return isAllThatItPrints(template, [{ start, end }]) ? statementsIncluding(template, templates) : [];
}

/** Each place from which a built element could be moved: its own markup, and what includes that. */
export function placesOf(templates: Templates, html: string, start: Offset): Place[] {
  const found = templates.locate(html, start);
  const element = found && elementAt(found.template, found.start);
  if (!element) return [];
  const own = { template: found.template, ...element };
  return [own, ...inclusionsOf(own, templates)];
}

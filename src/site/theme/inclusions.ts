import { lastOf } from '../../core/lists';
import { isSelfContained } from '../../core/source/template-blocks';
import { applyEdits, escapeRegExp, isBlank } from '../../core/text';
import type { Offset, Range } from '../../core/types';
import { basename, withoutExtension } from '../paths';
import { includeStatement } from './include-statement';
import { elementAt, elementsFrom } from './template-markup';
import type { Template } from './template-files';
import type { Templates } from './templates';

const COMMENT_OR_CODE =
  /^---[^]*?\n---|<!--[^]*?-->|<(style|script(?=[^>]*json))\b[^]*?<\/\1>|\{%-?\s*comment[^]*?endcomment\s*-?%\}|\{\{[^]*?\}\}|\{%[^]*?%\}|\{#[^]*?#\}/g;

const SCRIPT_OR_COMMENT = /<!--[^]*?-->|(<script\b)[^]*?<\/script\s*>/gi;
const OPENS_BRANCHES = /(?:\{\{-?\s*if\s[^}]*\}\}|\{%-?\s*(?:if|unless)\s[^%]*%\})\s*$/;
const NEXT_BRANCH = /^\s*(?:\{\{-?\s*else\b[^}]*\}\}|\{%-?\s*(?:else|elsif|elif)\b[^%]*%\})\s*$/;
const CLOSES_BRANCHES = /^\s*(?:\{\{-?\s*end\s*-?\}\}|\{%-?\s*end(?:if|unless)\s*-?%\})/;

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

/** The outermost elements of a partial, its scripts too, if they are whole and it prints nothing else. */
export function partsOf(partial: Template): Range[] {
  const elements = elementsFrom(partial, 0);
  const scripts = [...partial.text.matchAll(SCRIPT_OR_COMMENT)]
    .filter(({ 1: script, index }) => script && !elements.some(({ start, end }) => start < index && index < end))
    .map(({ 0: whole, index }) => ({ start: index, end: index + whole.length }));
  const parts = [...elements, ...scripts].sort((a, b) => a.start - b.start);
  return isAllThatItPrints(partial, parts) ? parts : [];
}

/** The statements that include a partial, or call a Go template's definition, if one element is all that it prints. */
function inclusionsOf({ template, start, end }: Place, templates: Templates): Place[] {
  const defined = /\{\{-?\s*define\s+("[^"]+")\s*-?\}\}\s*$/.exec(template.text.slice(0, start))?.[1];
  if (defined && /^\s*\{\{-?\s*end\b/.test(template.text.slice(end)))
    return placesMatching(new RegExp(String.raw`\{\{-?\s*template\s+${escapeRegExp(defined)}[^}]*\}\}`, 'g'), [
      template,
    ]);
  return isAllThatItPrints(template, [{ start, end }]) ? statementsIncluding(template, templates) : [];
}

/** Markup in a template, and the statements that print it. It could be moved from any of these places. */
export interface Printing {
  own: Place;
  inclusions: Place[];
}

/** How a built element is printed. There are several ways if twin templates write it alike. */
export function printingsOf(templates: Templates, html: string, start: Offset): Printing[] {
  const printings = templates.writersOf(html, start).map(({ template, start: written, statementEnd: end }) => {
    const element = end ? { start: written, end } : elementAt(template, written);
    return element && { own: { template, ...element }, inclusions: inclusionsOf({ template, ...element }, templates) };
  });
  return printings.every((printing) => printing !== undefined) ? printings : [];
}

/** The one condition that chooses among some places of a template, if its branches hold nothing else. */
export function conditionChoosing(places: Place[]): Place | undefined {
  const sorted = places.toSorted((a, b) => a.start - b.start);
  const [{ template, start }, { end }] = [sorted[0], lastOf(sorted)];
  const { text } = template;
  const [opening, closing] = [OPENS_BRANCHES.exec(text.slice(0, start)), CLOSES_BRANCHES.exec(text.slice(end))];
  const areBranches = sorted.slice(1).every((place, i) => NEXT_BRANCH.test(text.slice(sorted[i].end, place.start)));
  if (!opening || !closing || !areBranches) return undefined;
  return { template, start: opening.index, end: end + closing[0].length };
}

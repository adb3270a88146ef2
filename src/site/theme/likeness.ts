import { startTagAt } from '../../core/source/tags';
import type { Offset, Range } from '../../core/types';

const LONGEST_TAG = 2000;
const CODE = /\{\{[^]*?\}\}|\{%[^]*?%\}|<[%?][^]*?[%?]>|\$\{[^{}]*\}/g;
/** How much each literal part says, if a template has it too. */
const POINTS = { id: 4, file: 4, class: 2, other: 1 };
/** A generator rewrites these on every page. */
const ADDRESSES = new Set(['href', 'src', 'srcset', 'action']);

/** A start tag's attributes, without their quotes. JSX's `className` is `class`. */
export type Attributes = Map<string, string>;

export interface Tag extends Range {
  name: string;
  attributes: Attributes;
}

export function tagAt(text: string, start: Offset): Tag | undefined {
  const tag = startTagAt({ file: { text }, start, end: Math.min(text.length, start + LONGEST_TAG) });
  const pairs = tag?.attributes.map(({ name, value }): [string, string] => [
    name.replace(/^(?:classname|class:list)$/, 'class'),
    value.replace(/^(["'])([^]*)\1$/, '$2'),
  ]);
  return tag && { name: tag.name.toLowerCase(), start, end: tag.end, attributes: new Map(pairs) };
}

/** The last start tag of a name that opens at or before an offset. */
export function lastTagNamed(text: string, name: string, offset: Offset): Tag | undefined {
  for (let at = offset; at >= Math.max(0, offset - LONGEST_TAG); at--) {
    const tag = text[at] === '<' ? tagAt(text, at) : undefined;
    if (tag?.name === name) return tag;
  }
  return undefined;
}

const isComputed = (value: string): boolean => /[{<]/.test(value);
const namesIn = (value = ''): string[] => value.replace(CODE, ' ').match(/[\w-]+/g) ?? [];

/** How much of a built tag a template's tag has as it is. There is no score if the template could not have printed it. */
export function likenessOfTags(built: Tag, written: Tag): number | undefined {
  if (built.name !== written.name) return undefined;
  let score = 0;
  for (const [name, value] of written.attributes) {
    const printed = built.attributes.get(name);
    if (name === 'class') {
      const classes = new Set(namesIn(printed));
      if (!isComputed(value) && !namesIn(value).every((own) => classes.has(own))) return undefined;
      score += namesIn(value).filter((own) => classes.has(own)).length * POINTS.class;
    } else if (ADDRESSES.has(name)) {
      const file = /[^/]+\.\w+(?=$|[?#])/.exec(printed ?? '')?.[0];
      if ((file && value.includes(file)) || (name === 'src' && value === printed)) score += POINTS.file;
      else if (name === 'src' && !isComputed(value)) return undefined;
    } else if (value && value === printed) score += name === 'id' ? POINTS.id : POINTS.other;
    else if (name === 'id' && !isComputed(value)) return undefined;
  }
  const lacks = (name: string): boolean => built.attributes.has(name) && !written.attributes.has(name);
  // Astro and Svelte add a class of their own.
  const hasOwnClass = namesIn(built.attributes.get('class')).some((name) => !/^(?:astro|svelte)-/.test(name));
  return lacks('id') || (lacks('class') && hasOwnClass) ? undefined : score;
}

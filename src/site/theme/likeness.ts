import { startTagAt } from '../../core/source/tags';
import type { Offset, Range } from '../../core/types';

const LONGEST_TAG = 2000;
const CODE = /\{\{[^]*?\}\}|\{%[^]*?%\}|<[%?][^]*?[%?]>|\$\{[^{}]*\}/g;
/** Vue's and Svelte's ways to add a class. */
const CLASS_BINDING = /:class$|^class:/;
/** How much each literal part says, if a template has it too. */
const POINTS = { id: 4, file: 4, class: 2, other: 1 };
/** A generator rewrites these on every page. */
const ADDRESSES = new Set(['href', 'src', 'srcset', 'action']);
/** A build seldom adds or drops these, so it is a doubt if only one of two tags has one. */
const TELLING_NAMES = ['href', 'alt', 'title', 'role', 'target', 'aria-label'];

/** A start tag's attributes, without their quotes. JSX's `className` is `class`. */
export type Attributes = Map<string, string>;

export interface Tag extends Range {
  name: string;
  attributes: Attributes;
  /** Code stands between its attributes, and may leave one out or print another. */
  hasCode: boolean;
}

export function tagAt(text: string, start: Offset): Tag | undefined {
  const tag = startTagAt({ file: { text }, start, end: Math.min(text.length, start + LONGEST_TAG) });
  if (!tag) return undefined;
  const pairs = tag.attributes.map(({ name, value }): [string, string] => [
    name.replace(/^(?:classname|class:list)$/, 'class'),
    value.replace(/^(["'])([^]*)\1$/, '$2'),
  ]);
  const gapStarts = [start, ...tag.attributes.map(({ end }) => end)];
  const hasCode = gapStarts.some((from, i) => text.slice(from, tag.attributes.at(i)?.start ?? tag.end).includes('{'));
  return { name: tag.name.toLowerCase(), start, end: tag.end, attributes: new Map(pairs), hasCode };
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

/** Astro and Svelte add a class of their own. */
const classesOf = ({ attributes }: Tag): string[] =>
  namesIn(attributes.get('class')).filter((name) => !/^(?:astro|svelte)-/.test(name));

/** What a value starts and ends with, whatever its code prints. */
function literalEnds(value: string): [string, string] {
  const start = value.search(/\$?[{<]/);
  const end = Math.max(value.lastIndexOf('}'), value.lastIndexOf('>')) + 1;
  return [value.slice(0, start), end ? value.slice(end) : ''];
}

/** The classes that are printed on every page. One that touches code may be only a part of a name. */
function certainClasses(value: string): string[] {
  if (!isComputed(value)) return namesIn(value);
  const [first, last] = literalEnds(value);
  return namesIn(`${first.replace(/\S*$/, '')} ${last.replace(/^\S*/, '')}`);
}

function likenessOfClasses(built: Tag, written: Tag): number | undefined {
  const value = written.attributes.get('class') ?? '';
  const printed = classesOf(built);
  if (!certainClasses(value).every((name) => printed.includes(name))) return undefined;
  const names = namesIn(value);
  const shared = printed.filter((name) => names.includes(name)).length;
  const mayAddMore = isComputed(value) || [...written.attributes.keys()].some((name) => CLASS_BINDING.test(name));
  // A parent component or a plugin can add a class, so one too many is only a doubt.
  const extra = mayAddMore ? 0 : printed.length - shared;
  return (shared - extra) * POINTS.class;
}

function likenessOfIds(printed: string, value: string): number | undefined {
  if (!isComputed(value)) return printed === value ? POINTS.id : undefined;
  const [first, last] = literalEnds(value);
  return printed.startsWith(first) && printed.endsWith(last) ? 0 : undefined;
}

function likenessOfAddresses(name: string, printed: string, value: string): number | undefined {
  const file = /[^/]+\.\w+(?=$|[?#])/.exec(printed)?.[0];
  if ((file && value.includes(file)) || (name === 'src' && value === printed)) return POINTS.file;
  return name === 'src' && !isComputed(value) ? undefined : 0;
}

function likenessOfValues(built: Tag, written: Tag, name: string): number | undefined {
  const value = written.attributes.get(name) ?? '';
  const printed = built.attributes.get(name) ?? '';
  if (name === 'class') return likenessOfClasses(built, written);
  if (name === 'id') return likenessOfIds(printed, value);
  if (ADDRESSES.has(name)) return likenessOfAddresses(name, printed, value);
  if (!value || isComputed(value) || !built.attributes.has(name)) return 0;
  return value === printed ? POINTS.other : -POINTS.other;
}

/** How much of a built tag a template's tag has as it is. There is no score if the template could not have printed it. */
export function likenessOfTags(built: Tag, written: Tag): number | undefined {
  if (built.name !== written.name) return undefined;
  let score = 0;
  for (const name of written.attributes.keys()) {
    if (written.hasCode && !built.attributes.has(name)) continue;
    const points = likenessOfValues(built, written, name);
    if (points === undefined) return undefined;
    score += points;
  }
  const lacks = (name: string): boolean => built.attributes.has(name) && !written.attributes.has(name);
  if (lacks('id') || (lacks('class') && classesOf(built).length)) return undefined;
  const unshared = TELLING_NAMES.filter((name) => built.attributes.has(name) !== written.attributes.has(name));
  return written.hasCode ? score : score - unshared.length * POINTS.other;
}

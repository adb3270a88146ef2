import { decodeHTML } from 'entities/decode';
import { MADE_ATTRIBUTE, UNKNOWN_TAG } from '../document/tree';
import { LIMITS } from '../limits';
import { type FileText, type Origin, pointIn, textAt, within } from '../origin';
import { collapse, escapeHtml } from '../text';
import { findEntry, type FrontMatter, textValue } from './front-matter-block';
import type { Draft, Phrase } from './source';

const QUOTED = /"([^"\\]*)"|'([^'\\]*)'|`([^`\\$]*)`/g;
/** A parameter of so many words is prose that the page prints, and not a setting. */
const PROSE = /^\S+(?:\s+\S+){2}/;
const MOST_VALUES = 500;

/** The quoted prose in a shortcode's parameters or a component's. */
export function quotedPhrases(origin: Origin): Phrase[] {
  return [...textAt(origin).matchAll(QUOTED)].flatMap(({ 0: quoted, index }) => {
    const text = quoted.slice(1, -1);
    return PROSE.test(text)
      ? { text: decodeHTML(text), origin: within(origin, index + 1, index + 1 + text.length) }
      : [];
  });
}

/** The attribute that marks what a shortcode makes. Its prose is followed apart, and so is left out of the value. */
export function madeBy(origin: Origin): string {
  const written = textAt(origin).replace(QUOTED, (quoted) => (PROSE.test(quoted.slice(1, -1)) ? '' : quoted));
  return `${MADE_ATTRIBUTE.html}="${escapeHtml(collapse(written))}"`;
}

export const unknownTag = (name: string, origin: Origin): string =>
  `<${UNKNOWN_TAG} ${madeBy(origin)}>[unknown: ${escapeHtml(name)}]</${UNKNOWN_TAG}>`;

/** The texts and numbers in a value of the front matter. */
export function valuesIn(value: unknown, depth = 0): string[] {
  const text = textValue(value);
  if (text) return [text];
  if (typeof value !== 'object' || value === null || depth > LIMITS.nesting) return [];
  return Object.values(value)
    .slice(0, MOST_VALUES)
    .flatMap((inner) => valuesIn(inner, depth + 1));
}

/** What the front matter gives a draft. */
export function frontMatterParts(source: {
  file: FileText;
  frontMatter: FrontMatter;
}): Pick<Draft, 'file' | 'bodyStart' | 'title' | 'description' | 'frontMatter' | 'phrases'> {
  const { file, frontMatter } = source;
  const { data, bodyStart } = frontMatter;
  const written = file.text.slice(0, bodyStart);
  const title = textValue(data.title);
  const phrases = valuesIn(data)
    .filter((text) => text !== title && PROSE.test(text))
    .slice(0, MOST_VALUES)
    .map((text) => {
      // A value may be folded over lines, or have escapes.
      const isVerbatim = written.includes(text);
      const start = Math.max(0, written.indexOf(isVerbatim ? text : text.split(/\s+/, 2).join(' ')));
      return { text, origin: { file, start, end: Math.min(bodyStart, start + text.length) }, isValue: true };
    });
  return {
    file,
    bodyStart,
    title: title ? { text: title, origin: findEntry(source, 'title')?.value ?? pointIn(file, bodyStart) } : undefined,
    description: textValue(data.description),
    frontMatter,
    phrases,
  };
}

import { replace } from '../../../document/mapped-text';
import type { Range } from '../../../types';
import { matchesInProse, parameters, type Pass, rangeOf } from './pass';

const ITEM = String.raw`(?:[.#][\w:-]+|[\w:-]+=(?:"[^"\r\n]*"|'[^'\r\n]*'|[^\s"'{}]+))`;
const LIST = String.raw`\{(?::[^{}\r\n]*|[ \t]*${ITEM}(?:[ \t]+${ITEM})*[ \t]*)\}`;
const IMAGE = String.raw`!\[([^\]\r\n]{0,1000})\](?:\([^)\r\n]{0,2000}\)|\[[^\]\r\n]{0,200}\])`;
const LISTS = new RegExp(
  String.raw`(${IMAGE})(${LIST})|(?:(?<=[)\]*_${'`'}])|(?<=^#{1,6} .{1,300}) |^[ \t]*)${LIST}`,
  'gm',
);

/** `{: .note}`, `{#id}` and `{ alt="x" }` print nothing, but may give an image its alt text. */
export const attributeLists: Pass = (text, context) => {
  if (!text.includes('{')) return [];
  return matchesInProse(text, LISTS, context).map((match) => {
    const [, image, oldAlt, list] = match;
    const whole = rangeOf(match);
    if (!image) return replace(whole);
    const given = parameters(list.replace(/^\{:?|\}$/g, ''));
    const alt = given['fig-alt'] ?? given.alt;
    const target: Range<'markdown'> = { start: whole.start + 2 + oldAlt.length, end: whole.start + image.length };
    return alt
      ? replace(whole, `![${alt.replace(/[[\]]/g, '\\$&')}`, target)
      : replace(whole, { start: whole.start, end: target.end });
  });
};

/** `[TOC]`, `[[toc]]` and kramdown's `{:toc}` list. */
export const contentsMarks: Pass = (text, context) =>
  matchesInProse(text, /^(?:\[TOC\]|\[\[toc\]\]|(?:[*-]|1\.) .*(?:\r\n|\n|\r)\{:toc\})[ \t]*$/gm, context).map(
    (match) => {
      const contents = match[0].startsWith('1.') ? 'ol' : 'ul';
      return replace(rangeOf(match), context.insert(rangeOf(match), { name: 'contents', contents }));
    },
  );

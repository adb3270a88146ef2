import { replace } from '../../../document/mapped-text';
import { coveredBy, fencedCode, matchesInProse, type Pass, rangeOf } from './pass';

/** Docusaurus allows HTML comments, which MDX does not. */
export const commentsForMdx: Pass = (text, context) =>
  (context.isMdx ? matchesInProse(text, /<!--([^]{0,20000}?)-->/g, context) : []).map((match) =>
    replace(rangeOf(match), `{/*${match[1].replaceAll('*/', '')}*/}`),
  );

/** Docusaurus allows `:::note Title` for `:::note[Title]`. */
export const spacedTitles: Pass = (text, context) =>
  matchesInProse(text, /^([ \t]*:{3,}\w+)[ \t]+(\S.*)/gm, context).map((match) => {
    const { start, end } = rangeOf(match);
    return replace({ start: start + match[1].length, end }, '[', { start: end - match[2].length, end }, ']');
  });

/** kramdown and Python-Markdown read Markdown inside a block that has `markdown="1"`. */
export const markdownInHtml: Pass = (text, context) =>
  matchesInProse(
    text,
    /<[a-z]+\b[^<>\r\n]{0,300}\smarkdown(?:=["']?(?:1|block)["']?)?(?:\s[^<>\r\n]{0,300})?>/g,
    context,
  ).map((match) => replace(rangeOf(match), rangeOf(match), '\n\n'));

/** In kramdown and Python-Markdown, a block of HTML ends at its end tag, and not at the next blank line. */
export const closedHtml: Pass = (text) => {
  const fenced = coveredBy(fencedCode(text));
  const endTags = [...text.matchAll(/^<\/(?:div|details|figure|table)>[ \t]*(?=(?:\r\n|\n|\r)[^\s<])/gm)];
  return endTags.filter(({ index }) => !fenced(index)).map((match) => replace(rangeOf(match), rangeOf(match), '\n'));
};

/** In such a block, a tag that is indented after a blank line is no code. */
export const indentedHtml: Pass = (text) => {
  const fenced = coveredBy(fencedCode(text));
  const blocks = [
    ...text.matchAll(/^<(div|p|details|figure|table|section)[\s>](?:(?!^<\1[\s>])[^]){0,20000}?^<\/\1>/gm),
  ];
  const raw = blocks.filter(({ index, 0: block }) => !fenced(index) && !/\smarkdown\b|```|~~~/.test(block));
  return raw.flatMap(({ index, 0: block }) =>
    [...block.matchAll(/(?<=\n\r?\n)[ \t]+(?=<\/?[a-z])/g)].map((indent) =>
      replace({ start: index + indent.index, end: index + rangeOf(indent).end }),
    ),
  );
};

/** Python-Markdown needs no space after a heading's hashes. */
export const tightHeadings: Pass = (text, context) =>
  matchesInProse(text, /^#{1,6}(?=[^\s#])/gm, context).map((match) => replace(rangeOf(match), rangeOf(match), ' '));

/** mdBook's `{{#include}}` and the like, which run inside code too. */
export const bookHelpers: Pass = (text, context) =>
  [...text.matchAll(/(?<!\\)\{\{\s*#(\w+)[^{}\r\n]*\}\}/g)].map((match) =>
    replace(rangeOf(match), match[1] === 'title' ? '' : context.insert(rangeOf(match), { name: match[1] })),
  );

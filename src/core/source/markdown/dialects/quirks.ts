import { replace } from '../../../document/mapped-text';
import { matchesInProse, type Pass, rangeOf } from './pass';

/** Docusaurus allows HTML comments, which MDX does not. */
export const commentsForMdx: Pass = (text) =>
  matchesInProse(text, /<!--([^]{0,20000}?)-->/g).map((match) =>
    replace(rangeOf(match), `{/*${match[1].replaceAll('*/', '')}*/}`),
  );

/** Sites with formulas use a plugin, so that MDX does not take their braces for expressions. */
export const mathForMdx: Pass = (text) =>
  matchesInProse(text, /\$\$[^$]{1,5000}\$\$|\$(?=[^$\r\n]{0,200}(?:\\[a-z]|[\^_]\{))[^$\r\n]{1,200}\$/g).flatMap(
    ({ 0: formula, index }) =>
      [...formula.matchAll(/(?<!\\)[{}<]/g)].map((sign) =>
        replace({ start: index + sign.index, end: index + sign.index }, '\\'),
      ),
  );

/** kramdown and Python-Markdown read Markdown inside a block that has `markdown="1"`. */
export const markdownInHtml: Pass = (text) =>
  matchesInProse(text, /<[a-z]+\b[^<>\r\n]{0,300}\smarkdown(?:=["']?(?:1|block)["']?)?(?:\s[^<>\r\n]{0,300})?>/g).map(
    (match) => replace(rangeOf(match), rangeOf(match), '\n\n'),
  );

/** Python-Markdown needs no space after a heading's hashes. */
export const tightHeadings: Pass = (text) =>
  matchesInProse(text, /^#{1,6}(?=[^\s#])/gm).map((match) => replace(rangeOf(match), rangeOf(match), ' '));

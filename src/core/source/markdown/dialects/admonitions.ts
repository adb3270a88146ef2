import { replace, type Rewrite } from '../../../document/mapped-text';
import { lastOf } from '../../../lists';
import { capitalized } from '../../../text';
import { coveredBy, fencedCode, matchesInProse, parameters, type Pass, rangeOf } from './pass';

const INDENT = 4;
const INDENTED_HEAD = /^(?:(?:!!!|\?\?\?\+?) +([\w-]+)[\w -]*|===[!+]{0,2} +(?="))(?:"(.*)")?\s*$/;

/** MkDocs's `!!! note`, `??? note` and `=== "Tab"`: the label is a paragraph, and the indented body is prose. */
export const indentedBlocks: Pass = (text) => {
  const rewrites: Rewrite<'markdown'>[] = [];
  const fenced = coveredBy(fencedCode(text));
  const openAt: number[] = [];
  for (const { 1: indent, 2: rest, index } of text.matchAll(/^([ \t]*)(\S.*)/gm)) {
    const width = indent.replaceAll('\t', '    ').length;
    const wasOpen = openAt.length;
    while (openAt.length && width < lastOf(openAt) + INDENT) openAt.pop();
    const kept = ' '.repeat(width - INDENT * openAt.length);
    const head = !fenced(index) && INDENTED_HEAD.exec(rest);
    if (head) {
      rewrites.push(
        replace(
          { start: index, end: index + indent.length + rest.length },
          `\n${kept}${head[2] ?? capitalized(head[1] ?? '')}\n\n`,
        ),
      );
      openAt.push(width);
    } else if (wasOpen) {
      const gap = openAt.length < wasOpen && !fenced(index) ? '\n' : '';
      rewrites.push(replace({ start: index, end: index + indent.length }, gap + kept));
    }
  }
  return rewrites;
};

const LABELLED = /^(note|tip|info|warning|danger|caution|important|details)$/;

/** `:::note Title` … `:::`, and Quarto's `::: {.callout-note}`. */
export const colonBlocks: Pass = (text) =>
  matchesInProse(text, /^([ \t]*):{3,}[ \t]*([\w-]*)(.*)/gm).map((match) => {
    const [, indent, name, rest] = match;
    const kind = name || (/\.callout-(\w+)/.exec(rest)?.[1] ?? '');
    const title =
      /^\[(.*)\]/.exec(rest)?.[1] ??
      (rest.trim().startsWith('{') ? parameters(rest.replace(/[{}]/g, ' ')).title : rest.trim());
    return replace(rangeOf(match), `\n${indent}${title || (LABELLED.test(kind) ? capitalized(kind) : '')}\n\n`);
  });

/** MkDocs's `--8<--` and VitePress's `<<<` and `@include` pull in another file. */
export const includes: Pass = (text, context) =>
  matchesInProse(
    text,
    /(?<=^[ \t]{0,40})(?:-+8<-+[ \t]+\S.*|-+8<-+[ \t]*$[^]{0,2000}?-+8<-+|<<< \S.*|<!--\s*@include:.*?-->)/gm,
  ).map((match) => replace(rangeOf(match), context.insert(rangeOf(match), { name: 'included file' })));

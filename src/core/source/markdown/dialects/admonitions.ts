import { replace, type Rewrite } from '../../../document/mapped-text';
import { lastOf } from '../../../lists';
import { capitalized } from '../../../text';
import { coveredBy, fencedCode, matchesInProse, parameters, type Pass, rangeOf } from './pass';

const INDENT = 4;
const INDENTED_HEAD = /^(?:(?:!!!|\?\?\?\+?) +([\w-]+)[\w -]*|===[!+]{0,2} +(?="))(?:"(.*)")?\s*$/;
const LIST_MARK = /^(?:[-*+]|\d+\.) +/;
const LABELLED =
  /^(note|tip|info|warning|danger|caution|important|details|hint|attention|error|example|question|abstract|success|failure|bug|quote)$/;

/** What a generator prints above a block that has no title of its own. */
export const usualLabel = (kind: string): string => (LABELLED.test(kind) ? capitalized(kind) : '');

/** MkDocs's `!!! note`, `??? note` and `=== "Tab"`: the label is a paragraph, and the indented body is prose. */
export const indentedBlocks: Pass = (text) => {
  const rewrites: Rewrite<'markdown'>[] = [];
  const fenced = coveredBy(fencedCode(text));
  const openAt: number[] = [];
  /** The indentation of each list item around a line. */
  const itemsAt: number[] = [];
  for (const { 1: indent, 2: rest, index } of text.matchAll(/^([ \t]*)(\S.*)/gm)) {
    const width = indent.replaceAll('\t', '    ').length;
    const isCode = fenced(index);
    const wasOpen = openAt.length;
    while (openAt.length && width < lastOf(openAt) + INDENT) openAt.pop();
    while (itemsAt.length && width <= lastOf(itemsAt) && !isCode) itemsAt.pop();
    const kept = ' '.repeat(width - INDENT * openAt.length);
    const mark = isCode ? '' : (LIST_MARK.exec(rest)?.[0] ?? '');
    const isIndentedCode = kept.length >= INDENT * (itemsAt.length + 1);
    const head = !isCode && !isIndentedCode && INDENTED_HEAD.exec(rest.slice(mark.length));
    if (mark) itemsAt.push(width);
    if (head) {
      const label = head[2] ?? capitalized(head[1] ?? '');
      rewrites.push(
        replace({ start: index, end: index + indent.length + rest.length }, `\n${kept}${mark}${label}\n\n`),
      );
      openAt.push(mark ? width + mark.length : width);
    } else if (wasOpen) {
      const gap = openAt.length < wasOpen && !isCode ? '\n' : '';
      rewrites.push(replace({ start: index, end: index + indent.length }, gap + kept));
    }
  }
  return rewrites;
};

/** PyMdown's `/// note | Title` … `///`, with the indented options under its first line. */
export const slashBlocks: Pass = (text, context) =>
  matchesInProse(
    text,
    /^([ \t]*)\/{3,}(?:[ \t]*([\w-]+)[ \t]*(?:\|(.*))?(?:(?:\r\n|\n|\r)\1 {4}\S.*)*)?[ \t]*$/gm,
    context,
  ).map((match) => {
    const [, indent, kind = '', title = ''] = match;
    // The title of an `html` block is its tag.
    return replace(rangeOf(match), `\n${indent}${kind === 'html' ? '' : title.trim() || usualLabel(kind)}\n\n`);
  });

/** VitePress's `::: tip Title` … `:::`, and Quarto's `::: {.callout-note}`. */
export const colonBlocks: Pass = (text, context) =>
  matchesInProse(text, /^([ \t]*):{3,}[ \t]*([\w-]*)(.*)/gm, context).map((match) => {
    const [, indent, name, rest] = match;
    const kind = name || (/\.callout-(\w+)/.exec(rest)?.[1] ?? '');
    const title = rest.trim().startsWith('{') ? parameters(rest.replace(/[{}]/g, ' ')).title : rest.trim();
    return replace(rangeOf(match), `\n${indent}${title || usualLabel(kind)}\n\n`);
  });

/** MkDocs's `--8<--` and VitePress's `<<<` and `@include` pull in another file. */
export const includes: Pass = (text, context) =>
  matchesInProse(
    text,
    /(?<=^[ \t]{0,40})(?:-+8<-+[ \t]+\S.*|-+8<-+[ \t]*$[^]{0,2000}?-+8<-+|<<< \S.*|<!--\s*@include:.*?-->)/gm,
    context,
  ).map((match) => replace(rangeOf(match), context.insert(rangeOf(match), { name: 'included file' })));

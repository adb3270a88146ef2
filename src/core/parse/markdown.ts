import type { Root } from 'hast';
import type { Root as MarkdownRoot } from 'mdast';
import { toHast } from 'mdast-util-to-hast';
import remarkMdx from 'remark-mdx';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { LIMITS } from '../limits';
import { errorMessage, positionsIn } from '../text';
import type { AnalyzeOptions } from '../types';
import { type Dialect, DIALECTS } from './dialects';
import type { PassContext } from './dialects/pass';
import { mathForMdx } from './dialects/quirks';
import { parseFrontMatter } from './front-matter';
import type { FrontMatter } from './front-matter-block';
import { gfmFor } from './gfm';
import { Inserts } from './inserts';
import { MappedText } from './mapped-text';
import { mdxHandlers } from './mdx';
import { tooDeep } from './nesting';

/** Markdown as a hast tree. Its positions are offsets into `plain`, which knows the author's. */
export interface MarkdownDocument {
  source: string;
  frontMatter: FrontMatter;
  dialect: Dialect;
  plain: MappedText;
  hast: Root;
  inserts: Inserts;
  keepsRawHtml: boolean;
  /** Why MDX had to be read as plain Markdown. */
  syntaxError?: string;
}

const parse = (text: string, isMdx: boolean): MarkdownRoot =>
  unified()
    .use(remarkParse)
    .use(isMdx ? [remarkMdx] : [])
    .data(gfmFor(text))
    .parse(text);

/** The parser takes quadratic time on each of these, so they are refused first. */
const TOO_DEEP = new RegExp(
  String.raw`^(?:[ \t]{0,8}(?:>|(?:[-*+]|\d{1,9}[.)])[ \t](?![ \t*-]*$))){${LIMITS.nesting}}|^[ \t]{${LIMITS.nesting * 2},}[-*+] |(?<![[!])(?:!?\[){${LIMITS.nesting}}`,
  'm',
);

export function parseMarkdown(source: string, options: AnalyzeOptions): MarkdownDocument {
  if (TOO_DEEP.test(source)) throw tooDeep();
  const frontMatter = parseFrontMatter(source);
  const dialect = DIALECTS[options.dialect ?? 'commonmark'];
  const inserts = new Inserts();
  const bodyStart = frontMatter.bodyStart + /^\ufeff*/.exec(source.slice(frontMatter.bodyStart))![0].length;
  let plain = MappedText.of(source.slice(bodyStart), bodyStart);
  const context: PassContext = {
    frontMatter: frontMatter.data,
    insert: (at, insert) => inserts.add({ ...insert, ...plain.origin(at.start, at.end) }),
  };
  const isMdx = options.language === 'mdx' || dialect.mdx === true;
  for (const pass of isMdx ? [mathForMdx, ...dialect.passes] : dialect.passes)
    plain = plain.rewrite(pass(plain.text, context));

  let tree: MarkdownRoot | undefined;
  let syntaxError: string | undefined;
  try {
    if (isMdx) tree = parse(plain.text, true);
  } catch (error) {
    if (error instanceof RangeError) throw error;
    const { place } = error as { place?: { offset?: number; start?: { offset?: number } } };
    const offset = place?.offset ?? place?.start?.offset;
    const where =
      offset === undefined ? '' : ` at line ${positionsIn(source)(plain.origin(offset, offset).start).line}`;
    syntaxError = `The MDX cannot be parsed${where}: ${errorMessage(error).replace(/ \(\d+:\d+-\d+:\d+\)/g, '')}.`;
  }
  tree ??= parse(plain.text, false);
  const hast = toHast(tree, {
    allowDangerousHtml: true,
    footnoteLabelTagName: dialect.headsFootnotes ? 'h2' : 'hr',
    handlers: mdxHandlers(context),
  }) as Root;
  return {
    source,
    frontMatter,
    dialect,
    plain,
    hast,
    inserts,
    keepsRawHtml: options.rawHtml ?? !dialect.dropsRawHtml,
    syntaxError,
  };
}

import type { Root } from 'hast';
import type { Root as MarkdownRoot } from 'mdast';
import { toHast } from 'mdast-util-to-hast';
import remarkMdx from 'remark-mdx';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { MappedText } from '../../document/mapped-text';
import { tooDeep } from '../../document/nesting';
import { LIMITS } from '../../limits';
import type { FileText } from '../../origin';
import { errorMessage, positionsIn } from '../../text';
import type { AnalyzeOptions } from '../../types';
import { parseFrontMatter } from '../front-matter';
import type { FrontMatter } from '../front-matter-block';
import { type Dialect, DIALECTS } from './dialects';
import type { PassContext } from './dialects/pass';
import { mathForMdx } from './dialects/quirks';
import { gfmFor } from './gfm';
import { Inserts } from './inserts';
import { mdxHandlers } from './mdx';

/** Markdown as a hast tree. Its positions are offsets into `plain`, which knows the author's. */
export interface ParsedMarkdown {
  file: FileText;
  isMdx: boolean;
  frontMatter: FrontMatter;
  dialect: Dialect;
  plain: MappedText<'markdown'>;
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

export function parseMarkdown(file: FileText, options: AnalyzeOptions): ParsedMarkdown {
  const { text } = file;
  if (TOO_DEEP.test(text)) throw tooDeep();
  const frontMatter = parseFrontMatter(text);
  const dialect = DIALECTS[options.dialect ?? 'commonmark'];
  const inserts = new Inserts();
  const bodyStart = frontMatter.bodyStart + text.slice(frontMatter.bodyStart).search(/[^\ufeff]|$/);
  let plain = MappedText.of<'markdown'>(file, bodyStart);
  const context: PassContext = {
    frontMatter: frontMatter.data,
    insert: (at, insert) => inserts.add({ ...insert, origin: plain.origin(at.start, at.end) }),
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
    const where = offset === undefined ? '' : ` at line ${positionsIn(text)(plain.origin(offset, offset).start).line}`;
    syntaxError = `The MDX cannot be parsed${where}: ${errorMessage(error).replace(/ \(\d+:\d+-\d+:\d+\)/g, '')}.`;
  }
  tree ??= parse(plain.text, false);
  const hast = toHast(tree, {
    allowDangerousHtml: true,
    footnoteLabelTagName: dialect.headsFootnotes ? 'h2' : 'hr',
    handlers: mdxHandlers(context),
  }) as Root;
  return {
    file,
    isMdx,
    frontMatter,
    dialect,
    plain,
    hast,
    inserts,
    keepsRawHtml: options.rawHtml ?? !dialect.dropsRawHtml,
    syntaxError,
  };
}

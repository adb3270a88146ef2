import type { Root } from 'hast';
import type { Root as MarkdownRoot } from 'mdast';
import { toHast } from 'mdast-util-to-hast';
import { MappedText } from '../../document/mapped-text';
import { tooDeep } from '../../document/nesting';
import { LIMITS } from '../../limits';
import type { FileText } from '../../origin';
import { errorMessage, positionsIn } from '../../text';
import type { AnalyzeOptions, Range } from '../../types';
import { parseFrontMatter } from '../front-matter';
import type { FrontMatter } from '../front-matter-block';
import { type Dialect, DIALECTS } from './dialects';
import { coveredBy, type PassContext } from './dialects/pass';
import { Inserts } from './inserts';
import { mdxHandlers } from './mdx';
import type { Sections } from './sections';
import { extensionHandlers, literalRanges, parseSyntax } from './syntax';

/** Markdown as a hast tree. Its positions are offsets into `plain`, which knows the author's. */
export interface ParsedMarkdown {
  file: FileText;
  isMdx: boolean;
  frontMatter: FrontMatter;
  dialect: Dialect;
  plain: MappedText<'markdown'>;
  mdast: MarkdownRoot;
  hast: Root;
  inserts: Inserts;
  enclosures: Range[];
  keepsRawHtml: boolean;
  /** Why MDX had to be read as plain Markdown. */
  syntaxError?: string;
}

/** The parser takes quadratic time on each of these, so they are refused first. */
const TOO_DEEP = new RegExp(
  String.raw`^(?:[ \t]{0,8}(?:>|(?:[-*+]|\d{1,9}[.)])[ \t](?![ \t*-]*$))){${LIMITS.nesting}}|^[ \t]{${LIMITS.nesting * 2},}[-*+] |(?<![[!])(?:!?\[){${LIMITS.nesting}}`,
  'm',
);

function describeSyntaxError(error: unknown, plain: MappedText<'markdown'>, text: string): string {
  const { place } = error as { place?: { offset?: number; start?: { offset?: number } } };
  const offset = place?.offset ?? place?.start?.offset;
  const where = offset === undefined ? '' : ` at line ${positionsIn(text)(plain.origin(offset, offset).start).line}`;
  return `The MDX cannot be parsed${where}: ${errorMessage(error).replace(/ \(\d+:\d+-\d+:\d+\)/g, '')}.`;
}

function dialectFor({ dialect = 'commonmark', ownHeadlines, layout }: AnalyzeOptions): Dialect {
  const usual = DIALECTS[dialect];
  return ownHeadlines && !layout && usual.printsTitle === 'always' ? { ...usual, printsTitle: 'without-h1' } : usual;
}

export function parseMarkdown(file: FileText, options: AnalyzeOptions, sections?: Sections): ParsedMarkdown {
  const { text } = file;
  if (TOO_DEEP.test(text)) throw tooDeep();
  const dialect = dialectFor(options);
  const frontMatter = parseFrontMatter(text, dialect.ignoresKeyCase);
  const isMdx = options.language === 'mdx' || (dialect.mdx === true && options.mdx !== false);
  const inserts = new Inserts();
  const enclosures: Range[] = [];
  const bodyStart = frontMatter.bodyStart + text.slice(frontMatter.bodyStart).search(/[^\ufeff]|$/);
  let plain = MappedText.of<'markdown'>(file, bodyStart);
  let outline: { text: string; tree: MarkdownRoot; isLiteral: PassContext['isLiteral'] } | undefined;
  const context: PassContext = {
    frontMatter: frontMatter.data,
    isMdx,
    insert: (at, insert) => inserts.add({ ...insert, origin: plain.origin(at.start, at.end) }),
    enclose: (at) => enclosures.push(plain.origin(at.start, at.end)),
    isLiteral(offset) {
      if (outline?.text !== plain.text) {
        const tree = parseSyntax(plain.text, dialect, isMdx ? 'outline of mdx' : 'markdown', sections);
        outline = { text: plain.text, tree, isLiteral: coveredBy(literalRanges(tree)) };
      }
      return outline.isLiteral(offset);
    },
  };
  for (const pass of dialect.before ?? []) plain = plain.rewrite(pass(plain.text, context));
  plain = plain.rewrite(dialect.passes.flatMap((pass) => pass(plain.text, context)));
  let tree = !isMdx && outline?.text === plain.text ? outline.tree : undefined;
  let syntaxError: string | undefined;
  try {
    if (isMdx) tree = parseSyntax(plain.text, dialect, 'mdx', sections);
  } catch (error) {
    if (error instanceof RangeError) throw error;
    syntaxError = describeSyntaxError(error, plain, text);
  }
  tree ??= parseSyntax(plain.text, dialect, 'markdown', sections);
  const hast = toHast(tree, {
    allowDangerousHtml: true,
    // The usual number of a second reference would count as a word of the note.
    footnoteBackContent: '↩',
    footnoteLabelTagName: dialect.headsFootnotes ? 'h2' : 'hr',
    handlers: { ...mdxHandlers(context), ...extensionHandlers(plain.text) },
  }) as Root;
  const keepsRawHtml = options.rawHtml ?? !dialect.dropsRawHtml;
  return {
    file,
    isMdx,
    frontMatter,
    dialect,
    plain,
    mdast: tree,
    hast,
    inserts,
    enclosures,
    keepsRawHtml,
    syntaxError,
  };
}

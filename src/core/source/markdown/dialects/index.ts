import type { DialectName } from '../../../types';
import type { Draft } from '../../source';
import { colonBlocks, includes, indentedBlocks, slashBlocks } from './admonitions';
import { attributeLists, contentsMarks } from './attribute-lists';
import { mystDirectives, mystRoles } from './myst';
import type { Pass } from './pass';
import {
  bookHelpers,
  closedHtml,
  commentsForMdx,
  indentedHtml,
  markdownInHtml,
  spacedTitles,
  tightHeadings,
} from './quirks';
import { shortcodes } from './shortcodes';
import { templateTags } from './template-tags';
import { vueSyntax } from './vue';

export interface Dialect {
  /** Each of these rewrites the text in turn, before anything is parsed. */
  before?: Pass[];
  /** These share one text, and leave its code alone. */
  passes: Pass[];
  /** It has `:::name[Label]` blocks. */
  directives?: boolean;
  ignoresKeyCase?: boolean;
  /** The words of a comment count towards the length of a page's summary. */
  countsCommentWords?: boolean;
  /** Front matter may be published as text, so no fix gives a file any. */
  mayPrintFrontMatter?: boolean;
  /** When the usual layout prints the front matter's title as the H1. */
  printsTitle: Draft['printsTitle'];
  /** With no title and no H1, the generator makes a headline from the file's name. */
  inventsTitle?: boolean;
  /** `.md` files are MDX. */
  mdx?: boolean;
  dropsRawHtml?: boolean;
  /** Footnotes get a heading, as on GitHub. Other generators draw a rule. */
  headsFootnotes?: boolean;
  /** Quotes, dashes and dots are turned into their typographic forms. */
  smartPunctuation?: boolean;
}

export const DIALECTS: Readonly<Record<DialectName, Dialect>> = {
  commonmark: { passes: [], mayPrintFrontMatter: true, headsFootnotes: true, printsTitle: 'without-h1' },
  hugo: {
    before: [shortcodes],
    passes: [attributeLists],
    ignoresKeyCase: true,
    countsCommentWords: true,
    printsTitle: 'always',
    dropsRawHtml: true,
    smartPunctuation: true,
  },
  jekyll: {
    before: [templateTags, closedHtml, indentedHtml],
    passes: [markdownInHtml, contentsMarks, attributeLists],
    printsTitle: 'always',
    smartPunctuation: true,
  },
  eleventy: { before: [templateTags], passes: [], printsTitle: 'without-h1' },
  mkdocs: {
    before: [indentedBlocks, closedHtml, indentedHtml],
    passes: [tightHeadings, markdownInHtml, slashBlocks, includes, contentsMarks, attributeLists],
    printsTitle: 'without-h1',
    inventsTitle: true,
  },
  docusaurus: {
    passes: [commentsForMdx, spacedTitles, attributeLists],
    directives: true,
    printsTitle: 'without-h1',
    inventsTitle: true,
    mdx: true,
    headsFootnotes: true,
  },
  starlight: { passes: [], directives: true, headsFootnotes: true, printsTitle: 'always', smartPunctuation: true },
  vitepress: { passes: [includes, colonBlocks, contentsMarks, vueSyntax, attributeLists], printsTitle: 'never' },
  quarto: {
    before: [shortcodes],
    passes: [colonBlocks, attributeLists],
    printsTitle: 'always',
    smartPunctuation: true,
  },
  myst: {
    before: [mystDirectives],
    passes: [mystRoles, attributeLists],
    printsTitle: 'without-h1',
    smartPunctuation: true,
  },
  mdbook: { before: [bookHelpers], mayPrintFrontMatter: true, passes: [attributeLists], printsTitle: 'never' },
};

export const DIALECT_NAMES = Object.keys(DIALECTS) as DialectName[];

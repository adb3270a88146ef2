import type { DialectName } from '../../../types';
import { colonBlocks, includes, indentedBlocks } from './admonitions';
import { attributeLists, contentsMarks } from './attribute-lists';
import type { Pass } from './pass';
import { commentsForMdx, markdownInHtml, tightHeadings } from './quirks';
import { shortcodes } from './shortcodes';
import { templateTags } from './template-tags';
import { vueSyntax } from './vue';

export interface Dialect {
  passes: Pass[];
  /** When the usual layout prints the front matter's title as the H1. */
  printsTitle: 'always' | 'without-h1' | 'never';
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
  commonmark: { passes: [], headsFootnotes: true, printsTitle: 'without-h1' },
  hugo: { passes: [shortcodes, attributeLists], printsTitle: 'always', dropsRawHtml: true, smartPunctuation: true },
  jekyll: {
    passes: [templateTags, markdownInHtml, contentsMarks, attributeLists],
    printsTitle: 'always',
    smartPunctuation: true,
  },
  eleventy: { passes: [templateTags], printsTitle: 'without-h1' },
  mkdocs: {
    passes: [tightHeadings, markdownInHtml, indentedBlocks, includes, contentsMarks, attributeLists],
    printsTitle: 'without-h1',
    inventsTitle: true,
  },
  docusaurus: {
    passes: [commentsForMdx, colonBlocks, attributeLists],
    printsTitle: 'without-h1',
    inventsTitle: true,
    mdx: true,
    headsFootnotes: true,
  },
  starlight: { passes: [colonBlocks], headsFootnotes: true, printsTitle: 'always', smartPunctuation: true },
  vitepress: { passes: [includes, colonBlocks, contentsMarks, vueSyntax, attributeLists], printsTitle: 'never' },
  quarto: { passes: [shortcodes, colonBlocks, attributeLists], printsTitle: 'always', smartPunctuation: true },
};

export const DIALECT_NAMES = Object.keys(DIALECTS) as DialectName[];

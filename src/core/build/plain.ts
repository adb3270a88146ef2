import { classes, closest, type PageNode, words } from '../document/tree';

// What tells an author's edit from a generator's work, when the text that was built is not known.

/** Words and the marks of ordinary prose, with the quote marks that Markdown puts before a line. */
const PLAIN = /^(?:[\p{L}\p{N}\p{M}\s,.;'‘’"“”?!()\-–—…&/。，、；：？！（）「」]|:(?=\s|$)|(?<=\d)%|(?<=[\n>] *)>)*$/u;
const COMMENT_OR_ENTITY = /\/\/|&\w+;/;
/** Components, custom elements, notes and includes that a dialect may not know. */
const GENERATOR_SYNTAX = /<[A-Z]|<[a-z]+-|\{[{%]|\[\^|<!--\s*\W?(?:include|toc)/;
const MARKDOWN_TAGS = words('p ul ol li dl dt dd pre blockquote table tr hr h2 h3 h4 h5 h6');

/** Whether some written text can only be published as it stands. */
export const isPlain = (written: string): boolean => PLAIN.test(written) && !COMMENT_OR_ENTITY.test(written);

export const mayGenerate = (written: string): boolean => GENERATOR_SYNTAX.test(written);

/** A theme's own blocks, and a shortcode's, nearly always have a class. */
export const looksWritten = (node: PageNode): boolean =>
  node.type === 'element' &&
  MARKDOWN_TAGS.has(node.tag) &&
  (!classes(node).length || /^(pre|table|h\d)$/.test(node.tag));

export const isCode = (node: PageNode): boolean =>
  closest(node, ({ tag }) => tag === 'pre' || tag === 'code') !== undefined;

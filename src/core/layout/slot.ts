import type { Nodes } from 'hast';
import { type Block, isProse } from '../document/content/blocks';
import type { Content } from '../document/content/content';
import { isContentName } from '../document/content/hints';
import { selectElement } from '../document/content/select';
import {
  classes,
  closest,
  commonAncestor,
  contains,
  descendants,
  HEADINGS,
  type PageElement,
  type PageNode,
  textOf,
  type Tree,
  words,
} from '../document/tree';
import { lastOf } from '../lists';
import { INSERT_TOKEN, isUnknown } from '../source/markdown/inserts';
import type { ParsedMarkdown } from '../source/markdown/parse';
import { headingsOf, plainText } from '../source/markdown/to-html';
import { lettersOf } from '../text';
import type { Range } from '../types';

const MARKDOWN_TAGS = words(
  'p ul ol li dl dt dd pre blockquote table thead tbody tr td th hr figure figcaption img details summary h1 h2 h3 h4 h5 h6',
);
const MARKDOWN_CLASSES =
  /highlight|language-|code|admonition|alert|custom-block|starlight-aside|footnotes?$|tabbed|^toc$|heading-wrapper/i;
/** A shorter text could as well be a label in the menu. */
const TELLING_LETTERS = 12;

/** Where in a built page the Markdown was put. The range is in the built page's HTML. */
export interface Slot extends Range<'html'> {
  nodes: PageNode[];
  /** The H1 came from the Markdown, or stands where the Markdown's would. */
  holdsHeadline: boolean;
}

function blockTexts(node: Nodes): string[] {
  const isLeaf = node.type === 'raw' || (node.type === 'element' && /^(p|pre|t[dh]|h\d)$/.test(node.tagName));
  if (
    isLeaf ||
    (node.type === 'element' &&
      node.tagName === 'li' &&
      !node.children.some((child) => child.type === 'element' && /^(p|[uo]l)$/.test(child.tagName)))
  )
    return [plainText(node)];
  return 'children' in node ? node.children.flatMap(blockTexts) : [];
}

const mentions = (markdown: ParsedMarkdown): Set<string> =>
  new Set(
    blockTexts(markdown.hast)
      .map((text) => lettersOf(text.replace(INSERT_TOKEN, '')))
      .filter(Boolean),
  );

/** File dates can mislead, so a page counts as built from a text only if it holds that text's plain paragraphs. */
export function isBuiltFrom(content: Content, { hast }: ParsedMarkdown): boolean {
  const built = lettersOf(content.blocks.map(({ text }) => text).join(''));
  const plain = hast.children
    .filter(
      (node) => node.type === 'element' && node.tagName === 'p' && node.children.every(({ type }) => type === 'text'),
    )
    .map(plainText);
  const lacking = plain.filter((text) => !/[\ufdd0:{]/.test(text) && !built.includes(lettersOf(text)));
  return lacking.length <= plain.length / 20;
}

/** A layout file may mark the place itself, as a template does. */
function markedSlot({ nodes, html }: Tree): Slot | undefined {
  for (const node of nodes) {
    if (node.type === 'element' || closest(node, ({ tag }) => /^(pre|code|script)$/.test(tag))) continue;
    const mark = /^<!--\s*first-read-content\s*-->|\{\{-?\s*(?:\.|page\.)?content\b[^{}]*\}\}/i.exec(
      html.text.slice(node.html.start, node.html.end),
    );
    if (mark)
      return {
        start: node.html.start + mark.index,
        end: node.html.start + mark.index + mark[0].length,
        nodes: [],
        holdsHeadline: false,
      };
  }
  return undefined;
}

export function looksLikeMarkdown(node: PageNode): boolean {
  if (node.type !== 'element') return false;
  return (
    HEADINGS.has(node.tag) ||
    classes(node).some((name) => MARKDOWN_CLASSES.test(name)) ||
    (MARKDOWN_TAGS.has(node.tag) && (!classes(node).length || node.tag === 'pre'))
  );
}

function findContainer(tree: Tree, content: Content, matched: Block[], selectors: string[]): PageElement | undefined {
  const telling = matched.filter(
    (block) =>
      block.linkSize < block.size && !HEADINGS.has(block.owner.tag) && lettersOf(block.text).length >= TELLING_LETTERS,
  );
  // A description or a teaser may repeat a paragraph elsewhere, so most matches are enough.
  const holdsMost = (element: PageElement): boolean =>
    telling.filter((block) => contains(element, block.owner)).length * 2 >= telling.length;
  const usual = selectors
    .map((selector) => selectElement(tree, selector))
    .find((element) => element && holdsMost(element));
  if (usual) return usual;
  const inContent = telling.filter((block) => isContentName(content.nameOf(block.texts[0])));
  const anchors = [inContent, telling, content.body.filter(isProse), content.body].find((blocks) => blocks.length);
  const shared = anchors && commonAncestor(anchors[0].owner, lastOf(anchors).owner);
  const isInner = (element: PageElement): boolean =>
    MARKDOWN_TAGS.has(element.tag) ||
    (looksLikeMarkdown(element) && !element.children.some((child) => child === content.headline));
  return shared
    ? closest(shared, (element) => !isInner(element))
    : closest(
        content.headline?.parent ?? tree.byTag.get('main')?.[0] ?? tree.root,
        ({ tag }) => tag === 'main' || tag === 'article',
      );
}

/** Whether the Markdown starts or ends with something whose text cannot be matched. */
function opaqueEdges({ hast, inserts }: ParsedMarkdown): [boolean, boolean] {
  const blocks = hast.children.filter(
    (node) => node.type === 'raw' || (node.type === 'element' && node.tagName !== 'h1'),
  );
  const isOpaque = (node: Nodes | undefined): boolean =>
    node !== undefined &&
    (node.type === 'raw' ||
      [...plainText(node).matchAll(INSERT_TOKEN)].some(
        ([, i]) => inserts.all[Number(i)] && isUnknown(inserts.all[Number(i)]),
      ));
  return [isOpaque(blocks[0]), isOpaque(blocks.at(-1))];
}

export interface SlotClues {
  /** The page is known to be built from the reference, so text that is not in that is the layout's. */
  exact: boolean;
  selectors: string[];
  /** The letters of another page of the site. What both have is the layout's. */
  sharedLetters: string;
}

/** Whether a container's first H1 is the Markdown's, or stands in for it, rather than being printed by the layout. */
function isMarkdownsH1([first, ...later]: PageElement[], container: PageElement, reference: ParsedMarkdown): boolean {
  const { dialect, frontMatter } = reference;
  if (dialect.printsTitle === 'never' || dialect.inventsTitle) return true;
  const [opening] = headingsOf(reference);
  if (opening?.level !== 1 || first.parent !== container) return false;
  const says = (h1: PageElement, words: unknown): boolean => lettersOf(textOf(h1)) === lettersOf(String(words ?? ''));
  if (later.some((h1) => h1.parent === container && says(h1, opening.text))) return false;
  return says(first, opening.text) || !says(first, frontMatter.data.title);
}

/** Finds the old content in a built page. `reference` is the Markdown to look for. */
export function findSlot(
  tree: Tree,
  content: Content,
  reference: ParsedMarkdown,
  { exact, selectors, sharedLetters }: SlotClues,
): Slot | undefined {
  const marked = exact ? undefined : markedSlot(tree);
  if (marked) return marked;
  const keys = mentions(reference);
  const matched = content.blocks.filter((block) => keys.has(lettersOf(block.text)));
  const container = findContainer(tree, content, matched, selectors);
  if (!container) return undefined;

  /** Whether text that the reference lacks is surely the layout's. */
  function isLayoutText(element: PageElement): boolean {
    const letters = lettersOf(textOf(element));
    if (letters.length >= TELLING_LETTERS && sharedLetters.includes(letters)) return true;
    if (!exact) return element.tag === 'p' && letters !== '' && !isContentName(content.nameOf(element));
    // Lists, tables and code are built in ways that may not match, so only plain blocks count.
    const isPlain =
      (element.tag === 'p' && letters !== '') ||
      (HEADINGS.has(element.tag) && ![...keys].some((key) => letters.includes(key)));
    return isPlain || !reference.hast.children.length;
  }

  /** At an `opaque` edge the Markdown has a shortcode or HTML, whose output may be anything. */
  function isOldContent(node: PageNode, opaque: boolean): boolean {
    if (node.type !== 'element') return false;
    const isMarkdown = looksLikeMarkdown(node);
    const isMatched = matched.some(
      (block) => contains(node, block.texts[0]) && (isMarkdown || block.linkSize < block.size),
    );
    if (isMatched && (isMarkdown || isContentName(content.nameOf(node)))) return true;
    const part = content.partOf(node);
    if (!isMarkdown) return opaque && !part && node.tag !== 'script' && node.tag !== 'a';
    return (opaque || !isLayoutText(node)) && (!part || part.name === 'contents' || node.tag === 'figure');
  }

  const { children } = container;
  const { headline } = content;
  const h1s = descendants(tree, container).filter(({ tag }) => tag === 'h1');
  const heading = h1s[0] ?? (headline && !keys.has(lettersOf(textOf(headline))) ? headline : undefined);
  const headingAt = children.findIndex((child) => heading && contains(child, heading));
  const holdsHeadline = h1s.length > 0 && isMarkdownsH1(h1s, container, reference);
  const [opaqueStart, opaqueEnd] = opaqueEdges(reference);
  const from = holdsHeadline
    ? headingAt
    : children.findIndex((child, i) => i > headingAt && isOldContent(child, opaqueStart));
  if (from < 0) {
    const at = children.at(-1)?.html.end ?? tree.html.text.indexOf('>', container.html.start) + 1;
    return { start: at, end: at, nodes: [], holdsHeadline };
  }
  const last = children.findLastIndex((child) => isOldContent(child, opaqueEnd));
  const nodes = children.slice(from, Math.max(from, last) + 1);
  return { start: nodes[0].html.start, end: lastOf(nodes).html.end, nodes, holdsHeadline };
}

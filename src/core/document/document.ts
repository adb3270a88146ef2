import { resolverFor } from '../address';
import { DEFAULTS } from '../limits';
import type { FileText, Origin } from '../origin';
import type { AnalyzeOptions, Layout } from '../types';
import { type Content, findContent } from './content/content';
import { titleOf } from './content/headline';
import { hasFrame } from './frame';
import type { MappedText } from './mapped-text';
import { parseHtml, type Reparser } from './parse';
import { closeSelfClosed } from './self-closed';
import { attribute, closest, isTag, type PageNode, tagged, TEMPLATE_TAG, type Tree, UNKNOWN_TAG, words } from './tree';

/** The served page as a browser would parse it, and which of its blocks are content. */
export interface Document extends Tree {
  url: string;
  title: string;
  content: Content;
  /** The built page or layout file that the source is read inside. */
  layout: Layout | undefined;
  /** A build would put a layout around this text, and that layout is not known. */
  lacksLayout: boolean;
  /** It was served as text, and not as HTML. */
  isPlainText: boolean;
  /** A partial or a snippet, rather than a whole page. */
  isFragment: boolean;
  /** It holds template tags, which are read as they are written. */
  isTemplate: boolean;
  /** Some of the published text comes from template tags or components that we cannot run. */
  hasUnknownText: boolean;
  /** The source's own nodes, with its comments. They are this tree's, unless that is a built page. */
  written: Tree;
  /** Places in the source that only stand for their nodes, such as a shortcode for its output. No fix edits them. */
  standIns: Origin[];
  /** The source has been edited since the page was built. */
  isEdited: boolean;
  /** The places whose text was patched into the built page. */
  estimated: Origin[];
  /** The edits that only a build can show. */
  unshown?: Origin[];
}

/** The page that would be served for a source. */
export interface Served extends Partial<
  Pick<
    Document,
    'layout' | 'lacksLayout' | 'isPlainText' | 'written' | 'standIns' | 'isEdited' | 'estimated' | 'unshown'
  >
> {
  tree: Tree;
  /** The file whose text is the content, where that is known and need not be guessed. */
  contentFile?: FileText;
  /** The HTML is a file as it is, which may be a partial. */
  mayBePartial?: boolean;
}

const HOLDS_LITERAL_TEXT = words('script style pre code template textarea');

function isTemplateTag(node: PageNode): boolean {
  if (node.type === 'comment') return /^\?(php|=)/.test(node.value);
  if (node.type !== 'text' || !TEMPLATE_TAG.test(node.value)) return false;
  return !closest(node, ({ tag }) => HOLDS_LITERAL_TEXT.has(tag));
}

/** A visitor's browser ends `<div/>` in XHTML, and lets nothing in a `noscript` run on past it. */
export function parsePage(html: MappedText, reparser?: Reparser): Tree {
  const tree = reparser?.parse(html) ?? parseHtml(html);
  const isXhtml = /^\s*<\?xml/.test(html.text);
  if (!isXhtml && !tagged(tree, 'noscript').length) return tree;
  const closed = closeSelfClosed(html, tree, (element) => isXhtml || isTag(element?.parent, 'noscript'));
  return closed === html ? tree : parseHtml(closed);
}

export function openDocument(
  served: Served,
  { url = DEFAULTS.origin, contentSelector, isBuilt }: AnalyzeOptions,
  earlierChances?: Float32Array,
): Document {
  const { tree, layout, lacksLayout = false, contentFile, mayBePartial = false } = served;
  const { written = tree, standIns = [], isEdited = false, isPlainText = false, estimated = [] } = served;
  const { html } = tree;
  const title = titleOf(tree);
  const isFragment = mayBePartial && !title && !hasFrame(html.text);
  // A build may hold copies of a theme's partials, but its pages are no templates.
  const isTemplate =
    mayBePartial && (!isBuilt || isFragment) && TEMPLATE_TAG.test(html.text) && tree.nodes.some(isTemplateTag);
  return {
    ...tree,
    url,
    title,
    content: findContent(tree, contentFile ? { authored: contentFile } : { selector: contentSelector, earlierChances }),
    layout,
    lacksLayout,
    written,
    standIns,
    isEdited,
    estimated,
    unshown: served.unshown,
    isFragment,
    isPlainText,
    isTemplate,
    hasUnknownText: isTemplate || tagged(tree, UNKNOWN_TAG).length > 0,
  };
}

/** The address that the page's relative links start from. */
export function baseAddress(tree: Tree, url: string): string {
  const hrefs = tagged(tree, 'base').map((base) => attribute(base, 'href'));
  return resolverFor(url)(hrefs.find(Boolean) ?? '');
}

/** The page is the source's own built one, so all that the layout prints is known. */
export const isOwnBuild = ({ layout, content }: Document): boolean => layout !== undefined && !content.isAuthored;

import { type Content, findContent } from '../content/content';
import { Unreadable } from '../limits';
import { replace } from '../parse/dialects/pass';
import { parseHtml } from '../parse/html';
import { LAYOUT_BASE, MappedText } from '../parse/mapped-text';
import { type MarkdownDocument, parseMarkdown } from '../parse/markdown';
import { headingsOf, markdownToHtml } from '../parse/markdown-html';
import type { Tree } from '../parse/tree';
import { escapeHtml } from '../text';
import type { AnalyzeOptions, Layout } from '../types';
import { learnContents } from './contents';
import { findSlot, isBuiltFrom } from './slot';
import { type BuiltPage, learnTheme } from './theme';
import { descriptionTag, learnTitles, ownH1, ownTitle, printedHeadline } from './titles';

/** Puts a Markdown document into a whole HTML page. */
export type Frame = (document: MarkdownDocument) => MappedText;

const hasH1 = ({ text }: MappedText): boolean => /<h1[\s>]/i.test(text);

/** The page with no layout: only the title that one would print. */
export const bareFrame: Frame = (document) => {
  const title = ownTitle(document);
  const { printsTitle } = document.dialect;
  const html = new MappedText().put(
    `<!doctype html><html><head><title>${escapeHtml(title ?? ownH1(document) ?? '')}</title>${descriptionTag(document)}</head><body><main>`,
  );
  const body = markdownToHtml(document);
  if (title && (printsTitle === 'always' || (printsTitle === 'without-h1' && !hasH1(body))))
    html.copy(printedHeadline(document, title));
  return html.copy(body);
};

export interface ParsedLayout {
  source: string;
  tree: Tree;
  content: Content;
}

export function parseLayout(source: string): ParsedLayout {
  const bom = source.startsWith('\ufeff') ? 1 : 0;
  const tree = parseHtml(MappedText.of(source.slice(bom), LAYOUT_BASE + bom));
  return { source, tree, content: findContent(tree, { authored: false }) };
}

/** Returns a frame that puts any Markdown in the place of a built page's old content. */
export function builtFrame(
  { tree, content }: ParsedLayout,
  layout: Layout,
  current: MarkdownDocument,
  options: AnalyzeOptions,
): Frame {
  const { builtFrom } = layout;
  const reference =
    builtFrom === undefined || builtFrom === current.source ? current : parseMarkdown(builtFrom, options);
  const exact = builtFrom !== undefined && isBuiltFrom(content, reference);
  const slot = findSlot(tree, content, reference, {
    exact,
    selectors: [options.contentSelector ?? [], layout.slotSelectors ?? []].flat(),
    sharedLetters: layout.siblingLetters ?? '',
  });
  if (!slot) throw new Unreadable(`No place for the content was found in ${layout.path}.`);
  const page: BuiltPage = { tree, slotNodes: slot.nodes, reference, exact, borrowed: layout.borrowed ?? false };
  const themeFor = learnTheme(page);
  const contentsFor = learnContents(page, slot);
  const titles = learnTitles(page, slot, content.headline);

  return (document) => {
    const theme = themeFor(document);
    const body = markdownToHtml(document, theme);
    const text = hasH1(body) ? undefined : titles.missingHeadline(document);
    const filled = text ? printedHeadline(document, text, theme.heading({ level: 1, text }, 'top')).copy(body) : body;
    return tree.mapped.rewrite([
      replace(slot, filled),
      ...titles.rewrites(document),
      ...contentsFor(headingsOf(document)),
    ]);
  };
}

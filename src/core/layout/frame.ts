import { type Content, findContent } from '../document/content/content';
import { MappedText, replace } from '../document/mapped-text';
import { parseHtml } from '../document/parse';
import type { Tree } from '../document/tree';
import { Unreadable } from '../limits';
import type { FileText } from '../origin';
import { type ParsedMarkdown, parseMarkdown } from '../source/markdown/parse';
import { headingsOf, markdownToHtml } from '../source/markdown/to-html';
import { afterBom, escapeHtml } from '../text';
import type { AnalyzeOptions, Layout } from '../types';
import { learnContents } from './contents';
import { findSlot, isBuiltFrom } from './slot';
import { type BuiltPage, learnTheme } from './theme';
import { descriptionTag, learnTitles, ownH1, ownTitle, printedHeadline } from './titles';

/** Puts a Markdown document into a whole HTML page. */
export type Frame = (markdown: ParsedMarkdown) => MappedText;

const hasH1 = ({ text }: MappedText): boolean => /<h1[\s>]/i.test(text);

/** The page with no layout: only the title that one would print. */
export const bareFrame: Frame = (markdown) => {
  const title = ownTitle(markdown);
  const { printsTitle } = markdown.dialect;
  const html = new MappedText(markdown.file).put(
    `<!doctype html><html><head><title>${escapeHtml(title ?? ownH1(markdown) ?? '')}</title>${descriptionTag(markdown)}</head><body><main>`,
  );
  const body = markdownToHtml(markdown);
  if (title && (printsTitle === 'always' || (printsTitle === 'without-h1' && !hasH1(body))))
    html.copy(printedHeadline(markdown, title));
  return html.copy(body);
};

export interface ParsedLayout {
  file: FileText;
  tree: Tree;
  content: Content;
}

export function parseLayout(file: FileText): ParsedLayout {
  const tree = parseHtml(MappedText.of(file, afterBom(file.text)));
  return { file, tree, content: findContent(tree, {}) };
}

/** Returns a frame that puts any Markdown in the place of a built page's old content. */
export function builtFrame(
  { tree, content }: ParsedLayout,
  layout: Layout,
  current: ParsedMarkdown,
  options: AnalyzeOptions,
): Frame {
  const { builtFrom } = layout;
  const reference =
    builtFrom === undefined || builtFrom === current.file.text ? current : parseMarkdown({ text: builtFrom }, options);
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

  return (markdown) => {
    const theme = themeFor(markdown);
    const body = markdownToHtml(markdown, theme);
    const text = hasH1(body) ? undefined : titles.missingHeadline(markdown);
    const filled = text ? printedHeadline(markdown, text, theme.heading({ level: 1, text }, 'top')).copy(body) : body;
    return tree.html.rewrite([
      replace(slot, filled),
      ...titles.rewrites(markdown),
      ...contentsFor(headingsOf(markdown)),
    ]);
  };
}

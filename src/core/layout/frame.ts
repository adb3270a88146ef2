import { type Content, findContent } from '../content/content';
import { isLogo, metaContent, titleElement, titleOf } from '../content/headline';
import { Unreadable } from '../limits';
import { replace } from '../parse/dialects/pass';
import { findEntry, textValue } from '../parse/front-matter-block';
import { parseHtml } from '../parse/html';
import { LAYOUT_BASE, MappedText } from '../parse/mapped-text';
import { type MarkdownDocument, parseMarkdown } from '../parse/markdown';
import { headingsOf, markdownToHtml } from '../parse/markdown-html';
import { closest, tagged, textOf, type Tree } from '../parse/tree';
import { escapeHtml, lettersOf } from '../text';
import type { AnalyzeOptions, Layout, Range } from '../types';
import { learnContents } from './contents';
import { findSlot, isBuiltFrom } from './slot';
import { type BuiltPage, headingText, headingWords, learnTheme } from './theme';

/** Puts a Markdown document into a whole HTML page. */
export type Frame = (document: MarkdownDocument) => MappedText;

const ownTitle = (document: MarkdownDocument): string | undefined => textValue(document.frontMatter.data.title);
const ownH1 = (document: MarkdownDocument): string | undefined =>
  headingsOf(document).find(({ level }) => level === 1)?.text;

function titleText(document: MarkdownDocument, title: string): MappedText {
  const { source, frontMatter } = document;
  return new MappedText().put(
    escapeHtml(title),
    findEntry(source, frontMatter.block, 'title')?.value ?? {
      start: frontMatter.bodyStart,
      end: frontMatter.bodyStart,
    },
  );
}

function printedHeadline(
  document: MarkdownDocument,
  title: string,
  frame = { before: '<h1>', after: '</h1>' },
): MappedText {
  const words = titleText(document, title);
  const { start, end } = words.origin(0, words.text.length);
  return new MappedText()
    .put(frame.before, { start, end: start })
    .copy(words)
    .put(`${frame.after}\n`, { start: end, end });
}

const descriptionTag = (document: MarkdownDocument): string => {
  const description = textValue(document.frontMatter.data.description);
  return description ? `<meta name="description" content="${escapeHtml(description)}">` : '';
};

/** The page with no layout: only the title that one would print. */
export const bareFrame: Frame = (document) => {
  const title = ownTitle(document);
  const { printsTitle } = document.dialect;
  const html = new MappedText().put(
    `<!doctype html><html><head><title>${escapeHtml(title ?? ownH1(document) ?? '')}</title>${descriptionTag(document)}</head><body><main>`,
  );
  const body = markdownToHtml(document);
  if (title && (printsTitle === 'always' || (printsTitle === 'without-h1' && !/<h1[\s>]/i.test(body.text))))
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
  const html = tree.mapped;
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

  const isOutside = ({ start, end }: Range): boolean => end <= slot.start || start >= slot.end;
  const headings = [content.headline ?? [], tagged(tree, 'h1')].flat();
  const inSlot = slot.holdsHeadline ? headings.find((heading) => !isOutside(heading.html)) : undefined;
  const printed = headings.find((heading) => {
    const key = lettersOf(headingText(tree, heading));
    if (inSlot || !key || !isOutside(heading.html)) return false;
    if (exact && ownTitle(reference)) return key === lettersOf(ownTitle(reference)!);
    return (
      !isLogo(tree, heading) &&
      (lettersOf(titleOf(tree)).startsWith(key) || closest(heading, ({ tag }) => tag === 'article' || tag === 'main'))
    );
  });
  const oldHeadline = (inSlot ?? printed) && headingText(tree, (inSlot ?? printed)!);
  const titleNode = titleElement(tree)?.children[0];
  // Breadcrumbs and page headers repeat the headline. A link with those words is a menu's entry for the old page.
  const echoes = tree.nodes.filter(
    (node) =>
      node.type === 'text' &&
      isOutside(node.html) &&
      node.value.trim() === oldHeadline &&
      !closest(node, (element) => element === printed || /^(a|head|nav)$/.test(element.tag)),
  );
  const description = metaContent(tree, 'description')?.element;

  return (document) => {
    const theme = themeFor(document);
    const title = ownTitle(document);
    const body = markdownToHtml(document, theme);
    const invented =
      (inSlot || (!tagged(tree, 'h1').length && !printed)) &&
      document.dialect.printsTitle !== 'never' &&
      !/<h1[\s>]/i.test(body.text)
        ? (title ?? (document.dialect.inventsTitle ? oldHeadline : undefined))
        : undefined;
    const filled = invented
      ? printedHeadline(document, invented, theme.heading({ level: 1, text: invented }, 'top')).copy(body)
      : body;
    const changes = [replace(slot, filled)];

    if (printed && title) {
      const words = headingWords(tree, printed);
      const text = lettersOf(title) === lettersOf(oldHeadline!) ? oldHeadline! : title;
      const written = html.text.slice(words[0].html.start, words.at(-1)!.html.end);
      if (words.length === 1)
        changes.push({
          start: words[0].html.start + written.search(/\S/),
          end: words[0].html.start + written.trimEnd().length,
          parts: [titleText(document, text)],
        });
    }
    const name = title ?? ownH1(document);
    const oldName = [exact ? ownTitle(reference) : undefined, oldHeadline].find(
      (old) => old && titleOf(tree).includes(old),
    );
    const isCurrent =
      name &&
      lettersOf(titleOf(tree)).includes(lettersOf(name)) &&
      (!oldName || lettersOf(oldName) === lettersOf(name));
    if (titleNode && name && !isCurrent && (oldName || (layout.borrowed && !oldHeadline)))
      changes.push(replace(titleNode.html, escapeHtml(oldName ? titleOf(tree).replace(oldName, () => name) : name)));
    if (name && name !== oldHeadline)
      changes.push(
        ...echoes.map((echo) =>
          replace(
            echo.html,
            textOf(echo).replace(oldHeadline!, () => escapeHtml(name)),
          ),
        ),
      );
    if (description && descriptionTag(document)) changes.push(replace(description.html, descriptionTag(document)));
    return html.rewrite([...changes, ...contentsFor(headingsOf(document))]);
  };
}

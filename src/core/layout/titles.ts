import { isLogo, metaContent, titleElement, titleOf } from '../content/headline';
import { replace } from '../parse/dialects/pass';
import { findEntry, textValue } from '../parse/front-matter-block';
import { MappedText, type Rewrite } from '../parse/mapped-text';
import type { MarkdownDocument } from '../parse/markdown';
import { headingsOf } from '../parse/markdown-html';
import { closest, type PageElement, type PageNode, tagged, textOf } from '../parse/tree';
import { escapeHtml, lettersOf } from '../text';
import type { Slot } from './slot';
import { type BuiltPage, headingText, headingWords } from './theme';

export const ownTitle = (document: MarkdownDocument): string | undefined => textValue(document.frontMatter.data.title);
export const ownH1 = (document: MarkdownDocument): string | undefined =>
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

export function printedHeadline(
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

export const descriptionTag = (document: MarkdownDocument): string => {
  const description = textValue(document.frontMatter.data.description);
  return description ? `<meta name="description" content="${escapeHtml(description)}">` : '';
};

/** Where a built page names itself. */
export interface Titles {
  /** The headline to print for Markdown that has no H1, if the layout prints none. */
  missingHeadline(document: MarkdownDocument): string | undefined;
  /** Puts the document's title and description in place of the old page's. */
  rewrites(document: MarkdownDocument): Rewrite[];
}

export function learnTitles(
  { tree, reference, exact, borrowed }: BuiltPage,
  slot: Slot,
  headline: PageElement | undefined,
): Titles {
  const isOutside = ({ html }: PageNode): boolean => html.end <= slot.start || html.start >= slot.end;
  const knownTitle = exact ? ownTitle(reference) : undefined;
  const oldTitle = titleOf(tree);

  function printsTitle(heading: PageElement): boolean {
    const key = lettersOf(headingText(tree, heading));
    if (!key || !isOutside(heading)) return false;
    if (knownTitle) return key === lettersOf(knownTitle);
    return (
      !isLogo(tree, heading) &&
      (lettersOf(oldTitle).startsWith(key) ||
        closest(heading, ({ tag }) => tag === 'article' || tag === 'main') !== undefined)
    );
  }

  const headings = [headline ?? [], tagged(tree, 'h1')].flat();
  const inSlot = slot.holdsHeadline ? headings.find((heading) => !isOutside(heading)) : undefined;
  const printed = inSlot ? undefined : headings.find(printsTitle);
  const oldHeadline = (inSlot ?? printed) && headingText(tree, (inSlot ?? printed)!);
  // Breadcrumbs and page headers repeat the headline. A link with those words is a menu's entry for the old page.
  const echoes = tree.nodes.filter(
    (node) =>
      node.type === 'text' &&
      isOutside(node) &&
      node.value.trim() === oldHeadline &&
      !closest(node, (element) => element === printed || /^(a|head|nav)$/.test(element.tag)),
  );

  function inHeadline(document: MarkdownDocument): Rewrite[] {
    const title = ownTitle(document);
    const words = printed ? headingWords(tree, printed) : [];
    if (!title || words.length !== 1) return [];
    const { start, end } = words[0].html;
    const written = tree.html.slice(start, end);
    // The build's own form of an unchanged title has its typography.
    const text = titleText(document, lettersOf(title) === lettersOf(oldHeadline!) ? oldHeadline! : title);
    return [replace({ start: start + written.search(/\S/), end: start + written.trimEnd().length }, text)];
  }

  function inTitle(name: string): Rewrite[] {
    const node = titleElement(tree)?.children[0];
    const oldName = [knownTitle, oldHeadline].find((old) => old && oldTitle.includes(old));
    if (!node || lettersOf(oldName ?? '') === lettersOf(name)) return [];
    if (oldName) return [replace(node.html, escapeHtml(oldTitle.replace(oldName, () => name)))];
    // A title that does not repeat its page's headline is the whole site's.
    return borrowed && !oldHeadline ? [replace(node.html, escapeHtml(name))] : [];
  }

  return {
    missingHeadline(document) {
      const { printsTitle: when, inventsTitle } = document.dialect;
      const isNeeded = when !== 'never' && (inSlot !== undefined || (!printed && !tagged(tree, 'h1').length));
      return isNeeded ? (ownTitle(document) ?? (inventsTitle ? oldHeadline : undefined)) : undefined;
    },
    rewrites(document) {
      const name = ownTitle(document) ?? ownH1(document);
      const description = descriptionTag(document) ? metaContent(tree, 'description')?.element : undefined;
      return [
        ...inHeadline(document),
        ...(name ? inTitle(name) : []),
        ...(name && name !== oldHeadline
          ? echoes.map((echo) =>
              replace(
                echo.html,
                textOf(echo).replace(oldHeadline!, () => escapeHtml(name)),
              ),
            )
          : []),
        ...(description ? [replace(description.html, descriptionTag(document))] : []),
      ];
    },
  };
}

import { isLogo, metaContent, titleElement, titleOf } from '../document/content/headline';
import { MappedText, replace, type Rewrite } from '../document/mapped-text';
import { closest, type PageElement, type PageNode, tagged, textOf } from '../document/tree';
import { pointIn } from '../origin';
import { findEntry, textValue } from '../source/front-matter-block';
import type { ParsedMarkdown } from '../source/markdown/parse';
import { headingsOf } from '../source/markdown/to-html';
import { escapeHtml, lettersOf } from '../text';
import type { Slot } from './slot';
import { type BuiltPage, headingText, headingWords } from './theme';

export const ownTitle = (markdown: ParsedMarkdown): string | undefined => textValue(markdown.frontMatter.data.title);
export const ownH1 = (markdown: ParsedMarkdown): string | undefined =>
  headingsOf(markdown).find(({ level }) => level === 1)?.text;

function titleText(markdown: ParsedMarkdown, title: string): MappedText {
  const { file, frontMatter } = markdown;
  const origin = findEntry(markdown, 'title')?.value ?? pointIn(file, frontMatter.bodyStart);
  return new MappedText(file).put(escapeHtml(title), origin);
}

export function printedHeadline(
  markdown: ParsedMarkdown,
  title: string,
  frame = { before: '<h1>', after: '</h1>' },
): MappedText {
  const words = titleText(markdown, title);
  const { file, start, end } = words.origin(0, words.text.length);
  return new MappedText(file)
    .put(frame.before, pointIn(file, start))
    .copy(words)
    .put(`${frame.after}\n`, pointIn(file, end));
}

export const descriptionTag = (markdown: ParsedMarkdown): string => {
  const description = textValue(markdown.frontMatter.data.description);
  return description ? `<meta name="description" content="${escapeHtml(description)}">` : '';
};

/** Where a built page names itself. */
export interface Titles {
  /** The headline to print for Markdown that has no H1, if the layout prints none. */
  missingHeadline(markdown: ParsedMarkdown): string | undefined;
  /** Puts the document's title and description in place of the old page's. */
  rewrites(markdown: ParsedMarkdown): Rewrite[];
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

  function inHeadline(markdown: ParsedMarkdown): Rewrite[] {
    const title = ownTitle(markdown);
    const words = printed ? headingWords(tree, printed) : [];
    if (!title || words.length !== 1) return [];
    const { start, end } = words[0].html;
    const written = tree.html.text.slice(start, end);
    // The build's own form of an unchanged title has its typography.
    const text = titleText(markdown, lettersOf(title) === lettersOf(oldHeadline!) ? oldHeadline! : title);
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
    missingHeadline(markdown) {
      const { printsTitle: when, inventsTitle } = markdown.dialect;
      const isNeeded = when !== 'never' && (inSlot !== undefined || (!printed && !tagged(tree, 'h1').length));
      return isNeeded ? (ownTitle(markdown) ?? (inventsTitle ? oldHeadline : undefined)) : undefined;
    },
    rewrites(markdown) {
      const name = ownTitle(markdown) ?? ownH1(markdown);
      const description = descriptionTag(markdown) ? metaContent(tree, 'description')?.element : undefined;
      return [
        ...inHeadline(markdown),
        ...(name ? inTitle(name) : []),
        ...(name && name !== oldHeadline
          ? echoes.map((echo) =>
              replace(
                echo.html,
                textOf(echo).replace(oldHeadline!, () => escapeHtml(name)),
              ),
            )
          : []),
        ...(description ? [replace(description.html, descriptionTag(markdown))] : []),
      ];
    },
  };
}

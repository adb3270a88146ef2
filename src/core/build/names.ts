import { isNamedLogo, metaContent, titleElement, titleOf } from '../document/content/headline';
import { MappedText, replace, type Rewrite } from '../document/mapped-text';
import {
  attribute,
  classes,
  isInert,
  type PageElement,
  type PageText,
  tagged,
  textOf,
  type Tree,
} from '../document/tree';
import { pointIn } from '../origin';
import type { Draft, Phrase } from '../source/source';
import { escapeHtml, lettersOf } from '../text';

const TITLE_SEPARATOR = /( (?:[|–—·•»/-]|::) |: )/;

/** Puts a page's new name in its title, and where menus and breadcrumbs repeat the old one. */
export function renamed(tree: Tree, oldName: string, name: string, isEcho: (node: PageText) => boolean): Rewrite[] {
  if (oldName === name || !lettersOf(oldName)) return [];
  const title = titleElement(tree)?.children.at(0);
  const oldTitle = titleOf(tree);
  const parts = oldTitle.split(TITLE_SEPARATOR);
  const at = parts.findIndex((part) => lettersOf(part) === lettersOf(oldName));
  // The name may have a separator in it.
  const leads =
    oldTitle === oldName ||
    (oldTitle.startsWith(oldName) && TITLE_SEPARATOR.exec(oldTitle.slice(oldName.length))?.index === 0);
  const newTitle = leads ? name + oldTitle.slice(oldName.length) : at >= 0 && parts.with(at, name).join('');
  const echoes = tree.nodes.filter(
    (node): node is PageText =>
      node.type === 'text' && lettersOf(node.value) === lettersOf(oldName) && !isInert(node) && isEcho(node),
  );
  return [
    ...(title && newTitle ? [replace(title.html, escapeHtml(newTitle))] : []),
    ...echoes.map((echo) => replace(echo.html, escapeHtml(echo.value.replace(echo.value.trim(), () => name)))),
  ];
}

/** Whether a page shows that a name is the whole site's: in its Open Graph tags, or on its logo. */
function isSiteName(tree: Tree, name: string): boolean {
  const logos = tagged(tree, 'a').filter((link) => isNamedLogo(link) || (link.parent && isNamedLogo(link.parent)));
  const names = logos.flatMap((logo) => [textOf(logo), attribute(logo, 'title'), attribute(logo, 'ariaLabel')]);
  return [metaContent(tree, 'og:site_name')?.value, ...names].some((own) => own && lettersOf(own) === lettersOf(name));
}

const isCurrent = (element: PageElement | undefined): boolean =>
  element !== undefined &&
  (attribute(element, 'ariaCurrent') === 'page' ||
    classes(element).some((name) => /(?:^|[-_])(?:active|current)$/.test(name)));

/** The part of a title that a menu has as its entry for this page. It may differ from the headline. */
export function menuLabelInTitle(tree: Tree): string | undefined {
  const entries = tagged(tree, 'a').filter((link) => isCurrent(link) || isCurrent(link.parent));
  const labels = new Set(entries.map((link) => lettersOf(textOf(link))).filter(Boolean));
  return titleOf(tree)
    .split(TITLE_SEPARATOR)
    .find((part) => labels.has(lettersOf(part)) && !isSiteName(tree, part));
}

/** A home page may be called what its site is. The site then keeps that name, and only a title that has it twice changes. */
export function renamedPage(tree: Tree, oldName: string, name: string, isEcho: (node: PageText) => boolean): Rewrite[] {
  if (!isSiteName(tree, oldName)) return renamed(tree, oldName, name, isEcho);
  return titleOf(tree).split(oldName).length > 2 ? renamed(tree, oldName, name, () => false) : [];
}

export const descriptionTag = ({ description }: Draft): string =>
  description ? `<meta name="description" content="${escapeHtml(description)}">` : '';

/** Puts the draft's description in the page's head. */
export function described(tree: Tree, draft: Draft): Rewrite[] {
  const old = metaContent(tree, 'description')?.element.html;
  const afterTitle = titleElement(tree)?.html.end;
  const place = old ?? (afterTitle === undefined ? undefined : { start: afterTitle, end: afterTitle });
  return place && draft.description ? [replace(place, descriptionTag(draft))] : [];
}

export const titleText = ({ text, origin }: Phrase): MappedText =>
  new MappedText(origin.file).put(escapeHtml(text), origin);

export function printedHeadline(title: Phrase): MappedText {
  const { file, start, end } = title.origin;
  return new MappedText(file)
    .put('<h1>', pointIn(file, start))
    .copy(titleText(title))
    .put('</h1>\n', pointIn(file, end));
}

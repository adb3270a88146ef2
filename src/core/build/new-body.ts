import { isLogo, titleElement, titleOf } from '../document/content/headline';
import { replace, type Rewrite } from '../document/mapped-text';
import { closest, contains, type PageElement, type PageText, tagged, textOf } from '../document/tree';
import type { Draft } from '../source/source';
import { collapse, escapeHtml, lettersOf } from '../text';
import type { Layout } from '../types';
import type { BuiltPage } from './built-page';
import { partsOf } from './change';
import { bodyOf, nameOf, ownH1, type ParsedDraft, printedTitle } from './draft';
import { headingsIn, withWords, wordsOfHeading } from './headings';
import { findOutputs } from './made';
import type { Match } from './match';
import { described, menuLabelInTitle, printedHeadline, renamed, titleText } from './names';
import { type Patch, patchFor } from './patch';
import { findPhrases } from './phrases';
import type { Slot } from './slot';

const isInSlot = ({ nodes }: Slot, element: PageElement): boolean => nodes.some((node) => contains(node, element));

/** The H1 that names the page, and not the site. */
function headlineOf({ tree, content }: BuiltPage, slot: Slot, known: Match | undefined): PageElement | undefined {
  const { headline } = content;
  if (!headline || isLogo(tree, headline) || isInSlot(slot, headline)) return undefined;
  const letters = lettersOf(wordsOfHeading(tree, headline));
  const isTitle = lettersOf(titleOf(tree)).startsWith(letters) || letters === lettersOf(known?.draft.title?.text ?? '');
  return isTitle || closest(headline, ({ tag }) => tag === 'article' || tag === 'main') ? headline : undefined;
}

/** Whether the page has an H1 that its author did not write. */
function printsHeadline({ tree }: BuiltPage, slot: Slot, known: Match | undefined): boolean {
  const all = tagged(tree, 'h1').filter((h1) => !isLogo(tree, h1));
  const outside = all.filter((h1) => !isInSlot(slot, h1));
  if (!known || outside.length !== 1) return outside.length > 0;
  const isWritten = lettersOf(wordsOfHeading(tree, outside[0])) === lettersOf(known.draft.headline ?? '');
  return !isWritten || all.length > tagged(known.draft.tree, 'h1').length;
}

/** The theme may print the lender's description, or other prose from its front matter. */
function lendersPhrases(known: Match, { description = '' }: Draft): Rewrite[] {
  const { bodyStart, title, description: old } = known.draft;
  return findPhrases(known)
    .filter(({ phrase }) => phrase !== title && phrase.origin.start < bodyStart)
    .map(({ phrase, node }) => replace(node.html, phrase.text === old ? escapeHtml(description) : ''));
}

/** Puts a draft in the place of all of a page's content, with its own headline, title and description. */
export function newBodyPatch(
  page: BuiltPage,
  slot: Slot,
  draft: ParsedDraft,
  { borrowed: isBorrowed }: Layout,
  known: Match | undefined,
): Patch {
  const { tree } = page;
  const outputs = known ? findOutputs(known) : [];
  const headline = headlineOf(page, slot, known);
  const h1 = ownH1(draft);
  // Where the theme decides, a lender with both a title and an H1 shows whether any title is printed.
  const isTelling = isBorrowed && draft.printsTitle === 'always' && Boolean(known?.draft.title && known.draft.headline);
  const isLeftToPage = (h1 !== undefined || isTelling) && !printsHeadline(page, slot, known);
  const title = isLeftToPage ? undefined : printedTitle(draft, h1 !== undefined);
  const parts = partsOf(bodyOf(draft.tree));
  // The theme has a place for the headline, so one that opens the draft goes there.
  const movedUp = headline && !title && h1 === parts[0] ? h1 : undefined;
  const added = parts.filter((part) => part !== movedUp);
  const patch = patchFor(tree, draft, [{ kind: 'replace', removed: slot.nodes, added, at: slot.start }], outputs);
  const before: Rewrite[] = [];
  const words =
    title ?? (movedUp && { text: collapse(textOf(movedUp)), origin: movedUp.children[0]?.origin ?? movedUp.origin });
  if (headline && words) before.push(...withWords(tree, headline, titleText(words)));
  else if (headline && isBorrowed) before.push(replace(headline.html));
  else if (title && tagged(tree, 'h1').every((other) => isInSlot(slot, other)))
    before.push(replace({ start: slot.start, end: slot.start }, printedHeadline(title)));

  // A page with no name must not pass for the one that lent its layout.
  const name = nameOf(draft) ?? (isBorrowed ? 'Untitled' : undefined);
  const oldHeadline = headline ?? headingsIn(tree, slot.nodes).find(({ tag }) => tag === 'h1');
  // A link with the old name is a menu's entry for the page that lent its layout.
  const isEcho = (node: PageText): boolean =>
    !(headline && contains(headline, node)) &&
    !(isBorrowed && closest(node, ({ tag }) => tag === 'a' || tag === 'nav'));
  const titleNode = titleElement(tree)?.children.at(0);
  const after: Rewrite[] = [replace(slot), ...described(tree, draft)];
  if (known && isBorrowed) after.push(...lendersPhrases(known, draft));
  const oldName = oldHeadline && wordsOfHeading(tree, oldHeadline);
  const isTitledByName = oldName !== undefined && lettersOf(titleOf(tree)).includes(lettersOf(oldName));
  const label = isBorrowed && !isTitledByName ? menuLabelInTitle(tree) : undefined;
  if (name && label) after.push(...renamed(tree, label, name, () => false));
  // A title that does not repeat a source's headline is the whole site's. A plain page's is its own.
  else if (name && titleNode && isBorrowed && !isTitledByName && !(known && oldName))
    after.push(replace(titleNode.html, escapeHtml(name)));
  if (name && oldName) after.push(...renamed(tree, oldName, name, isEcho));
  return { rewrites: [...before, ...patch.rewrites, ...after], estimated: patch.estimated };
}

import { type MappedText, replace, type Rewrite } from '../document/mapped-text';
import {
  attribute,
  childElements,
  closest,
  closestOrRoot,
  contains,
  descendants,
  headingLevel,
  HEADINGS,
  isFragmentLink,
  type PageElement,
  type PageNode,
  type PageText,
  siblingOf,
  tagged,
  textOf,
  type Tree,
} from '../document/tree';
import { addTo } from '../lists';
import { applyEdits, collapse, escapeHtml, lettersOf, safeDecodeUri } from '../text';
import type { Offset } from '../types';

/** Tables of contents list no deeper heading, unless the page shows otherwise. */
const DEEPEST_LISTED = 3;

export function headingsIn(tree: Tree, nodes: PageNode[]): PageElement[] {
  const elements = nodes.flatMap((node) => (node.type === 'element' ? [node, ...descendants(tree, node)] : []));
  return elements.filter(({ tag }) => HEADINGS.has(tag));
}

/** An element's texts, without a permalink's if it has others. */
export function ownTexts({ nodes }: Tree, element: PageElement): PageText[] {
  const texts = nodes
    .slice(element.index, element.last + 1)
    .filter((node): node is PageText => node.type === 'text' && /[^\s\u200b]/.test(node.value));
  const plain = texts.filter((node) => !closest(node, isFragmentLink));
  return plain.length ? plain : texts;
}

export const wordsOfHeading = (tree: Tree, heading: PageElement): string =>
  collapse(ownTexts(tree, heading).map(textOf).join(''));

/** Rewrites that put other words in place of an element's own. */
export function withWords(tree: Tree, element: PageElement, words: string | MappedText): Rewrite[] {
  const texts = ownTexts(tree, element);
  return texts.map((text, i) => {
    const lead = i === 0 ? (/^\s*/.exec(text.value)?.[0] ?? '') : '';
    const tail = i === texts.length - 1 ? (/\s*$/.exec(text.value)?.[0] ?? '') : '';
    return i === 0 ? replace(text.html, lead, words, tail) : replace(text.html, tail);
  });
}

/** A built page's headings, and their entries in its tables of contents. */
export class Headings {
  private linked?: PageElement[];
  private knownPermalink?: string;
  private readonly all: PageElement[];
  private readonly linksById = new Map<string, PageElement[]>();

  constructor(private readonly tree: Tree) {
    this.all = headingsIn(tree, [tree.root]);
    for (const link of tagged(tree, 'a')) {
      const isEntry =
        isFragmentLink(link) &&
        closest(link, ({ tag }) => tag === 'li') &&
        !closest(link, ({ tag }) => HEADINGS.has(tag));
      if (isEntry) addTo(this.linksById, safeDecodeUri(attribute(link, 'href') ?? '').slice(1), link);
    }
  }

  renamed(heading: PageElement, words: string): Rewrite[] {
    return this.entriesOf(heading).flatMap((link) => withWords(this.tree, link, escapeHtml(words)));
  }

  /** An entry with entries under it keeps those. */
  removed(heading: PageElement, others: PageElement[]): Rewrite[] {
    const gone = new Set(others.flatMap((other) => this.entriesOf(other)));
    return this.entriesOf(heading).map((link) => {
      const item = itemOf(link);
      const isAllGone = descendants(this.tree, item).every((inner) => inner.tag !== 'a' || gone.has(inner));
      return replace(isAllGone ? item.html : link.html);
    });
  }

  /** Entries for a new heading at an offset, made like those of a heading near it. */
  added(level: number, words: string, at: Offset<'html'>): Rewrite[] {
    const listed = this.all.filter((heading) => heading.tag !== 'h1' && this.entriesOf(heading).length);
    const peers = this.all.filter(
      (heading) => headingLevel(heading) === level && attribute(heading, 'id') !== undefined,
    );
    const isListed =
      listed.some((heading) => headingLevel(heading) === level) ||
      (!peers.length && level > 1 && level <= DEEPEST_LISTED);
    const previous = listed.findLast((heading) => heading.html.start < at && headingLevel(heading) <= level);
    const model = previous ?? listed.at(0);
    if (!isListed || !model) return [];
    return this.entriesOf(model).map((link) => {
      const item = itemOf(link);
      const place = previous ? item.html.end : item.html.start;
      const opening = this.tree.html.text.slice(item.html.start, link.html.start);
      return replace({ start: place, end: place }, `${opening}${this.copyOf(link, escapeHtml(words))}</li>\n`);
    });
  }

  /** What the generator puts after a heading's words, such as a permalink. */
  permalink(): string {
    this.knownPermalink ??= this.findPermalink();
    return this.knownPermalink;
  }

  private findPermalink(): string {
    const model = this.all.findLast(
      (heading) => heading.tag !== 'h1' && descendants(this.tree, heading).some(isFragmentLink),
    );
    const link = model && childElements(model).find(isFragmentLink);
    const isApart = link && !ownTexts(this.tree, model).some((text) => contains(link, text));
    return isApart ? this.tree.html.text.slice(link.html.start, link.html.end) : '';
  }

  /** A theme may put a link after each heading that repeats its words. This is that link for a new heading. */
  linkAfter(words: string): string {
    const isOwnLink = (heading: PageElement, link: PageElement | undefined): link is PageElement =>
      link !== undefined && attribute(link, 'href') === `#${attribute(heading, 'id')}`;
    this.linked ??= this.all.filter((heading) => isOwnLink(heading, siblingOf(heading, 1)));
    const model = this.linked.at(-1);
    const link = model && siblingOf(model, 1);
    if (!model || !link) return '';
    const text = textOf(link).replace(collapse(textOf(model)), () => words);
    return `<a href="#">${escapeHtml(text)}</a>`;
  }

  private copyOf(element: PageElement, words: string): string {
    const { start, end } = element.html;
    const rewrites = withWords(this.tree, element, words);
    const edits = rewrites.map((rewrite) => ({
      start: rewrite.start - start,
      end: rewrite.end - start,
      text: rewrite.parts.filter((part) => typeof part === 'string').join(''),
    }));
    return applyEdits(this.tree.html.text.slice(start, end), edits);
  }

  /** The id may be the heading's, its section's, or that of an anchor in it. */
  private entriesOf(heading: PageElement): PageElement[] {
    const holders = [heading, heading.parent, ...descendants(this.tree, heading)];
    const words = lettersOf(wordsOfHeading(this.tree, heading));
    const links = holders.flatMap((holder) => this.linksById.get((holder && attribute(holder, 'id')) ?? '\0') ?? []);
    return [...new Set(links)].filter(
      (link) => lettersOf(textOf(link)).endsWith(words) || words.startsWith(lettersOf(textOf(link))),
    );
  }
}

const itemOf = (link: PageElement): PageElement => closestOrRoot(link, ({ tag }) => tag === 'li');

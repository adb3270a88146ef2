import type { Rewrite } from '../document/mapped-text';
import {
  attribute,
  childElements,
  closest,
  descendants,
  HEADINGS,
  type PageElement,
  tagged,
  textOf,
} from '../document/tree';
import { lastOf } from '../lists';
import { contentsItems, type Heading } from '../source/markdown/to-html';
import { lettersOf } from '../text';
import type { Range } from '../types';
import { type BuiltPage, elementsIn, headingText } from './theme';

const linksIn = ({ tree }: BuiltPage, element: PageElement): PageElement[] =>
  descendants(tree, element).filter(({ tag }) => tag === 'a');

/** The layout's tables of contents follow the headings, and often come before the content. */
export function learnContents(page: BuiltPage, slot: Range<'html'>): (headings: Heading[]) => Rewrite[] {
  const { tree } = page;
  const old = elementsIn(tree, page.slotNodes)
    .filter(({ tag }) => HEADINGS.has(tag))
    .map((heading) => ({ level: Number(heading.tag[1]), key: lettersOf(headingText(tree, heading)) }));
  const oldKeys = new Set(old.map(({ key }) => key));
  const keyOf = (link: PageElement): string => lettersOf(textOf(link));
  const isContents = (list: PageElement): boolean => {
    const links =
      /^[uo]l$/.test(list.tag) && (list.html.end <= slot.start || list.html.start >= slot.end)
        ? linksIn(page, list)
        : [];
    return (
      links.every((link) => attribute(link, 'href')?.startsWith('#')) && links.some((link) => oldKeys.has(keyOf(link)))
    );
  };
  const all = new Set([...tagged(tree, 'ul'), ...tagged(tree, 'ol')].filter(isContents));
  const lists = [...all]
    .filter((list) => !closest(list.parent!, (outer) => all.has(outer)))
    .map((list) => {
      const links = linksIn(page, list).filter((link) => oldKeys.has(keyOf(link)));
      const listed = new Set(links.map(keyOf));
      const shows = (level: number): boolean =>
        old.some((heading) => heading.level === level)
          ? old.some((heading) => heading.level === level && listed.has(heading.key))
          : level === 2 || level === 3;
      const items = childElements(list).filter((item) => linksIn(page, item).some((link) => oldKeys.has(keyOf(link))));
      return { items, shows, keys: links.map(keyOf).join(' '), pad: /^\s/.test(textOf(links[0])) ? ' ' : '' };
    });

  return (headings) =>
    lists.flatMap(({ items, shows, keys, pad }) => {
      const shown = headings.filter(({ level }) => shows(level));
      if (!items.length || shown.map(({ text }) => lettersOf(text)).join(' ') === keys) return [];
      return [{ start: items[0].html.start, end: lastOf(items).html.end, parts: [contentsItems(shown, pad)] }];
    });
}

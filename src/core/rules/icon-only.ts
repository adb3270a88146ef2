import { markupOf } from '../document/content/model/shape';
import {
  attribute,
  childElements,
  classes,
  closest,
  closestOrRoot,
  commonAncestor,
  descendants,
  isHidden,
  isInert,
  namesOf,
  type PageElement,
  textOf,
} from '../document/tree';
import type { Offer } from '../fixes/quick-fix';
import { groupBy, lastOf, uniqueBy } from '../lists';
import type { Page } from '../page';
import { opening, startTag } from '../source/tags';
import { collapse, isBlank, quote } from '../text';
import type { Report, Rule } from './rule';
import { inEmojiCells } from './shared/emoji-cells';
import { inContent } from './shared/examples';
import { hiddenWordsFix } from './shared/hidden-words';
import { isInControl, isWordless, type Mark, markOf } from './shared/icons';
import { isAmongContent } from './shared/places';

const WORDS_IN_CELL = { tick: 'Yes', cross: 'No' };
const SAYS_NO = /^(?:no|not|non|never|without|don[’']t|doesn[’']t|can[’']t|cannot)\b|\b(?:not|excluded|unavailable)\b/i;
const SAYS_RATING =
  /(?<!\d)[0-5][.,]\d|\d ?(?:\/|out of|of) ?(?:5|10)\b|\b(?:\d|one|two|three|four|five)[ -]stars?\b|[★⭐]/i;
const STARS = { least: 3, most: 10 };
/** So many cells with the same unnamed drawing, or with two, make a table of marks. */
const LEAST_UNNAMED = 4;
/** How far from an icon its item, or the words of its rating, may be. */
const MOST_ITEM_NODES = 60;

interface Icon {
  element: PageElement;
  mark: Mark | undefined;
}

const isSmall = (element: PageElement): boolean => element.last - element.index <= MOST_ITEM_NODES;

function hasWords({ document }: Page, element: PageElement): boolean {
  const hasAlt = (inner: PageElement): boolean => inner.tag === 'img' && attribute(inner, 'alt') !== '';
  return !isBlank(textOf(element).replace(/[\ue000-\uf8ff]/g, '')) || descendants(document, element).some(hasAlt);
}

/** The outermost element around an icon that has no words either. */
function wordlessAround(page: Page, icon: PageElement): PageElement {
  return closestOrRoot(icon, ({ parent }) => !parent || !isSmall(parent) || hasWords(page, parent));
}

function iconsOf(page: Page): Icon[] {
  const { document } = page;
  const icons: Icon[] = [];
  const { region } = document.content;
  for (const element of document.nodes.slice(region.index, region.last + 1)) {
    if (element.type !== 'element') continue;
    const isEmptyCell =
      element.tag === 'td' && !element.children.some(({ type }) => type === 'element') && isBlank(textOf(element));
    if (!isEmptyCell && !isWordless(element)) continue;
    const mark = markOf(document, element);
    const mayTell = mark !== undefined || (element.tag === 'svg' && closest(element, ({ tag }) => tag === 'td'));
    if (mayTell && !isInControl(element) && !closest(element, isHidden) && !isInert(element))
      icons.push({ element, mark });
  }
  return icons;
}

function addWords(page: Page, { element }: Icon, words: string | undefined): Offer {
  const inside = element.tag === 'td' ? startTag(element) : undefined;
  const at = (inside ?? element.origin).end;
  return words !== undefined && hiddenWordsFix(page, 'Add visually hidden words', element.origin, at, words);
}

/** A cell of a table, or of a grid whose rows start with words, that holds a mark and nothing else. */
function inCells(page: Page, icons: Icon[]): Report[] {
  const cells = uniqueBy(
    icons.filter(({ mark }) => mark !== 'star').map((icon) => ({ icon, cell: wordlessAround(page, icon.element) })),
    ({ cell }) => cell,
  ).filter(({ cell }) => {
    const label = cell.parent && childElements(cell.parent)[0];
    const isCell = cell.tag === 'td' || (cell.tag === 'div' && childElements(cell.parent ?? cell).length > 2);
    return isCell && label && label !== cell && hasWords(page, label) && isAmongContent(page.document.content, label);
  });
  const tableOf = ({ cell }: (typeof cells)[number]): PageElement | undefined =>
    cell.tag === 'td' ? closest(cell, ({ tag }) => tag === 'table') : cell.parent?.parent;
  return groupBy(cells, tableOf).flatMap((own) => {
    const named = own.filter(({ icon }) => icon.mark);
    const isTable = own[0].cell.tag === 'td';
    const isGrid = groupBy(own, ({ cell }) => cell.parent).some((row) => row.length > 1);
    if (named.length ? !isTable && !isGrid : own.length < LEAST_UNNAMED || !isGrid) return [];
    return (named.length ? named : own).map(({ icon }) => ({
      at: opening(icon.element),
      message: `This cell holds only ${icon.mark ? `a ${icon.mark}` : 'an icon'}, so the agent gets no word for it and cannot tell yes from no. Add a word, which may be visually hidden.`,
      repeatKey: `cells ${markupOf(tableOf(own[0]) ?? own[0].cell)}`,
      fixes: () => [
        addWords(page, icon, icon.mark === 'tick' || icon.mark === 'cross' ? WORDS_IN_CELL[icon.mark] : undefined),
      ],
    }));
  });
}

/** A gallery of icons has each one's name beside it. */
function isCaptionedByName({ element, item }: { element: PageElement; item: PageElement }): boolean {
  const caption = collapse(textOf(item));
  return caption !== '' && classes(element).some((name) => name === caption || name.endsWith(`-${caption}`));
}

/** A cross beside words, in a list that also has ticks: without it the item says the opposite. */
function inLists(page: Page, icons: Icon[]): Report[] {
  const items = icons.flatMap((icon) => {
    const holder = wordlessAround(page, icon.element);
    const item = closest(holder, (outer) => outer.tag === 'li' && isSmall(outer)) ?? holder.parent;
    return item && holder.tag !== 'td' && isSmall(item) && childElements(item).length <= LEAST_UNNAMED
      ? { ...icon, item }
      : [];
  });
  return groupBy(items, ({ item }) => item.parent).flatMap((list) => {
    if (list.some(isCaptionedByName)) return [];
    const ticked = new Set(list.filter(({ mark }) => mark === 'tick').map(({ item }) => item));
    const crossed = uniqueBy(
      list.filter(({ mark, item }) => mark === 'cross' && !ticked.has(item)),
      ({ item }) => item,
    );
    return (ticked.size ? crossed : []).flatMap((icon) => {
      const { item, element } = icon;
      const text = collapse(textOf(item));
      const isStruck = descendants(page.document, item).some(({ tag }) => tag === 'del' || tag === 's');
      if (!text || SAYS_NO.test(text) || isStruck || !isAmongContent(page.document.content, item)) return [];
      return {
        at: opening(element),
        message: `The agent gets ${quote(text)} without this cross, so it reads as included. Say it in words, which may be visually hidden.`,
        repeatKey: `crosses ${markupOf(element)}`,
        fixes: () => [addWords(page, icon, 'Not included: ')],
      };
    });
  });
}

function inRatings(page: Page, icons: Icon[]): Report[] {
  const stars = icons.filter(
    ({ mark, element }) =>
      mark === 'star' && (element.tag !== 'img' || /rat|review/i.test(namesOf(element.parent ?? element))),
  );
  return groupBy(stars, ({ element }) =>
    closest(element, (outer) => outer !== element && childElements(outer).length > 1),
  ).flatMap((row) => {
    const holder = commonAncestor(row[0].element, lastOf(row).element);
    const around = closestOrRoot(
      wordlessAround(page, holder).parent ?? holder,
      ({ parent }) => !parent || !isSmall(parent),
    );
    const nearby = isSmall(around) ? textOf(around) : textOf(holder);
    const isUnrated = row.every(({ element }) =>
      /(?:_|\b)(?:off|empty)\b/.test(`${namesOf(element)} ${namesOf(element.parent ?? element)}`),
    );
    const isRow = row.length >= STARS.least && row.length <= STARS.most && !hasWords(page, holder);
    if (!isRow || isUnrated || SAYS_RATING.test(nearby) || !isAmongContent(page.document.content, holder)) return [];
    const labelled = closest(
      holder,
      (outer) => isSmall(outer) && /\d/.test(attribute(outer, 'ariaLabel') ?? attribute(outer, 'title') ?? ''),
    );
    const label = labelled && (attribute(labelled, 'ariaLabel') ?? attribute(labelled, 'title'));
    return {
      at: opening(holder),
      message:
        'This rating is drawn as stars, so the agent gets none of it. Add it in words, which may be visually hidden.',
      repeatKey: `stars ${markupOf(holder)}`,
      fixes: () => [addWords(page, lastOf(row), label)],
    };
  });
}

const PLAN = (words: string): string =>
  `<ul>\n  <li><i class="icon-check"></i> One loaf a week</li>\n  <li><i class="icon-cross"></i>${words} Delivery</li>\n</ul>`;

export const iconOnly: Rule = {
  id: 'icon-only',
  severity: 'warning',
  advice: 'Put words beside ticks, crosses and stars',
  reason: 'The agent gets no icons, and no `aria-label`. A plan’s list without its crosses includes everything.',
  firesOn:
    'A tick or a cross alone in a table’s cell, or an emoji such as 🟢 that the reader drops; a cross beside words in a list that also has ticks; a rating drawn as stars.',
  silentOn:
    'Icons beside words that say the same; a list of ticks alone; a gallery of icons with their names; buttons and links.',
  fixes:
    'Add visually hidden words, with the page’s own class for that if it has one. A rating gets its label’s words.',
  checks: 'reading',
  mendsRepeats: true,
  bad: inContent(PLAN('')),
  good: inContent(PLAN('<span class="sr-only">Not included:</span>')),
  check(page) {
    const icons = iconsOf(page);
    return [...inCells(page, icons), ...inEmojiCells(page), ...inLists(page, icons), ...inRatings(page, icons)];
  },
};

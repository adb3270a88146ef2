import {
  attribute,
  closest,
  isHidden,
  isInert,
  isTag,
  namesOf,
  type PageElement,
  role,
  tagged,
  textOf,
  type Tree,
} from '../../document/tree';
import type { Page, ReadPage } from '../../page';
import { isBlank, quote, safeDecodeUri } from '../../text';
import type { Offset } from '../../types';
import type { Report } from '../rule';
import { cardKey } from './cards';
import { isTiny } from './places';

const TRACKER =
  /(?:^|[/._-])(?:pixel|beacon|spacer|track(?:er|ing)?|counter|analytics|1x1)(?:[/._?-]|$)|\/(?:tr|p|b|collect)\?/i;

/** A counter may stand in the content, with no size. Its address names the pixel that is counted. */
const COUNTED_PIXEL = /[?&][\w-]{0,10}(?:px|pixel)[_-]?id=/i;

const ADVERT =
  /\/\/ads?[.-]|doubleclick|adserver|adsystem|\/(?:ads?|adverts?|adview)\/|\bsz=\d+x\d+|(?<!\d)(?:728x90|300x250|468x60|160x600|970x250|320x50)(?!\d)/i;

export const sourceOf = (image: PageElement): string =>
  ['dataSrc', 'dataLazySrc', 'dataOriginal', 'src', 'srcSet', 'dataSrcset']
    .map((name) => attribute(image, name))
    .find(Boolean) ?? '';

export const fileNameOf = (image: PageElement): string =>
  sourceOf(image).startsWith('data:') ? '' : safeDecodeUri(sourceOf(image).split(/[?#]/)[0].split('/').at(-1) ?? '');

export const enclosingLink = (image: PageElement): PageElement | undefined =>
  closest(image, (element) => element.tag === 'a' && attribute(element, 'href') !== undefined);

const ICON =
  /(?:^|[^a-z])(?:icons?|sprite|arrow|close|button|btn|spinner|loader|loading|avatar|gravatar|circle|bullet|divider|corner|transparent|blank)(?![a-z])/i;
/** A one-pixel GIF or PNG in the address itself, which holds a place until a script fills it. */
const BLANK = /^data:image\/(?:gif;base64,R0lGODlhAQAB|png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAAB)/;
const SPACER_FILE = /^(?:(?:pixel|spacer|blank|1x1|[\w-]*placeholder)\.(?:gif|png)|x\.gif)$/i;
const ICON_PIXELS = 48;
const LONGEST_SOURCE = 300;
/** How many nodes before and after an image its twin may be. */
const TWIN_REACH = { before: 4, after: 6 };

/** Outside the content, icons, adverts and trackers say nothing that the agent needs. */
function isFurniture(page: Page, image: PageElement): boolean {
  const source = sourceOf(image).slice(0, LONGEST_SOURCE);
  const width = parseFloat(
    attribute(image, 'width') ?? /(?:^|[;\s])width\s*:\s*(\d+)px/.exec(attribute(image, 'style') ?? '')?.[1] ?? '',
  );
  const names = `${source.startsWith('data:') ? '' : source} ${attribute(image, 'className')}`.replace(
    /([a-z])([A-Z])/g,
    '$1 $2',
  );
  if (TRACKER.test(source) || ICON.test(names) || (width <= ICON_PIXELS && !attribute(image, 'width')?.endsWith('%')))
    return true;
  return (
    /^(advert|share links|comments|dialog|sign-up form)$/.test(page.document.content.partOf(image)?.name ?? '') ||
    closest(image, (element) => element.tag === 'noscript' || element.tag === 'button' || isHidden(element)) !==
      undefined
  );
}

/** Lazy loading prints a picture twice: once for scripts, and once in `noscript`. The second stands for both. */
function hasNoscriptTwin({ document }: Page, image: PageElement): boolean {
  const isNoscript = ({ tag }: PageElement): boolean => tag === 'noscript';
  const near = document.nodes.slice(Math.max(0, image.index - TWIN_REACH.before), image.index + TWIN_REACH.after + 1);
  return (
    !closest(image, isNoscript) &&
    near.some(
      (node) =>
        node.type === 'element' &&
        node.tag === 'img' &&
        closest(node, isNoscript) &&
        !isTiny(node) &&
        (BLANK.test(attribute(image, 'src') ?? '') || fileNameOf(node) === fileNameOf(image)),
    )
  );
}

/** Where the head was meant to end, if a browser had to end it sooner. */
function headEnd(tree: Tree): Offset<'html'> {
  const [head] = tagged(tree, 'head');
  return isTag(head.children.at(-1), 'noscript') ? tree.html.text.search(/<\/head[\s>]/i) : -1;
}

/** Counters put an image in the head, from where a browser moves it to the body. */
function isTrackerFallback({ document }: Page, image: PageElement): boolean {
  return isTag(image.parent, 'body') && image.html.start < headEnd(document);
}

function needsWords(page: Page, image: PageElement): boolean {
  if (/^(presentation|none)$/.test(role(image)) || isTiny(image) || isHidden(image) || isInert(image)) return false;
  if (isTrackerFallback(page, image) || COUNTED_PIXEL.test(sourceOf(image).slice(0, LONGEST_SOURCE))) return false;
  if (SPACER_FILE.test(fileNameOf(image))) return false;
  if (ADVERT.test(sourceOf(image).slice(0, LONGEST_SOURCE)) && !page.document.content.isOwn(image)) return false;
  if (closest(image, (element) => attribute(element, 'ariaHidden') === 'true')) return false;
  if (
    BLANK.test(sourceOf(image)) ||
    hasNoscriptTwin(page, image) ||
    (!page.document.content.isOwn(image) && isFurniture(page, image))
  )
    return false;
  const link = enclosingLink(image);
  return !link || isBlank(textOf(link));
}

/** The images whose alt text the agent depends on: not decoration, not a tracker, not in a link with words. */
export const meaningfulImages = (page: Page): PageElement[] =>
  tagged(page.document, 'img').filter((image) => needsWords(page, image));

/** A logo, or another picture of the header, a menu or the footer, is one small fault. Other images repeat with their cards. */
export function imageStanding(
  { document: { content } }: Page,
  image: PageElement,
): Pick<Report, 'repeatKey' | 'isMinor'> {
  const names = `${fileNameOf(image)} ${namesOf(image)} ${image.parent && namesOf(image.parent)}`;
  const isFrame = /logo|brand/i.test(names) || /^(header|menu|sidebar|footer)$/.test(content.partOf(image)?.name ?? '');
  return isFrame && !content.isOwn(image) ? { repeatKey: 'frame', isMinor: true } : { repeatKey: cardKey(image) };
}

/** What the agent gets for an image, as the end of a sentence. */
export function whatItGets({ reading }: ReadPage, image: PageElement): string {
  const range = reading.rangeOf(image);
  return range ? quote(reading.textIn(range)) : 'nothing';
}

const TELLING_FILE =
  /(?:^|[^a-z])(?:charts?|graphs?|diagrams?|infographics?|awards?|badges?|certificate|certified|ratings?)(?![a-z])/i;

/** Whether `alt=""` is unlikely to be meant: the image is a figure of the content and no card's, or its file is named like a fact. */
export function blankAltIsSuspect(page: Page, image: PageElement): boolean {
  const name = fileNameOf(image).replace(/([a-z])([A-Z])/g, '$1 $2');
  return (
    (TELLING_FILE.test(name) && !/icon|open.?graph/i.test(sourceOf(image))) ||
    (closest(image, ({ tag }) => tag === 'figure') !== undefined &&
      page.document.content.isOwn(image) &&
      !cardKey(image))
  );
}

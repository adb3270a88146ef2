import type { Page } from '../../page';
import { attribute, closest, descendants, isHidden, type PageElement, role, tagged, textOf } from '../../parse/tree';
import { collapse, isBlank, quote, safeDecodeUri } from '../../text';
import type { Edit, Fix } from '../../types';
import { disableHere } from '../disable-edits';
import type { Offers } from '../rule';
import { escapeMarkdown, fix, fixWithCursor, setAttribute } from './markup';
import { isTiny, isUnread } from './places';

const TRACKER =
  /(?:^|[/._-])(?:pixel|beacon|spacer|track(?:er|ing)?|counter|analytics|1x1)(?:[/._?-]|$)|\/(?:tr|p|b|collect)\?/i;

export const sourceOf = (image: PageElement): string =>
  ['dataSrc', 'dataLazySrc', 'dataOriginal', 'src', 'srcSet', 'dataSrcset']
    .map((name) => attribute(image, name))
    .find(Boolean) ?? '';

export const fileNameOf = (image: PageElement): string =>
  sourceOf(image).startsWith('data:') ? '' : safeDecodeUri(sourceOf(image).split(/[?#]/)[0].split('/').at(-1)!);

export const enclosingLink = (image: PageElement): PageElement | undefined =>
  closest(image, (element) => element.tag === 'a' && attribute(element, 'href') !== undefined);

export const isMarkdownImage = (page: Page, image: PageElement): boolean =>
  page.map.textAt({ start: image.start, end: image.start + 2 }) === '![';

const ICON =
  /(?:^|[^a-z])(?:icons?|sprite|arrow|close|button|btn|spinner|loader|loading|avatar|gravatar|circle|bullet|divider|corner|transparent|blank)(?![a-z])/i;
/** A one-pixel GIF or PNG in the address itself, which holds a place until a script fills it. */
const BLANK = /^data:image\/(?:gif;base64,R0lGODlhAQAB|png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAAB)/;
const ICON_PIXELS = 48;

/** Outside the content, icons, adverts and trackers say nothing that the agent needs. */
function isFurniture(page: Page, image: PageElement): boolean {
  const source = sourceOf(image).slice(0, 300);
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
    /^(advert|share links|comments|dialog|sign-up form)$/.test(page.content.partOf(image)?.name ?? '') ||
    closest(image, (element) => element.tag === 'noscript' || element.tag === 'button' || isHidden(element)) !==
      undefined
  );
}

/** Lazy loading prints a picture twice: once for scripts, and once in `noscript`. The second stands for both. */
function hasNoscriptTwin({ tree }: Page, image: PageElement): boolean {
  const isNoscript = ({ tag }: PageElement): boolean => tag === 'noscript';
  const near = tree.nodes.slice(Math.max(0, image.index - 4), image.index + 7);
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

function needsWords(page: Page, image: PageElement): boolean {
  if (/^(presentation|none)$/.test(role(image)) || isTiny(image) || isHidden(image) || isUnread(image)) return false;
  if (closest(image, (element) => attribute(element, 'ariaHidden') === 'true')) return false;
  if (BLANK.test(sourceOf(image)) || hasNoscriptTwin(page, image) || (!page.isOwn(image) && isFurniture(page, image)))
    return false;
  const link = enclosingLink(image);
  return !link || isBlank(textOf(link));
}

/** The images whose alt text the agent depends on: not decoration, not a tracker, not in a link with words. */
export const meaningfulImages = (page: Page): PageElement[] =>
  tagged(page.tree, 'img').filter((image) => needsWords(page, image));

/** What the agent gets for an image, as the end of a sentence. */
export function whatItGets(page: Page, image: PageElement): string {
  const range = page.reading.rangeOf(image);
  return range ? quote(page.reading.text.slice(range.start, range.end)) : 'nothing';
}

function setAlt(page: Page, image: PageElement, alt: string): Edit | undefined {
  if (!isMarkdownImage(page, image)) return setAttribute(page, image, 'alt', alt);
  const written = /^!\[((?:[^\\\]]|\\.)*)\][([]/s.exec(page.map.textAt(image))?.[1];
  return written === undefined
    ? undefined
    : { start: image.start + 2, end: image.start + 2 + written.length, text: escapeMarkdown(alt) };
}

export function altFixes(page: Page, image: PageElement, rule: string): Offers {
  const figure = closest(image, ({ tag }) => tag === 'figure');
  const captionElement = figure && descendants(page.tree, figure).find(({ tag }) => tag === 'figcaption');
  const caption = captionElement ? collapse(textOf(captionElement)) : '';
  const title = collapse(attribute(image, 'title') ?? '');
  const alt = attribute(image, 'alt');
  return [
    caption !== '' && caption !== alt && fix(`Use the caption: ${quote(caption)}`, setAlt(page, image, caption)),
    title !== '' && title !== alt && fix(`Use the title: ${quote(title)}`, setAlt(page, image, title)),
    fixWithCursor('Type alt text here', setAlt(page, image, ''), isMarkdownImage(page, image) ? 0 : 1),
    markDecorative(page, image, rule),
  ];
}

/** Markdown has no way to say that an image is decoration, so there it takes a comment. */
function markDecorative(page: Page, image: PageElement, rule: string): Fix | undefined {
  if (isMarkdownImage(page, image) || page.source[image.start] === '{')
    return fix('Mark as decorative (adds a comment)', disableHere(page.source, page.language, image.start, rule));
  const alt = setAttribute(page, image, 'alt', '');
  const hidden = setAttribute(page, image, 'role', 'presentation');
  if (!alt || !hidden) return undefined;
  if (!blankAltIsSuspect(page, image)) return fix('Mark as decorative', alt);
  return fix(
    'Mark as decorative',
    alt.start === hidden.start ? { ...alt, text: alt.text + hidden.text } : [alt, hidden],
  );
}

const TELLING_FILE =
  /(?:^|[^a-z])(?:charts?|graphs?|diagrams?|infographics?|awards?|badges?|certificate|certified|ratings?)(?![a-z])/i;

/** Whether `alt=""` is unlikely to be meant: the image is a figure of the content, or its file is named like a fact. */
export function blankAltIsSuspect(page: Page, image: PageElement): boolean {
  const name = fileNameOf(image).replace(/([a-z])([A-Z])/g, '$1 $2');
  return (
    (TELLING_FILE.test(name) && !/icon|open.?graph/i.test(sourceOf(image))) ||
    (closest(image, ({ tag }) => tag === 'figure') !== undefined && page.isOwn(image))
  );
}

import { shownHost } from '../address';
import {
  attribute,
  childElements,
  classes,
  closest,
  closestOrRoot,
  descendants,
  isHidden,
  namesOf,
  type PageElement,
  siblingOf,
  tagged,
  textOf,
} from '../document/tree';
import { TYPED_WORDS } from '../fixes/intent';
import { type Offer, typingFix } from '../fixes/quick-fix';
import type { Page } from '../page';
import { insertAfter } from '../source/lines';
import type { Writer } from '../source/source';
import { HTML_SYNTAX, opening } from '../source/tags';
import { isBlank } from '../text';
import type { Rule } from './rule';
import { cardKey } from './shared/cards';
import { inContent } from './shared/examples';
import { isTiny } from './shared/places';
import { isPublishedAsIs } from './shared/visible-text';

const NOT_CONTENT =
  /doubleclick|googletagmanager|googlesyndication|adsystem|adserv|[/._-]ads?[/._-]|analytics|pixel|captcha|plugins\/(like|share)|button|newsletter|subscribe|^about:|^javascript:/i;

const SIZED_BOX = /padding-(?:top|bottom):\s*[\d.]+%|ratio|aspect|embed|responsive|video/i;

function isCaptioned(page: Page, frame: PageElement, address: string): boolean {
  if (!isBlank(textOf(frame)) && !/support|browser/i.test(textOf(frame))) return true;
  const wrapper = closestOrRoot(frame, ({ parent }) => parent?.children.some((child) => !isBlank(textOf(child))));
  if (closest(frame, (element) => element.tag === 'figure' && !isBlank(textOf(element)))) return true;
  const beside = (side: -1 | 1): PageElement[] => {
    const sibling = siblingOf(wrapper, side);
    return sibling ? [sibling, ...descendants(page.document, sibling)] : [];
  };
  const site = (of: string): string => shownHost(of).replace(/^(www|player|maps)\./, '');
  const linksThere = (element: PageElement): boolean =>
    element.tag === 'a' && site(attribute(element, 'href') ?? '') === site(address);
  const isCaption = (element: PageElement): boolean =>
    classes(element).some((name) => /caption|transcript/i.test(name));
  // An address often comes before its map.
  return [...beside(-1), ...beside(1)].some(linksThere) || beside(1).some(isCaption);
}

/** A frame that is stretched over its box would cover a caption inside it. A paragraph cannot hold another. */
function isFrameBox(element: PageElement): boolean {
  if (element.tag !== 'div') return element.tag === 'p';
  const children = childElements(element);
  const isStretched = children.some((child) => /position:\s*absolute/i.test(attribute(child, 'style') ?? ''));
  if (isStretched) return isBlank(textOf(element));
  return children.length === 1 && SIZED_BOX.test(`${attribute(element, 'style')} ${namesOf(element)}`);
}

/** Markdown is not read inside a block of raw HTML. */
function isInRawHtml(page: Page, writer: Writer, { parent }: PageElement): boolean {
  return writer.language === 'markdown' && parent !== undefined && page.wrote(parent) && !writer.isRunningText(parent);
}

function addCaption(page: Page, frame: PageElement, address: string): Offer {
  const block = closestOrRoot(frame, ({ parent }) => !parent || !isFrameBox(parent));
  const { writer } = page.source;
  if (!writer) return undefined;
  const syntax = isInRawHtml(page, writer, block) ? HTML_SYNTAX : writer;
  const { paragraph } = syntax;
  const link = syntax.link(address);
  const tail = link.close + paragraph.close;
  const title = attribute(frame, 'title') ?? '';
  const known = isPublishedAsIs(title) ? title : '';
  const caption = paragraph.open + link.open + syntax.escape(known) + tail;
  return typingFix('Add a caption and a link', insertAfter(writer, block.origin, caption), tail, {
    adds: { tags: ['p', 'a'], words: known + TYPED_WORDS },
    attributes: { href: address },
  });
}

export const iframeContent: Rule = {
  id: 'iframe-content',
  severity: 'information',
  advice: 'Caption embedded frames',
  reason: 'The agent never gets what is inside a frame, nor the frame’s `title`.',
  firesOn: 'An iframe in the content with no text that stands for it.',
  silentOn: 'Adverts, trackers, captioned embeds, and one that has a link to its site beside it.',
  fixes: 'Add a caption and a link.',
  checks: 'document',
  bad: inContent('<iframe src="https://video.example/rye"></iframe>'),
  good: inContent(
    '<figure>\n  <iframe src="https://video.example/rye"></iframe>\n  <figcaption>Cutting the loaf after one hour and after a day.</figcaption>\n</figure>',
  ),
  check: (page) =>
    tagged(page.document, 'iframe').flatMap((frame) => {
      const address = attribute(frame, 'src') ?? attribute(frame, 'dataSrc');
      if (
        !address ||
        NOT_CONTENT.test(address) ||
        isTiny(frame) ||
        closest(frame, isHidden) ||
        page.document.content.nameOf(frame) !== 'content' ||
        isCaptioned(page, frame, address)
      )
        return [];
      return {
        at: opening(frame),
        repeatKey: cardKey(frame),
        message: 'The agent gets nothing of what this frame shows. Say it in a caption, and link to the source.',
        fixes: () => [addCaption(page, frame, address)],
      };
    }),
};

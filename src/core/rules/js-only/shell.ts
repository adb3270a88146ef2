import { isToolPage } from '../../address';
import { sizeOf } from '../../document/content/blocks';
import { redirectsAtOnce } from '../../document/content/declared';
import type { Document } from '../../document/document';
import {
  attribute,
  closest,
  contains,
  isImplied,
  isInert,
  namesOf,
  type PageElement,
  tagged,
  words,
} from '../../document/tree';
import { sum } from '../../lists';
import type { Page } from '../../page';
import { LOADING } from '../../text';
import { isStub } from '../shared/kinds';
import { isTiny } from '../shared/places';
import { namesFurniture, SHELL_SIZE, showsSomething } from './places';

const MOUNT_ID =
  /^(?:root|app|__next|__nuxt|___gatsby|svelte|q-app|application|(?:react|vue|app|main)[-_]?(?:root|app|mount|container))$/i;
const MOUNT_TAG = /^(?:app-root|router-view|router-outlet|ng-view)$/;
/** These carry the id of a section called “App” or “Root”, for links to it. */
const LINK_TARGET_TAG = /^(?:a|span|p|hr|h[1-6])$/;
const FURNITURE_TAGS = words('nav header footer aside dialog');
/** With less text than this, a page has none. */
const NEXT_TO_NOTHING = 20;
const MOST_SHELL_BLOCKS = 10;
/** A headline with this much text under it is a page, however short. */
const SHORT_SENTENCE = 60;

export const isMountPoint = (element: PageElement): boolean =>
  (!LINK_TARGET_TAG.test(element.tag) && MOUNT_ID.test(attribute(element, 'id') ?? '')) || MOUNT_TAG.test(element.tag);

const isCode = (script: PageElement): boolean => !/json|template/i.test(attribute(script, 'type') ?? '');

/** The size of all text that could be content: not the headline, not in a menu or footer, and no plea for JavaScript. */
function ownTextSize({ content }: Document): number {
  const own = content.blocks.filter(({ texts: [text], text: words }) => {
    // A list's cards may be all header and footer.
    const card = closest(text, ({ tag }) => tag === 'article');
    const isInCard = card !== undefined && !(content.headline && contains(card, content.headline));
    const isFurniture = !isInCard && (content.partOf(text) ?? closest(text, ({ tag }) => FURNITURE_TAGS.has(tag)));
    const isPlea = /javascript/i.test(words) && words.length < SHELL_SIZE;
    const name = content.nameOf(text);
    const isLong = sizeOf(words) > SHELL_SIZE;
    return (
      (name !== 'headline' || isLong) && name !== 'menu' && !isPlea && !LOADING.test(words) && (!isFurniture || isLong)
    );
  });
  return Math.max(
    sum(own.map(({ size }) => size)),
    content.body.length > 2 ? sum(content.body.map(({ size }) => size)) : 0,
  );
}

/** On a page with scripts and next to no content, the element that they most likely fill. */
export function shellOf({ document }: Page): PageElement | undefined {
  const { content, nodes } = document;
  const scripts = tagged(document, 'script').filter(isCode);
  if (
    content.isAuthored ||
    document.hasUnknownText ||
    redirectsAtOnce(document) ||
    isToolPage(document.url) ||
    (document.isFragment && !scripts.length)
  )
    return undefined;
  const size = content.body.length > MOST_SHELL_BLOCKS ? Infinity : ownTextSize(document);
  if (size >= (content.headline ? SHORT_SENTENCE : SHELL_SIZE)) return undefined;
  const [body] = tagged(document, 'body');
  const empty = nodes.filter(
    (node): node is PageElement =>
      node.type === 'element' &&
      /^(div|main|section)$|-/.test(node.tag) &&
      !isInert(node) &&
      !content.partOf(node) &&
      !namesFurniture(namesOf(node)) &&
      !showsSomething(node),
  );
  const mount = empty.find(isMountPoint);
  if (mount || size >= NEXT_TO_NOTHING || !scripts.length || document.isFragment) return mount;
  // A list of tags or of categories may well be empty.
  if (content.headline && isStub(document)) return undefined;
  const showsMedia = ['img', 'iframe', 'video', 'form']
    .flatMap((tag) => tagged(document, tag))
    .some(
      (media) =>
        !content.partOf(media) &&
        !isTiny(media) &&
        !closest(media, ({ tag }) => tag === 'noscript') &&
        (media.tag === 'form' || showsSomething(media)),
    );
  const asksToSignIn = tagged(document, 'input').some((input) => attribute(input, 'type') === 'password');
  if (showsMedia || asksToSignIn) return undefined;
  const addressed = empty.find((element) => attribute(element, 'id') ?? element.tag !== 'div');
  const spinner = empty.find((element) => /spin|load|skeleton/i.test(namesOf(element)));
  // A headline alone is a short page, and an empty source an empty one, unless something waits to be filled.
  return (
    addressed ??
    spinner ??
    ((content.headline ?? document.layout)
      ? undefined
      : (empty.at(0) ?? (body && !isImplied(body) ? body : scripts[0])))
  );
}

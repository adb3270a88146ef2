import type { MappedText, Rewrite } from './mapped-text';

/** Stands for a link inside a link, which a browser's parser would pull apart. */
export const INNER_LINK_TAG = 'first-read-inner-link';

const ATTRIBUTES = String.raw`(?:[^<>"']|"[^"<]*"|'[^'<]*'){0,2000}?`;
const CLOSABLE =
  'a|b|i|p|div|span|li|ul|ol|button|script|style|iframe|textarea|title|canvas|video|em|strong|code|td|select|option';
const MAY_SELF_CLOSE = new RegExp(String.raw`/>(?<=<(?:${CLOSABLE})(?:\s[^<>]*)?/>)`, 'i');
const UNPARSED = String.raw`<!--[^]*?(?:-->|$)|<(script|style|textarea)\b[^]*?(?:</\2|$)`;
const SELF_CLOSED = new RegExp(String.raw`<(${CLOSABLE})(?:\s${ATTRIBUTES})?(?<=["'\s]|<[a-z]+)/>|${UNPARSED}`, 'gi');
const LINK_TAGS = new RegExp(String.raw`<(/?)a(?=[\s>])|${UNPARSED}`, 'gi');

/** The readers, and XHTML, take `<div/>` and `<script/>` as empty elements. */
export function closeSelfClosed(html: MappedText): MappedText {
  if (!MAY_SELF_CLOSE.test(html.text)) return html;
  const rewrites: Rewrite[] = [];
  for (const { 0: whole, 1: tag, index } of html.text.matchAll(SELF_CLOSED)) {
    if (tag) rewrites.push({ start: index + whole.length, end: index + whole.length, parts: [`</${tag}>`] });
  }
  return html.rewrite(rewrites);
}

/** Renames the links that lie wholly inside another link, in a block of it. */
export function shieldInnerLinks(html: MappedText): MappedText {
  const rewrites: Rewrite[] = [];
  const open: { at: number; inner: number[] }[] = [];
  for (const { 1: slash, index } of html.text.matchAll(LINK_TAGS)) {
    if (slash === '') open.push({ at: index + 1, inner: [] });
    const link = slash ? open.pop() : undefined;
    if (!link) continue;
    for (const start of link.inner) rewrites.push({ start, end: start + 1, parts: [INNER_LINK_TAG] });
    open.at(-1)?.inner.push(link.at, index + 2);
  }
  return html.rewrite(rewrites);
}

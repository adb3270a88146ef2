import type { MappedText, Rewrite } from './mapped-text';
import { type PageElement, tagged, type Tree, words } from './tree';

const CLOSABLE = words(
  'a b i p div span li ul ol button script style iframe textarea title canvas video em strong code td select option',
);
const ATTRIBUTES = String.raw`(?:[^<>"']|"[^"<]*"|'[^'<]*'){0,2000}?`;
const NAMES = [...CLOSABLE].join('|');
const MAY_SELF_CLOSE = new RegExp(String.raw`/>(?<=<(?:${NAMES})(?:\s[^<>]*)?/>)`, 'i');
/** A pattern for the comments and the code in which a tag is only mentioned. */
export const UNPARSED = String.raw`<!--[^]*?(?:-->|$)|<(script|style|textarea)\b[^]*?(?:</\2|$)`;
const SELF_CLOSED = new RegExp(String.raw`<(${NAMES})(?:\s${ATTRIBUTES})?(?<=["'\s]|<[a-z]+)/>|${UNPARSED}`, 'gi');

/** Adds the end tags that `<div/>` and `<script/>` lack, where `isEmpty` takes them for empty elements. */
export function closeSelfClosed(
  html: MappedText,
  parsed: Tree,
  isEmpty: (element: PageElement | undefined) => boolean,
): MappedText {
  if (!MAY_SELF_CLOSE.test(html.text)) return html;
  const byStart = new Map(
    [...CLOSABLE].flatMap((tag) => tagged(parsed, tag)).map((element) => [element.html.start, element]),
  );
  const rewrites: Rewrite[] = [];
  for (const { 0: whole, 1: tag, index } of html.text.matchAll(SELF_CLOSED)) {
    const end = index + whole.length;
    const element = byStart.get(index);
    // In SVG a browser ends them too.
    if (tag && element?.html.end !== end && isEmpty(element)) rewrites.push({ start: end, end, parts: [`</${tag}>`] });
  }
  return html.rewrite(rewrites);
}

import type { MappedText, Rewrite } from '../../document/mapped-text';
import { UNPARSED } from '../../document/self-closed';

/** Stands for a link inside a link, which a browser's parser would pull apart. */
export const INNER_LINK_TAG = 'first-read-inner-link';

const LINK_TAGS = new RegExp(String.raw`<(/?)a(?=[\s>])|${UNPARSED}`, 'gi');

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

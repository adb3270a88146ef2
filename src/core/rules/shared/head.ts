import type { Page } from '../../page';
import { childElements, tagged } from '../../parse/tree';
import type { Edit, Range } from '../../types';
import { insertAfter, startTag } from './markup';

/** In a template, an include may print what the head seems to lack. */
export const headMayBeIncluded = (page: Page): boolean => page.hasUnknownText || page.frontMatter.block !== undefined;

export function headRange(page: Page): Range {
  return startTag(page, tagged(page.tree, 'head')[0]) ?? page.titleRange;
}

export function addToHead(page: Page, html: string): Edit | undefined {
  const [head] = tagged(page.tree, 'head');
  const last =
    childElements(head).findLast(({ tag }) => tag === 'title') ??
    childElements(head).findLast(({ tag }) => tag === 'meta');
  if (last) return insertAfter(page, last, html);
  const before = [/<head(?:\s[^>]*)?>/i, /<html[^>]*>/i, /<!doctype[^>]*>/i]
    .map((tag) => tag.exec(page.source))
    .find(Boolean);
  const at = before ? before.index + before[0].length : undefined;
  return at === undefined ? undefined : { start: at, end: at, text: html };
}

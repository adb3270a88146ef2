import type { Page } from '../page';
import type { Writer } from '../source/source';
import { quote } from '../text';
import type { Range } from '../types';
import type { QuickFix } from './quick-fix';

/** What a page calls itself, without its site's name. */
export function nameOfPage({ document }: Page): string {
  return document.title.split(/ [|–—·] /)[0];
}

/** Completes a `link-title` fix, once the title of the link's target is known. */
export function linkTitleFix(source: Writer, label: Range, title: string): QuickFix {
  const edits = [{ ...label, text: source.escape(title) }];
  return { kind: 'edit', title: `Use the page’s title: ${quote(title)}`, edits, isSafe: false };
}

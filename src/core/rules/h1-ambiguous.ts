import { isProse } from '../document/content/blocks';
import { isInNavigation, isLogo, readableH1s } from '../document/content/headline';
import { closest, type PageElement, textOf } from '../document/tree';
import { editFix, type Offer } from '../fixes/quick-fix';
import { sum } from '../lists';
import type { Page } from '../page';
import { quote } from '../text';
import type { Rule } from './rule';
import { HEADLINE, inBody, PROSE } from './shared/examples';
import { headingTag } from './shared/places';
import { visibleText } from './shared/visible-text';

/** So much prose under an H1 fills a snippet. */
const OPENING_SIZE = 200;

/** Whether an H1 and its own prose open the page before a later H1, as a home page's layout does. */
function opensPageBefore({ document }: Page, h1: PageElement, later: PageElement): boolean {
  if (isLogo(document, h1) || !closest(h1, ({ tag }) => tag === 'main' || tag === 'article')) return false;
  const { blocks, partOf } = document.content;
  const between = blocks.filter(({ owner }) => owner.index > h1.last && owner.last < later.index && !partOf(owner));
  return sum(between.filter(isProse).map(({ size }) => size)) >= OPENING_SIZE;
}

/** An author's only H1 is not the one too many, unless the page has begun before it. */
function h1ToKeep(page: Page, all: PageElement[]): PageElement | undefined {
  const own = all.filter((heading) => page.wrote(heading) && !isInNavigation(heading));
  if (own.length !== 1) return page.snippet.h1;
  return all.findLast((other) => opensPageBefore(page, other, own[0])) ?? own[0];
}

export const h1Ambiguous: Rule = {
  id: 'h1-ambiguous',
  severity: 'information',
  advice: 'Keep one H1 on a page',
  reason: 'The search snippet is anchored on an H1. Which one is taken, when there are several, is not known.',
  firesOn: 'Several H1s, as when the logo is one.',
  fixes: 'Demote the others.',
  checks: 'document',
  bad: inBody(`<header><h1><a href="/">The Bakery</a></h1></header>\n<main>${HEADLINE}${PROSE}</main>`),
  good: inBody(`<header><a href="/">The Bakery</a></header>\n<main>${HEADLINE}${PROSE}</main>`),
  check(page) {
    const all = readableH1s(page.document);
    const h1 = h1ToKeep(page, all);
    const others = all.filter((other) => other !== h1);
    // In a template, the H1s may be branches of a condition.
    if (!h1 || !others.length || page.document.isTemplate) return [];
    const demote = (): Offer => {
      const edits = others.flatMap((other) => page.source.writer?.setHeadingLevel(other, 2) ?? []);
      const title = others.length > 1 ? 'Make the other H1s H2s' : 'Make this an H2';
      return edits.length > 0 && editFix(title, edits, { renamesTo: 'h2' });
    };
    return [
      {
        at: headingTag(page, others[0]),
        message: `This page has ${others.length + 1} H1s, so the search snippet may start here and not at ${quote(visibleText(h1) || textOf(h1))}. Keep one.`,
        fixes: () => [demote()],
      },
    ];
  },
};

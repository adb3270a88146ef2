import { readableH1s } from '../content/headline';
import { textOf } from '../parse/tree';
import { quote } from '../text';
import type { Rule } from './rule';
import { HEADLINE, inBody, PROSE } from './shared/examples';
import { fix, opening, setHeadingLevel } from './shared/markup';

export const h1Ambiguous: Rule = {
  id: 'h1-ambiguous',
  severity: 'information',
  advice: 'Keep one H1 on a page',
  reason: 'The search snippet is anchored on an H1. Which one is taken, when there are several, is not known.',
  firesOn: 'Several H1s, as when the logo is one.',
  fixes: 'Demote the others.',
  bad: inBody(`<header><h1><a href="/">The Bakery</a></h1></header>\n<main>${HEADLINE}${PROSE}</main>`),
  good: inBody(`<header><a href="/">The Bakery</a></header>\n<main>${HEADLINE}${PROSE}</main>`),
  check(page) {
    const { h1 } = page.snippet;
    const others = readableH1s(page.tree).filter((other) => other !== h1);
    // In a template, the H1s may be branches of a condition.
    if (!h1 || !others.length || (!page.markdown && page.hasUnknownText)) return [];
    const edits = others.flatMap((other) => setHeadingLevel(page, other, 2) ?? []);
    return [
      {
        at: opening(page, others[0]),
        message: `This page has ${others.length + 1} H1s, so the search snippet may start here and not at ${quote(textOf(h1))}. Keep one.`,
        fixes: [edits.length > 0 && fix(others.length > 1 ? 'Make the other H1s H2s' : 'Make this an H2', edits)],
      },
    ];
  },
};

import { inLayout } from '../parse/mapped-text';
import { HEADINGS, textOf } from '../parse/tree';
import { quote } from '../text';
import type { Rule } from './rule';
import { HEADLINE, inBody, PROSE } from './shared/examples';
import { asHeading, fix, insertBefore, opening, setHeadingLevel } from './shared/markup';
import { firstParagraph, outerBlock } from './shared/places';

export const h1Missing: Rule = {
  id: 'h1-missing',
  severity: 'warning',
  advice: 'Give each page an H1',
  reason: 'The search snippet is anchored on the H1. With none, what instant mode gets of the page is not known.',
  firesOn: 'A whole page with no H1.',
  silentOn:
    'Fragments and partials; a front matter title that the layout prints; a template whose includes may print one.',
  fixes: 'Promote the first heading; insert the title.',
  needs: 'page',
  bad: inBody(`<h2>Resting rye bread</h2>\n${PROSE}`),
  good: inBody(`${HEADLINE}\n${PROSE}`),
  check(page) {
    const { markdown, content, layout } = page;
    const mayComeFromTemplate = !markdown && (page.hasUnknownText || page.frontMatter.block);
    // A page with no text is empty or a shell, and an H1 is not what it lacks.
    if (page.snippet.h1 || mayComeFromTemplate || (markdown?.dialect.inventsTitle && !layout) || !content.own.length)
      return [];
    const heading = content.headline ?? content.own.find(({ owner }) => HEADINGS.has(owner.tag))?.owner;
    const first = firstParagraph(page);
    const top = markdown
      ? content.own.find(({ owner }) => !inLayout(owner.start))?.owner
      : heading && first && heading.start < first.start
        ? heading
        : first;
    const isLayoutHeadline = heading && inLayout(heading.start);
    return [
      {
        at: heading && (!markdown || isLayoutHeadline) ? opening(page, heading) : page.titleRange,
        message: 'This page has no H1, and the search snippet is anchored on one. Make the headline an H1.',
        fixes: [
          heading && fix(`Make ${quote(textOf(heading))} the H1`, setHeadingLevel(page, heading, 1)),
          top &&
            page.title !== '' &&
            fix(
              `Insert the title ${quote(page.title)} as the H1`,
              insertBefore(page, outerBlock(page, top), asHeading(page, 1, page.title)),
            ),
        ],
      },
    ];
  },
};

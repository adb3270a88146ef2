import { isInNavigation, isLogo } from '../document/content/headline';
import { closest, HEADINGS, isHidden, type PageElement, textOf } from '../document/tree';
import { editFix, type Offer } from '../fixes/quick-fix';
import type { Origin } from '../origin';
import type { Page } from '../page';
import { insertBefore } from '../source/lines';
import { collapse, lettersOf, quote } from '../text';
import type { Rule } from './rule';
import { HEADLINE, inBody, PROSE } from './shared/examples';
import { isStub } from './shared/kinds';
import { firstParagraph, headingTag, outerBlock } from './shared/places';
import { isPublishedAsIs } from './shared/visible-text';

const TOP_BLOCKS = 3;
const MESSAGE = 'This page has no H1, and the search snippet is anchored on one.';

/** The block that a new H1 would go before. */
function topBlock(page: Page, heading: PageElement | undefined): PageElement | undefined {
  const { own, isAuthored } = page.document.content;
  if (isAuthored) return own.find(({ owner }) => page.wrote(owner))?.owner;
  const first = firstParagraph(page);
  return heading && first && heading.index < first.index ? heading : first;
}

/** A paragraph near the top that has the title and no more stands for the headline. */
function lineWith(page: Page, title: string): PageElement | undefined {
  const first = page.document.content.blocks.slice(0, TOP_BLOCKS).map(({ owner }) => owner);
  return first.find((owner) => owner.tag === 'p' && page.wrote(owner) && collapse(textOf(owner)) === title);
}

/** A layout may print the title above the content in a paragraph that only looks like a heading. */
function titleInLayout(page: Page, title: string): Origin | undefined {
  const { content, layout } = page.document;
  const start = content.body.at(0)?.owner.index ?? Infinity;
  const isHeadlinePrinted = content.headline && headingTag(page, content.headline).file !== page.source.file;
  if (!layout || isHeadlinePrinted || !title) return undefined;
  const line = content.blocks.find(
    ({ owner, text, linkSize }) =>
      owner.index < start &&
      /^(?:p|div)$/.test(owner.tag) &&
      !linkSize &&
      !isInNavigation(owner) &&
      lettersOf(text) === lettersOf(title) &&
      collapse(textOf(owner)) === text &&
      (content.partOf(owner)?.name ?? 'header') === 'header',
  );
  const tag = line && headingTag(page, line.owner);
  return tag?.file === page.source.file ? undefined : tag;
}

/** The content's first heading, or a greater one in a banner above it. */
function firstHeading({ document }: Page): PageElement | undefined {
  const { own, blocks, partOf, isAuthored } = document.content;
  const first = own.find(({ owner }) => HEADINGS.has(owner.tag))?.owner;
  if (!first || isAuthored) return first;
  const isAbove = (heading: PageElement): boolean =>
    HEADINGS.has(heading.tag) && heading.index < first.index && heading.tag < first.tag;
  const above = blocks.map(({ owner }) => owner).filter(isAbove);
  return (
    above.findLast((heading) => !partOf(heading) && !isLogo(document, heading) && !closest(heading, isHidden)) ?? first
  );
}

export const h1Missing: Rule = {
  id: 'h1-missing',
  severity: 'warning',
  advice: 'Give each page an H1',
  reason: 'The search snippet is anchored on the H1. With none, what instant mode gets of the page is not known.',
  firesOn: 'A whole page with no H1.',
  silentOn:
    'Fragments and partials; pagination, tag and redirect stubs; a front matter title that the layout prints; a template whose includes may print one.',
  fixes:
    'Promote the first heading; insert the title. Where a template prints the title in another tag, make that an H1.',
  needs: 'page',
  checks: 'document',
  bad: inBody(`<h2>Resting rye bread</h2>\n${PROSE}`),
  good: inBody(`${HEADLINE}\n${PROSE}`),
  check(page) {
    const { source, document } = page;
    const { content } = document;
    // The built title may have the site's name in it.
    const title = source.draft?.title?.text ?? document.title;
    const { writer } = source;
    // A page with no text is empty or a shell, and an H1 is not what it lacks.
    if (page.snippet.h1 || source.head.mayGet('headline', document) || !content.own.length || isStub(document))
      return [];
    const printed = titleInLayout(page, title);
    if (printed) return [{ at: printed, message: `${MESSAGE} Make the title that the layout prints an H1.` }];
    const titleLine = content.headline ? undefined : lineWith(page, title);
    const heading = content.headline ?? titleLine ?? firstHeading(page);
    const top = topBlock(page, heading);
    // The author's first heading is a section's where all their text is content, or the front matter has another title.
    const startsWithSection = content.isAuthored || (source.draft?.title && !content.headline && !titleLine);
    const isHeadline = heading && !(startsWithSection && page.wrote(heading));
    const promote = (): Offer =>
      heading &&
      editFix(`Make ${quote(textOf(heading))} the H1`, writer?.setHeadingLevel(heading, 1), { renamesTo: 'h1' });
    const insert = (): Offer =>
      top &&
      writer &&
      title !== '' &&
      !titleLine &&
      isPublishedAsIs(title) &&
      editFix(
        `Insert the title ${quote(title)} as the H1`,
        insertBefore(writer, outerBlock(page, top).origin, writer.heading(1, title)),
        { adds: { tags: ['h1'], words: title } },
      );
    return [
      {
        at: isHeadline ? headingTag(page, heading) : page.titleOrigin,
        message: `${MESSAGE} Make the headline an H1.`,
        fixes: () => (isHeadline || titleLine ? [promote(), insert()] : [insert(), promote()]),
      },
    ];
  },
};

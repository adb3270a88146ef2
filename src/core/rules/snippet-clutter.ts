import { attribute, closestOrRoot, contains, isBeside, type PageElement, siblingOf } from '../document/tree';
import { moveFix } from '../fixes/move';
import { DEFAULTS } from '../limits';
import { sum } from '../lists';
import { opening } from '../source/tags';
import { listWords } from '../text';
import type { SnippetPartKind } from '../types';
import type { Rule } from './rule';
import { HEADLINE, inBody, PROSE } from './shared/examples';
import { isStub } from './shared/kinds';
import { firstParagraph } from './shared/places';

const CLUTTER = new Set<SnippetPartKind>(['byline', 'contents', 'breadcrumbs', 'share links']);
const MOST_CLUTTER = 1 / 2;
/** A name and a date take less of the snippet, and are not to blame for a long heading. */
const LEAST_CLUTTER = 0.3;
const EXTRAS =
  '<p class="byline">By the night shift, 3 May 2026, 4 min read</p>\n<p class="share">Share this page by mail, print it, or save it to your reading list for later</p>';

/** A byline may go on past the snippet's end, in a block of the same class. */
function withItsLike(block: PageElement): PageElement[] {
  const next = siblingOf(block, 1);
  const name = attribute(block, 'className');
  return next && name && attribute(next, 'className') === name ? [block, ...withItsLike(next)] : [block];
}

export const snippetClutter: Rule = {
  id: 'snippet-clutter',
  severity: 'warning',
  advice: 'Start with the answer, right after the H1',
  reason:
    'In instant mode the title and about 200 characters, most likely from the H1 on, are all that ChatGPT gets of a page.',
  firesOn:
    'A byline, date, breadcrumbs, share links or contents that take over half of what the heading leaves of the snippet, and at least 60 characters.',
  silentOn: 'Pagination, tag and redirect stubs.',
  fixes: 'Move them below the first paragraph, shown as a diff first.',
  needs: 'page',
  checks: 'document',
  bad: inBody(`${HEADLINE}\n${EXTRAS}\n${PROSE}`),
  good: inBody(`${HEADLINE}\n${PROSE}\n${PROSE}\n${EXTRAS}`),
  check(page) {
    const { h1, pieces } = page.snippet;
    const start = page.document.content.body[0]?.texts[0];
    if (!h1 || !start || isStub(page.document)) return [];
    // What follows a short body pushes nothing out.
    const clutter = pieces.filter(({ kind, node }) => CLUTTER.has(kind) && node.index < start.index);
    const size = sum(clutter.map(({ text }) => text.length));
    const length = page.options.snippetLength ?? DEFAULTS.snippetLength;
    const room = length - sum(pieces.filter(({ kind }) => kind === 'headline').map(({ text }) => text.length));
    if (size <= room * MOST_CLUTTER || size < length * LEAST_CLUTTER) return [];
    const outer = (element: PageElement): boolean => isBeside(element, h1) || isBeside(element, start);
    const blocks = [...new Set(clutter.flatMap(({ node }) => withItsLike(closestOrRoot(node, outer))))].filter(
      (block) => !contains(block, h1) && block.last < start.index,
    );
    const paragraph = firstParagraph(page);
    const kinds = listWords([...new Set(clutter.map(({ kind }) => kind))]);
    return [
      {
        at: blocks.length ? opening(blocks[0]) : clutter[0].node.origin,
        message: `The search snippet has ${room} characters after the H1, and ${size} of them go to the ${kinds}. Start with the answer, and put these below it.`,
        fixes: () => [
          paragraph &&
            moveFix(
              page,
              `Move the ${kinds} below the first paragraph`,
              blocks,
              paragraph,
              'Visitors will see the new order too.',
            ),
        ],
      },
    ];
  },
};

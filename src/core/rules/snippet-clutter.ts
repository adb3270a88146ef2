import { DEFAULTS } from '../limits';
import { closest, contains, type PageElement } from '../parse/tree';
import { listWords } from '../text';
import type { SnippetPartKind } from '../types';
import type { Rule } from './rule';
import { HEADLINE, inBody, PROSE } from './shared/examples';
import { moveAfter, opening } from './shared/markup';
import { firstParagraph } from './shared/places';

const CLUTTER = new Set<SnippetPartKind>(['byline', 'contents', 'breadcrumbs', 'share links']);
const EXTRAS =
  '<p class="byline">By the night shift, 3 May 2026, 4 min read</p>\n<p class="share">Share this page by mail, print it, or save it to your reading list for later</p>';

export const snippetClutter: Rule = {
  id: 'snippet-clutter',
  severity: 'warning',
  advice: 'Start with the answer, right after the H1',
  reason: 'In instant mode the title and about 200 characters after the H1 are all that ChatGPT gets of a page.',
  firesOn: 'A byline, date, breadcrumbs, share links or contents that take over half of the snippet.',
  fixes: 'Move them below the first paragraph, shown as a diff first.',
  needs: 'page',
  bad: inBody(`${HEADLINE}\n${EXTRAS}\n${PROSE}`),
  good: inBody(`${HEADLINE}\n${PROSE}\n${PROSE}\n${EXTRAS}`),
  check(page) {
    const { h1, pieces } = page.snippet;
    const start = page.content.body[0]?.texts[0];
    if (!h1 || !start) return [];
    // What follows a short body pushes nothing out.
    const clutter = pieces.filter(({ kind, node }) => CLUTTER.has(kind) && node.index < start.index);
    const size = clutter.reduce((sum, { text }) => sum + text.length, 0);
    const length = page.options.snippetLength ?? DEFAULTS.snippetLength;
    if (size * 2 <= length) return [];
    const outer = ({ parent }: PageElement): boolean => contains(parent!, h1) || contains(parent!, start);
    const blocks = [...new Set(clutter.map(({ node }) => closest(node, outer)!))].filter(
      (block) => !contains(block, h1) && !contains(block, start),
    );
    const paragraph = firstParagraph(page);
    const kinds = listWords([...new Set(clutter.map(({ kind }) => kind))]);
    return [
      {
        at: blocks.length ? opening(page, blocks[0]) : clutter[0].node,
        message: `${size} of the ${length} characters in the search snippet go to the ${kinds}. Start with the answer, and put these below it.`,
        fixes: [
          paragraph &&
            moveAfter(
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

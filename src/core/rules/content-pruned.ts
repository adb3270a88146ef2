import { isProse } from '../content/blocks';
import { closest, contains, type PageElement } from '../parse/tree';
import { prunedBecause } from '../read/pruning';
import { formatNumber } from '../text';
import type { Report, Rule } from './rule';
import { HEADLINE, inBody, PROSE } from './shared/examples';
import { opening } from './shared/markup';

export const contentPruned: Rule = {
  id: 'content-pruned',
  severity: 'warning',
  advice: 'Take content out of elements that ChatGPT search drops',
  reason:
    'ChatGPT search drops elements with certain roles and classes, even inside `main`. The list comes from a few recordings, and is not complete.',
  firesOn: 'The H1 or body text inside something that `chatgpt-search` drops.',
  silentOn: 'Real menus and banners.',
  bad: inBody(`<section class="promo-banner">${HEADLINE}</section>\n${PROSE}`),
  good: inBody(`<section class="hero">${HEADLINE}</section>\n${PROSE}`),
  check(page) {
    const { headline, body, blocks, root } = page.content;
    const inBodyText = new Set(body);
    const prose = blocks.filter((block) => isProse(block) && contains(root, block.owner));
    const total = prose.reduce((sum, { size }) => sum + size, 0);
    const lost = new Map<PageElement, { size: number; isBody: boolean }>();
    for (const block of prose) {
      const pruned = closest(block.texts[0], prunedBecause);
      if (pruned)
        lost.set(pruned, {
          size: (lost.get(pruned)?.size ?? 0) + block.text.length,
          isBody: inBodyText.has(block) || (lost.get(pruned)?.isBody ?? false),
        });
    }
    const aroundH1 = headline && headline === page.snippet.h1 ? closest(headline, prunedBecause) : undefined;
    // A banner that holds much of the prose of `main` is no banner, whatever its class says.
    const withBody = [...lost].filter(
      ([element, { size, isBody }]) =>
        element !== aroundH1 &&
        (isBody || (size > 150 && size * 3 > total && root.tag !== 'body' && !element.hast.properties.role)),
    );
    const report = (element: PageElement, what: string): Report => ({
      at: opening(page, element),
      message: `ChatGPT search drops an element with ${prunedBecause(element)}, and here that takes ${what} with it. Rename it, or move the content out.`,
    });
    return [
      ...(aroundH1 ? [report(aroundH1, 'the H1')] : []),
      ...withBody.map(([element, { size }]) => report(element, `${formatNumber(size)} characters of the body`)),
    ];
  },
};

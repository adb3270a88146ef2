import {
  attribute,
  closestOrRoot,
  commonAncestor,
  contains,
  HEADINGS,
  type PageElement,
  tagged,
  textOf,
  type Tree,
} from '../tree';
import { type Block, isBlockElement, isMostlyLinks, isProse, sumInside } from './blocks';
import { metaContent } from './headline';
import { mainLandmark } from './parts';

const ARTICLE_TYPE = /"@type"\s*:\s*\[?\s*"(?:\w*NewsArticle|Article|BlogPosting|Report)"/;

export const structuredData = (tree: Tree): PageElement[] =>
  tagged(tree, 'script').filter((script) => /ld\+json/i.test(attribute(script, 'type') ?? ''));

/** Whether the page says that it is an article. */
export function declaresArticle(tree: Tree): boolean {
  return (
    metaContent(tree, 'og:type')?.value.toLowerCase() === 'article' ||
    structuredData(tree).some((script) => ARTICLE_TYPE.test(script.children.map(textOf).join('')))
  );
}

const isData = ({ owner }: Block): boolean => /^(t[dh]|li|d[dt]|pre|h[1-6])$/.test(owner.tag);

/** Prose speaks for an element being the body; links and stray labels speak against it. */
function worth(block: Block): number {
  if (isMostlyLinks(block)) return -Math.min(block.size, 100) * 0.6 - 10;
  if (isProse(block)) return block.size - block.linkSize;
  return isData(block) || block.owner.tag === 'p' ? block.size * 0.3 : -8;
}

/** The element in which prose most outweighs everything else. */
function densest(
  tree: Tree,
  blocks: Block[],
  isNamed: (block: Block) => boolean,
  headline: PageElement | undefined,
): PageElement {
  const sums = sumInside(tree, blocks, (block) => {
    if (isNamed(block)) return -Math.min(block.size, 100) * 0.15;
    const value = worth(block);
    return headline && value > 0 && block.texts[0].index <= headline.last ? 0 : value;
  });
  const prose = sumInside(tree, blocks, (block) => (!isNamed(block) && isProse(block) ? block.size : 0));
  // The further from the headline, the likelier that prose is another story's.
  const proseBefore = new Float64Array(tree.nodes.length + 1);
  for (const { index, type } of tree.nodes)
    proseBefore[index + 1] = proseBefore[index] + (type === 'text' ? prose[index] : 0);
  const score = (element: PageElement): number => {
    const skipped = headline ? Math.max(0, proseBefore[element.index] - proseBefore[headline.index]) : 0;
    return sums[element.index] / (1 + Math.max(0, skipped - 400) / 1500);
  };
  let best = tree.root;
  for (const node of tree.nodes) {
    if (node.type === 'element' && prose[node.index] > 0 && score(node) >= score(best)) best = node;
  }
  // Step down while one child holds nearly all of it: the rest is a standfirst, a teaser or a notice.
  for (;;) {
    const inner = best.children.find(
      (child): child is PageElement =>
        child.type === 'element' && sums[child.index] >= sums[best.index] * 0.85 && sums[child.index] > 0,
    );
    const hasOwnProse = best.children.some(
      (child) =>
        child !== inner &&
        prose[child.index] > 0 &&
        (child.type === 'text' || (child.type === 'element' && child.tag === 'p' && !attribute(child, 'className'))),
    );
    if (!inner || (hasOwnProse && sums[inner.index] < sums[best.index])) break;
    best = inner;
  }
  return closestOrRoot(
    best,
    (element) =>
      isBlockElement(element) &&
      !/^(p|li|[uod]l|d[dt]|blockquote|pre|table|tbody|tr)$/.test(element.tag) &&
      !HEADINGS.has(element.tag),
  );
}

export interface Body {
  /** Holds the body, and little else. */
  root: PageElement;
  /** Holds the body and the headline, with what lies between them. */
  region: PageElement;
}

/**
 * An article's body is its densest prose. On any other page (docs, a product, a landing page) short blocks are
 * content too, so an honest `main` is taken whole.
 */
export function findBody(
  tree: Tree,
  blocks: Block[],
  isNamed: (block: Block) => boolean,
  headline: PageElement | undefined,
): Body {
  const main = mainLandmark(tree);
  const inMain = main ? blocks.filter((block) => contains(main, block.texts[0])) : [];
  const proseIn = (list: Block[]): number =>
    list.reduce((sum, block) => sum + (isProse(block) && !isNamed(block) ? block.size : 0), 0);
  const mainIsHonest =
    main !== undefined &&
    inMain.length > 0 &&
    (proseIn(inMain) * 3 >= proseIn(blocks) ||
      (headline !== undefined && contains(main, headline) && !declaresArticle(tree)));
  const dense = densest(tree, mainIsHonest ? inMain : blocks, isNamed, headline);
  const core = mainIsHonest && !contains(main, dense) ? main : dense;
  const withHeadline = headline ? commonAncestor(core, headline) : core;
  const region = mainIsHonest && contains(main, withHeadline) ? main : withHeadline;
  const coreProse = proseIn(blocks.filter((block) => contains(core, block.texts[0])));
  const isArticle =
    coreProse > (declaresArticle(tree) ? 300 : 1500) &&
    (declaresArticle(tree) || coreProse > proseIn(mainIsHonest ? inMain : blocks) * 0.6);
  if (isArticle) return { root: core, region };
  return { root: mainIsHonest ? main : region, region };
}

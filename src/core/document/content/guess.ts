import weights from './model/weights.json';
import {
  closest,
  commonAncestor,
  contains,
  HEADINGS,
  isStreamed,
  type PageElement,
  role,
  tagged,
  type Tree,
} from '../tree';
import { type Block, containerOf, isMostlyLinks, isProse, sumInside } from './blocks';
import { readsAsCookieNotice } from './byline';
import { declaresDiscussion } from './declared';
import { linkListTest } from './look';
import { bestCut, chancesOf, describeBlocks } from './model/model';
import { mainLandmark, type Part } from './parts';
import type { Scope } from './scope';
import type { Survey } from './survey';

/** A page with no more blocks than this, apart from its menus' links, has nothing to choose between. */
const PLAIN_PAGE_BLOCKS = 12;
/** A longer page is a manual or a table, and the model would cost more than all the rest of the analysis. */
const MOST_MODELLED_BLOCKS = 5000;
/** The root is the innermost container with so much of the content. */
const ROOT_SHARE = 0.9;
/** Inside the root, a block with this chance is named content, though its text is not taken. */
const LOOSE_CHANCE = 0.1;
const SURE = { score: 0.75, first: 0.55, earlier: 0.35 };
const asksForScripts = ({ text, texts }: Block): boolean =>
  /javascript/i.test(text) && closest(texts[0], ({ tag }) => tag === 'noscript') !== undefined;

/** All that is in no named part, and in `main` if that has any of it. */
function byLandmarks({ tree, blocks, headline, partOf }: Survey): Block[] {
  // Below the headline, a sentence about cookies may be the article's own.
  const isNotice = (block: Block): boolean =>
    block.texts[0].index < (headline?.index ?? Infinity) && readsAsCookieNotice(block);
  const free = blocks.filter((block) => !partOf(block) && !asksForScripts(block) && !isNotice(block));
  const main = mainLandmark(tree);
  const inMain = free.filter(({ texts }) => closest(texts[0], (outer) => outer === main || isStreamed(outer)));
  const isHonest = inMain.some(isProse) || !free.some(isProse);
  return inMain.length && isHonest ? inMain : free;
}

function rootOf(tree: Tree, blocks: Block[]): PageElement {
  const sizes = sumInside(tree, blocks, ({ size }) => size);
  const least = Math.max(1, sizes[0] * ROOT_SHARE);
  const innermost =
    tree.nodes.findLast(({ index }) => sizes[index] >= least) ??
    mainLandmark(tree) ??
    tagged(tree, 'body')[0] ??
    tree.root;
  return containerOf(innermost, innermost);
}

function regionOf({ tree, headline }: Survey, root: PageElement): PageElement {
  const main = mainLandmark(tree);
  const withHeadline = headline ? commonAncestor(root, headline) : root;
  return main && contains(main, withHeadline) ? main : withHeadline;
}

function plainScope(survey: Survey): Scope {
  const free = byLandmarks(survey);
  const { tree, blocks, headline, partOf } = survey;
  const written = free.filter((block) => !isMostlyLinks(block));
  // Under its headline a page may have nothing but links.
  const hasBody = written.some(({ texts }) => !headline || !contains(headline, texts[0]));
  const root = rootOf(tree, hasBody ? written : free);
  const region = regionOf(survey, root);
  const isLinkList = linkListTest(tree, blocks, root);
  const content = new Set(
    free.filter((block) => !isMostlyLinks(block) || (contains(root, block.owner) && !isLinkList(block))),
  );
  return {
    root,
    region,
    isInRegion: (block) => content.has(block) || contains(region, block.texts[0]),
    nameOf: (block) => (content.has(block) ? 'content' : partOf(block)?.name),
  };
}

/** On a forum the replies are the content. Under an `article` that has its own prose they are not. */
function isBlogPost({ tree, blocks, headline, partOf }: Survey): boolean {
  const article = headline && closest(headline, ({ tag }) => tag === 'article');
  const own = blocks.filter((block) => article && contains(article, block.owner) && isProse(block) && !partOf(block));
  return own.length > 1 && !declaresDiscussion(tree);
}

const isMenu = (element: PageElement): boolean => element.tag === 'nav' || role(element) === 'navigation';

/** What the markup says plainly is believed, whatever the model makes of it. `main` is given if it holds the headline. */
function isRuledOut(block: Block, part: Part | undefined, hasPost: boolean, main?: PageElement): boolean {
  if (!part) return asksForScripts(block);
  const isAround = main !== undefined && !contains(main, part.element) && !contains(part.element, main);
  if (isAround && part.element.tag === 'footer') return true;
  const menu = isMenu(part.element) ? part.element : closest(block.owner, ({ tag }) => tag === 'nav');
  if (menu && contains(part.element, menu) && (isAround || !isProse(block))) return true;
  return /^(contents|breadcrumbs|cookie notice)$/.test(part.name) || (hasPost && part.name === 'comments');
}

/** The model's answer, without what the markup rules out. */
function chancesFor(survey: Survey): Float32Array {
  const { tree, blocks, headline, partOf } = survey;
  const { shape, columns } = describeBlocks(survey);
  const chances = chancesOf(weights, shape, columns);
  const hasPost = isBlogPost(survey);
  const main = mainLandmark(tree);
  const honestMain = main && headline && contains(main, headline) ? main : undefined;
  blocks.forEach((block, i) => {
    if (isRuledOut(block, partOf(block), hasPost, honestMain)) chances[i] = 0;
  });
  return chances;
}

function modelledScope(survey: Survey, chances: Float32Array): Scope {
  const { tree, blocks, partOf } = survey;
  const { least, score } = bestCut(
    chances,
    blocks.map(({ size }) => size),
  );
  const chanceOf = new Map(blocks.map((block, i) => [block, chances[i]]));
  const taken = new Set(blocks.filter((_, i) => chances[i] > 0 && chances[i] >= least));
  const root = rootOf(tree, [...taken]);
  const region = regionOf(survey, root);
  const isLinkList = linkListTest(tree, blocks, root);
  const belongs = (block: Block): boolean =>
    !partOf(block) &&
    contains(root, block.texts[0]) &&
    (chanceOf.get(block) ?? 0) >= LOOSE_CHANCE &&
    !isLinkList(block);
  return {
    root,
    region,
    isInRegion: (block) => taken.has(block) || contains(region, block.texts[0]),
    nameOf: (block) => (taken.has(block) || belongs(block) ? 'content' : partOf(block)?.name),
    guess: {
      chances,
      isText: (block) => taken.has(block),
      isSure(first) {
        const at = first ? blocks.indexOf(first) : -1;
        const isRival = (block: Block, i: number): boolean =>
          i < at && isProse(block) && !HEADINGS.has(block.owner.tag) && chances[i] >= SURE.earlier;
        return score >= SURE.score && chances[at] >= SURE.first && !blocks.some(isRival);
      },
    },
  };
}

export function guessedScope(survey: Survey, earlier?: Float32Array): Scope {
  const isPlain =
    survey.blocks.filter((block) => !isMostlyLinks(block) || !survey.partOf(block)).length <= PLAIN_PAGE_BLOCKS;
  if (isPlain || survey.blocks.length > MOST_MODELLED_BLOCKS) return plainScope(survey);
  return modelledScope(survey, earlier?.length === survey.blocks.length ? earlier : chancesFor(survey));
}

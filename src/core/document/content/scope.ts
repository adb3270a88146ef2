import { lastOf } from '../../lists';
import type { FileText } from '../../origin';
import { closest, contains, type PageElement, type Tree } from '../tree';
import type { Block } from './blocks';
import { type Body, findBody } from './body';
import { readsAsCookieNotice } from './byline';
import type { PartName } from './hints';
import { linkListTest, nameByLook } from './look';
import type { Part } from './parts';

/** What is known of a page before its content is found. */
export interface Survey {
  tree: Tree;
  blocks: Block[];
  headline: PageElement | undefined;
  partOf: (block: Block) => Part | undefined;
}

/** One way of telling where the content is. */
export interface Scope extends Body {
  isInRegion(block: Block): boolean;
  /** `content`, another name, or nothing if only its look can name the block. */
  nameOf(block: Block): PartName | undefined;
}

/** The settings name the content's element. */
export function chosenScope({ partOf }: Survey, root: PageElement): Scope {
  const isInRegion = (block: Block): boolean => contains(root, block.texts[0]);
  return {
    root,
    region: root,
    isInRegion,
    nameOf(block) {
      const part = partOf(block);
      if (part && !contains(part.element, root)) return part.name;
      return isInRegion(block) ? 'content' : undefined;
    },
  };
}

/** What the author wrote is content, with its shortcodes' output, but not its contents or share links. */
export function authoredScope({ tree, blocks, headline, partOf }: Survey, file: FileText): Scope {
  const written = blocks
    .map(({ texts }) => texts[0])
    .filter((text) => text.origin.file === file && !(headline && contains(headline, text)));
  const isInRegion = ({ texts: [{ index }] }: Block): boolean =>
    written.length > 0 && index >= written[0].index && index <= lastOf(written).index;
  return {
    root: tree.root,
    region: tree.root,
    isInRegion,
    nameOf(block) {
      const name = partOf(block)?.name;
      if (!isInRegion(block) || name === 'contents') return name;
      const look = nameByLook(block, true);
      return look === 'contents' || look === 'share links' ? look : 'content';
    },
  };
}

/** From landmarks, and from the density of text and links. */
export function guessedScope({ tree, blocks, headline, partOf }: Survey): Scope {
  // Below the headline, a sentence about cookies may be the article's own.
  const isNotice = (block: Block): boolean =>
    block.texts[0].index < (headline?.index ?? Infinity) && readsAsCookieNotice(block);
  const { root, region } = findBody(tree, blocks, (block) => partOf(block) !== undefined || isNotice(block), headline);
  const isLinkList = linkListTest(tree, blocks, root);
  return {
    root,
    region,
    isInRegion: (block) => contains(region, block.texts[0]),
    nameOf(block) {
      if (partOf(block) || !contains(root, block.texts[0])) return partOf(block)?.name;
      if (/javascript/i.test(block.text) && closest(block.texts[0], ({ tag }) => tag === 'noscript')) return 'other';
      return isLinkList(block) || isNotice(block) ? undefined : 'content';
    },
  };
}

import { lastOf } from '../../lists';
import type { FileText } from '../../origin';
import { contains, type PageElement } from '../tree';
import type { Block } from './blocks';
import type { PartName } from './hints';
import { nameByLook } from './look';
import type { Survey } from './survey';

/** One way of telling where the content is. */
export interface Scope {
  /** Holds the body, and little else. */
  root: PageElement;
  /** Holds the body and the headline, with what lies between them. */
  region: PageElement;
  isInRegion(block: Block): boolean;
  /** `content`, another name, or nothing if only its look can name the block. */
  nameOf(block: Block): PartName | undefined;
  /** Only a guess has these. */
  guess?: {
    /** Each block's chance of being content. */
    chances: Float32Array;
    /** A label or a button among the content belongs with it, but is not its text. */
    isText(block: Block): boolean;
    /** Whether the content is clearly what was found, and starts at a block. */
    isSure(first: Block | undefined): boolean;
  };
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

import { lastOf } from '../../lists';
import { attribute, closest, HEADINGS, type PageElement, type Tree } from '../tree';
import { type Block, isMostlyLinks, sumInside } from './blocks';
import { readsAsCookieNotice } from './byline';
import type { PartName } from './hints';

function hrefOf(block: Block): string {
  const link = closest(lastOf(block.texts), ({ tag }) => tag === 'a');
  return (link && attribute(link, 'href')) ?? '';
}

/** A theme may call its list of the site's pages a “toc”. */
export const leadsToOtherPage = (block: Block): boolean => /^[^#]+$/.test(hrefOf(block));

/** Names the blocks that are not the body by what they say and where they are, when the markup does not. */
export function nameByLook(block: Block, isBefore: boolean): PartName {
  if (readsAsCookieNotice(block)) return 'cookie notice';
  if (/^(table of )?contents$|^on this page$/i.test(block.text)) return 'contents';
  if (!isMostlyLinks(block)) return 'other';
  const href = hrefOf(block);
  if (/^#./.test(href) && block.owner.tag === 'li' && !/^skip\b/i.test(block.text)) return 'contents';
  if (/sharer|intent\/tweet|\/share/.test(href) || /^(share|tweet)\b/i.test(block.text)) return 'share links';
  if (/ [›»>/] /.test(block.text)) return 'breadcrumbs';
  return isBefore ? 'menu' : 'related links';
}

/** Whether a block lies in a run of links, rather than being one link among prose. */
export function linkListTest(tree: Tree, blocks: Block[], root: PageElement): (block: Block) => boolean {
  const sizes = sumInside(tree, blocks, (block) => block.size);
  const links = sumInside(tree, blocks, (block) => block.linkSize);
  // An index or a landing page's cards are links, and are the content.
  if (links[root.index] > sizes[root.index] * 0.5)
    return (block) => isMostlyLinks(block) && nameByLook(block, true) !== 'menu';
  return (block) => {
    if (
      !isMostlyLinks(block) ||
      (closest(block.owner, ({ tag }) => tag === 'td' || tag === 'pre' || tag === 'blockquote')?.index ?? 0) >
        root.index
    )
      return false;
    if (HEADINGS.has(block.owner.tag) && block.owner.parent === root) return false;
    const group = (block.owner.tag === 'li' && block.owner.parent) || block.owner;
    return links[group.index] > sizes[group.index] * (block.owner.tag === 'p' ? 0.85 : 0.6);
  };
}

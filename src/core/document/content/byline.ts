import { type Block, endsSentence } from './blocks';

const MONTH = String.raw`(?:jan|feb|fév|mar|mär|apr|avr|abr|ma[iy]|ju[nil]|aug|ao[uû]|ago|sep|set|o[ck]t|out|nov|d[eé][cz]|dic|ene|fev)[a-zéûç]*\.?`;

export const DATE = new RegExp(
  String.raw`\b\d{1,2}(?:st|nd|rd|th|\.)? (?:de |of )?${MONTH}(?![a-z])|\b${MONTH} \d{1,4}(?:st|nd|rd|th)?\b|\b\d{4}[-/.]\d{1,2}[-/.]\d{1,2}\b|\b\d{1,2}[-/.]\d{1,2}[-/.](?:19|20)?\d\d\b|\d{1,4}\s*[年년]\s*\d{1,2}\s*[月월]|\b\d{1,2} \p{L}{3,12},? (?:19|20)\d\d\b|\b\d+ (?:minute|hour|day|week|month)s? ago\b`,
  'iu',
);

export const BY_SOMEONE =
  /^(?:(?:written|posted|words|story|published|reviewed|reporting)\b.{0,40}?)?\b(?:by|von|par|por|door|autor|author|автор|作者)(?![a-z])\s*[:：]?\s*\S/i;

const ABOUT_THE_PAGE =
  /^(?:published|posted|(?:last )?(?:updated|modified|edited|reviewed))\b|\b\d+[ -]min(?:ute)?s?\.? read\b|\breading time\b/i;

const isDated = ({ text }: Block): boolean => DATE.test(text) && !BY_SOMEONE.test(text) && !ABOUT_THE_PAGE.test(text);

/** In a list of posts or of deadlines, each line has a date. */
function isInDatedList(blocks: Block[], i: number): boolean {
  const { owner, linkSize } = blocks[i];
  const isEntry = (block: Block | undefined): boolean =>
    block?.owner.tag === owner.tag &&
    block.owner.parent === owner.parent &&
    (owner.tag === 'li' || block.linkSize > 0) &&
    isDated(block);
  const isOnlyItem = owner.tag === 'li' && owner.parent?.children.filter(({ type }) => type === 'element').length === 1;
  return isEntry(blocks[i]) && ((isOnlyItem && linkSize > 0) || isEntry(blocks[i - 1]) || isEntry(blocks[i + 1]));
}

/** A line about the article rather than of it: who wrote it, and when. */
export function readsAsByline(blocks: Block[], i: number): boolean {
  const { text, size } = blocks[i];
  if (size > 160 || isInDatedList(blocks, i)) return false;
  if (endsSentence(text) && !/\b[ap]\.m\.$/i.test(text))
    return size < 60 && (ABOUT_THE_PAGE.test(text) || /^By \p{Lu}/u.test(text)) && (DATE.test(text) || size < 30);
  return BY_SOMEONE.test(text) || ABOUT_THE_PAGE.test(text) || (size < 90 && DATE.test(text));
}

export const readsAsCookieNotice = ({ text }: Block): boolean =>
  text.length < 600 &&
  /\b(?:we|site|website) uses? cookies\b|\buse of cookies\b|\baccept (?:all )?cookies\b/i.test(text);

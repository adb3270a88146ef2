import { attribute, type PageElement, TEMPLATE_TAG } from '../document/tree';
import { writtenAttribute } from '../source/tags';
import { collapse, quote } from '../text';
import type { Rule } from './rule';
import { inContent } from './shared/examples';
import { altFixes, fileNameOf, meaningfulImages } from './shared/images';

const FILE_NAME = /^(?:\S+|\S+(?: \S+){0,2} ?[\d_(-]\S*)\.(?:png|jpe?g|gif|webp|avif|svg|bmp|tiff?|heic)$/i;
const CAMERA_NAME =
  /^(?:(?:img|dsc[nf]?|dcim|pxl|image|photo|pic|picture|untitled)[ _-]?\d[\d _-]*|screen ?shot[ _-]\d{4}.*)$/i;
const PLACEHOLDER =
  /^(?:an? )?(?:image|img|photo|picture|pic|graphic|screenshot|alt|alt[ -]?text|image (?:description|alt)|description|enter image description here|placeholder|untitled|thumbnail|todo|null|undefined)\.?$/i;

/** Up to this length, a text such as “X-ray-2” may be a real name. */
const LONGEST_HYPHENATED_WORD = 12;

function isWeak(image: PageElement, alt: string): boolean {
  if (TEMPLATE_TAG.test(alt) || alt.startsWith('{')) return false;
  const isFileStem =
    /_|\d-|-\d|-.*-/.test(alt) &&
    !alt.includes(' ') &&
    alt.length > LONGEST_HYPHENATED_WORD &&
    fileNameOf(image).replace(/\.\w+$/, '') === alt;
  return FILE_NAME.test(alt) || CAMERA_NAME.test(alt) || PLACEHOLDER.test(alt) || isFileStem;
}

export const imageAltWeak: Rule = {
  id: 'image-alt-weak',
  severity: 'warning',
  advice: 'Replace file names and placeholders in alt text',
  reason: 'A file name or a placeholder takes room in the read, and tells the agent nothing about the picture.',
  firesOn: 'Alt text that is a file name, a camera’s name such as `IMG_0042`, or a word such as “image” or “alt text”.',
  silentOn: 'Short real alt text, such as “Logo of Acme” or “猫”.',
  fixes: 'Use the caption or the title; type alt text; mark the image as decorative.',
  checks: 'document',
  bad: inContent('<img src="IMG_0042.jpg" alt="IMG_0042">'),
  good: inContent('<img src="IMG_0042.jpg" alt="A rye loaf wrapped in linen">'),
  check: (page) =>
    meaningfulImages(page).flatMap((image) => {
      const alt = collapse(attribute(image, 'alt') ?? '');
      if (!isWeak(image, alt)) return [];
      return {
        at: writtenAttribute(image, 'alt') ?? image.origin,
        message: `The agent gets only ${quote(alt)} for this image. Say what it shows.`,
        fixes: () => altFixes(page, image, 'image-alt-weak'),
      };
    }),
};

import { markupOf } from '../document/content/model/shape';
import { attribute, classes, type PageElement, tagged, textOf } from '../document/tree';
import { editFix } from '../fixes/quick-fix';
import { type FileEdit, replacing, textAt } from '../origin';
import type { Page } from '../page';
import { isBlank, lettersOf, quote } from '../text';
import type { Rule } from './rule';
import { cardAround, cardKey } from './shared/cards';
import { inContent } from './shared/examples';
import { enclosingLink, whatItGets } from './shared/images';

function whitespaceIn(page: Page, link: PageElement): FileEdit[] | undefined {
  const texts = page.document.nodes.slice(link.index, link.last + 1).filter((node) => node.type === 'text');
  const edits = texts.map(({ html, origin }) => {
    // In a built page, only the node knows its place in the source.
    const served = page.document.html.origin(html.start, html.end);
    return replacing(served.file === origin.file ? served : origin, '');
  });
  return edits.every((edit) => edit.end > edit.start && isBlank(textAt(edit).replace(/&nbsp;/g, '')))
    ? edits
    : undefined;
}

export const imageAltLost: Rule = {
  id: 'image-alt-lost',
  severity: 'information',
  advice: 'Keep alt text out of links that hold other text',
  reason:
    'The reader turns a link into its text alone. If the link holds any text, even a line break, an image in it is dropped with its alt text.',
  firesOn: 'An image of the content whose alt text is dropped, because its link also holds text or whitespace.',
  silentOn: 'Alt text that the link’s text, the headline or its card’s title repeats. A repeated card is one finding.',
  fixes:
    'Remove the whitespace. The agent then gets the alt text, but no marker for the link, so this is not applied by fix-all.',
  isAbout: 'images',
  checks: 'reading',
  mendsRepeats: true,
  bad: inContent('<a href="/prize">\n  <img src="prize.png" alt="Gold medal, county show 2026">\n</a>'),
  good: inContent('<a href="/prize"><img src="prize.png" alt="Gold medal, county show 2026"></a>'),
  check: (page) =>
    tagged(page.document, 'img').flatMap((image) => {
      const alt = attribute(image, 'alt') ?? '';
      const link = enclosingLink(image);
      if (
        !link ||
        !lettersOf(alt) ||
        page.reading.rangeOf(image) ||
        !page.reading.rangeOf(link) ||
        page.document.content.nameOf(image) !== 'content'
      )
        return [];
      const text = textOf(link);
      const titles = [page.document.content.headline, cardAround(page.document, link)?.title];
      if ([link, ...titles].some((near) => near && lettersOf(textOf(near)).includes(lettersOf(alt)))) return [];
      return {
        at: image.origin,
        repeatKey:
          classes(link).length || classes(image).length
            ? `${markupOf(link)} ${markupOf(image)} ${isBlank(text)}`
            : cardKey(image),
        message: `The agent gets ${whatItGets(page, link)} here and loses the alt text ${quote(alt)}, because the link also holds ${isBlank(text) ? 'whitespace. Remove that whitespace' : 'text. Repeat the words there'}.`,
        fixes: () => [
          isBlank(text) && editFix('Remove the whitespace inside the link', whitespaceIn(page, link), { trims: true }),
        ],
      };
    }),
};

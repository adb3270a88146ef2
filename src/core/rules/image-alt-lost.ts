import type { Page } from '../page';
import { attribute, type PageElement, tagged, textOf } from '../parse/tree';
import { isBlank, lettersOf, quote } from '../text';
import type { Edit } from '../types';
import type { Rule } from './rule';
import { inContent } from './shared/examples';
import { enclosingLink, whatItGets } from './shared/images';
import { fix } from './shared/markup';

function whitespaceIn(page: Page, link: PageElement): Edit[] | undefined {
  const texts = page.tree.nodes.slice(link.index, link.last + 1).filter((node) => node.type === 'text');
  const edits = texts.map(({ html }) => ({ ...page.tree.mapped.origin(html.start, html.end), text: '' }));
  return edits.every((edit) => edit.end > edit.start && isBlank(page.map.textAt(edit).replace(/&nbsp;/g, '')))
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
  silentOn: 'A link whose text repeats the alt text.',
  fixes:
    'Remove the whitespace. The agent then gets the alt text, but no marker for the link, so this is not applied by fix-all.',
  bad: inContent('<a href="/prize">\n  <img src="prize.png" alt="Gold medal, county show 2026">\n</a>'),
  good: inContent('<a href="/prize"><img src="prize.png" alt="Gold medal, county show 2026"></a>'),
  check: (page) =>
    tagged(page.tree, 'img').flatMap((image) => {
      const alt = attribute(image, 'alt') ?? '';
      const link = enclosingLink(image);
      if (
        !link ||
        !lettersOf(alt) ||
        page.reading.rangeOf(image) ||
        !page.reading.rangeOf(link) ||
        page.content.nameOf(image) !== 'content'
      )
        return [];
      const text = textOf(link);
      if (lettersOf(text).includes(lettersOf(alt))) return [];
      return {
        at: image,
        message: `The agent gets ${whatItGets(page, link)} here and loses the alt text ${quote(alt)}, because the link also holds ${isBlank(text) ? 'whitespace. Remove it' : 'text. Repeat the words there'}.`,
        fixes: [isBlank(text) && fix('Remove the whitespace inside the link', whitespaceIn(page, link))],
      };
    }),
};

import type { Page } from '../page';
import {
  attribute,
  classes,
  siblingOf,
  closest,
  descendants,
  isHidden,
  type PageElement,
  tagged,
  textOf,
} from '../parse/tree';
import { shownHost } from '../read/address';
import { escapeHtml, isBlank } from '../text';
import type { Rule } from './rule';
import { inContent } from './shared/examples';
import { asText, fixWithCursor, insertAfter, opening } from './shared/markup';
import { isTiny } from './shared/places';

const NOT_CONTENT =
  /doubleclick|googletagmanager|googlesyndication|adsystem|adserv|[/._-]ads?[/._-]|analytics|pixel|captcha|plugins\/(like|share)|button|newsletter|subscribe|^about:|^javascript:/i;

function isCaptioned(page: Page, frame: PageElement, source: string): boolean {
  if (!isBlank(textOf(frame)) && !/support|browser/i.test(textOf(frame))) return true;
  const wrapper = closest(frame, ({ parent }) => !parent || parent.children.some((child) => !isBlank(textOf(child))))!;
  if (closest(frame, (element) => element.tag === 'figure' && !isBlank(textOf(element)))) return true;
  const next = wrapper.parent && siblingOf(page.tree, wrapper, 1);
  const near = next ? [next, ...descendants(page.tree, next)] : [];
  const site = (address: string): string => shownHost(address).replace(/^(www|player)\./, '');
  return near.some(
    (element) =>
      classes(element).some((name) => /caption|transcript/i.test(name)) ||
      (element.tag === 'a' && site(attribute(element, 'href') ?? '') === site(source)),
  );
}

export const iframeContent: Rule = {
  id: 'iframe-content',
  severity: 'information',
  advice: 'Caption embedded frames',
  reason: 'The agent never gets what is inside a frame, nor the frame’s `title`.',
  firesOn: 'An iframe in the content with no text that stands for it.',
  silentOn: 'Adverts, trackers and captioned embeds.',
  fixes: 'Add a caption and a link.',
  bad: inContent('<iframe src="https://video.example/rye"></iframe>'),
  good: inContent(
    '<figure>\n  <iframe src="https://video.example/rye"></iframe>\n  <figcaption>Cutting the loaf after one hour and after a day.</figcaption>\n</figure>',
  ),
  check: (page) =>
    tagged(page.tree, 'iframe').flatMap((frame) => {
      const source = attribute(frame, 'src') ?? attribute(frame, 'dataSrc');
      if (
        !source ||
        NOT_CONTENT.test(source) ||
        isTiny(frame) ||
        closest(frame, isHidden) ||
        page.content.nameOf(frame) !== 'content' ||
        isCaptioned(page, frame, source)
      )
        return [];
      const title = attribute(frame, 'title') ?? '';
      const [caption, tail] = page.markdown
        ? [`[${asText(page, title)}`, `](${source.replace(/[ ()]/g, (char) => `%${char.charCodeAt(0).toString(16)}`)})`]
        : [`<p><a href="${escapeHtml(source)}">${asText(page, title)}`, '</a></p>'];
      return {
        at: opening(page, frame),
        message: 'The agent gets nothing of what this frame shows. Say it in a caption, and link to the source.',
        fixes: [
          fixWithCursor(
            'Add a caption and a link',
            insertAfter(page, frame.parent?.tag === 'p' ? frame.parent : frame, caption + tail),
            tail.length,
          ),
        ],
      };
    }),
};

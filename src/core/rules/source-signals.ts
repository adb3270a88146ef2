import { BY_SOMEONE, DATE } from '../document/content/byline';
import { declaresArticle, structuredData } from '../document/content/declared';
import { metaContent } from '../document/content/headline';
import type { Document } from '../document/document';
import { attribute, closest, descendants, tagged, textOf } from '../document/tree';
import { isBlank } from '../text';
import type { Rule } from './rule';
import { HEADLINE, inBody, PROSE } from './shared/examples';
import { isDocumentation, isStub } from './shared/kinds';

const LONGEST_BYLINE = 300;
const MOST_BYLINE_NODES = 60;

/** Many themes mark every page as an article. */
const STANDING_PAGE =
  /\/(?:about|contact|faqs?|privacy|terms|imprint|legal|shop|pricing)(?:[-_](?:us|me|policy))?(?:\/|\.html)?$/i;

function isArticle(document: Document): boolean {
  if (STANDING_PAGE.test(document.url)) return false;
  if (!document.content.body.length || declaresArticle(document)) return document.content.body.length > 0;
  // Shops and manuals use the `article` tag too.
  const article = document.content.headline && closest(document.content.headline, ({ tag }) => tag === 'article');
  if (
    !article ||
    document.content.body.length < 2 ||
    /product|docs?\b/i.test(`${attribute(article, 'className')} ${attribute(article, 'itemType')}`)
  )
    return false;
  return !descendants(document, article).some(({ tag }) => tag === 'pre' || tag === 'button' || tag === 'form');
}

function namesAuthor(document: Document): boolean {
  const inData = structuredData(document).map(
    (script) =>
      /"author"\s*:\s*\[?\s*(?:\{[^{}]*?"name"\s*:\s*)?"([^"]+)"/.exec(script.children.map(textOf).join(''))?.[1],
  );
  const declared = [metaContent(document, 'author')?.value, ...inData].filter((name): name is string => Boolean(name));
  return document.content.blocks.some(({ text, size, texts }) => {
    if (size > LONGEST_BYLINE) return false;
    if (
      document.content.nameOf(texts[0]) === 'byline' &&
      /\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+/u.test(text.replace(DATE, '').replace(/\b(Published|Posted|Last|Updated)\b/g, ''))
    )
      return true;
    if (BY_SOMEONE.test(text) || /\b[Bb]y \p{Lu}\S+ \p{Lu}/u.test(text) || declared.some((name) => text.includes(name)))
      return true;
    return texts.some((node) =>
      closest(
        node,
        (element) =>
          /author|byline/i.test(
            `${attribute(element, 'rel')} ${attribute(element, 'itemProp')} ${element.tag === 'body' ? '' : attribute(element, 'className')} ${element.tag === 'a' ? attribute(element, 'href') : ''}`,
          ) && element.last - element.index < MOST_BYLINE_NODES,
      ),
    );
  });
}

const givesDate = (document: Document): boolean =>
  tagged(document, 'time').some((time) => !isBlank(textOf(time))) ||
  document.content.blocks.some(({ text, size }) => size < LONGEST_BYLINE && DATE.test(text));

export const sourceSignals: Rule = {
  id: 'source-signals',
  severity: 'hint',
  advice: 'Name the author and the date of articles',
  reason: 'Meta tags do not reach the agent. It can weigh who wrote a page, and when, only if the text says so.',
  firesOn: 'An article with no named author, or no date, in its text.',
  silentOn: 'Documentation; pagination, tag and redirect stubs; pages such as `/about/` and `/contact/`; other pages.',
  needs: 'layout',
  checks: 'document',
  bad: inBody(`<article>\n${HEADLINE}\n${PROSE}\n${PROSE}\n</article>`),
  good: inBody(`<article>\n${HEADLINE}\n${PROSE}\n${PROSE}\n<p>By the night shift, 3 May 2026</p>\n</article>`),
  check(page) {
    if (page.document.hasUnknownText || isDocumentation(page) || isStub(page.document) || !isArticle(page.document))
      return [];
    const lacks = [
      !namesAuthor(page.document) && 'who wrote it',
      !givesDate(page.document) && 'when it was written',
    ].filter(Boolean);
    return lacks.length
      ? [
          {
            at: page.titleOrigin,
            message: `The text of this article does not say ${lacks.join(' or ')}, and the agent gets no meta tags. Add a line that does.`,
          },
        ]
      : [];
  },
};

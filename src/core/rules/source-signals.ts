import { declaresArticle, structuredData } from '../content/body';
import { BY_SOMEONE, DATE } from '../content/byline';
import { metaContent } from '../content/headline';
import type { Page } from '../page';
import { attribute, closest, descendants, tagged, textOf } from '../parse/tree';
import { isBlank } from '../text';
import type { Rule } from './rule';
import { HEADLINE, inBody, PROSE } from './shared/examples';

/** Documentation themes mark every page as an article. */
const DOCS_TOOL = /docusaurus|mkdocs|starlight|vitepress|sphinx|docutils/i;

function isArticle({ tree, content }: Page): boolean {
  if (
    tagged(tree, 'meta').some(
      (meta) => attribute(meta, 'name') === 'generator' && DOCS_TOOL.test(attribute(meta, 'content') ?? ''),
    )
  )
    return false;
  if (!content.body.length || declaresArticle(tree)) return content.body.length > 0;
  // Shops and manuals use the `article` tag too.
  const article = content.headline && closest(content.headline, ({ tag }) => tag === 'article');
  if (
    !article ||
    content.body.length < 2 ||
    /product|docs?\b/i.test(`${attribute(article, 'className')} ${attribute(article, 'itemType')}`)
  )
    return false;
  return !descendants(tree, article).some(({ tag }) => tag === 'pre' || tag === 'button' || tag === 'form');
}

function namesAuthor({ tree, content }: Page): boolean {
  const inData = structuredData(tree).map(
    (script) =>
      /"author"\s*:\s*\[?\s*(?:\{[^{}]*?"name"\s*:\s*)?"([^"]+)"/.exec(script.children.map(textOf).join(''))?.[1],
  );
  const declared = [metaContent(tree, 'author')?.value, ...inData].filter(
    (name) => name !== undefined && name !== '',
  ) as string[];
  return content.blocks.some(({ text, size, texts }) => {
    if (size > 300) return false;
    if (
      content.nameOf(texts[0]) === 'byline' &&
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
          ) && element.last - element.index < 60,
      ),
    );
  });
}

const givesDate = ({ tree, content }: Page): boolean =>
  tagged(tree, 'time').some((time) => !isBlank(textOf(time))) ||
  content.blocks.some(({ text, size }) => size < 300 && DATE.test(text));

export const sourceSignals: Rule = {
  id: 'source-signals',
  severity: 'hint',
  advice: 'Name the author and the date of articles',
  reason: 'Meta tags do not reach the agent. It can weigh who wrote a page, and when, only if the text says so.',
  firesOn: 'An article with no named author, or no date, in its text.',
  silentOn: 'Other pages.',
  needs: 'layout',
  bad: inBody(`<article>\n${HEADLINE}\n${PROSE}\n${PROSE}\n</article>`),
  good: inBody(`<article>\n${HEADLINE}\n${PROSE}\n${PROSE}\n<p>By the night shift, 3 May 2026</p>\n</article>`),
  check(page) {
    if (page.hasUnknownText || !isArticle(page)) return [];
    const lacks = [!namesAuthor(page) && 'who wrote it', !givesDate(page) && 'when it was written'].filter(Boolean);
    return lacks.length
      ? [
          {
            at: page.titleRange,
            message: `The text of this article does not say ${lacks.join(' or ')}, and the agent gets no meta tags. Add a line that does.`,
          },
        ]
      : [];
  },
};

import { attribute, type PageElement, tagged, textOf, type Tree } from '../tree';
import { metaContent } from './headline';

const ARTICLE_TYPE = /"@type"\s*:\s*\[?\s*"(?:\w*NewsArticle|Article|BlogPosting|Report)"/;

export const structuredData = (tree: Tree): PageElement[] =>
  tagged(tree, 'script').filter((script) => /ld\+json/i.test(attribute(script, 'type') ?? ''));

export const structuredDataText = (tree: Tree): string =>
  structuredData(tree)
    .map((script) => script.children.map(textOf).join(''))
    .join('\n');

/** Whether the page says that it is an article. */
export function declaresArticle(tree: Tree): boolean {
  return metaContent(tree, 'og:type')?.value.toLowerCase() === 'article' || ARTICLE_TYPE.test(structuredDataText(tree));
}

/** A hand-made redirect often waits a second or two. */
export function redirectsAtOnce(tree: Tree): boolean {
  return tagged(tree, 'meta').some(
    (meta) =>
      /refresh/i.test(attribute(meta, 'httpEquiv') ?? '') && /^\s*[0-3]\s*[;,]/.test(attribute(meta, 'content') ?? ''),
  );
}

export const declaresDiscussion = (tree: Tree): boolean =>
  /"(?:DiscussionForumPosting|QAPage)"/.test(structuredDataText(tree));

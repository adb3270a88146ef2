import { findEntry } from '../parse/front-matter-block';
import { attribute, tagged } from '../parse/tree';
import type { Rule } from './rule';
import { HEAD, inHead } from './shared/examples';

const NOINDEX = /(?:^|[\s,])(?:noindex|none)(?:[\s,]|$)/i;

export const pageNoindex: Rule = {
  id: 'page-noindex',
  severity: 'information',
  advice: 'Check that noindex is meant',
  reason:
    '`noindex` keeps a page out of Bing, which Deep Research searches. It does not keep the page from being read: ChatGPT’s reading cache ignores it.',
  firesOn: '`noindex` in a `robots` or `bingbot` meta tag, or in the front matter.',
  bad: inHead('<meta name="robots" content="noindex">'),
  good: inHead(HEAD),
  check(page) {
    const { data, block } = page.frontMatter;
    const key =
      data.noindex === true
        ? 'noindex'
        : typeof data.robots === 'string' && NOINDEX.test(data.robots)
          ? 'robots'
          : undefined;
    const meta = tagged(page.tree, 'meta').find(
      (element) =>
        /^(robots|bingbot)$/i.test(attribute(element, 'name') ?? '') &&
        NOINDEX.test(attribute(element, 'content') ?? ''),
    );
    const at = (key && findEntry(page.source, block, key)?.entry) || (page.layout?.borrowed ? undefined : meta);
    return at
      ? [
          {
            at,
            message:
              'noindex keeps this page out of Bing, which Deep Research searches. ChatGPT can still read and cache it. Remove noindex if the page should be found.',
          },
        ]
      : [];
  },
};

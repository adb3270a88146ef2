import type { Document } from '../document/document';
import { attribute, type PageElement, tagged } from '../document/tree';
import type { Origin } from '../origin';
import type { Page } from '../page';
import { BOTS } from '../readers/catalog';
import { findEntry } from '../source/front-matter-block';
import type { Source } from '../source/source';
import type { Rule } from './rule';
import { HEAD, inHead } from './shared/examples';

const NOINDEX = /(?:^|[\s,])(?:noindex|none)(?:[\s,]|$)/i;

const INDEXERS = BOTS.filter(({ ifNoindex }) => ifNoindex);
const META_NAMES = ['robots', ...INDEXERS.map(({ name }) => name.toLowerCase())];
const CONSEQUENCE = INDEXERS.map(({ ifNoindex }) => ifNoindex).join(' ');

function inFrontMatter(source: Source): Origin | undefined {
  const { noindex, robots } = source.frontMatter.data;
  if (noindex === true) return findEntry(source, 'noindex')?.entry;
  return typeof robots === 'string' && NOINDEX.test(robots) ? findEntry(source, 'robots')?.entry : undefined;
}

function inMetaTag(document: Document): Origin | undefined {
  // A borrowed layout's tag is another page's.
  if (document.layout?.borrowed) return undefined;
  const isNoindex = (meta: PageElement): boolean =>
    META_NAMES.includes(attribute(meta, 'name')?.toLowerCase() ?? '') && NOINDEX.test(attribute(meta, 'content') ?? '');
  return tagged(document, 'meta').find(isNoindex)?.origin;
}

/** A bot's name in the header holds for the rules after it, up to the next name. */
function isInHeader(header: string): boolean {
  let bot = 'robots';
  return header.split(',').some((part) => {
    const [, name, rest = part] = /^\s*(?!max-|unavailable_after)([\w-]+):(.*)/i.exec(part) ?? [];
    bot = name?.toLowerCase() ?? bot;
    return META_NAMES.includes(bot) && !rest.includes(':') && NOINDEX.test(rest);
  });
}

export const noindexIn = ({ source, document }: Page): Origin | undefined =>
  inFrontMatter(source) ?? inMetaTag(document);

export const pageNoindex: Rule = {
  id: 'page-noindex',
  severity: 'information',
  advice: 'Check that noindex is meant',
  reason: CONSEQUENCE,
  firesOn: `\`noindex\` in a ${META_NAMES.map((name) => `\`${name}\``).join(' or ')} meta tag, in the front matter, or in a served page’s \`X-Robots-Tag\`.`,
  fitsPlainText: true,
  checks: 'document',
  bad: inHead('<meta name="robots" content="noindex">'),
  good: inHead(HEAD),
  check(page) {
    const { options, titleOrigin } = page;
    if (isInHeader(options.robotsTag ?? ''))
      return [
        {
          at: titleOrigin,
          message: `The server sends noindex in its X-Robots-Tag header. ${CONSEQUENCE} Remove it if the page should be found.`,
        },
      ];
    const at = noindexIn(page);
    return at ? [{ at, message: `${CONSEQUENCE} Remove noindex if the page should be found.` }] : [];
  },
};

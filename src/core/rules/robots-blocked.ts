import { isToolPage } from '../address';
import { robotsFixes } from '../fixes/robots';
import { lastOf } from '../lists';
import { BOTS, DEFAULT_READER, factsOf, SEARCH_BOTS } from '../readers/catalog';
import type { Bot, ReaderFacts } from '../readers/reader';
import { blockingRule, parseRobots, pathAndQuery } from '../robots';
import { listWords } from '../text';
import { noindexIn } from './page-noindex';
import type { Example, Rule } from './rule';
import { inContent } from './shared/examples';

const SEARCH_BOT_NAMES = SEARCH_BOTS.map(({ name }) => name);
const OTHER_BOT_NAMES = BOTS.map(({ name }) => name).filter((name) => !SEARCH_BOT_NAMES.includes(name));

const WHOLE_SITE = ['/', '/*', '*'];

const blocking = (bot: string): Example => inContent('', { robotsTxt: `User-agent: ${bot}\nDisallow: /\n` });

/** Another maker's reader has its own name in robots.txt, or does not look there. */
function botsFor({ label, access: { robots } }: ReaderFacts): Pick<Bot, 'name' | 'ifBlocked'>[] {
  if (robots && SEARCH_BOT_NAMES.includes(robots.name)) return SEARCH_BOTS;
  const chatGpts = SEARCH_BOTS.map(({ name }) => ({ name, ifBlocked: 'That keeps it from ChatGPT.' }));
  return robots ? [{ name: robots.name, ifBlocked: `${label} refuses to fetch it.` }, ...chatGpts] : chatGpts;
}

export const robotsBlocked: Rule = {
  id: 'robots-blocked',
  severity: 'error',
  advice: 'Let the search bots in, in robots.txt',
  reason: `${DEFAULT_READER.label} obeys the rules for ${SEARCH_BOT_NAMES[0]}, and finds pages through Bing.`,
  firesOn: `A page that robots.txt blocks for ${SEARCH_BOT_NAMES.join(' or ')}. Unless the whole site is blocked, it is only a note on a page with \`noindex\`, or one such as \`/admin/\` or \`/search/\`.`,
  silentOn: `A block on ${listWords(OTHER_BOT_NAMES)} alone: that does not hide a page from ChatGPT’s search. An audit lists such blocks.`,
  fixes:
    'Allow the bot for this page, or for all that the rule blocks. A bot’s own group cancels the `*` rules for it, so the fix carries them over, with `Crawl-delay` and the like.',
  needs: 'page',
  fitsPlainText: true,
  checks: 'document',
  bad: blocking(SEARCH_BOT_NAMES[0]),
  good: blocking(lastOf(OTHER_BOT_NAMES)),
  check(page) {
    const { robotsTxt = '' } = page.options;
    const { url } = page.document;
    const groups = parseRobots(robotsTxt);
    const blocks = botsFor(factsOf(page.options.reader)).flatMap((bot) => {
      const rule = blockingRule(groups, bot.name, url);
      return rule ? [{ bot, rule }] : [];
    });
    if (!blocks.length) return [];
    const names = blocks.map(({ bot }) => bot.name);
    const lines = [...new Set(blocks.map(({ rule }) => `line ${rule.line}, “${rule.text}”`))];
    // A whole site that is blocked may be a leftover from staging.
    const isMeant =
      (isToolPage(url) || noindexIn(page)) && blocks.every(({ rule }) => !WHOLE_SITE.includes(rule.pattern));
    return [
      {
        at: page.titleOrigin,
        severity: isMeant ? 'information' : undefined,
        message: `robots.txt blocks ${pathAndQuery(url)} for ${listWords(names)} (${lines.join('; ')}). ${blocks[0].bot.ifBlocked}`,
        fixes: () => robotsFixes(robotsTxt, names, url),
      },
    ];
  },
};

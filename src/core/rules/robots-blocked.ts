import { allowBot, blockingRule, parseRobots, pathAndQuery, type RobotsRule, SEARCH_BOTS } from '../robots';
import { applyEdits, listWords } from '../text';
import type { Edit } from '../types';
import type { Rule } from './rule';
import { inContent } from './shared/examples';

export function searchBlocks(robotsTxt: string | undefined, url: string): { bot: string; rule: RobotsRule }[] {
  const groups = robotsTxt ? parseRobots(robotsTxt) : [];
  return SEARCH_BOTS.flatMap((bot) => {
    const rule = blockingRule(groups, bot, url);
    return rule ? [{ bot, rule }] : [];
  });
}

/** One edit that lifts every rule that keeps the bots from an address. */
export function allowBots(robotsTxt: string, bots: readonly string[], url: string): Edit[] {
  let text = robotsTxt;
  for (const bot of bots) {
    for (let rule, tries = 0; tries < 20 && (rule = blockingRule(parseRobots(text), bot, url)); tries++)
      text = applyEdits(text, allowBot(text, bot, rule));
  }
  let start = 0;
  while (start < robotsTxt.length && robotsTxt[start] === text[start]) start++;
  return [{ start, end: robotsTxt.length, text: text.slice(start) }];
}

export const blockConsequence = (bots: string[]): string =>
  bots.includes('OAI-SearchBot')
    ? 'The agent gets “Fetch denied by robots.txt” and none of the text.'
    : 'Deep Research searches Bing, so it is unlikely to come across it.';

export const robotsBlocked: Rule = {
  id: 'robots-blocked',
  severity: 'error',
  advice: 'Let the search bots in, in robots.txt',
  reason: 'Deep Research obeys the rules for OAI-SearchBot, and finds pages through Bing.',
  firesOn: 'A page that robots.txt blocks for OAI-SearchBot or bingbot.',
  silentOn: 'A block on GPTBot alone: that is a choice about training.',
  fixes: 'Allow the bot. A new group cancels the `*` rules for that bot, so the fix carries them over.',
  needs: 'page',
  bad: inContent('', { robotsTxt: 'User-agent: OAI-SearchBot\nDisallow: /\n' }),
  good: inContent('', { robotsTxt: 'User-agent: GPTBot\nDisallow: /\n' }),
  check(page) {
    const { robotsTxt } = page.options;
    const blocks = searchBlocks(robotsTxt, page.url);
    if (!blocks.length) return [];
    const bots = blocks.map(({ bot }) => bot);
    const lines = [...new Set(blocks.map(({ rule }) => `line ${rule.line}, “${rule.text}”`))];
    return [
      {
        at: page.titleRange,
        message: `robots.txt blocks ${pathAndQuery(page.url)} for ${listWords(bots)} (${lines.join('; ')}). ${blockConsequence(bots)}`,
        fixes: [
          {
            title: `Allow ${listWords(bots)} in robots.txt`,
            safe: false,
            edits: [],
            robotsEdits: allowBots(robotsTxt!, bots, page.url),
          },
        ],
      },
    ];
  },
};

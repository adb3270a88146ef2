import { blockingRule, parseRobots, type RobotsRule, rulesFor, SEARCH_BOTS } from '../core/robots';
import { allowBots, blockConsequence, robotsBlocked } from '../core/rules/robots-blocked';
import { count, listWords } from '../core/text';
import type { Finding, Severity } from '../core/types';

/**
 * The lines of a robots.txt that keep a search bot from a page of the site, or that single one out.
 * A `Disallow: /admin/` for everyone, with no such page, is left alone.
 */
export function checkRobotsFile(text: string, siteUrl: string, addresses: string[], severity: Severity): Finding[] {
  const groups = parseRobots(text);
  const forEveryone = new Set(rulesFor(groups, '*').map(({ pattern }) => pattern));
  const blocks = new Map<RobotsRule, { bots: Set<string>; pages: Set<string>; sample: string }>();
  for (const bot of SEARCH_BOTS) {
    const own = rulesFor(groups, bot).filter(({ allows, pattern }) => !allows && !forEveryone.has(pattern));
    const probes = [siteUrl, ...own.map(({ pattern }) => pattern.replace(/\$$/, '').replaceAll('*', 'x'))];
    [...addresses, ...probes].forEach((address, i) => {
      const rule = blockingRule(groups, bot, address);
      if (!rule) return;
      if (!blocks.has(rule)) blocks.set(rule, { bots: new Set(), pages: new Set(), sample: address });
      blocks.get(rule)!.bots.add(bot);
      if (i < addresses.length) blocks.get(rule)!.pages.add(address);
    });
  }
  return [...blocks].map(([{ start, end, pattern }, { bots: set, pages, sample }]) => {
    const bots = [...set];
    const what = pattern === '/' ? 'the whole site' : pages.size ? count(pages.size, 'page') : pattern;
    return {
      rule: robotsBlocked.id,
      severity,
      start,
      end,
      message: `This line blocks ${listWords(bots)} from ${what}. ${blockConsequence(bots)}`,
      fixes: [{ title: `Allow ${listWords(bots)}`, safe: false, edits: allowBots(text, bots, sample) }],
    };
  });
}

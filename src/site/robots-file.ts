import type { ShownFinding } from '../core/fixes/quick-fix';
import { remembered } from '../core/lists';
import { plainRange } from '../core/origin';
import { SEARCH_BOTS } from '../core/readers/catalog';
import type { Bot } from '../core/readers/reader';
import { allowBots, blockingRule, parseRobots, type RobotsRule, rulesFor } from '../core/robots';
import { robotsBlocked } from '../core/rules/robots-blocked';
import { count, listWords } from '../core/text';
import type { Edit, Severity } from '../core/types';

interface Block {
  bots: Set<Bot>;
  pages: Set<string>;
  /** One address that the line blocks. */
  sample: string;
}

export interface RobotsFinding extends ShownFinding {
  fix: { title: string; edits: Edit[] };
}

function whatIsBlocked({ pattern }: RobotsRule, { pages }: Block): string {
  if (pattern === '/') return 'the whole site';
  return pages.size ? count(pages.size, 'page') : pattern;
}

/**
 * The lines of a robots.txt that keep a search bot from a page of the site, or that single one out.
 * A `Disallow: /admin/` for everyone, with no such page, is left alone.
 */
export function checkRobotsFile(
  text: string,
  siteUrl: string,
  addresses: string[],
  severity: Severity,
): RobotsFinding[] {
  const groups = parseRobots(text);
  const forEveryone = new Set(rulesFor(groups, '*').map(({ pattern }) => pattern));
  const blocks = new Map<RobotsRule, Block>();
  for (const bot of SEARCH_BOTS) {
    const own = rulesFor(groups, bot.name).filter(({ allows, pattern }) => !allows && !forEveryone.has(pattern));
    const probes = [siteUrl, ...own.map(({ pattern }) => pattern.replace(/\$$/, '').replaceAll('*', 'x'))];
    [...addresses, ...probes].forEach((address, i) => {
      const rule = blockingRule(groups, bot.name, address);
      if (!rule) return;
      const block = remembered(blocks, rule, (): Block => ({ bots: new Set(), pages: new Set(), sample: address }));
      block.bots.add(bot);
      if (i < addresses.length) block.pages.add(address);
    });
  }
  return [...blocks].map(([rule, block]) => {
    const bots = [...block.bots];
    const names = bots.map(({ name }) => name);
    return {
      rule: robotsBlocked.id,
      severity,
      ...plainRange(rule),
      message: `This line blocks ${listWords(names)} from ${whatIsBlocked(rule, block)}. ${bots[0].ifBlocked}`,
      fix: { title: `Allow ${listWords(names)}`, edits: allowBots(text, names, block.sample) },
    };
  });
}

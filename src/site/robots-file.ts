import { isToolPage } from '../core/address';
import type { ShownFinding } from '../core/fixes/quick-fix';
import { liftRule, robotsFault, type RobotsFix } from '../core/fixes/robots';
import { remembered } from '../core/lists';
import { plainRange } from '../core/origin';
import { SEARCH_BOTS } from '../core/readers/catalog';
import type { Bot } from '../core/readers/reader';
import { blockingRule, parseRobots, type RobotsRule, rulesFor, sampleOf } from '../core/robots';
import { robotsBlocked } from '../core/rules/robots-blocked';
import { count, listWords } from '../core/text';
import type { Severity } from '../core/types';

interface Block {
  bots: Set<Bot>;
  pages: Set<string>;
}

export interface RobotsFinding extends ShownFinding {
  /** There is none if it would change more than its title says. */
  fix: () => RobotsFix | undefined;
}

function whatIsBlocked({ pattern }: RobotsRule, { pages }: Block): string {
  if (pattern === '/') return 'the whole site';
  return pages.size ? count(pages.size, 'page') : pattern;
}

/**
 * The lines of a robots.txt that keep a search bot from a page of the site, or that single one out.
 * A `Disallow: /admin/` for everyone, which hides nothing to read, is left alone.
 */
export function checkRobotsFile(
  text: string,
  siteUrl: string,
  addresses: string[],
  severity: Severity,
): RobotsFinding[] {
  const groups = parseRobots(text);
  const forEveryone = new Set(rulesFor(groups, '*').map(({ pattern }) => pattern));
  const pages = addresses.filter((address) => !isToolPage(address));
  const blocks = new Map<RobotsRule, Block>();
  for (const bot of SEARCH_BOTS) {
    const own = rulesFor(groups, bot.name).filter(({ allows, pattern }) => !allows && !forEveryone.has(pattern));
    const probes = [siteUrl, ...own.map(({ pattern }) => sampleOf(pattern))];
    [...pages, ...probes].forEach((address, i) => {
      const rule = blockingRule(groups, bot.name, address);
      if (!rule) return;
      const block = remembered(blocks, rule, (): Block => ({ bots: new Set(), pages: new Set() }));
      block.bots.add(bot);
      if (i < pages.length) block.pages.add(address);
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
      fix() {
        const fix = liftRule(text, names, sampleOf(rule.pattern));
        return fix.patterns.length && !robotsFault(text, fix, addresses) ? fix : undefined;
      },
    };
  });
}

import { lastOf } from './lists';
import { applyEdits, lineEnding } from './text';
import type { Edit, Range } from './types';

/** RFC 9309 asks a crawler to parse at least this much. */
const MAX_CHARACTERS = 512 * 1024;

/** The range is the rule's line, without a comment. */
export interface RobotsRule extends Range {
  allows: boolean;
  pattern: string;
  /** Counted from 1. */
  line: number;
  text: string;
}

export interface RobotsGroup {
  agents: string[];
  rules: RobotsRule[];
}

export function parseRobots(text: string): RobotsGroup[] {
  const groups: RobotsGroup[] = [];
  let inRules = true;
  let line = 0;
  for (const { 1: content, index } of text.slice(0, MAX_CHARACTERS).matchAll(/([^\r\n]*)(?:\r\n|\n|\r|$)/g)) {
    line++;
    const record = content.split('#')[0].trimEnd();
    const [, lead, key, value] = /^(\s*)(user-agent|allow|disallow)\s*:\s*(.*)/i.exec(record) ?? [];
    if (key?.toLowerCase() === 'user-agent') {
      if (inRules) groups.push({ agents: [], rules: [] });
      inRules = false;
      lastOf(groups).agents.push(/^(?:\*(?!\S)|[a-z_-]*)/.exec(value.toLowerCase())?.[0] ?? '');
    } else if (key) {
      inRules = true;
      if (value)
        groups.at(-1)?.rules.push({
          allows: key.toLowerCase() === 'allow',
          pattern: value,
          line,
          text: record.trim(),
          start: index + lead.length,
          end: index + record.length,
        });
    }
  }
  return groups;
}

/** One spelling for each octet: unreserved characters plain, and those outside ASCII percent-encoded. */
function normalized(path: string): string {
  return path
    .replace(/[^\x21-\x7e]+/g, (text) =>
      [...new TextEncoder().encode(text)].map((byte) => `%${byte.toString(16).padStart(2, '0')}`).join(''),
    )
    .replace(/%([\da-f]{2})/gi, (escape, hex: string) => {
      const char = String.fromCharCode(parseInt(hex, 16));
      return /[\w.~-]/.test(char) ? char : escape.toUpperCase();
    })
    .replace(/\?.*/s, (query) => query.replace(/[:/]/g, encodeURIComponent));
}

function matches(pattern: string, path: string): boolean {
  const anchored = pattern.endsWith('$');
  const parts = normalized(anchored ? pattern.slice(0, -1) : pattern)
    .replaceAll('$', '%24')
    .split('*');
  if (!path.startsWith(parts[0])) return false;
  let at = parts[0].length;
  for (const [i, part] of parts.slice(1).entries()) {
    const found = anchored && i === parts.length - 2 ? path.lastIndexOf(part) : path.indexOf(part, at);
    if (found < at) return false;
    at = found + part.length;
  }
  return !anchored || at === path.length;
}

const namedGroups = (groups: RobotsGroup[], bot: string): RobotsGroup[] =>
  groups.filter(({ agents }) => agents.includes(bot.toLowerCase()));

export function rulesFor(groups: RobotsGroup[], bot: string): RobotsRule[] {
  const named = namedGroups(groups, bot);
  return (named.length ? named : namedGroups(groups, '*')).flatMap(({ rules }) => rules);
}

export const pathAndQuery = (url: string): string =>
  url
    .replace(/^[a-z][a-z\d+.-]*:\/\/[^/?#]*/i, '')
    .replace(/#.*/s, '')
    .replace(/^(?!\/)/, '/');

/** The rule that decides: the longest that matches, and of two as long, the one that allows. */
function decidingRule(groups: RobotsGroup[], bot: string, url: string): RobotsRule | undefined {
  const path = normalized(pathAndQuery(url)).replaceAll('*', '%2A').replaceAll('$', '%24');
  if (path === '/robots.txt') return undefined;
  const weight = (rule: RobotsRule): number => normalized(rule.pattern).length * 2 + Number(rule.allows);
  return rulesFor(groups, bot)
    .filter(({ pattern }) => matches(pattern, path))
    .reduce<RobotsRule | undefined>((best, rule) => (best && weight(best) >= weight(rule) ? best : rule), undefined);
}

export function blockingRule(groups: RobotsGroup[], bot: string, url: string): RobotsRule | undefined {
  const rule = decidingRule(groups, bot, url);
  return rule?.allows ? undefined : rule;
}

/**
 * Lifts one rule for one bot, and for no other. A new group cancels the `*` rules for that bot, so the rest of them
 * are carried over.
 */
function allowBot(text: string, bot: string, blocking: RobotsRule): Edit[] {
  const groups = parseRobots(text);
  const eol = lineEnding(text);
  const named = namedGroups(groups, bot);
  const lifted = `Allow: ${blocking.pattern}`;
  if (named.length && named.every(({ agents }) => agents.length === 1))
    return [{ start: blocking.start, end: blocking.end, text: lifted }];
  // Groups that name the same bot are merged, and an Allow wins a tie.
  const carried = named.length
    ? []
    : rulesFor(groups, bot)
        .filter((rule) => rule.pattern !== blocking.pattern)
        .map((rule) => rule.text);
  const gap = /[\r\n]$/.test(text) ? eol : eol + eol;
  // A last group with no rule would take the new one in.
  const closesGroup = /^\s*user-agent\b/i.test(text.match(/^\s*(?:user-agent|allow|disallow)\s*:/gim)?.at(-1) ?? '')
    ? `${gap.slice(eol.length)}Disallow:${eol}`
    : '';
  return [
    {
      start: text.length,
      end: text.length,
      text: closesGroup + (closesGroup ? eol : gap) + [`User-agent: ${bot}`, ...carried, lifted, ''].join(eol),
    },
  ];
}

/** A bot may be blocked by several rules in turn, each shorter than the last. */
const MAX_LIFTED_RULES = 20;

/** One edit that lifts every rule that keeps the bots from an address. */
export function allowBots(robotsTxt: string, bots: readonly string[], url: string): Edit[] {
  let text = robotsTxt;
  for (const bot of bots) {
    for (let lifted = 0; lifted < MAX_LIFTED_RULES; lifted++) {
      const rule = blockingRule(parseRobots(text), bot, url);
      if (!rule) break;
      text = applyEdits(text, allowBot(text, bot, rule));
    }
  }
  let start = 0;
  while (start < robotsTxt.length && robotsTxt[start] === text[start]) start++;
  return [{ start, end: robotsTxt.length, text: text.slice(start) }];
}

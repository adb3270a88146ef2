import { isLaterPage, pageKey } from '../../core/address';
import { groupBy, sum } from '../../core/lists';
import { BOTS } from '../../core/readers/catalog';
import { blockingRule, parseRobots } from '../../core/robots';
import { robotsBlocked } from '../../core/rules/robots-blocked';
import type { Severity } from '../../core/types';
import type { Robots } from '../site';
import { changesFor, fullSeverity, sharingChanges } from './changes';
import type { Audit, AuditedPage, BotAccess, Change } from './types';

const WEIGHTS: Record<Severity, number> = { error: 1000, warning: 30, information: 1, hint: 0.05 };

/** What else makes a page worse than another. */
const BADNESS = { notAnalysed: 1e6, noContent: 0.5, perLineBeforeContent: 1 / 50, mostLines: 1000 };

export interface Entry {
  page: AuditedPage;
  /** A whole page, read as it would be served. */
  isWholePage: boolean;
  robots?: Robots;
}

function badness({ findings, incomplete, firstRead, contentLine }: AuditedPage): number {
  const worst = new Map(findings.map((finding) => [finding.rule, WEIGHTS[fullSeverity(finding)]]));
  return (
    (incomplete ? BADNESS.notAnalysed : 0) +
    sum([...worst.values()]) +
    (1 - firstRead.contentShare) * BADNESS.noContent +
    Math.min(contentLine ?? 0, BADNESS.mostLines) * BADNESS.perLineBeforeContent
  );
}

function botAccess(entries: Entry[]): BotAccess[] {
  const governed = entries.flatMap(({ page, robots }) => (robots ? [{ page, ...robots }] : []));
  const sites = groupBy(governed, ({ path }) => path).map((group) => ({
    group,
    path: group[0].path,
    groups: parseRobots(group[0].text),
  }));
  return BOTS.map((bot) => {
    const blocks = sites.flatMap(({ group, path, groups }) =>
      group.flatMap(({ page }) => {
        const rule = blockingRule(groups, bot.name, page.url);
        return rule ? [{ path, line: rule.line, text: rule.text }] : [];
      }),
    );
    const rules = groupBy(blocks, ({ path, line }) => `${path}:${line}`).map((same) => ({
      ...same[0],
      pages: same.length,
    }));
    const { name, purpose, ifBlocked } = bot;
    return {
      name,
      purpose,
      searches: ifBlocked !== undefined,
      allowed: entries.length - blocks.length,
      blocked: blocks.length,
      rules,
    };
  });
}

/** Leads to the blocking line, or to the template that printed it, since the next build overwrites a built file. */
function leadToRobots(example: Change['example'], blocking: BotAccess['rules'][number], entries: Entry[]): void {
  const template = entries.find(({ robots }) => robots?.path === blocking.path)?.robots?.template;
  Object.assign(example, { path: blocking.path, line: blocking.line, column: 1 });
  if (!template) return;
  const index = template.text.split('\n').findIndex((line) => line.trim() === blocking.text);
  Object.assign(example, { path: template.path, line: Math.max(index, 0) + 1 });
  example.message += ' Its template has conditions, so check first that this is a production build.';
}

const sharing = (pages: AuditedPage[], textOf: (page: AuditedPage) => string): Audit['sharedTitles'] =>
  groupBy(pages.filter(textOf), textOf)
    .filter((group) => group.length > 1)
    .sort((a, b) => b.length - a.length)
    .map((group) => ({ text: textOf(group[0]), pages: group.map(({ path }) => path) }));

/** `isLinked` says whether some other page links to an address, if all links are known. */
export function makeReport(entries: Entry[], isLinked: ((url: string) => boolean) | undefined): Audit {
  const scored = entries.map(({ page }) => ({ page, score: badness(page) }));
  const pages = scored
    .sort((a, b) => b.score - a.score || (a.page.path < b.page.path ? -1 : 1))
    .map(({ page }) => page);
  const causes = changesFor(pages);
  const whole = entries.filter(({ isWholePage }) => isWholePage).sort((a, b) => (a.page.path < b.page.path ? -1 : 1));
  const wholePages = whole.map(({ page }) => page);
  const counts = {
    pages: pages.length,
    notAnalysed: pages.filter(({ incomplete }) => incomplete).length,
    error: 0,
    warning: 0,
    information: 0,
    hint: 0,
  };
  for (const page of pages) for (const { severity } of page.findings) counts[severity]++;
  const depth = (page: AuditedPage): number => pageKey(page.url).split('/').length;
  const topDepth = wholePages.reduce((least, page) => Math.min(least, depth(page)), Infinity);
  const isEntrance = (page: AuditedPage): boolean =>
    (depth(page) === topDepth && page.url.endsWith('/')) || /\/404$/.test(pageKey(page.url));
  const bots = botAccess(whole);
  // A list's later pages rightly have its title.
  const named = wholePages.filter(({ url }) => !isLaterPage(url));
  const sharedTitles = sharing(named, ({ title }) => title);
  const sharedSnippets = sharing(named, ({ snippet }) => snippet);
  const changes = [
    ...causes,
    ...sharingChanges('title', sharedTitles, pages.length),
    ...sharingChanges('snippet', sharedSnippets, pages.length),
  ];
  const blocking = bots.find(({ searches, rules }) => searches && rules.length)?.rules[0];
  for (const { rule, example } of changes)
    if (rule === robotsBlocked.id && blocking) leadToRobots(example, blocking, whole);
  return {
    pages,
    changes: changes.sort((a, b) => b.harm - a.harm),
    bots,
    orphans: isLinked && wholePages.filter((page) => !isLinked(page.url) && !isEntrance(page)).map(({ path }) => path),
    sharedTitles,
    sharedSnippets,
    counts,
  };
}

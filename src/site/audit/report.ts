import { blockingRule, BOTS, parseRobots } from '../../core/robots';
import { RULES } from '../../core/rules';
import type { Severity } from '../../core/types';
import type { PlacedFinding } from '../../core/view/summary';
import { pageKey } from '../paths';
import type { Audit, AuditedPage, BotAccess, Change, Place } from './types';

const WEIGHTS: Record<Severity, number> = { error: 1000, warning: 30, information: 1, hint: 0.05 };

export interface Entry {
  page: AuditedPage;
  isFragment: boolean;
  robots?: { path: string; text: string };
}

/** Where a finding is to be mended: in the page, or in its built layout. */
export const placeOf = (page: AuditedPage, finding: PlacedFinding): Place => {
  const { line, column } = finding.layout ?? finding;
  return { path: finding.layout?.path ?? page.path, line, column };
};

const severityOf = (finding: PlacedFinding): Severity => finding.layout?.severity ?? finding.severity;

function badness({ findings, incomplete, firstRead, contentLine }: AuditedPage): number {
  const worst = new Map(findings.map((finding) => [finding.rule, WEIGHTS[severityOf(finding)]]));
  return (
    (incomplete ? 1e6 : 0) +
    [...worst.values()].reduce((a, b) => a + b, 0) +
    (1 - firstRead.contentShare) / 2 +
    Math.min(contentLine ?? 0, 1000) / 50
  );
}

function groupBy<T>(items: T[], keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(item);
  }
  return [...groups.values()];
}

/** Groups findings into changes, and leaves each fault of the layout on one page only, at its full severity. */
function findChanges(pages: AuditedPage[]): Change[] {
  const all = pages.flatMap((page) => page.findings.map((finding) => ({ page, finding })));
  const repeats = new Set<PlacedFinding>();
  const changes = groupBy(all, ({ finding }) => finding.layout?.cause ?? `${finding.rule} ${finding.severity}`).map(
    (group): Change => {
      const [{ page, finding }] = group;
      const affected = new Set(group.map((item) => item.page)).size;
      const example = { ...placeOf(page, finding), message: finding.message };
      const { rule, layout } = finding;
      if (layout) {
        for (const item of group.slice(1)) repeats.add(item.finding);
        for (const item of group) (item.page.layoutFaults ??= []).push(rule);
        Object.assign(finding, {
          severity: layout.severity,
          message: affected > 1 ? `${finding.message} It affects ${affected} pages.` : finding.message,
        });
        layout.pages = affected;
      }
      const [most] = groupBy(group, (item) => item.finding.tag ?? '').sort((a, b) => b.length - a.length);
      const isCommon =
        affected > 2 && severityOf(finding) !== 'hint' && new Set(most.map((item) => item.page)).size >= affected * 0.8;
      const advice = RULES.find(({ id }) => id === rule)!.advice;
      return {
        rule,
        severity: finding.severity,
        advice,
        pages: affected,
        findings: layout ? 1 : group.length,
        isShared: layout !== undefined || rule === 'robots-blocked',
        commonTag: isCommon ? most[0].finding.tag : undefined,
        example,
      };
    },
  );
  for (const page of pages) page.findings = page.findings.filter((finding) => !repeats.has(finding));
  return changes.sort((a, b) => WEIGHTS[b.severity] * Math.sqrt(b.pages) - WEIGHTS[a.severity] * Math.sqrt(a.pages));
}

function botAccess(entries: Entry[]): BotAccess[] {
  const sites = groupBy(
    entries.filter(({ robots }) => robots),
    ({ robots }) => robots!.path,
  ).map((group) => ({ group, path: group[0].robots!.path, groups: parseRobots(group[0].robots!.text) }));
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
    return { ...bot, allowed: entries.length - blocks.length, blocked: blocks.length, rules };
  });
}

const sharing = (pages: AuditedPage[], textOf: (page: AuditedPage) => string): Audit['sharedTitles'] =>
  groupBy(pages.filter(textOf), textOf)
    .filter((group) => group.length > 1)
    .sort((a, b) => b.length - a.length)
    .map((group) => ({ text: textOf(group[0]), pages: group.map(({ path }) => path) }));

/** `linked` holds the key of every address that some other page links to, if all links are known. */
export function makeReport(entries: Entry[], linked: Set<string> | undefined): Audit {
  const scores = new Map(entries.map(({ page }) => [page, badness(page)]));
  const pages = [...scores.keys()].sort((a, b) => scores.get(b)! - scores.get(a)! || (a.path < b.path ? -1 : 1));
  const changes = findChanges(pages);
  const whole = entries
    .filter(({ page, isFragment }) => !page.incomplete && !isFragment)
    .sort((a, b) => (a.page.path < b.page.path ? -1 : 1));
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
  return {
    pages,
    changes,
    bots: botAccess(whole),
    orphans:
      linked &&
      wholePages.filter((page) => !linked.has(pageKey(page.url)) && !isEntrance(page)).map(({ path }) => path),
    sharedTitles: sharing(wholePages, ({ title }) => title),
    sharedSnippets: sharing(wholePages, ({ snippet }) => snippet),
    counts,
  };
}

import { LIMITS } from '../limits';
import type { Page } from '../page';
import { inLayout, LAYOUT_BASE } from '../parse/mapped-text';
import { collapse, count, positionsIn } from '../text';
import type { Finding, Fix, Severity } from '../types';
import { disabledByComments } from './directives';
import { RULES } from './index';
import type { Report, Rule } from './rule';

const editsOwnText = (page: Page, fix: Fix | undefined | false): fix is Fix =>
  Boolean(fix) && (fix as Fix).edits.every(({ end }) => end <= page.source.length);

function ownFinding(page: Page, rule: Rule, severity: Severity, { at, message, fixes = [], link }: Report): Finding {
  const finding: Finding = {
    rule: rule.id,
    severity,
    message,
    start: at.start,
    end: at.end,
    fixes: (Array.isArray(fixes) ? fixes : fixes()).filter((fix) => editsOwnText(page, fix)),
  };
  return link ? { ...finding, link } : finding;
}

/** The author of a post often cannot change the theme, so its faults are told once, quietly, and have no fix. */
function layoutFinding(page: Page, rule: Rule, severity: Severity, reports: Report[]): Finding {
  const [{ at, message }] = reports;
  const { path, html } = page.layout!;
  const start = at.start - LAYOUT_BASE;
  const more = reports.length > 1 ? ` It has ${count(reports.length - 1, 'more like this', 'more like this')}.` : '';
  // Addresses and texts in a theme's markup change from page to page.
  const cause = `${rule.id} ${collapse(/^<[^>]*>/.exec(page.map.textAt(at))?.[0] ?? '')
    .replace(/(\.\.?\/)+/g, '')
    .slice(0, 200)}`;
  return {
    rule: rule.id,
    severity: severity === 'hint' ? 'hint' : 'information',
    message: `In the site’s layout: ${message}${more}`,
    ...page.titleRange,
    fixes: [],
    layout: { path, start, end: at.end - LAYOUT_BASE, ...positionsIn(html)(start), severity, cause },
  };
}

function capped(reports: Report[]): Report[] {
  const shown = reports.slice(0, LIMITS.findingsPerRule);
  const more = count(reports.length - shown.length, 'more finding');
  if (reports.length > shown.length)
    shown.at(-1)!.message += ` ${more} of this rule not shown: the limit is ${LIMITS.findingsPerRule}.`;
  return shown;
}

export function runRules(page: Page): { findings: Finding[]; notRun: string[] } {
  const disabledFor = disabledByComments(page);
  const findings: Finding[] = [];
  const notRun: string[] = [];
  for (const rule of RULES) {
    const severity = page.options.rules?.[rule.id] ?? rule.severity;
    if (severity === 'off') continue;
    if ((rule.needs && page.isFragment) || (rule.needs === 'layout' && page.markdown && !page.layout)) {
      notRun.push(rule.id);
      continue;
    }
    const isDisabled = disabledFor(rule.id);
    const reports = rule.check(page);
    const inTheLayout = reports.filter(({ at }) => inLayout(at.start));
    const own = reports.filter(({ at }) => !inLayout(at.start) && !isDisabled(at.start));
    findings.push(...capped(own).map((report) => ownFinding(page, rule, severity, report)));
    if (inTheLayout.length && !isDisabled(page.titleRange.start))
      findings.push(layoutFinding(page, rule, severity, inTheLayout));
  }
  return { findings: findings.sort((a, b) => a.start - b.start), notRun };
}

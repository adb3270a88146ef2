import { withoutDotSteps } from '../address';
import type { Diagnosis } from '../fixes/quick-fix';
import { uniqueBy } from '../lists';
import { plainRange, textAt } from '../origin';
import type { Page } from '../page';
import { collapse, formatNumber, positionsIn } from '../text';
import type { LayoutFault, Severity } from '../types';
import { IN_LAYOUT, type Report, type Rule } from './rule';

const LONGEST_CAUSE = 200;
const MOST_PARTS = 12;

function faultOf({ id }: Rule, severity: Severity, { at }: Report): LayoutFault {
  const { path = '', text } = at.file;
  // Addresses and texts in a theme's markup change from page to page.
  const tag = withoutDotSteps(collapse(/^<[^>]*>/.exec(textAt(at))?.[0] ?? ''));
  const cause = `${id} ${tag.slice(0, LONGEST_CAUSE)}`;
  return { path, ...plainRange(at), ...positionsIn(text)(at.start), severity, cause };
}

/** The author of a post often cannot change the theme, so its faults are told once, quietly, and have no fix. */
export function layoutDiagnosis(
  page: Page,
  rule: Rule,
  reports: Report[],
  severityOf: (report: Report) => Severity,
): Diagnosis {
  const [first] = reports;
  const layout = faultOf(rule, severityOf(first), first);
  // The minor faults of a frame share a key although several templates may write them.
  const distinct = uniqueBy(reports, (report) => (report.isMinor ? report : (report.repeatKey ?? report)));
  if (distinct.length > 1)
    layout.parts = distinct.slice(0, MOST_PARTS).map((report) => ({
      message: IN_LAYOUT + report.message,
      isMinor: report.isMinor,
      layout: faultOf(rule, severityOf(report), report),
    }));
  const more = reports.length > 1 ? ` It has ${formatNumber(reports.length - 1)} more like this.` : '';
  return {
    rule: rule.id,
    severity: layout.severity === 'hint' ? 'hint' : 'information',
    message: IN_LAYOUT + first.message + more,
    ...plainRange(page.titleOrigin),
    isMinor: reports.every((report) => report.isMinor) || undefined,
    fixes: () => [],
    layout,
  };
}

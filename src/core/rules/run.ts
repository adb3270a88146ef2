import type { Document } from '../document/document';
import { type Diagnosis, fixesIn, type QuickFix } from '../fixes/quick-fix';
import { LIMITS } from '../limits';
import { lastOf } from '../lists';
import { plainRange } from '../origin';
import type { Page, ReadPage } from '../page';
import { count, errorMessage } from '../text';
import type { NotRunReason, Range, Severity } from '../types';
import { disabledByComments, type IsDisabled } from './directives';
import { layoutDiagnosis } from './layout-faults';
import { type Grouped, groupRepeats } from './repeats';
import { type Report, type Rule, severityOf } from './rule';

export interface Checked {
  diagnoses: Diagnosis[];
  notRun: Map<string, NotRunReason>;
  /** A sentence for each rule that threw an error. */
  failures: string[];
}

function isInStandIn({ document }: Page, { start, end }: Range): boolean {
  return document.standIns.some(
    (place) => place.start < end && start < place.end && !(start < place.start && place.end < end),
  );
}

const severityFor = ({ options }: Page, { id }: Rule, usual: Severity, report: Report): Severity =>
  options.rules?.[id] ? usual : (report.severity ?? usual);

function ownDiagnosis(page: Page, rule: Rule, severity: Severity, report: Grouped): Diagnosis {
  const { at, message, fixes, link, repeats, isMinor } = report;
  const editsStandIn = (fix: QuickFix): boolean =>
    (fix.kind === 'edit' || fix.kind === 'move') && fix.edits.some((edit) => isInStandIn(page, edit));
  return {
    rule: rule.id,
    severity: severityFor(page, rule, severity, report),
    message,
    repeats: repeats?.map(plainRange),
    isMinor,
    ...plainRange(at),
    fixes: () => fixesIn(page.source, fixes?.() ?? []).filter((fix) => !editsStandIn(fix)),
    link: link && !isInStandIn(page, link.label) ? { ...link, label: plainRange(link.label) } : undefined,
  };
}

/** A loop or a shortcode may print one fault many times. */
function withKeyOfStandIn(page: Page, report: Report): Report {
  const { at, repeatKey } = report;
  return repeatKey === undefined && isInStandIn(page, at) ? { ...report, repeatKey: `at ${at.start}` } : report;
}

function capped(reports: Report[]): Report[] {
  const shown = reports.slice(0, LIMITS.findingsPerRule);
  const more = count(reports.length - shown.length, 'more finding');
  if (reports.length > shown.length)
    lastOf(shown).message += ` ${more} of this rule not shown: the limit is ${LIMITS.findingsPerRule}.`;
  return shown;
}

function diagnose(page: Page, rule: Rule, severity: Severity, reports: Report[], isDisabled: IsDisabled): Diagnosis[] {
  const { file } = page.source;
  const own = reports
    .filter(({ at }) => at.file === file && !isDisabled(at.start))
    .map((report) => withKeyOfStandIn(page, report));
  const elsewhere = reports.filter(({ at }) => at.file !== file);
  const diagnoses = capped(groupRepeats(rule, own)).map((report) => ownDiagnosis(page, rule, severity, report));
  if (elsewhere.length && !isDisabled(page.titleOrigin.start))
    diagnoses.push(layoutDiagnosis(page, rule, elsewhere, (report) => severityFor(page, rule, severity, report)));
  return diagnoses;
}

function applies({ isAbout, fitsPlainText = false }: Rule, { document, reading }: ReadPage): boolean {
  if (document.isPlainText) return fitsPlainText;
  return !isAbout || !reading.reader.omits?.includes(isAbout);
}

function unmetNeed({ needs }: Rule, { isFragment, lacksLayout }: Document): NotRunReason | undefined {
  if (needs && isFragment) return 'fragment';
  return needs === 'layout' && lacksLayout ? 'no-layout' : undefined;
}

/** Runs each rule apart from the others: one that throws costs its own findings, and is reported. */
export function runRules(page: ReadPage, rules: readonly Rule[], checkpoint?: () => void): Checked {
  const disabledFor = disabledByComments(page);
  const found = new Map<Rule, Diagnosis[]>();
  const notRun = new Map<string, NotRunReason>();
  const failures: string[] = [];
  const superseded = new Set<string>();
  for (const rule of rules) {
    checkpoint?.();
    const severity = severityOf(rule, page.options);
    if (severity === 'off' || !applies(rule, page)) continue;
    const unmet = unmetNeed(rule, page.document);
    if (unmet) {
      notRun.set(rule.id, unmet);
      continue;
    }
    try {
      const reports = rule.check(page);
      found.set(rule, diagnose(page, rule, severity, reports, disabledFor(rule.id)));
      if (reports.length) for (const id of rule.supersedes ?? []) superseded.add(id);
    } catch (error) {
      notRun.set(rule.id, 'failed');
      failures.push(`The rule ${rule.id} failed on this page: ${errorMessage(error)}.`);
    }
  }
  const diagnoses = [...found].flatMap(([{ id }, own]) => (superseded.has(id) ? [] : own));
  return { diagnoses: diagnoses.sort((a, b) => a.start - b.start), notRun, failures };
}

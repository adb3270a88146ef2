import { withoutDotSteps } from '../../core/address';
import { groupBy, sum } from '../../core/lists';
import { adviceOf } from '../../core/rules';
import { robotsBlocked } from '../../core/rules/robots-blocked';
import { quote } from '../../core/text';
import type { Severity } from '../../core/types';
import type { PlacedFinding } from '../../core/view/summary';
import { isProseLanguage, languageOf } from '../paths';
import { SEVERITIES } from '../settings/schema';
import { tagAt } from '../theme/likeness';
import { isMendable } from '../theme/template-changes';
import { isAboutNavigation, isAboutWholePage, isSiteWide, quotedIn } from './identity';
import type { Audit, AuditedPage, Change, Place } from './types';

/** How much of a page's content a fault is taken to cost, where its figures do not say. */
const COSTS: Record<Severity, number> = { error: 1, warning: 0.1, information: 0.02, hint: 0.002 };
const COST_OF_MINOR = 0.005;
const COST_OF_SHARING = 0.1;
/** A start tag that is at fault on so many pages is likely a template's; so many with one title have it from there. */
const MANY_PAGES = 3;

/** On a large site, three pages with one title are its lists of tags in three languages. */
const TELLING_SHARE = 0.1;
const ALWAYS_MANY = 10;
const LEAST_TRACED_SHARE = 0.1;

interface Found {
  page: AuditedPage;
  finding: PlacedFinding;
}

/** Where a finding is to be mended: in the page, in the template that wrote it, or else in its built layout. */
export function placeOf(page: AuditedPage, finding: PlacedFinding): Place {
  const { layout } = finding;
  // A layout file is its own template, and there the column is known.
  if (layout?.template && layout.template.path !== layout.path)
    return { path: layout.template.path, line: layout.template.line, column: 1 };
  const { line, column } = layout ?? finding;
  return { path: layout?.path ?? page.path, line, column };
}

export const fullSeverity = (finding: PlacedFinding): Severity => finding.layout?.severity ?? finding.severity;

/** The share of a page's first read that a fault costs the content. */
function costOf({ page: { contentLine = 0, firstRead }, finding }: Found): number {
  if (finding.isMinor) return COST_OF_MINOR;
  if (!isAboutNavigation(finding.rule)) return COSTS[fullSeverity(finding)];
  return Math.min(1 - firstRead.contentShare, contentLine / (firstRead.lastLine + 1));
}

/** The start tag that is at fault, without the attributes that change from page to page. */
function tagOf({ rule, layout, tag = '' }: PlacedFinding): string {
  const written = layout ? layout.cause.slice(rule.length + 1) : tag;
  const parsed = tagAt(written, 0);
  if (!parsed) return written;
  const { name, attributes } = parsed;
  const naming = ['id', 'class', 'src'].map((attribute) => withoutDotSteps(attributes.get(attribute) ?? ''));
  // With nothing that names it, two tags are the same only if they are written so.
  return naming.some(Boolean) ? [name, ...naming].join(' ') : written;
}

/** A tag in a page's own Markdown is the author's, on however many pages it stands. */
const mayBeTemplates = ({ page, finding }: Found): boolean =>
  finding.layout !== undefined || !isProseLanguage(languageOf(page.path));

/** One menu is one cause, whether it only crowds a page's content or pushes it out. */
const kindOf = ({ rule }: PlacedFinding): string => (isAboutNavigation(rule) ? 'navigation' : rule);

const quotesOf = ({ finding }: Found): string => `${finding.rule} ${quotedIn(finding.message)}`;

function inTemplate({ finding }: Found): string | undefined {
  const template = finding.layout?.template;
  return template && `${kindOf(finding)} ${template.path}:${template.line}`;
}

/** One recipe mends a theme's sidebar and its table of contents, whichever is the larger on a page. */
function inRecipe({ finding }: Found): string | undefined {
  return finding.recipe && `${kindOf(finding)} ${finding.recipe.id}`;
}

/** Whether a finding may have the cause of the site-wide ones with its markup. With no tag to go by, it must quote the same words. */
function mayShareCause(found: Found, siteWideQuotes: Set<string>): boolean {
  const { finding } = found;
  if (isSiteWide(finding) || isAboutWholePage(finding.rule)) return true;
  if (!mayBeTemplates(found)) return false;
  return tagOf(finding) !== '' || isAboutNavigation(finding.rule) || siteWideQuotes.has(quotesOf(found));
}

const markupOfFault = ({ finding }: Found): string => `${kindOf(finding)} ${tagOf(finding)}`;

/**
 * Where twin layouts leave a tag in doubt on nearly every page, the odd page that names one does so by chance. And
 * where sources write a tag themselves, a built page whose source is not known may well have it from there.
 */
function forgetChanceTraces(all: Found[]): void {
  for (const same of groupBy(all, markupOfFault)) {
    const faults = same.flatMap(({ finding }) => finding.layout ?? []);
    const traced = faults.filter(({ template }) => template);
    const isInSources = same.some((found) => found.page.layout && !found.finding.layout && mayBeTemplates(found));
    for (const { page, finding } of same) {
      const isDoubtful = isInSources && finding.layout?.path === page.path;
      if (isDoubtful) delete finding.layout;
      else if (traced.length < faults.length * LEAST_TRACED_SHARE) delete finding.layout?.template;
    }
  }
}

/** Groups by the recipe; else by the template's line; else by the markup, if that is a layout's or is on many pages; else by the rule. */
function byCause(all: Found[]): Found[][] {
  const causes = new Map<string, string>();
  for (const same of groupBy(all, markupOfFault)) {
    const traced = same.map(inTemplate).find(Boolean);
    const { finding } = same[0];
    const isCommon =
      tagOf(finding) !== '' &&
      !isAboutWholePage(finding.rule) &&
      new Set(same.filter(mayBeTemplates).map(({ page }) => page)).size >= MANY_PAGES;
    const markup = markupOfFault(same[0]);
    if (traced) causes.set(markup, traced);
    else if (isCommon || same.some((other) => isSiteWide(other.finding))) causes.set(markup, markup);
  }
  const siteWideQuotes = new Set(all.filter(({ finding }) => isSiteWide(finding)).map(quotesOf));
  return groupBy(
    all,
    (found) =>
      inRecipe(found) ??
      inTemplate(found) ??
      (mayShareCause(found, siteWideQuotes) ? causes.get(markupOfFault(found)) : undefined) ??
      `${found.finding.rule} ${found.finding.severity}`,
  );
}

/** Leaves a fault of the layout on one page for each of its rules, at its full severity. */
function tellOnce(group: Found[]): void {
  for (const same of groupBy(group, ({ finding }) => finding.rule)) {
    const told = (
      same.find(({ finding }) => finding.layout?.template) ??
      same.find(({ finding }) => isSiteWide(finding)) ??
      same[0]
    ).finding;
    const pages = new Set(same.map(({ page }) => page));
    const repeats = new Set(same.map(({ finding }) => finding).filter((finding) => finding !== told));
    for (const page of pages) {
      page.findings = page.findings.filter((finding) => !repeats.has(finding));
      page.layoutFaults = [...(page.layoutFaults ?? []), told.rule];
    }
    told.severity = fullSeverity(told);
    if (pages.size > 1) told.message += ` It affects ${pages.size} pages.`;
    if (told.layout) told.layout.pages = pages.size;
  }
}

/** A menu may push out the content of two pages and only crowd two hundred. The heading stands beside the count of all. */
function adviceFor(ranked: Found[]): string {
  const [[{ finding }]] = groupBy(ranked, (found) => found.finding.rule).sort((a, b) => b.length - a.length);
  return adviceOf(finding.rule);
}

function changeOf(group: Found[]): Change {
  const worst = groupBy(group, ({ page }) => page).map((own) => own.reduce((a, b) => (costOf(b) > costOf(a) ? b : a)));
  const isToldOnce = group.some(({ finding }) => isSiteWide(finding));
  const ranked = group.toSorted(
    (a, b) => SEVERITIES.indexOf(fullSeverity(a.finding)) - SEVERITIES.indexOf(fullSeverity(b.finding)),
  );
  const { page, finding } = ranked[0];
  const { rule, tag, message, isMinor } = finding;
  const placed =
    ranked.find((other) => other.finding.layout?.template) ??
    ranked.find((other) => other.finding.layout?.twins) ??
    ranked.find((other) => other.finding.layout) ??
    ranked[0];
  const { layout } = placed.finding;
  const isCommon =
    !isToldOnce &&
    worst.filter(mayBeTemplates).length >= MANY_PAGES &&
    group.every((other) => tagOf(other.finding) === tagOf(finding));
  const mendable = ranked.find((other) => other.finding.recipe) ?? ranked.find((other) => isMendable(other.finding));
  const change: Change = {
    rule,
    severity: fullSeverity(finding),
    advice: adviceFor(ranked),
    pages: worst.length,
    paths: worst.map((found) => found.page.path),
    harm: sum(worst.map(costOf)),
    findings: isToldOnce ? 1 : group.length,
    isMinor,
    isShared: isToldOnce || rule === robotsBlocked.id,
    commonTag: isCommon && !isAboutWholePage(rule) ? tag : undefined,
    recipe: mendable?.finding.recipe,
    override: isToldOnce ? layout?.template?.override : undefined,
    isUntraced: (layout && !layout.template && !layout.twins && !mendable) || undefined,
    twins: mendable?.finding.recipe ? undefined : layout?.twins,
    built: mendable && {
      path: mendable.finding.layout?.path ?? mendable.page.path,
      start: (mendable.finding.layout ?? mendable.finding).start,
    },
    example: { ...(isToldOnce ? placeOf(placed.page, placed.finding) : placeOf(page, finding)), message },
  };
  if (isToldOnce) tellOnce(group);
  return change;
}

/** One change for each cause. `pages` are worst first. */
export function changesFor(pages: AuditedPage[]): Change[] {
  const all = pages.flatMap((page) => page.findings.map((finding) => ({ page, finding })));
  forgetChanceTraces(all);
  return byCause(all).map(changeOf);
}

/** Many pages with one title, or one snippet, cannot be told apart in search results. */
export function sharingChanges(what: 'title' | 'snippet', groups: Audit['sharedTitles'], total: number): Change[] {
  return groups
    .filter(({ pages }) => pages.length >= Math.max(MANY_PAGES, Math.min(ALWAYS_MANY, total * TELLING_SHARE)))
    .map(({ text, pages }) => ({
      rule: `shared-${what}`,
      severity: 'information',
      advice: `Give each page a ${what} of its own`,
      pages: pages.length,
      paths: pages,
      harm: pages.length * COST_OF_SHARING,
      findings: 0,
      isShared: false,
      example: { path: pages[0], line: 1, column: 1, message: `These pages all have the ${what} ${quote(text)}.` },
    }));
}

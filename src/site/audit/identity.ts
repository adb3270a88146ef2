import { withoutDotSteps } from '../../core/address';
import { contentAfterCutoff } from '../../core/rules/content-after-cutoff';
import { descriptionMissing } from '../../core/rules/description-missing';
import { h1Ambiguous } from '../../core/rules/h1-ambiguous';
import { h1Missing } from '../../core/rules/h1-missing';
import { heavyNavigation } from '../../core/rules/heavy-navigation';
import { pageNoindex } from '../../core/rules/page-noindex';
import { pageTooLarge } from '../../core/rules/page-too-large';
import { robotsBlocked } from '../../core/rules/robots-blocked';
import { sourceSignals } from '../../core/rules/source-signals';
import { titleMissing } from '../../core/rules/title-missing';
import type { Analysis } from '../../core/types';
import type { PlacedFinding } from '../../core/view/summary';

/** A page has each of these once, wherever it is marked. */
const WHOLE_PAGE_RULES = [
  h1Missing,
  titleMissing,
  descriptionMissing,
  sourceSignals,
  pageNoindex,
  pageTooLarge,
  robotsBlocked,
].map(({ id }) => id);
export const NAVIGATION_RULES = [heavyNavigation.id, contentAfterCutoff.id];

export const isAboutWholePage = (rule: string): boolean => WHOLE_PAGE_RULES.includes(rule);

export const isAboutNavigation = (rule: string): boolean => NAVIGATION_RULES.includes(rule);

export const isOncePerPage = (rule: string): boolean =>
  isAboutWholePage(rule) || isAboutNavigation(rule) || rule === h1Ambiguous.id;

/** A fault of the layout or of the site's frame is told on one page only, and that may be another page next time. */
export const isSiteWide = ({ layout, recipe, isMinor }: PlacedFinding): boolean =>
  (layout ?? recipe) !== undefined || isMinor === true;

export const lacksLayout = ({ notRunBecause = {} }: Pick<Analysis, 'notRunBecause'>): boolean =>
  Object.values(notRunBecause).includes('no-layout');

export const quotedIn = (message: string): string => message.match(/“[^”]*”/g)?.join() ?? '';

/**
 * One for each place of a finding. They are equal in two audits, although lines have moved and figures have changed.
 * `usesMarked` is false when one of the audits was saved without the marked text.
 */
export function identitiesOf(finding: PlacedFinding, usesMarked: boolean): string[] {
  const { rule, message, layout, tag, repeats = [] } = finding;
  if (isOncePerPage(rule)) return [rule];
  if (layout) return [layout.cause];
  if (rule.startsWith('query-')) return [`${rule} ${quotedIn(message)}`];
  const marks = usesMarked ? [finding, ...repeats].map(({ marked }) => marked) : [tag];
  return marks.map((mark = '') => `${rule} ${withoutDotSteps(mark)}`);
}

/** Tells two menus of one site apart. */
export const causeOf = ({ rule, recipe, layout }: PlacedFinding): string => `${rule} ${recipe?.id ?? layout?.cause}`;

/** Equal for a template's fault in two audits, although it is told on another page, with other values in its tag. */
export function identityInTemplate({ rule, layout }: PlacedFinding): string | undefined {
  return layout?.template && `${rule} ${layout.template.path} ${layout.written ?? ''}`;
}

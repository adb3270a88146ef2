import type { Offer, ShownFinding } from '../fixes/quick-fix';
import type { Origin } from '../origin';
import type { Page, ReadPage } from '../page';
import type { Subject } from '../readers/reader';
import type { AnalyzeOptions, Severity } from '../types';

export interface Report {
  at: Origin;
  message: string;
  /** A lesser severity than the rule's own. One that the settings give the rule goes before it. */
  severity?: Severity;
  isMinor?: boolean;
  /** Reports with the same key are one fault in repeated markup, and become one finding. */
  repeatKey?: string;
  /** It is called only when fixes are asked for, so that typing pays nothing for them. */
  fixes?: () => Offer[];
  link?: Omit<NonNullable<ShownFinding['link']>, 'label'> & { label: Origin };
}

export interface Example extends Partial<AnalyzeOptions> {
  text: string;
  /** How to show a text that is too long to print. */
  shown?: string;
}

interface RuleFacts {
  id: string;
  severity: Severity;
  /** What to do about it, in a few words. */
  advice: string;
  reason: string;
  firesOn: string;
  silentOn?: string;
  fixes?: string;
  /** `page`: not for fragments. `layout`: also not for a source whose layout is unknown. */
  needs?: 'page' | 'layout';
  /** It says nothing to a reader that has no use for this. */
  isAbout?: Subject;
  /** It holds for a response that is not HTML, too. */
  fitsPlainText?: boolean;
  /** Rules that stay silent on a page where this one fires. */
  supersedes?: readonly string[];
  /** The fix of a repeated fault mends every repeat, since it needs no words of the author's. */
  mendsRepeats?: boolean;
  /** It marks the words inside an element with this tag, so its template is found by that element. */
  marksWordsOf?: string;
  bad: Example;
  good: Example;
}

/** A rule that holds whatever the reader. It is not given the Reading. */
export interface DocumentRule extends RuleFacts {
  checks: 'document';
  check(page: Page): Report[];
}

export interface ReadingRule extends RuleFacts {
  checks: 'reading';
  check(page: ReadPage): Report[];
}

export type Rule = DocumentRule | ReadingRule;

export const severityOf = (rule: Rule, { rules }: Pick<AnalyzeOptions, 'rules'>): Severity | 'off' =>
  rules?.[rule.id] ?? rule.severity;

/** How a finding's message starts when its fault is not in the author's file. */
export const IN_LAYOUT = 'In the site’s layout: ';

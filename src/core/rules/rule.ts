import type { Page } from '../page';
import type { AnalyzeOptions, Finding, Fix, Range, Severity } from '../types';

export type Offers = (Fix | undefined | false)[];

export interface Report {
  at: Range;
  message: string;
  /** A function is called only for a finding that is shown: a page may have thousands. */
  fixes?: Offers | (() => Offers);
  link?: Finding['link'];
}

export interface Example extends Partial<AnalyzeOptions> {
  text: string;
  /** How to show a text that is too long to print. */
  shown?: string;
}

export interface Rule {
  id: string;
  severity: Severity;
  /** What to do about it, in a few words. */
  advice: string;
  reason: string;
  firesOn: string;
  silentOn?: string;
  fixes?: string;
  /** `page`: not for fragments. `layout`: also not for Markdown whose layout is unknown. */
  needs?: 'page' | 'layout';
  bad: Example;
  good: Example;
  check(page: Page): Report[];
}

import type { Finding, LayoutFault, Severity } from '../../core/types';
import type { PageSummary } from '../../core/view/summary';

export interface AuditedPage extends Omit<PageSummary, 'links' | 'kind' | 'isWhole'> {
  /** Relative to the audit's base folder, or an address. */
  path: string;
  /** How many addresses the agent gets a link to, on the whole page. An older saved audit lacks it. */
  linkCount?: number;
  /** The rules that this page's layout breaks. Each such finding stands on one page only. */
  layoutFaults?: string[];
  /** `--fix` changed the file. */
  fixed?: boolean;
}

export interface Place {
  path: string;
  line: number;
  column: number;
}

/** One cause, with all the pages that suffer from it. */
export interface Change {
  rule: string;
  severity: Severity;
  advice: string;
  pages: number;
  /** Those pages. */
  paths: string[];
  /** How much content the agent loses by it, in first reads. Changes are ranked by this. */
  harm: number;
  findings: number;
  isMinor?: boolean;
  /** One edit to the theme or to robots.txt mends all the pages. */
  isShared: boolean;
  /** A start tag that is at fault on most of these pages, and so is likely to come from one template. */
  commonTag?: string;
  /** The recipe for the site's theme that makes this change. */
  recipe?: Finding['recipe'];
  /** Where a copy of the theme's template would take its place. */
  override?: string;
  /** The layout is at fault, and no template in the project was found for it. The place is in a built page. */
  isUntraced?: boolean;
  /** The templates that write the markup alike, where it is not known which of them did. */
  twins?: LayoutFault['twins'];
  /** The fault in one built page, if a recipe or an edit to a template may mend it. */
  built?: { path: string; start: number };
  /** The worst page's message, and its place. */
  example: Place & { message: string };
}

export interface BotAccess {
  name: string;
  purpose: string;
  searches: boolean;
  allowed: number;
  blocked: number;
  /** The lines of robots.txt that block pages. */
  rules: { path: string; line: number; text: string; pages: number }[];
}

export interface Audit {
  /** Worst first. */
  pages: AuditedPage[];
  changes: Change[];
  bots: BotAccess[];
  /** Pages that no other audited page links to. Absent when the site's links are not all known. */
  orphans?: string[];
  sharedTitles: { text: string; pages: string[] }[];
  sharedSnippets: { text: string; pages: string[] }[];
  counts: Record<Severity | 'pages' | 'notAnalysed', number>;
  cancelled?: boolean;
  /** Only part of a site was audited, so nothing here holds for the whole of it. */
  isPartial?: boolean;
  /** What the author should know before trusting it. */
  notes?: string[];
  /** In the editor, what has changed since the last audit. */
  sinceLast?: string;
  /** The pages that have changed most since then. */
  changedSinceLast?: { path: string; status: string; details: string[] }[];
}

import type { PageSummary } from '../../core/view/summary';
import type { Pool } from '../../worker/pool';
import { isOnSite } from '../links';
import { pageKey } from '../paths';
import { type Loaded, type Progress, type Target, visitPages } from './pages';
import { type Entry, makeReport } from './report';
import type { Audit } from './types';

export interface AuditOptions extends Progress {
  /** How a path is shown in the result. */
  show: (path: string) => string;
  /** Called before a page is analysed. It may mend the page, and returns whether it did. */
  prepare?: (target: Target, loaded: Loaded) => Promise<boolean>;
}

/** A summary, with what was wrong with the files around its page. */
export function withProblem(summary: PageSummary, problem: string | undefined): PageSummary {
  return problem ? { ...summary, isWhole: false, incomplete: summary.incomplete ?? problem } : summary;
}

/** Gathers the pages of one audit, from files and from addresses. */
export class Auditor {
  private readonly entries: Entry[] = [];
  private readonly linked = new Set<string>();
  private knowsAllLinks = true;

  constructor(
    private readonly pool: Pool,
    private readonly options: AuditOptions,
  ) {}

  async addFiles(targets: Target[]): Promise<void> {
    const { show, prepare } = this.options;
    await visitPages(
      targets,
      this.pool.size * 2,
      this.options,
      async (target, loaded) => {
        const fixed = await prepare?.(target, loaded);
        const { job, context } = loaded;
        const summary = await this.pool.run('summary', [job], { background: true });
        if (context.isBuilt)
          for (const finding of summary.findings) finding.fixes = finding.fixes.filter(({ edits }) => !edits.length);
        // With no layout there is no menu, and the menu is what reaches most pages.
        if (context.site.generator && context.layout?.kind === 'none') this.knowsAllLinks = false;
        const robots = context.robotsPath
          ? { path: show(context.robotsPath), text: job.options.robotsTxt ?? '' }
          : undefined;
        this.add(show(target.path), withProblem(summary, context.problem), robots, fixed);
      },
      (target, why) => this.addFailure(show(target.path), why),
    );
  }

  add(
    path: string,
    { links, kind, isWhole, ...summary }: PageSummary,
    robots?: Entry['robots'],
    fixed?: boolean,
  ): void {
    const { show } = this.options;
    summary.layout &&= show(summary.layout);
    for (const { layout } of summary.findings) if (layout) layout.path = show(layout.path);
    const own = pageKey(summary.url);
    for (const link of links) if (isOnSite(summary.url, link) && pageKey(link) !== own) this.linked.add(pageKey(link));
    if (kind !== 'redirect')
      this.entries.push({
        page: { path, ...summary, fixed: fixed || undefined },
        isWholePage: isWhole && kind === 'page',
        robots,
      });
  }

  addFailure(path: string, incomplete: string): void {
    const firstRead = { lastLine: 0, links: 0, contentShare: 0, blocks: [] };
    this.add(path, {
      title: '',
      url: '',
      snippet: '',
      firstRead,
      queries: [],
      notRun: [],
      findings: [],
      links: [],
      kind: 'page',
      isWhole: false,
      incomplete,
    });
  }

  /** `isWholeSite`: the pages were found in folders, so a page that none links to is worth telling. */
  finish(isWholeSite: boolean): Audit {
    const cancelled = this.options.signal?.aborted || undefined;
    return {
      ...makeReport(this.entries, isWholeSite && this.knowsAllLinks && !cancelled ? this.linked : undefined),
      cancelled,
    };
  }
}

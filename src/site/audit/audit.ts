import { sum } from '../../core/lists';
import type { Fix } from '../../core/types';
import type { PageSummary } from '../../core/view/summary';
import type { Pool } from '../../worker/pool';
import { isInside } from '../paths';
import type { PageContext } from '../project';
import { whatIsInForce } from '../settings/store';
import { addFixes } from '../surroundings';
import { traceFindings } from '../theme/trace';
import { tracedApart } from './layout-parts';
import { LinkedPages } from './linked-pages';
import { type Loaded, type Progress, type Target, visitPages } from './pages';
import { type Entry, makeReport } from './report';
import type { Audit } from './types';

/** An audit holds every page's findings at once, so it leaves out the fixes that carry whole blocks. */
const LONGEST_FIX = 2000;
const CHARACTERS_PER_EDIT = 10;

const isSmall = ({ edits }: Fix): boolean =>
  sum(edits.map(({ text }) => text.length + CHARACTERS_PER_EDIT)) <= LONGEST_FIX;

export interface AuditOptions extends Progress {
  /** How a path is shown in the result. */
  show: (path: string) => string;
  /** The folders that the pages were found in. With none, the pages were named one by one. */
  folders?: string[];
  /** Findings come with their fixes, which costs several analyses of each page. */
  withFixes?: boolean;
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
  private readonly linked = new LinkedPages();
  private readonly notes = new Set<string>();
  private coversSites = true;
  knowsAllLinks = true;
  /** Every page that a sitemap lists has been added. */
  coversServedSite = false;

  constructor(
    private readonly pool: Pool,
    readonly options: AuditOptions,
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
        if (context.isBuilt && target.isDiscovered && summary.kind === 'fragment') return;
        this.noteSite(context);
        if (this.options.withFixes) {
          await addFixes(
            this.pool,
            job,
            summary.findings,
            { project: target.project, site: context.site },
            { background: true },
          );
          if (context.isBuilt)
            for (const finding of summary.findings) finding.fixes = finding.fixes.filter(({ edits }) => !edits.length);
        }
        summary.findings = await tracedApart(summary.findings, (findings) =>
          traceFindings(target.project.cache, context, findings, { path: target.path, text: job.text }),
        );
        // With no layout there is no menu, and the menu is what reaches most pages.
        if (context.site.generator && context.layout?.kind === 'none') this.knowsAllLinks = false;
        const template = context.robotsTemplate && {
          ...context.robotsTemplate,
          path: show(context.robotsTemplate.path),
        };
        const robots = context.robotsPath
          ? { path: show(context.robotsPath), text: job.options.robotsTxt ?? '', template }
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
    for (const finding of summary.findings) {
      const { layout } = finding;
      if (layout) layout.path = show(layout.path);
      if (layout?.twins) layout.twins = layout.twins.map((twin) => ({ ...twin, path: show(twin.path) }));
      if (layout?.template) {
        const { path: template, line, override } = layout.template;
        layout.template = { path: show(template), line, override: override && show(override) };
      }
      finding.fixes = finding.fixes.filter(isSmall);
    }
    this.linked.add(summary.url, links);
    if (kind !== 'redirect')
      this.entries.push({
        page: { path, ...summary, linkCount: links.length, fixed: fixed || undefined },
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

  note(text: string): void {
    this.notes.add(text);
  }

  finish(): Audit {
    const { signal, folders = [] } = this.options;
    const cancelled = signal?.aborted || undefined;
    const isWhole = (folders.length > 0 || this.coversServedSite) && this.coversSites && !cancelled;
    const host = this.linked.standInHost(this.entries.map(({ page }) => page.url));
    if (host)
      this.note(
        `These pages link to each other at ${host}, but were read at another address, and a link to another host costs the agent more. Set siteUrl if that is the site’s host. If not, audit a build for the real one.`,
      );
    const isLinked = (url: string): boolean => this.linked.has(url, host);
    return {
      ...makeReport(this.entries, isWhole && this.knowsAllLinks ? isLinked : undefined),
      cancelled,
      isPartial: !isWhole || undefined,
      notes: this.notes.size ? [...this.notes] : undefined,
    };
  }

  private noteSite({ site, settings: { file } }: PageContext): void {
    const { folders = [], show } = this.options;
    const wholes = [site.sources, site.output ?? []].flat();
    this.coversSites &&= folders.some((folder) => wholes.some((whole) => isInside(folder, whole)));
    const fault = file?.problems.find(({ isFatal }) => isFatal);
    if (file && fault) this.notes.add(`${show(file.path)}:${fault.line}: ${fault.message} ${whatIsInForce(file)}`);
  }
}

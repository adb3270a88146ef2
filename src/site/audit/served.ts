import { errorMessage } from '../../core/text';
import type { AnalyzeOptions } from '../../core/types';
import type { Runner } from '../../worker/runner';
import { withFetched } from '../project';
import { notesOnCopies } from '../served/copies';
import type { FetchedPage, FetchedSitemap, Fetcher } from '../served/fetcher';
import { FetchProblem } from '../served/failures';
import { MOST_PAGES, pagesListedIn } from '../served/sitemap-pages';
import type { PageSettings } from '../settings/schema';
import { addFixes } from '../surroundings';
import type { Auditor } from './audit';

const REQUESTS_AT_ONCE = 4;

/** Adds pages from a server to an audit. */
export class ServedAudit {
  /** Where each page was in the end, since several addresses may redirect to one. */
  private readonly reached = new Set<AnalyzeOptions['url']>();

  constructor(
    private readonly runner: Runner,
    private readonly auditor: Auditor,
    private readonly fetcher: Fetcher,
    private readonly settings: PageSettings,
  ) {}

  /** A page, or the pages of a sitemap. A failure costs its page only. */
  async add(address: string, mostPages?: number): Promise<void> {
    try {
      const fetched = await this.fetcher.open(address);
      if ('sitemap' in fetched) return await this.addSitemap(fetched, mostPages);
      if (fetched.note) this.auditor.note(`${address}: ${fetched.note}`);
      await this.addPage(address, fetched);
    } catch (error) {
      this.auditor.addFailure(address, errorMessage(error));
    }
  }

  async addSitemap(sitemap: FetchedSitemap, mostPages = MOST_PAGES): Promise<void> {
    const { auditor } = this;
    const fetcher = this.fetcher.crawler();
    const { signal, onPage } = auditor.options;
    const { addresses, isAll, notes, failures } = await pagesListedIn(fetcher, sitemap, mostPages, signal);
    if (!addresses.length && !failures.length && !signal?.aborted)
      throw new Error(['This sitemap lists no page of its host.', ...notes].join(' '));
    for (const note of notes) auditor.note(note);
    for (const { address, why } of failures) auditor.addFailure(address, why);
    const queue = [...addresses];
    const copies: string[] = [];
    let done = 0;
    let isThrottled = false;
    const lane = async (): Promise<void> => {
      for (
        let address;
        !isThrottled && !signal?.aborted && (address = queue.shift());
        onPage?.(++done, addresses.length)
      ) {
        try {
          const page = await fetcher.page(address);
          if (page.markdownCopy) copies.push(page.markdownCopy);
          if (!this.reached.has(page.options.url)) await this.addPage(page.options.url ?? address, page);
        } catch (error) {
          isThrottled ||= error instanceof FetchProblem && error.isThrottled;
          if (!signal?.aborted) auditor.addFailure(address, errorMessage(error));
        }
      }
    };
    await Promise.all(Array.from({ length: REQUESTS_AT_ONCE }, lane));
    if (done < addresses.length) onPage?.(done, done);
    if (isThrottled)
      auditor.note(
        `The server asked for fewer requests (HTTP 429), so the audit stopped after ${done} of ${addresses.length} pages.`,
      );
    else if (!signal?.aborted) for (const note of await notesOnCopies(fetcher, sitemap.url, copies)) auditor.note(note);
    auditor.coversServedSite = isAll && !isThrottled;
  }

  private async addPage(name: string, { text, options: given, withheld }: FetchedPage): Promise<void> {
    const { runner, auditor } = this;
    this.reached.add(given.url);
    if (withheld) auditor.knowsAllLinks = false;
    const job = { text, options: withFetched(this.settings, given) };
    const robots =
      given.robotsTxt === undefined
        ? undefined
        : { path: new URL('/robots.txt', given.url).href, text: given.robotsTxt };
    const summary = await runner.run('summary', [job], { background: true });
    if (auditor.options.withFixes) await addFixes(runner, job, summary.findings, undefined, { background: true });
    auditor.add(name, summary, robots);
  }
}

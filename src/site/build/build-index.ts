import type { SourcePrint } from '../../core/build/fingerprint';
import { addTo, lastOf } from '../../core/lists';
import { countRuns, type RunIndex } from '../../core/run-index';
import { lettersOf } from '../../core/text';
import type { Runner } from '../../worker/runner';
import { type FileCache, readTextFile } from '../file-cache';
import { languageOf, relative, withoutExtension } from '../paths';

const MOST_PAGES = 20_000;
/** Pages go to a worker in batches of about so many characters. */
const BATCH_CHARACTERS = 2_000_000;
const INDEX_DEADLINE_MS = 60_000;
/** A page must have this share of a source's runs of words. */
const LEAST_COVERAGE = 0.4;
/** Pages this close to the best are told apart by their paths. */
const NEAR_BEST = 0.1;
/** With fewer runs, a source is known by its title and its name. */
export const LEAST_PROBES = 4;
/** A page with another name and another title must be at least this much the source's text, or it only quotes it. */
const LEAST_OWN_SHARE = 0.25;

const SAME_NAME = 100;

interface IndexedPage {
  path: string;
  names: string[];
  title: string;
  size: number;
}

/** The names in a path, without extensions, ordering numbers, dates, or a last name that stands for its folder. */
export function namesIn(path: string): string[] {
  const names = withoutExtension(path)
    .split('/')
    .flatMap((name) => name.split(/\.(?=[a-z]{2}(?:-\w+)?$)/i).reverse());
  if (/^(_?index|readme|\+?page)$/i.test(lastOf(names))) names.pop();
  return names.map((name) => lettersOf(name.replace(/^[\d-]+[-_. ](?=\D)/, ''))).filter(Boolean);
}

/** How alike a source's path and a page's are. The same last name counts most, and a folder that only the page has, against. */
export function likeness(source: string[], page: string[]): number {
  const shared = page.filter((name) => source.some((own) => own === name || own.endsWith(name))).length;
  const endsAlike = page.length > 0 && source.at(-1) === page.at(-1);
  return endsAlike ? SAME_NAME + shared - (page.length - shared) : shared;
}

/** A build's pages, searchable by their text. It is made once for each build. */
export class BuildIndex {
  private readonly byName = new Map<string | undefined, IndexedPage[]>();

  private constructor(
    private readonly pages: IndexedPage[],
    private readonly runs: RunIndex,
  ) {
    for (const page of pages) addTo(this.byName, page.names.at(-1), page);
  }

  static of(cache: FileCache, runner: Runner, output: string): Promise<BuildIndex> {
    return cache.remember('index', output, async () => {
      const pages: IndexedPage[] = [];
      const runs: Uint32Array[] = [];
      const paths = await builtPages(cache, output);
      for (let next = 0; next < paths.length;) {
        const first = next;
        const texts: string[] = [];
        for (let size = 0; next < paths.length && size < BATCH_CHARACTERS; size += lastOf(texts).length)
          texts.push((await readTextFile(cache.files, paths[next++]).catch(() => undefined))?.text ?? '');
        (await runner.run('pagePrints', [texts], { background: true })).forEach((print, i) => {
          const path = paths[first + i];
          if (print.isRedirect) return;
          pages.push({ path, names: namesIn(relative(output, path)), title: print.title, size: print.runs.length });
          runs.push(print.runs);
        });
      }
      return new BuildIndex(
        pages,
        await runner.run('indexRuns', [runs], { background: true, deadlineMs: INDEX_DEADLINE_MS }),
      );
    });
  }

  /** The pages that may be a source's, likeliest first. */
  candidates({ probes, size, title }: SourcePrint, names: string[]): string[] {
    const { counts, telling } = countRuns(this.runs, probes);
    const isTitled = (page: IndexedPage): boolean => title !== '' && page.title.includes(title);
    const byLikeness = (a: IndexedPage, b: IndexedPage): number => likeness(names, b.names) - likeness(names, a.names);
    if (telling < LEAST_PROBES) {
      const isInLikeFolder = (page: IndexedPage): boolean =>
        page.names.length > 1 && page.names.at(-2) === names.at(-2);
      const [best, second] = (this.byName.get(names.at(-1)) ?? [])
        .filter((page) => isTitled(page) || isInLikeFolder(page))
        .sort(byLikeness);
      return best && (!second || byLikeness(best, second) < 0) ? [best.path] : [];
    }
    const found = [...counts].map(([number, count]) => ({ page: this.pages[number], coverage: count / telling }));
    const best = Math.max(0, ...found.map(({ coverage }) => coverage));
    const isOwn = ({ page, coverage }: (typeof found)[number]): boolean =>
      names.at(-1) === page.names.at(-1) ||
      (isTitled(page) && page.title.startsWith(title)) ||
      coverage * size >= page.size * LEAST_OWN_SHARE;
    return found
      .filter((entry) => entry.coverage >= Math.max(LEAST_COVERAGE, best - NEAR_BEST) && isOwn(entry))
      .sort((a, b) => byLikeness(a.page, b.page) || b.coverage - a.coverage || a.page.size - b.page.size)
      .map(({ page }) => page.path);
  }
}

export function builtPages(cache: FileCache, output: string): Promise<string[]> {
  return cache.remember('pages', output, () =>
    cache.filesUnder(output, (name) => languageOf(name) === 'html', MOST_PAGES),
  );
}

import { errorMessage } from '../../core/text';
import type { Job } from '../../worker/tasks';
import { isErrorPage } from '../build/routes';
import { readTextFile, type TextFile } from '../file-cache';
import { isCodeLanguage, languageOf } from '../paths';
import type { PageContext, Project } from '../project';
import type { PageSettings } from '../settings/schema';
import type { Found } from './discover';

export interface Target extends Found {
  project: Project;
  defaults?: PageSettings;
  forced?: PageSettings;
  /** The text of the open editor, in place of the file's. */
  unsaved?: string;
}

export interface Loaded {
  job: Job;
  context: PageContext;
  file?: TextFile;
}

export async function loadPage(
  { project, path, top, defaults, forced, unsaved, problem }: Target,
  background = false,
): Promise<Loaded> {
  if (problem) throw new Error(problem);
  const file = unsaved === undefined ? await readTextFile(project.cache.files, path) : undefined;
  const text = unsaved ?? file?.text ?? '';
  const context = await project.contextOf({ path, text, top, defaults, forced, background });
  // A page in UTF-16 reads as its UTF-8 twin does; one in a legacy charset is served at its size on disk.
  const byteLength = file && !/^utf/i.test(file.encoding) ? file.size : undefined;
  return { job: { text, options: { ...context.options, byteLength } }, context, file };
}

export interface Progress {
  signal?: AbortSignal;
  onPage?: (done: number, total: number) => void;
}

/**
 * Visits each page once, a few at a time. Sources go first, so that the built pages that they stand for are left out.
 * A failure costs its page only.
 */
export async function visitPages(
  targets: Target[],
  width: number,
  { signal, onPage }: Progress,
  visit: (target: Target, loaded: Loaded) => Promise<void>,
  fail: (target: Target, why: string) => void,
): Promise<void> {
  const isSource = ({ path, needsBuiltPage }: Target): boolean =>
    needsBuiltPage === true || languageOf(path) !== 'html';
  const sources = targets.filter(isSource);
  const others = targets.filter((target) => !isSource(target));
  const unclaimed = new Set(others.map(({ path }) => path));
  let sourcesLeft = sources.length;
  let done = 0;
  async function visitOne(target: Target): Promise<void> {
    try {
      const loaded = await loadPage(target, true);
      if (loaded.context.notAPage && (target.isDiscovered || isCodeLanguage(languageOf(target.path)))) return;
      const { layout } = loaded.job.options;
      if (layout && !layout.borrowed) {
        unclaimed.delete(layout.path);
        if (target.isDiscovered && isErrorPage(layout.path)) return;
      } else if (target.needsBuiltPage) return;
      await visit(target, loaded);
    } catch (error) {
      if (target.needsBuiltPage) return;
      fail(target, errorMessage(error));
    }
    done++;
  }
  for (const batch of [sources, others]) {
    let next = 0;
    const lane = async (): Promise<void> => {
      while (next < batch.length && !signal?.aborted) {
        const target = batch[next++];
        if (batch === others && !unclaimed.has(target.path)) continue;
        await visitOne(target);
        if (batch === sources) sourcesLeft--;
        else unclaimed.delete(target.path);
        // Each source that is left is expected to stand for one of the built pages.
        onPage?.(done, done + Math.max(sourcesLeft, unclaimed.size));
      }
    };
    await Promise.all(Array.from({ length: width }, lane));
  }
}

import ignore from 'ignore';
import { findFrontMatter } from '../core/source/front-matter-block';
import type { FileCache } from './file-cache';
import { ancestors, basename, dirname, isInside, join, languageOf, relative } from './paths';
import { isBuildOutput, type Site } from './site';

const REPOSITORY_FILE =
  /^(?:readme|changelog|changes|history|licen[cs]e|copying|notice|contributing|code[-_]of[-_]conduct|agents|claude|gemini|skill|copilot-instructions|pull_request_template|third[-_]party[-_]notices)(?:[._-][a-z]{2,6}(?:[-_][a-z]{2})?)?\.\w+$|\.(?:instructions|prompt|agent)\.md$/i;
/** A saved report has this, and is no page of the site that it was saved in. */
export const REPORT_TITLE = '<title>First Read audit</title>';
const PAGE_KEY = /^(?:layout|permalink|title)\s*[:=]/m;
const REPOSITORY_FOLDER = /(?:^|\/)(?:node_modules|\.(?:git|github|claude|cursor|changeset|venv))\//;

/** Whether a .gitignore above a path, in the same repository, ignores it. */
export async function isIgnored(cache: FileCache, path: string, isFolder: boolean): Promise<boolean> {
  for (const folder of ancestors(dirname(path))) {
    const entries = await cache.list(folder);
    if (entries.has('.gitignore')) {
      const file = join(folder, '.gitignore');
      const rules = await cache.remember('gitignore', file, async () =>
        ignore({ allowRelativePaths: true }).add((await cache.textIfAny(file)) ?? ''),
      );
      const { ignored, unignored } = rules.test(relative(folder, path) + (isFolder ? '/' : ''));
      if (ignored || unignored) return ignored;
    }
    if (entries.has('.git')) break;
  }
  return false;
}

/** Where sources lie at the root, front matter with a page's keys tells a page from a repository's document. */
async function asksToBeBuilt(cache: FileCache, { generator, sources }: Site, path: string): Promise<boolean> {
  if (!generator || !isInside(sources, path)) return false;
  const text = (await cache.textIfAny(path)) ?? '';
  return PAGE_KEY.test(text.slice(0, findFrontMatter(text)?.end ?? 0));
}

/** Why a file gets no diagnostics, if it is not a page. */
export async function whyNotAPage(
  cache: FileCache,
  site: Site,
  path: string,
  top: string,
): Promise<string | undefined> {
  if (isBuildOutput(site, path)) return undefined;
  if (REPOSITORY_FOLDER.test(isInside(top, path) ? relative(top, path) : path))
    return 'it is in a folder of tools or packages';
  // In a generator's own folder of sources, a README or a changelog is published.
  const isPublished =
    (site.sources !== site.root || site.generator?.hasOwnFolder === true) && isInside(site.sources, path);
  const isOwnDocument = languageOf(path) !== 'html' && !isPublished && REPOSITORY_FILE.test(basename(path));
  if (isOwnDocument && !(await asksToBeBuilt(cache, site, path))) return 'it is a repository’s own document';
  // Whoever opens or audits an ignored folder means the files in it.
  return (await isIgnored(cache, path, false)) && !(await isIgnored(cache, top, true)) ? 'git ignores it' : undefined;
}

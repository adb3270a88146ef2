import { examine } from './analyze';
import { cacheForEdits } from './cache';
import { withFixesOnRequest } from './fixes/publish';
import { importQueries as readQueries } from './import/import-queries';

import { applyEdits as edit } from './text';
import type { Analysis, AnalyzeOptions, Edit, ImportedQueries } from './types';

export type * from './types';

/** What an agent reads of a page, and what it will miss. Bad input gives a result with `incomplete`; only wrong options throw. */
export function analyze(text: string, options: AnalyzeOptions): Analysis {
  return withFixesOnRequest(examine(text, options).analysis, text, options);
}

/** An `analyze` that keeps what it parsed last, for reading one page again after each edit. */
export function createAnalyzer(): typeof analyze {
  const cache = cacheForEdits();
  return (text, options) => withFixesOnRequest(examine(text, options, { cache }).analysis, text, options);
}

/** The text with a fix's edits made. */
export const applyEdits: (text: string, edits: Edit[]) => string = edit;

/** The search queries and page addresses in a saved conversation, an event stream, a HAR, a CSV or a list. With a site's address, also the snippets of its pages. */
export const importQueries: (text: string, site?: string) => ImportedQueries = readQueries;

import type { Baseline } from './build/baseline';
import type { BuiltPage } from './build/built-page';
import { Reparser } from './document/parse';
import { Sections } from './source/markdown/sections';

/** What is kept of a source, and of its built page, between analyses. */
export interface Cache {
  sections?: Sections;
  draft?: Reparser;
  served?: Reparser;
  /** What the content model last said of the served page's blocks. */
  chances?: Float32Array;
  page?: BuiltPage;
  baseline?: Baseline & { key: string };
}

/** For a caller that reads a text again after each edit. Any other gains nothing by these. */
export const cacheForEdits = (): Cache => ({ sections: new Sections(), draft: new Reparser(), served: new Reparser() });

import { describe } from 'vitest';
import { isMissing, onPath } from '../support/programs.mjs';
import { compareWithRebuild } from '../support/rebuild.mjs';
import { eleventy, hugo, jekyll, mkdocs } from '../support/site-definitions.mjs';

for (const site of [hugo, jekyll, mkdocs, eleventy]) {
  describe.skipIf(isMissing(onPath(site.program), site.name))(site.name, () => compareWithRebuild(site));
}

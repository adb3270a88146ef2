import { describe } from 'vitest';
import { compareWithRebuild } from '../support/rebuild.mjs';
import { docusaurus, next, starlight, vitepress } from '../support/site-definitions.mjs';

for (const site of [docusaurus, starlight, vitepress, next]) describe(site.name, () => compareWithRebuild(site));

import { join } from 'node:path';
import { builtSite } from '../support/built-site.mjs';
import { runInHost } from '../support/host.mjs';
import { copyOfSample, folderWith, ROOT } from '../support/programs.mjs';

const folders = [
  { name: 'sample', path: copyOfSample({ 'README.md': '![](a.png)' }) },
  { name: 'built', path: builtSite() },
];
const workspace = join(folderWith({ 'two.code-workspace': JSON.stringify({ folders }) }), 'two.code-workspace');
process.exitCode = await runInHost(join(ROOT, 'test/host/suite.cjs'), workspace);

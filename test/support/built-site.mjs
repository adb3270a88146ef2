import { execSync } from 'node:child_process';
import { postBody } from './posts.mjs';
import { folderWith } from './programs.mjs';
import { eleventy } from './site-definitions.mjs';

/** A small site, built by the real Eleventy. Its layout has a logo with no alt text, and one post has a fault of its own. */
export function builtSite() {
  const pages = ['rye', 'spelt', 'wheat'].map((name, i) =>
    eleventy.page(name, `Baking ${name}`, `${postBody(2, i * 2)}${name === 'spelt' ? '\n![](spelt.jpg)\n' : ''}`),
  );
  const root = folderWith({ ...eleventy.files, ...Object.fromEntries(pages.map(({ path, text }) => [path, text])) });
  execSync(eleventy.build, { cwd: root });
  return root;
}

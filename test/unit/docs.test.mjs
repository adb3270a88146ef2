import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/programs.mjs';

const PAGES = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)];

const proseOf = (path) => readFileSync(path, 'utf8').replace(/^(`{3,})[^]*?^\1/gm, '');
const slugOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');
const anchorsOf = (path) => [...proseOf(path).matchAll(/^#+ (.*)/gm)].map(([, heading]) => slugOf(heading));

test.each(PAGES)('every link in %s leads to a file and a heading', (page) => {
  const path = join(ROOT, page);
  const links = [
    ...proseOf(path)
      .replace(/`[^`\n]*`/g, '')
      .matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g),
  ];
  const broken = links.filter(([, file, anchor]) => {
    const target = file ? join(dirname(path), file) : path;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

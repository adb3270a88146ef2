import { execSync } from 'node:child_process';
import { cpSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { folderWith, MANIFEST, ROOT, SAMPLE, VSIX } from './support/programs.mjs';

// `npm run` passes its own settings on in the environment, and they would point a nested npm at this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local_prefix)/i.test(name)),
);
const run = (command, cwd) => execSync(command, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

const USER_FILES = {
  'package.json': '{}',
  'a.cjs': "console.log(require('first-read').analyze('# Rye', { language: 'markdown' }).title);",
  'a.mjs': "import { analyze } from 'first-read';\nconsole.log(analyze('# Rye', { language: 'markdown' }).title);",
  'a.ts':
    "import { analyze, type Finding } from 'first-read';\nexport const findings: Finding[] = analyze('', { language: 'html' }).findings;",
};

function packed() {
  const folder = folderWith();
  run(`npm pack --ignore-scripts --pack-destination "${folder}"`, ROOT);
  return join(folder, `first-read-${MANIFEST.version}.tgz`);
}

/** The files as they are now, committed or not, in a repository of their own. */
function repository() {
  const folder = folderWith();
  const deleted = run('git ls-files --deleted', ROOT).split('\n');
  for (const file of run('git ls-files --cached --others --exclude-standard', ROOT).split('\n'))
    if (!deleted.includes(file)) cpSync(join(ROOT, file), join(folder, file));
  run('git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm test', folder);
  return `git+${pathToFileURL(folder)}`;
}

test.each([
  ['npm pack', packed],
  ['a git URL', repository],
])('installed from %s, the command and the library work', (_, source) => {
  const folder = folderWith(USER_FILES);
  run(`npm install --prefer-offline --no-audit --no-fund "${source()}"`, folder);
  const command = `"${join(folder, 'node_modules/.bin/first-read')}"`;
  expect(run(`${command} read "${join(SAMPLE, 'guides/descaling.md')}"`, folder)).toContain(
    '# How to descale a kettle',
  );
  expect(run(`${command} audit "${SAMPLE}" --format html`, folder)).toContain('First Read audit');
  expect(run(`${command} read "${join(SAMPLE, 'index.html')}" --who`, folder)).toContain('MCP fetch');
  expect(run('node a.cjs && node a.mjs', folder)).toBe('Rye\nRye\n');
  expect(run(`"${join(ROOT, 'node_modules/.bin/tsc')}" --noEmit --strict --module nodenext a.ts`, folder)).toBe('');
});

test('the .vsix is under 4 MB, and holds only what runs', () => {
  expect(statSync(VSIX).size).toBeLessThan(4_000_000);
  const files = run('npx vsce ls --no-dependencies --readme-path dist/extension-page.md', ROOT).trim().split('\n');
  expect(files.filter((file) => !/^(media|syntaxes|docs)\//.test(file)).sort()).toEqual([
    'LICENSE',

    'dist/THIRD-PARTY-NOTICES.txt',
    'dist/charsets.js',
    'dist/extension-page.md',
    'dist/extension.js',
    'dist/libraries.js',
    'dist/manual.md',
    'dist/mdx-syntax.js',
    'dist/mended.png',
    'dist/preview.css',
    'dist/preview.js',
    'dist/report.css',
    'dist/report.js',
    'dist/screenshot.png',
    'dist/sitemap.js',
    'dist/vocabulary.js',
    'dist/worker.js',

    'package.json',
  ]);
  expect(readFileSync(join(ROOT, 'dist/extension-page.md'), 'utf8')).not.toMatch(/\]\(/);
});

import { build } from 'esbuild';
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import ts from 'typescript';

/** Keeps the 2 MB vocabulary in one file of its own, which is loaded when the first token is counted. */
const lazyVocabulary = {
  name: 'lazy-vocabulary',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/vocabulary$/ }, () => ({ path: 'vocabulary', namespace: 'lazy' }));
    bundler.onResolve({ filter: /^\.\/vocabulary\.js$/ }, ({ path }) => ({ path, external: true }));
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, () => ({
      contents: `let loaded; export const tokenTexts = (text) => (loaded ??= require('./vocabulary.js')).tokenTexts(text);`,
    }));
  },
};

const common = {
  bundle: true,
  minify: true,
  outdir: 'dist',
  metafile: true,
  logLevel: 'warning',
  legalComments: 'none',
};
const node = {
  ...common,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: ['vscode'],
  plugins: [lazyVocabulary],
};

function writeTypes() {
  for (const name of ['index', 'types']) {
    const { outputText } = ts.transpileDeclaration(readFileSync(`src/core/${name}.ts`, 'utf8'), {});
    writeFileSync(`dist/${name}.d.ts`, outputText);
  }
}

/** The licence of every package that ended up in a bundle. */
function writeNotices(inputs) {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8').trim() : ''}`;
  });
  writeFileSync(
    'dist/THIRD-PARTY-NOTICES.txt',
    ['First Read bundles these libraries.', ...notices].join(`\n\n${'-'.repeat(80)}\n`),
  );
}

rmSync('dist', { recursive: true, force: true });
const results = await Promise.all([
  build({
    ...node,
    entryPoints: { extension: 'src/extension/main.ts', worker: 'src/worker/main.ts', index: 'src/core/index.ts' },
  }),
  build({ ...node, entryPoints: { vocabulary: 'src/core/readers/openai/vocabulary.ts' } }),
  build({ ...node, entryPoints: { cli: 'src/cli/main.ts' }, banner: { js: '#!/usr/bin/env node' } }),
  build({
    ...common,
    target: 'es2022',
    entryPoints: ['preview', 'report'].flatMap((name) => [
      { in: `src/webview/${name}/main.ts`, out: name },
      { in: `src/webview/${name}/${name}.css`, out: name },
    ]),
  }),
]);
const outputs = Object.assign({}, ...results.map(({ metafile }) => metafile.outputs));
const inputsOf = ({ inputs }) => Object.keys(inputs).filter((input) => inputs[input].bytesInOutput > 0);
chmodSync('dist/cli.js', 0o755);
writeTypes();
writeNotices(Object.values(outputs).flatMap(inputsOf));
// A test reads this, to see that the extension's own bundle holds no parser of pages.
mkdirSync('.cache', { recursive: true });
writeFileSync('.cache/extension-inputs.json', JSON.stringify(inputsOf(outputs['dist/extension.js'])));

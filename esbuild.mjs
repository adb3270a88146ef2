import { build } from 'esbuild';
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';

/** Large modules that are needed late or never, with the functions that each exports. */
const LAZY = {
  commands: { path: 'src/cli/commands.ts', functions: ['runCommand'] },
  vocabulary: { path: 'src/core/readers/openai/vocabulary.ts', functions: ['tokenTexts'] },
  charsets: { path: 'src/site/charsets.ts', functions: ['declaredCharset', 'decodeAs', 'encodeAs'] },
  'mdx-syntax': { path: 'src/core/source/markdown/mdx-syntax.ts', functions: ['addMdx'] },
  sitemap: { path: 'src/core/import/sitemap.ts', functions: ['parseSitemap'] },
  libraries: { path: 'src/core/readers/agents/libraries.ts', functions: ['turndown', 'htmlToText', 'readability'] },
};

/** Keeps each of those in one file of its own, which is loaded when one of its functions is first called. */
const lazyModules = {
  name: 'lazy-modules',
  setup(bundler) {
    for (const [name, { path: source }] of Object.entries(LAZY)) {
      bundler.onResolve({ filter: new RegExp(`/${name}$`) }, ({ resolveDir, path }) =>
        resolve(resolveDir, `${path}.ts`) === resolve(source) ? { path: name, namespace: 'lazy' } : undefined,
      );
      bundler.onResolve({ filter: new RegExp(`^\\./${name}\\.js$`) }, ({ path }) => ({ path, external: true }));
    }
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => {
      const stub = (name) =>
        `export const ${name} = (...args) => (loaded ??= require('./${path}.js')).${name}(...args);`;
      return { contents: ['let loaded;', ...LAZY[path].functions.map(stub)].join('\n') };
    });
  },
};

/** Bundles the bytes that a module works out, and not its code. */
const packedTokens = {
  name: 'packed-tokens',
  setup(bundler) {
    bundler.onLoad({ filter: /packed-tokens\.ts$/ }, async ({ path }) => {
      const outfile = resolve('.cache/packed-tokens.mjs');
      await build({ entryPoints: [path], bundle: true, format: 'esm', outfile });
      return { contents: (await import(pathToFileURL(outfile).href)).default, loader: 'binary' };
    });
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
  plugins: [lazyModules, packedTokens],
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

/**
 * An extension's page shows only pictures and links on the web, and there is no repository to point at. So the page
 * gets the README without them or the steps for a checkout, and a command opens the whole of it from the package.
 */
function writeReadmes() {
  const readme = readFileSync('README.md', 'utf8');
  const hint = 'For the pictures and the manual, run **First Read: Open the Manual** from the Command Palette.';
  let pictures = 0;
  const page = readme
    .replace(/^```sh\n[^]*?^```\n\n|^(?:To install it|The same checks run).*\n\n/gm, '')
    .replace(/^!\[.*\n\n/gm, () => (pictures++ ? '' : `${hint}\n\n`))
    .replace(/\[([^\]]+)\]\((?!https:)[^)]+\)/g, '$1');
  writeFileSync('dist/extension-page.md', page);
  // The editor's Markdown preview loads only the pictures in a file's own folder.
  for (const [, name] of readme.matchAll(/\]\(media\/([^)]+)\)/g)) copyFileSync(`media/${name}`, `dist/${name}`);
  writeFileSync('dist/manual.md', readme.replace(/\]\((?!https:|#|media\/)/g, '](../').replaceAll('](media/', ']('));
}

rmSync('dist', { recursive: true, force: true });
const results = await Promise.all([
  build({
    ...node,
    entryPoints: { extension: 'src/extension/main.ts', worker: 'src/worker/main.ts', index: 'src/core/index.ts' },
  }),
  ...Object.entries(LAZY).map(([name, { path }]) => build({ ...node, entryPoints: { [name]: path } })),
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
writeReadmes();
writeNotices(Object.values(outputs).flatMap(inputsOf));
// A test reads this, to see that the extension's own bundle holds no parser of pages.
mkdirSync('.cache', { recursive: true });
writeFileSync('.cache/extension-inputs.json', JSON.stringify(inputsOf(outputs['dist/extension.js'])));

import js from '@eslint/js';
import globals from 'globals';
import { builtinModules } from 'node:module';
import tseslint from 'typescript-eslint';

const folders = (...names) => ({
  regex: `^(\\.\\./)+(${names.join('|')})/`,
  message: 'Imports point one way: extension, cli → service → site, worker → core.',
});
const vscode = { regex: '^vscode$', message: 'Only src/extension imports vscode.' };
const node = { regex: `^(node:|(${builtinModules.join('|')})$)`, message: 'This code does not depend on Node.' };
const readerParts = { regex: '/openai/', message: 'A reader’s parts are its own. Use readers/catalog or a Reading.' };
const pageParsers = {
  regex: '/core/(analyze|serve|page|index|build/.*|view/.*|document/(parse|document)|source(/index)?)$|/tasks$',
  allowTypeImports: true,
  message: 'The host reads no page. Ask a worker.',
};
const restrict = (files, ...patterns) => ({
  files: [files],
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});

const READER_WORDS = String.raw`/【|^L\d*: |OAI-SearchBot|GPTBot|ChatGPT-User|bingbot|deep-research|chatgpt-search/`;
const readerKnowledge = [
  `:not(TSLiteralType) > Literal[value=${READER_WORDS}]`,
  `Literal[regex.pattern=${READER_WORDS}]`,
  `TemplateElement[value.raw=${READER_WORDS}]`,
  'Literal[value=4000000]',
].map((selector) => ({ selector, message: 'Only src/core/readers knows a reader’s markers, bots, limits and name.' }));

export default tseslint.config(
  { ignores: ['dist', '.cache', '.vscode-test'] },
  js.configs.recommended,
  { files: ['**/*.{mjs,cjs}'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['src/**/*.ts'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      'no-nested-ternary': 'error',
    },
  },
  {
    files: ['src/**/*.ts'],
    ignores: ['src/core/readers/**'],
    rules: { 'no-restricted-syntax': ['error', ...readerKnowledge] },
  },
  restrict(
    'src/core/**',
    vscode,
    node,
    readerParts,
    folders('site', 'worker', 'service', 'extension', 'cli', 'webview'),
  ),
  restrict('src/core/readers/**', vscode, node, folders('site', 'worker', 'service', 'extension', 'cli', 'webview')),
  restrict('src/worker/**', vscode, readerParts, folders('service', 'extension', 'cli', 'webview')),
  restrict('src/site/**', vscode, readerParts, pageParsers, folders('service', 'extension', 'cli', 'webview')),
  restrict('src/{service,cli}/**', vscode, readerParts, pageParsers, folders('extension', 'cli', 'webview')),
  restrict('src/extension/**', readerParts, pageParsers, folders('cli'), {
    ...folders('webview'),
    allowTypeImports: true,
  }),
  restrict('src/webview/**/*.ts', vscode, node, {
    ...folders('core', 'site', 'worker', 'service', 'extension', 'cli'),
    allowTypeImports: true,
  }),
  {
    files: ['src/core/**'],
    rules: {
      'no-restricted-globals': [
        'error',
        'process',
        'Buffer',
        'require',
        'window',
        'document',
        'Date',
        'performance',
        'fetch',
        'setTimeout',
      ],
    },
  },
);

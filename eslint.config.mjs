import js from '@eslint/js';
import globals from 'globals';
import { builtinModules } from 'node:module';
import tseslint from 'typescript-eslint';

const folders = (...names) => ({
  regex: `^(\\.\\./)+(${names.join('|')})/`,
  message: 'Imports point one way: extension, cli → site, worker → core.',
});
const vscode = { regex: '^vscode$', message: 'Only src/extension imports vscode.' };
const node = { regex: `^(node:|(${builtinModules.join('|')})$)`, message: 'This code does not depend on Node.' };
const restrict = (files, ...patterns) => ({
  files: [files],
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});

export default tseslint.config(
  { ignores: ['dist', '.cache', '.vscode-test'] },
  js.configs.recommended,
  { files: ['**/*.{mjs,cjs}'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['src/**/*.ts'],
    extends: [tseslint.configs.recommended],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  restrict('src/core/**', vscode, node, folders('site', 'worker', 'extension', 'cli', 'webview')),
  restrict('src/{site,worker}/**', vscode, folders('extension', 'cli', 'webview')),
  restrict('src/cli/**', vscode, folders('extension', 'webview')),
  restrict('src/extension/**', folders('cli'), { ...folders('webview'), allowTypeImports: true }),
  restrict('src/webview/**/*.ts', vscode, node, {
    ...folders('core', 'site', 'worker', 'extension', 'cli'),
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

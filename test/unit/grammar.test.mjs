import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { cli, inContent } from '../support/pages.mjs';
import { folderWith, ROOT } from '../support/programs.mjs';

test('the grammar marks up real output', async () => {
  await oniguruma.loadWASM(
    readFileSync(createRequire(import.meta.url).resolve('vscode-oniguruma/release/onig.wasm')).buffer,
  );
  const source = JSON.parse(readFileSync(join(ROOT, 'syntaxes/first-read.tmLanguage.json'), 'utf8'));
  const grammar = await new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => source,
  }).loadGrammar('text.first-read');
  const folder = folderWith({
    'a.html': inContent(
      `<p>${'word '.repeat(14)}<a href="https://b.example/">a link that wraps</a> plain <img alt="A loaf" src="a.png"> <code>ls</code></p>`,
    ),
  });
  const scopes = new Map();
  let state = textmate.INITIAL;
  for (const line of (await cli(folder, 'read', 'a.html')).stdout.split('\n')) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    for (const token of tokens)
      scopes.set(line.slice(token.startIndex, token.endIndex).trim(), token.scopes.at(-1).replace('.first-read', ''));
  }
  expect(Object.fromEntries(scopes)).toMatchObject({
    'Resting rye bread': 'markup.bold.title',
    'L2:': 'constant.numeric.line',
    '# Resting rye bread': 'markup.heading',
    '【0†': 'keyword.other.marker',
    'a link': 'string.other.link',
    'that wraps†b.example': 'string.other.link',
    plain: 'text',
    '[Image 0: A loaf]': 'support.type.image',
    '`ls`': 'markup.inline.raw',
  });
});

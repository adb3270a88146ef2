import fc from 'fast-check';
import vocabulary from 'gpt-tokenizer/bpeRanks/o200k_base';
import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { tokenTexts } from '../../src/core/readers/openai/vocabulary';
import { postBody } from '../support/posts.mjs';

const lossy = new TextDecoder('utf-8', { ignoreBOM: true });
const textOf = (token) => (typeof token === 'string' ? token : lossy.decode(Uint8Array.from(token)));
const byLibrary = (text) => encode(text, { disallowedSpecial: new Set() }).map((rank) => textOf(vocabulary[rank]));

test.each([
  ['prose', postBody(20)],
  ['other scripts', '黑麦面包要放一天再切。Ржаной хлеб, خبز الجاودار, राई की रोटी 🍞👩‍🍳'],
  ['a special token’s name', 'a <|endoftext|> b'],
  ['half of a pair', 'a\ud83c b'],
  ['long runs', `${'='.repeat(700)} ${'ab'.repeat(400)}${' '.repeat(300)}x`],
])('%s gets the library’s tokens', (_, text) => expect(tokenTexts(text)).toEqual(byLibrary(text)));

test('any text gets the library’s tokens', () => {
  const token = fc.nat(vocabulary.length - 1).map((rank) => textOf(vocabulary[rank]));
  const texts = fc
    .array(fc.oneof(token, fc.string({ unit: 'binary' })), { maxLength: 30 })
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(texts, (text) => void expect(tokenTexts(text)).toEqual(byLibrary(text))),
    { seed: 1, numRuns: 500 },
  );
});

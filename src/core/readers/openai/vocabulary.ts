import { O200K_TOKEN_SPLIT_REGEX } from 'gpt-tokenizer/encodingParams/constants';
import packedTokens from './packed-tokens';
import { Ranks } from './ranks';

// The build puts this module in a file of its own, which is loaded on the first call.

const MOST_REMEMBERED = 50_000;
const LONGEST_REMEMBERED = 12;

const ranks = new Ranks(packedTokens);
const encoder = new TextEncoder();
const lossy = new TextDecoder('utf-8', { ignoreBOM: true });
const known = new Map<string, string[]>();

/** Byte-pair encoding: the two neighbours that make the token of the lowest rank are joined, until no two make one. */
function tokenBounds(bytes: Uint8Array): number[] {
  if (ranks.orderOf(bytes, 0, bytes.length) < Infinity) return [0, bytes.length];
  const bounds = Array.from({ length: bytes.length + 1 }, (_, at) => at);
  const orderOfPair = (i: number): number =>
    i + 2 < bounds.length ? ranks.orderOf(bytes, bounds[i], bounds[i + 2]) : Infinity;
  const pairs = bounds.map((_, i) => orderOfPair(i));
  for (;;) {
    let first = 0;
    for (let i = 1; i < pairs.length; i++) if (pairs[i] < pairs[first]) first = i;
    if (pairs[first] === Infinity) return bounds;
    bounds.splice(first + 1, 1);
    pairs.splice(first + 1, 1);
    pairs[first] = orderOfPair(first);
    if (first > 0) pairs[first - 1] = orderOfPair(first - 1);
  }
}

function tokensOfWord(word: string): string[] {
  const bytes = encoder.encode(word);
  const bounds = tokenBounds(bytes);
  const isAscii = bytes.length === word.length;
  const tokens = bounds
    .slice(1)
    .map((end, i) => (isAscii ? word.slice(bounds[i], end) : lossy.decode(bytes.subarray(bounds[i], end))));
  if (known.size > MOST_REMEMBERED) known.clear();
  // A longer slice would keep the whole text alive.
  if (word.length <= LONGEST_REMEMBERED) known.set(word, tokens);
  return tokens;
}

/** Each o200k_base token's text, decoded alone. A token that holds part of a character gives U+FFFD for it. */
export function tokenTexts(text: string): string[] {
  const tokens: string[] = [];
  for (const word of text.match(O200K_TOKEN_SPLIT_REGEX) ?? [])
    for (const token of known.get(word) ?? tokensOfWord(word)) tokens.push(token);
  return tokens;
}

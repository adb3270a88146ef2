import vocabulary from 'gpt-tokenizer/bpeRanks/o200k_base';
import { encode } from 'gpt-tokenizer/encoding/o200k_base';

// The build puts this module in a file of its own, which is loaded on the first call.

const lossy = new TextDecoder();

/** Each token's text, decoded alone. A token that holds part of a character gives U+FFFD for it. */
export function tokenTexts(text: string): string[] {
  return encode(text, { disallowedSpecial: new Set() }).map((token) => {
    const piece = vocabulary[token];
    return typeof piece === 'string' ? piece : lossy.decode(Uint8Array.from(piece));
  });
}

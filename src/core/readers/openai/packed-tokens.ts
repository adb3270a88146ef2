import tokens from 'gpt-tokenizer/bpeRanks/o200k_base';

// The build runs this module and bundles only its result, since the library's list is slow to load.

function packed(): Uint8Array {
  const encoder = new TextEncoder();
  const bytes: number[] = [];
  for (const token of tokens) {
    const own = typeof token === 'string' ? encoder.encode(token) : token;
    bytes.push(own.length, ...own);
  }
  return Uint8Array.from(bytes);
}

/** The tokens of o200k_base in the order of their ranks: for each, its length and then its bytes. */
export default packed();

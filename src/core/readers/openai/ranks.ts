/** A power of two, and over twice the number of tokens. */
const SLOTS = 1 << 19;
const EMPTY = 0;
const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

function slotOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = FNV_OFFSET;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], FNV_PRIME);
  return hash & (SLOTS - 1);
}

/** Finds tokens in a packed list, with no string or object for each. */
export class Ranks {
  /** Where each token's bytes start in the list. */
  private readonly slots = new Int32Array(SLOTS);

  constructor(private readonly packed: Uint8Array) {
    const { slots } = this;
    for (let start = 1; start < packed.length; start += packed[start - 1] + 1) {
      let slot = slotOf(packed, start, start + packed[start - 1]);
      while (slots[slot] !== EMPTY) slot = (slot + 1) % SLOTS;
      slots[slot] = start;
    }
  }

  /** A number that is lower for a token of a lower rank, and infinite for bytes that are no token. */
  orderOf(bytes: Uint8Array, start: number, end: number): number {
    const { slots } = this;
    for (let slot = slotOf(bytes, start, end); slots[slot] !== EMPTY; slot = (slot + 1) % SLOTS)
      if (this.isAt(slots[slot], bytes, start, end)) return slots[slot];
    return Infinity;
  }

  private isAt(place: number, bytes: Uint8Array, start: number, end: number): boolean {
    const { packed } = this;
    if (packed[place - 1] !== end - start) return false;
    for (let at = start; at < end; at++) if (packed[place + at - start] !== bytes[at]) return false;
    return true;
  }
}

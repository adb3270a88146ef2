import { addTo, groupBy, lastAtOrBelow, remembered } from '../lists';

/** How many keys in a row make an anchor, in the order that they are tried. */
const ANCHOR_LENGTHS = [6, 3];
/** A stretch with no anchor is compared key by key, up to this many comparisons. */
const MOST_COMPARISONS = 1_000_000;
/** Stretches between anchors are searched again, since more is unique in them. */
const MOST_ROUNDS = 6;
const POINTS = { pair: 2, pairInRun: 3 };
const HASH_FACTOR = 1_000_003;

type Pair = [a: number, b: number];

/** The part of each list that is still to be paired. */
interface Stretch {
  aStart: number;
  aEnd: number;
  bStart: number;
  bEnd: number;
}

/** Where each row of `length` keys starts. */
function rowsIn(keys: Int32Array, start: number, end: number, length: number): Map<number, number[]> {
  const rows = new Map<number, number[]>();
  for (let i = start; i + length <= end; i++) {
    let hash = 0;
    for (let k = i; k < i + length; k++) hash = (Math.imul(hash, HASH_FACTOR) + keys[k]) | 0;
    addTo(rows, hash, i);
  }
  return rows;
}

/** The most pairs that are in order in both lists. */
function longestAscending(pairs: Pair[]): Pair[] {
  pairs.sort(([a], [other]) => a - other);
  const tails: number[] = [];
  const tailPairs: number[] = [];
  const previous = pairs.map(([, b], i) => {
    const length = lastAtOrBelow(tails, b - 1) + 1;
    tails[length] = b;
    tailPairs[length] = i;
    return tailPairs[length - 1] ?? -1;
  });
  const chain: Pair[] = [];
  for (let i = tailPairs.at(-1) ?? -1; i >= 0; i = previous[i]) chain.push(pairs[i]);
  return chain.reverse();
}

/** Rows that both lists have once; or, where text is repeated, each row with its like in turn. */
function anchorsIn(a: Int32Array, b: Int32Array, stretch: Stretch, length: number, mayRepeat: boolean): Pair[] {
  const inB = rowsIn(b, stretch.bStart, stretch.bEnd, length);
  const pairs: Pair[] = [];
  for (const [hash, ownStarts] of rowsIn(a, stretch.aStart, stretch.aEnd, length)) {
    const starts = inB.get(hash) ?? [];
    if (!mayRepeat && (starts.length > 1 || ownStarts.length > 1)) continue;
    for (let n = 0; n < Math.min(starts.length, ownStarts.length); n++)
      if (a[ownStarts[n]] === b[starts[n]]) pairs.push([ownStarts[n], starts[n]]);
  }
  return longestAscending(pairs);
}

/** The best pairs of a short stretch, favouring runs. Among equals it takes the latest or the earliest in `b`. */
function bestPairs(
  a: Int32Array,
  b: Int32Array,
  { aStart, aEnd, bStart, bEnd }: Stretch,
  prefersLate: boolean,
): Pair[] {
  const width = bEnd - bStart + 1;
  const best = new Int32Array((aEnd - aStart + 1) * width);
  const ifPaired = new Int32Array(best.length);
  for (let i = 1; i <= aEnd - aStart; i++) {
    for (let j = 1; j < width; j++) {
      const cell = i * width + j;
      const before = cell - width - 1;
      if (a[aStart + i - 1] === b[bStart + j - 1])
        ifPaired[cell] = Math.max(best[before] + POINTS.pair, ifPaired[before] && ifPaired[before] + POINTS.pairInRun);
      best[cell] = Math.max(ifPaired[cell], best[cell - 1], best[cell - width]);
    }
  }
  const pairs: Pair[] = [];
  let isInRun = false;
  for (let cell = best.length - 1; best[cell] > 0;) {
    const hasEarlierEqual = best[cell - 1] === best[cell];
    if (isInRun || (ifPaired[cell] === best[cell] && (prefersLate || !hasEarlierEqual))) {
      pairs.push([aStart + Math.floor(cell / width) - 1, bStart + (cell % width) - 1]);
      const before = cell - width - 1;
      isInRun = ifPaired[before] > 0 && ifPaired[cell] === ifPaired[before] + POINTS.pairInRun;
      cell = before;
    } else cell -= hasEarlierEqual ? 1 : width;
  }
  return pairs;
}

/** Pairs equal keys of two lists, in order. Gives each key of the first its index in the second, or -1. */
export function pairUp(first: readonly string[], second: readonly string[]): Int32Array {
  const numbers = new Map<string, number>();
  const numbered = (keys: readonly string[]): Int32Array =>
    Int32Array.from(keys, (key) => remembered(numbers, key, () => numbers.size + 1));
  const a = numbered(first);
  const b = numbered(second);
  const paired = new Int32Array(a.length).fill(-1);

  /** Pairs what follows on from a pair at either end. */
  function narrowed({ aStart, aEnd, bStart, bEnd }: Stretch): Stretch {
    const isOpen = (): boolean => aStart < aEnd && bStart < bEnd;
    if (aStart > 0) while (isOpen() && a[aStart] === b[bStart]) paired[aStart++] = bStart++;
    if (aEnd < a.length) while (isOpen() && a[aEnd - 1] === b[bEnd - 1]) paired[--aEnd] = --bEnd;
    return { aStart, aEnd, bStart, bEnd };
  }

  function search(given: Stretch, round: number): void {
    const stretch = narrowed(given);
    const comparisons = (stretch.aEnd - stretch.aStart) * (stretch.bEnd - stretch.bStart);
    if (!comparisons) return;
    const isShort = comparisons <= MOST_COMPARISONS;
    let anchors: Pair[] = [];
    if (round < MOST_ROUNDS) {
      for (const length of ANCHOR_LENGTHS) if (!anchors.length) anchors = anchorsIn(a, b, stretch, length, false);
      for (const length of [...ANCHOR_LENGTHS, 1])
        if (!anchors.length && !isShort) anchors = anchorsIn(a, b, stretch, length, true);
    }
    if (!anchors.length) {
      const leadsUpToPair = stretch.aStart === 0 && stretch.aEnd < a.length;
      if (isShort) for (const [i, j] of bestPairs(a, b, stretch, leadsUpToPair)) paired[i] = j;
      return;
    }
    let { aStart, bStart } = stretch;
    for (const [i, j] of anchors) {
      if (i > aStart) search({ aStart, aEnd: i, bStart, bEnd: j }, round + 1);
      paired[i] = j;
      aStart = i + 1;
      bStart = j + 1;
    }
    search({ ...stretch, aStart, bStart }, round + 1);
  }

  search({ aStart: 0, aEnd: a.length, bStart: 0, bEnd: b.length }, 0);
  return paired;
}

/** Groups the first list by key, each group with the items of the second list that have its key. */
export function groupsAlike<Item>(
  first: Item[],
  second: Item[],
  keyOfFirst: (item: Item) => string,
  keyOfSecond = keyOfFirst,
): [Item[], Item[]][] {
  const byKey = new Map<string, Item[]>();
  for (const item of second) addTo(byKey, keyOfSecond(item), item);
  return groupBy(first, keyOfFirst).map((same) => [same, byKey.get(keyOfFirst(same[0])) ?? []]);
}

import { closest, HEADINGS, type PageText } from '../document/tree';
import { addTo, groupBy } from '../lists';
import type { Phrase } from '../source/source';
import type { Match } from './match';
import { pairUp } from './pairing';
import { keysOf } from './words';

/** A shorter phrase could be anything: a class, a name or a label. */
const LEAST_WORDS = 3;
/** A phrase of so many words is known again if this share of them, and of the built text's, are the same. */
const EDITED = { leastWords: 6, share: 0.65 };

/** A phrase, and the built text that prints it. */
export interface PrintedPhrase {
  phrase: Phrase;
  node: PageText;
  /** The built text has other words: the phrase was edited. */
  differs: boolean;
}

function isLike(keys: string[], other: string[]): boolean {
  const shared = pairUp(keys, other).filter((j) => j >= 0).length;
  return shared >= Math.max(keys.length, other.length) * EDITED.share;
}

/** Finds the draft's title and other phrases among the built texts that its body does not account for. */
export function findPhrases(match: Match): PrintedPhrase[] {
  const { built, draft } = match;
  const spare = groupBy(built.all, ({ node }) => node).flatMap((inNode) => {
    const [{ node }] = inNode;
    return node.type === 'text' && match.isUnpaired(node) ? { node, keys: inNode.map(({ key }) => key) } : [];
  });
  const byStart = new Map<string, typeof spare>();
  const byEnd = new Map<string, typeof spare>();
  const startOf = (keys: string[]): string => keys.slice(0, LEAST_WORDS).join(' ');
  const endOf = (keys: string[]): string => keys.slice(-LEAST_WORDS).join(' ');
  for (const text of spare) {
    addTo(byStart, startOf(text.keys), text);
    addTo(byEnd, endOf(text.keys), text);
  }
  const taken = new Set<PageText>();

  function find(phrase: Phrase, isRightPlace: (node: PageText) => unknown): PrintedPhrase[] {
    const keys = keysOf(phrase.text);
    const candidates = [...(byStart.get(startOf(keys)) ?? []), ...(byEnd.get(endOf(keys)) ?? [])].filter(
      ({ node }) => !taken.has(node) && isRightPlace(node),
    );
    const same = candidates.find((text) => text.keys.join('') === keys.join(''));
    const found = same ?? candidates.find((text) => keys.length >= EDITED.leastWords && isLike(keys, text.keys));
    if (!found) return [];
    taken.add(found.node);
    return [{ phrase, node: found.node, differs: !same }];
  }

  const title = draft.title ? find(draft.title, (node) => closest(node, ({ tag }) => HEADINGS.has(tag))) : [];
  const others = draft.phrases.filter(({ text }) => keysOf(text).length >= LEAST_WORDS);
  return [...title, ...others.flatMap((phrase) => find(phrase, (node) => !closest(node, ({ tag }) => tag === 'nav')))];
}

import { originInText } from '../document/align';
import { isBlockElement } from '../document/content/blocks';
import { closest, lastIndex, type PageText } from '../document/tree';
import type { Rewording, TextPoint } from './change';
import type { Match } from './match';
import { isCode } from './plain';
import type { Word } from './words';

/** The built text of a draft's word, if it is the same word there. */
function sameWord(match: Match, i: number): (Word & { node: PageText }) | undefined {
  const word = match.toBuilt[i] < 0 ? undefined : match.builtWord(i);
  return word?.node.type === 'text' && word.key === match.draft.words.all[i].key
    ? { ...word, node: word.node }
    : undefined;
}

/** Where a draft's text starts or ends in the built page: beside its outermost word there, with the marks around that. */
function edgeOf(match: Match, text: PageText, side: 'start' | 'end'): TextPoint | undefined {
  const { built, draft } = match;
  const paired = match.pairedIn(text);
  const i = side === 'start' ? paired.at(0) : paired.at(-1);
  const word = i === undefined ? undefined : sameWord(match, i);
  if (i === undefined || !word) return undefined;
  const own = draft.words.all[i];
  const step = side === 'start' ? -1 : 1;
  const next: Word | undefined = built.all[match.toBuilt[i] + step];
  let point: TextPoint = { node: word.node, offset: word[side] };
  let left = side === 'start' ? own.start : text.value.length - own.end;
  // A highlighter puts marks in nodes of their own.
  const lastNode = isCode(text) ? word.block : word.node;
  for (
    let index = word.node.index;
    left > 0 && index >= lastNode.index && index <= lastIndex(lastNode);
    index += step
  ) {
    const node = built.tree.nodes[index];
    if (node.type !== 'text') continue;
    const [near, far] = side === 'start' ? [node.value.length, 0] : [0, node.value.length];
    const from = node === word.node ? word[side] : near;
    const limit = next?.node === node ? next[side === 'start' ? 'end' : 'start'] : far;
    const taken = Math.min(left, Math.abs(limit - from));
    point = { node, offset: from + taken * step };
    left = next?.node === node ? 0 : left - taken;
  }
  return point;
}

function sharedLength(a: string, b: string, at: (text: string, i: number) => string | undefined): number {
  let length = 0;
  while (length < Math.min(a.length, b.length) && at(a, length) === at(b, length)) length++;
  return length;
}

/** Changes a text in the built page as it was changed in the source, between the nearest words that stay. */
export function rewordText(match: Match, old: PageText, now: PageText): Rewording | undefined {
  const { words } = match.draft;
  const lead = sharedLength(old.value, now.value, (text, i) => text[i]);
  const tail = sharedLength(old.value.slice(lead), now.value.slice(lead), (text, i) => text.at(-1 - i));
  const paired = match.pairedIn(old).filter((i) => sameWord(match, i));
  const before = paired.findLast((i) => words.all[i].end <= lead);
  const after = paired.find((i) => words.all[i].start >= old.value.length - tail);
  const wordBefore = before === undefined ? undefined : sameWord(match, before);
  const wordAfter = after === undefined ? undefined : sameWord(match, after);
  const from = wordBefore ? { node: wordBefore.node, offset: wordBefore.end } : edgeOf(match, old, 'start');
  const to = wordAfter ? { node: wordAfter.node, offset: wordAfter.start } : edgeOf(match, old, 'end');
  if (!from || !to || from.node.index > to.node.index) return undefined;
  const start = before === undefined ? 0 : words.all[before].end;
  const end = now.value.length - (after === undefined ? 0 : old.value.length - words.all[after].start);
  const origin = originInText(now, lead, Math.max(lead, now.value.length - tail));
  return { kind: 'reword', from, to, text: now.value.slice(start, end), origin, block: closest(now, isBlockElement) };
}

import { align, type Alignment } from '../document/align';
import { closest, contains, HEADINGS, isImplied, lastIndex, type PageElement, type PageNode } from '../document/tree';
import { groupBy, lastOf, remembered } from '../lists';
import { type Origin, pointIn, spanning, textAt, within } from '../origin';
import { isBlank } from '../text';
import { partsOf } from './change';
import { bodyOf, isMade } from './draft';
import { printedByLoops } from './loops';
import { findOutputs } from './made';
import type { Match } from './match';
import { findPhrases } from './phrases';
import { wordlessTwins } from './wordless';
import type { Word } from './words';

/** Where a draft's words were written. Each text is aligned with its source once. */
function wordPlacer(): (word: Word) => Origin {
  const alignments = new Map<PageNode, Alignment>();
  return ({ node, start, end }) => {
    if (node.type !== 'text') return node.origin;
    const { starts, ends } = remembered(alignments, node, () => align(node.value, textAt(node.origin)));
    return within(node.origin, starts[start], ends[end - 1]);
  };
}

/** A text runs from its first word to its last, with the marks beside them that the source has there too. */
function placeTexts(match: Match): void {
  const { built, draft, toDraft } = match;
  const placeOf = wordPlacer();
  const paired = built.all.flatMap((word, j) => (toDraft[j] < 0 ? [] : { word, own: toDraft[j] }));
  for (const inNode of groupBy(paired, ({ word }) => word.node)) {
    const first = inNode[0];
    const last = lastOf(inNode);
    const { node } = first.word;
    const origin = spanning(placeOf(draft.words.all[first.own]), placeOf(draft.words.all[last.own]));
    if (node.type === 'text') {
      const marksBefore = /\S*$/.exec(node.value.slice(0, first.word.start))?.[0].length ?? 0;
      const marksAfter = node.value.slice(last.word.end).trimEnd().length;
      origin.start = Math.max(origin.start - marksBefore, draft.words.all[first.own].node.origin.start);
      origin.end = Math.max(origin.start, Math.min(origin.end + marksAfter, draft.words.all[last.own].node.origin.end));
    }
    node.origin = origin;
  }
}

/** A text with no words, such as a bracket in highlighted code, lies between its neighbours in the block. */
function placeMarks({ built, draft, toDraft }: Match): void {
  const { file } = draft;
  for (const node of built.tree.nodes) {
    if (node.type !== 'text' || node.origin.file === file) continue;
    const { start, end } = built.rangeOf(node);
    if (end > start) continue;
    const [before, after] = [start - 1, start].map((j) => {
      const word = toDraft[j] >= 0 ? built.all[j] : undefined;
      return word && contains(word.block, node) && word.block.tag !== 'body' ? word.node.origin : undefined;
    });
    if (before && after) node.origin = { file, start: before.end, end: Math.max(before.end, after.start) };
    else if (before ?? after) node.origin = pointIn(file, before?.end ?? after?.start ?? 0);
  }
}

/** Whitespace in a link changes how it is read, so a fix may have to find it. */
function placeBlanks(own: PageElement, twin: PageElement): void {
  const [written, built] = [own, twin].map(({ children }) =>
    children.filter((child) => child.type === 'text' && isBlank(child.value)),
  );
  if (written.length === built.length) built.forEach((blank, i) => (blank.origin = written[i].origin));
}

function placeElements(match: Match): void {
  const { nodes } = match.draft.tree;
  // Of a list and the only list inside it, the inner one is placed last, and so wins.
  for (let i = bodyOf(match.draft.tree).index + 1; i < nodes.length; i++) {
    const element = nodes[i];
    const twin = element.type === 'element' && !isImplied(element) && match.twinOf(element);
    if (!twin) continue;
    twin.origin = element.origin;
    if (twin.tag === 'a') placeBlanks(element, twin);
  }
}

function placeWordless(match: Match): void {
  for (const [own, twin] of wordlessTwins(match)) if (twin.origin.file !== own.origin.file) twin.origin = own.origin;
}

function placePhrases(match: Match): Origin[] {
  const printed = findPhrases(match);
  for (const { phrase, node } of printed) {
    node.origin = phrase.origin;
    const heading = closest(node, ({ tag }) => HEADINGS.has(tag));
    if (heading && phrase === match.draft.title) heading.origin = phrase.origin;
  }
  return printed.filter(({ phrase }) => phrase !== match.draft.title).map(({ phrase }) => phrase.origin);
}

function placeLoops(match: Match): Origin[] {
  const pairs = printedByLoops(match).filter(([own, printed]) => printed.origin.file !== own.origin.file);
  for (const [own, printed] of pairs) {
    const [text] = partsOf(own).filter((part) => part.type === 'text' || isMade(part));
    printed.origin = own.origin;
    for (const child of printed.children)
      if (child.type === 'text' && text && child.origin.file !== own.origin.file) child.origin = text.origin;
  }
  return [...new Set(pairs.map(([own]) => own.origin))];
}

function placeOutputs(match: Match): Origin[] {
  const { nodes: all } = match.built.tree;
  return findOutputs(match).flatMap(({ made, nodes }) => {
    const inside = nodes.flatMap((top) => all.slice(top.index, lastIndex(top) + 1));
    for (const node of inside) if (node.origin.file !== made.origin.file) node.origin = made.origin;
    return nodes.length ? made.origin : [];
  });
}

/**
 * Gives each node of a built page that comes from the source its place there. Returns the places that only stand
 * for their nodes: an edit in one would not do what it does in running text.
 */
export function placeOrigins(match: Match): Origin[] {
  placeTexts(match);
  placeMarks(match);
  placeElements(match);
  placeWordless(match);
  return [...placePhrases(match), ...placeLoops(match), ...placeOutputs(match)];
}

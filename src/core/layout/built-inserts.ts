import { type PageNode, textOf } from '../document/tree';
import { type Insert, INSERT_TOKEN, isUnknown } from '../source/markdown/inserts';
import type { ParsedMarkdown } from '../source/markdown/parse';
import { plainText } from '../source/markdown/to-html';
import { collapse, isBlank, lettersOf } from '../text';
import type { Range } from '../types';
import { Letters } from './letters';
import { looksLikeMarkdown } from './slot';

/** What the build made of a shortcode or component: whole blocks, or words inside one. */
export type BuiltOutput = { nodes: PageNode[] } | { text: string };

const ANCHOR_LETTERS = 24;
const MAX_INLINE_TEXT = 1000;

const isHeadline = (node: PageNode): boolean =>
  node.type === 'element' && (node.tag === 'h1' || node.children.some(isHeadline));

const inkLength = (text: string): number => text.replace(/\s/g, '').length;

/** Drops as many visible characters from each end as the author's own punctuation around the insert takes. */
function trimInk(text: string, before: string, after: string): string {
  const lead = inkLength(/[^\p{L}\p{N}]{0,20}$/u.exec(before.slice(-20))![0]);
  const tail = inkLength(/^[^\p{L}\p{N}]{0,20}/u.exec(after)![0]);
  return collapse(text)
    .replace(new RegExp(`^(?:\\s*\\S){${lead}}`), '')
    .replace(new RegExp(`(?:\\S\\s*){${tail}}$`), '')
    .trim();
}

/** The Markdown's text, split at its unknown inserts: texts at even places, and inserts' numbers between them. */
function splitAtUnknowns({ hast, inserts }: ParsedMarkdown): string[] {
  const withKnown = plainText(hast).replace(INSERT_TOKEN, (token, number: string) => {
    const insert: Insert | undefined = inserts.all[Number(number)];
    return insert && isUnknown(insert) ? token : (insert?.html?.replace(/<[^<>]*>|&\w+;/g, '') ?? '');
  });
  return withKnown.split(INSERT_TOKEN);
}

/** The letters of the built page between two texts. If the blocks around them were edited, their own line may do. */
function gapBetween(
  { letters }: Letters,
  before: string,
  after: string,
  searched: number,
): Range<'letters'> | undefined {
  const ownLine = [before.slice(before.lastIndexOf('\n') + 1), after.split('\n', 1)[0]];
  const nearest = [before, after].map((text, side) => (lettersOf(ownLine[side]).length >= 4 ? ownLine[side] : text));
  for (const [left, right] of [[before, after], [before, nearest[1]], [nearest[0], after], nearest]) {
    const lead = lettersOf(left).slice(-ANCHOR_LETTERS);
    const tail = lettersOf(right).slice(0, ANCHOR_LETTERS);
    const at = letters.indexOf(lead, searched);
    const end = tail ? letters.indexOf(tail, at + lead.length) : letters.length;
    if (at >= 0 && end >= 0) return { start: at + lead.length, end };
  }
  return undefined;
}

/** The whole blocks in a gap. Beside a block that Markdown cannot make, the others are old or the author's own. */
function blocksIn(built: Letters, { start, end }: Range<'letters'>): PageNode[] {
  const nodes = built.nodes
    .slice(start ? built.nodeAt(start - 1) + 1 : 0, end < built.letters.length ? built.nodeAt(end) : undefined)
    .filter((node) => node.type === 'element' && !isHeadline(node));
  return nodes.every(looksLikeMarkdown) ? nodes : nodes.filter((node) => !looksLikeMarkdown(node));
}

/** Finds each unknown insert's output in the built page: it is what lies between the words before and after it. */
export function findBuiltOutputs(markdown: ParsedMarkdown, slotNodes: PageNode[]): Map<Insert, BuiltOutput> {
  const outputs = new Map<Insert, BuiltOutput>();
  if (!markdown.inserts.all.some(isUnknown)) return outputs;
  const built = new Letters(slotNodes);
  const parts = splitAtUnknowns(markdown);
  const unplaced: Insert[] = [];
  const taken = new Set<PageNode>();
  let searched = 0;
  for (let i = 1; i < parts.length; i += 2) {
    const before = parts[i - 1];
    // Inserts with no words between them share one stretch of the built page.
    const run = [markdown.inserts.all[Number(parts[i])]];
    while (i + 2 < parts.length && !lettersOf(parts[i + 1])) run.push(markdown.inserts.all[Number(parts[(i += 2)])]);
    const after = parts[i + 1];
    const wraps = run.some((insert) => insert.wrapperLabel !== undefined);
    const standsAlone = !wraps && /(^|\n)\s*$/.test(before.slice(-20)) && /^[ \t]*(\n|$)/.test(after);
    const gap = gapBetween(built, before, after, searched);
    const nodes = gap && standsAlone ? blocksIn(built, gap) : [];
    const text = gap
      ? trimInk(built.text.slice(gap.start ? built.places[gap.start - 1] + 1 : 0, built.places[gap.end]), before, after)
      : '';
    searched = gap?.end ?? searched;
    if (nodes.length)
      run.forEach((insert, k) => {
        const allInFirst = k ? [] : nodes;
        outputs.set(insert, { nodes: nodes.length === run.length ? [nodes[k]] : allInFirst });
      });
    // Nothing there means that the insert is new, unless it only wraps the author's text.
    else if (gap && (text || wraps) && text.length <= MAX_INLINE_TEXT)
      run.forEach((insert, k) => outputs.set(insert, { text: k ? '' : text }));
    else if (!gap && standsAlone) unplaced.push(...run);
    for (const node of nodes) taken.add(node);
  }
  // The words around these were edited. They can still be told by their order among the blocks that Markdown does not make.
  const spare = slotNodes.filter(
    (node) =>
      node.type === 'element' &&
      !taken.has(node) &&
      !isHeadline(node) &&
      !looksLikeMarkdown(node) &&
      !isBlank(textOf(node)),
  );
  if (spare.length === unplaced.length) unplaced.forEach((insert, k) => outputs.set(insert, { nodes: [spare[k]] }));
  return outputs;
}

import { type Insert, INSERT_TOKEN, isUnknown } from '../parse/inserts';
import type { MarkdownDocument } from '../parse/markdown';
import { plainText } from '../parse/markdown-html';
import { type PageNode, textOf } from '../parse/tree';
import { collapse, isBlank, lettersOf } from '../text';
import { Letters } from './letters';
import { looksLikeMarkdown } from './slot';

/** What the build made of a shortcode or component: whole blocks, or words inside one. */
export type BuiltOutput = { nodes: PageNode[] } | { text: string };

const ANCHOR_LETTERS = 24;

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

/** Finds each unknown insert's output in the built page: it is what lies between the words before and after it. */
export function findBuiltOutputs(document: MarkdownDocument, slotNodes: PageNode[]): Map<Insert, BuiltOutput> {
  const outputs = new Map<Insert, BuiltOutput>();
  if (!document.inserts.all.some(isUnknown)) return outputs;
  const built = new Letters(slotNodes);
  const parts = plainText(document.hast).split(INSERT_TOKEN);
  const unplaced: Insert[] = [];
  const taken = new Set<PageNode>();
  let searched = 0;
  for (let i = 1; i < parts.length; i += 2) {
    const before = parts[i - 1];
    // Inserts with no words between them share one stretch of the built page.
    const run = [document.inserts.all[Number(parts[i])]];
    while (i + 2 < parts.length && !lettersOf(parts[i + 1])) run.push(document.inserts.all[Number(parts[(i += 2)])]);
    if (!run.every((insert) => insert && isUnknown(insert))) continue;
    const after = parts[i + 1];
    const lead = lettersOf(before).slice(-ANCHOR_LETTERS);
    const tail = lettersOf(after).slice(0, ANCHOR_LETTERS);
    const leadAt = built.letters.indexOf(lead, searched);
    const from = leadAt + lead.length;
    const to = tail ? built.letters.indexOf(tail, from) : built.letters.length;
    if (leadAt < 0 || to < 0) {
      unplaced.push(...run.filter((insert) => insert.wrapperLabel === undefined && /(^|\n)$/.test(before)));
      continue;
    }
    searched = to;
    const firstNode = lead ? built.nodeAt(from - 1) + 1 : 0;
    const nextNode = tail ? built.nodeAt(to) : slotNodes.length;
    const nodes = slotNodes
      .slice(firstNode, nextNode)
      .filter((node) => node.type === 'element' && (node.tag !== 'h1' || lead));
    const standsAlone =
      /(^|\n)\s*$/.test(before.slice(-20)) &&
      /^[ \t]*(\n|$)/.test(after) &&
      run.every((insert) => insert.wrapperLabel === undefined);
    if (standsAlone && nodes.length) {
      run.forEach((insert, k) =>
        outputs.set(insert, { nodes: nodes.length === run.length ? [nodes[k]] : k ? [] : nodes }),
      );
      for (const node of nodes) taken.add(node);
      continue;
    }
    const text = trimInk(built.text.slice(lead ? built.places[from - 1] + 1 : 0, built.places[to]), before, after);
    // Nothing there means that the insert is new, unless it only wraps the author's text.
    if (text || run[0].wrapperLabel !== undefined)
      run.forEach((insert, k) => outputs.set(insert, { text: k ? '' : text }));
  }
  // The words around these were edited. They can still be told by their order among the blocks that Markdown does not make.
  const spare = slotNodes.filter(
    (node) => node.type === 'element' && !taken.has(node) && !looksLikeMarkdown(node) && !isBlank(textOf(node)),
  );
  if (spare.length === unplaced.length) unplaced.forEach((insert, k) => outputs.set(insert, { nodes: [spare[k]] }));
  return outputs;
}

import type { Content } from '../document/content/content';
import { isContentName } from '../document/content/hints';
import { remembered } from '../lists';
import type { BlockCost, Offset } from '../types';
import type { Reading } from './reading';

/** What each named part takes of the read up to `end`, in order of appearance. Bullets count with their text. */
export function costsUpTo(reading: Reading, content: Content, end: Offset<'read'>): BlockCost[] {
  const linkStarts = new Set(reading.spans.filter(({ kind }) => kind === 'link').map(({ start }) => start));
  const costs = new Map<string, BlockCost>();
  let reached = reading.pageStart;
  for (const run of reading.runsIn({ start: 0, end })) {
    const part = content.nameOf(run.node);
    const name = isContentName(part) ? 'content' : part;
    const cost = remembered(costs, name, () => ({ name, characters: 0, links: 0, share: 0 }));
    const runEnd = Math.min(run.end, end);
    cost.characters += runEnd - reached;
    reached = runEnd;
    if (linkStarts.has(run.start)) cost.links++;
  }
  return [...costs.values()].map((cost) => ({ ...cost, share: cost.characters / (reached - reading.pageStart) }));
}

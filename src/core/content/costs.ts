import type { Reading } from '../read/reading';
import type { BlockCost } from '../types';
import type { Content } from './content';
import { isContentName } from './hints';

/** What each named part takes of the read up to `end`, in order of appearance. Bullets count with their text. */
export function costsUpTo(reading: Reading, content: Content, end: number): BlockCost[] {
  const { starts, ends, nodes } = reading.stretches;
  const costs = new Map<string, BlockCost>();
  let reached = reading.bodyStart;
  for (let i = 0; i < nodes.length && starts[i] < end; i++) {
    const node = nodes[i];
    const part = content.nameOf(node);
    const name = isContentName(part) ? 'content' : part;
    const cost = costs.get(name) ?? { name, characters: 0, links: 0, share: 0 };
    costs.set(name, cost);
    cost.characters += Math.min(ends[i], end) - reached;
    reached = Math.min(ends[i], end);
    if (node.type === 'element' && node.tag === 'a' && reading.text[starts[i]] === '【') cost.links++;
  }
  return [...costs.values()].map((cost) => ({ ...cost, share: cost.characters / (reached - reading.bodyStart) }));
}

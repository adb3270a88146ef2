import { isContentName } from '../content/hints';
import type { Page } from '../page';
import { inLayout, LAYOUT_BASE } from '../parse/mapped-text';
import { tagged, UNKNOWN_TAG } from '../parse/tree';
import { lastAtOrBelow } from '../text';
import type { Range } from '../types';
import type { PackedLines } from './types';

const pairs = (ranges: (Range | undefined)[]): Int32Array =>
  Int32Array.from(ranges.flatMap((range) => (range ? [range.start, range.end] : [])));

export function packLines(page: Page | undefined): PackedLines {
  const count = page?.reading.lines.length ?? 0;
  const lines: PackedLines = {
    utf8: new TextEncoder().encode(page?.reading.text),
    starts: Int32Array.from(page?.reading.lineStarts ?? []),
    ends: new Int32Array(count),
    sourceStarts: new Int32Array(count).fill(-1),
    sourceEnds: new Int32Array(count).fill(-1),
    fromLayout: new Uint8Array(count),
    parts: new Uint8Array(count),
    partNames: [''],
    links: new Int32Array(),
    linkAddresses: '',
    unknowns: new Int32Array(),
  };
  if (!page) return lines;
  const { reading, map, content } = page;
  const { starts, ends, nodes } = reading.stretches;
  for (let line = 0; line < count; line++) {
    const range = { start: lines.starts[line], end: (lines.ends[line] = reading.lineEnd(line)) };
    // A line that holds any of the author's text is the author's.
    let first = lastAtOrBelow(ends, range.start) + 1;
    let name = '';
    for (let i = first, seenOwn = false; starts[i] < range.end; i++) {
      const part = content.nameOf(nodes[i]);
      if (!name || isContentName(part)) name = isContentName(part) ? 'content' : part;
      if (!seenOwn && (seenOwn = !inLayout(nodes[i].start) && nodes[i].end > nodes[i].start)) first = i;
    }
    const source = name ? map.rangeOf({ start: Math.max(range.start, starts[first]), end: range.end }) : undefined;
    if (!source) {
      lines.parts[line] = lines.parts[line - 1] ?? 0;
      lines.fromLayout[line] = lines.fromLayout[line - 1] ?? 0;
      continue;
    }
    if (!lines.partNames.includes(name)) lines.partNames.push(name);
    lines.parts[line] = lines.partNames.indexOf(name);
    lines.fromLayout[line] = Number(inLayout(source.start));
    lines.sourceStarts[line] = source.start % LAYOUT_BASE;
    lines.sourceEnds[line] = source.end % LAYOUT_BASE;
  }
  const links = reading.markers.filter(({ kind }) => kind === 'link');
  lines.links = pairs(links.map(({ element }) => reading.rangeOf(element)));
  lines.linkAddresses = links.map(({ address }) => address!.replaceAll('\n', '')).join('\n');
  lines.unknowns = pairs(tagged(page.tree, UNKNOWN_TAG).map((element) => reading.rangeOf(element)));
  return lines;
}

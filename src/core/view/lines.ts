import { isContentName } from '../document/content/hints';
import { tagged, UNKNOWN_TAG } from '../document/tree';
import { lastOf } from '../lists';
import type { Origin } from '../origin';
import type { ReadPage } from '../page';
import type { Run } from '../readers/reader';
import type { Range } from '../types';
import type { PackedLines } from './types';

const pairs = (ranges: Range<'read'>[]): Int32Array =>
  Int32Array.from(ranges.flatMap(({ start, end }) => [start, end]));

function blankLines(count: number): PackedLines {
  return {
    utf8: new Uint8Array(),
    starts: new Int32Array(count),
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
}

/** A line that holds any content is content. */
function partName({ document: { content } }: ReadPage, runs: Run[]): string {
  const names = runs.map(({ node }) => content.nameOf(node));
  return names.some(isContentName) ? 'content' : names[0];
}

/** A line that holds any of the author's text is the author's. */
function originOfLine({ source, map }: ReadPage, line: Range<'read'>, runs: Run[]): Origin | undefined {
  const own = runs.filter(({ origin }) => origin.file === source.file && origin.end > origin.start);
  if (!own.length) return map.originOf(line);
  return map.originOf({ start: Math.max(line.start, own[0].start), end: Math.min(line.end, lastOf(own).end) });
}

export function packLines(page: ReadPage | undefined): PackedLines {
  if (!page) return blankLines(0);
  const { reading, document, source } = page;
  const lines = blankLines(reading.lines.length);
  reading.lineStarts.forEach((start, line) => {
    const range = { start, end: reading.lineEnd(line) };
    lines.starts[line] = range.start;
    lines.ends[line] = range.end;
    const runs = reading.runsIn(range);
    const origin = originOfLine(page, range, runs);
    if (!origin) {
      lines.parts[line] = lines.parts[line - 1] ?? 0;
      lines.fromLayout[line] = lines.fromLayout[line - 1] ?? 0;
      return;
    }
    const name = partName(page, runs);
    if (!lines.partNames.includes(name)) lines.partNames.push(name);
    lines.parts[line] = lines.partNames.indexOf(name);
    lines.fromLayout[line] = Number(origin.file !== source.file);
    lines.sourceStarts[line] = origin.start;
    lines.sourceEnds[line] = origin.end;
  });
  const links = reading.spans.filter((span) => span.kind === 'link');
  return {
    ...lines,
    utf8: new TextEncoder().encode(reading.text),
    links: pairs(links),
    linkAddresses: links.map(({ address }) => address.replaceAll('\n', '')).join('\n'),
    unknowns: pairs(tagged(document, UNKNOWN_TAG).flatMap((element) => reading.rangeOf(element) ?? [])),
  };
}

import { attribute, lastIndex, type PageNode, tagged, type Tree } from '../parse/tree';
import { lastAtOrBelow } from '../text';
import type { Range } from '../types';
import { resolverFor } from './address';
import { linearize } from './linearize';
import { type Marker, Markers } from './markers';
import { Output, type Stretches } from './output';
import type { Profile } from './profile';

/** A page as one reader gives it. Offsets here are into `text`, which is the lines before wrapping. */
export class Reading {
  readonly text: string;
  readonly lines: string[] = [];
  readonly lineStarts: number[] = [];
  readonly stretches: Stretches;
  readonly markers: Marker[];
  /** Where the page's own text starts, after the reader's preamble. */
  readonly bodyStart: number;
  /** Each node's first and last character; for a node that gives no text, where it would stand. */
  private readonly starts: Int32Array;
  private readonly ends: Int32Array;

  constructor(
    tree: Tree,
    readonly profile: Profile,
    url: string,
    showsTargets: boolean,
  ) {
    const baseHref = profile.honoursBase
      ? tagged(tree, 'base')
          .map((base) => attribute(base, 'href'))
          .find(Boolean)
      : undefined;
    const markers = new Markers(profile, tree, url, resolverFor(url)(baseHref ?? ''), showsTargets);
    const preamble = profile.preamble(url);
    const output = new Output(preamble);
    linearize(profile, { tree, markers }, output);
    this.text = output.finish();
    this.bodyStart = preamble.length;
    this.stretches = output.stretches;
    this.starts = new Int32Array(tree.nodes.length).fill(-1);
    this.ends = new Int32Array(tree.nodes.length).fill(-1);
    this.locateNodes(tree);
    const printed = new Set(this.stretches.nodes);
    this.markers = markers.all.filter(({ element }) => printed.has(element));
    let offset = 0;
    for (const line of this.text.split('\n')) {
      for (const { start, end } of profile.wrap(line)) {
        this.lines.push(line.slice(start, end));
        this.lineStarts.push(offset + start);
      }
      offset += line.length + 1;
    }
  }

  lineAt(offset: number): number {
    return Math.max(0, lastAtOrBelow(this.lineStarts, offset));
  }

  lineEnd(line: number): number {
    return this.lineStarts[line] + this.lines[line].length;
  }

  /** The text that a node gives, if it gives any. */
  rangeOf(node: PageNode): Range | undefined {
    const end = this.ends[node.index];
    return end < 0 ? undefined : { start: this.starts[node.index], end };
  }

  /** Where a node's text starts, or the next text after it. */
  offsetOf(node: PageNode): number {
    return this.starts[node.index];
  }

  /** Where the text after a node starts. */
  offsetAfter(node: PageNode): number {
    return this.starts[lastIndex(node) + 1] ?? this.text.length;
  }

  private locateNodes({ nodes }: Tree): void {
    const { starts, ends, stretches } = this;
    stretches.nodes.forEach(({ index }, i) => {
      if (starts[index] < 0) starts[index] = stretches.starts[i];
      ends[index] = stretches.ends[i];
    });
    let next = this.text.length;
    for (let index = nodes.length - 1; index >= 0; index--) {
      if (starts[index] < 0) starts[index] = next;
      next = starts[index];
      const { parent } = nodes[index];
      if (parent && ends[index] > ends[parent.index]) ends[parent.index] = ends[index];
    }
  }
}

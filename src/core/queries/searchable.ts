import { isBlockElement } from '../document/content/blocks';
import type { PageNode, PageText, Tree } from '../document/tree';
import { lastAtOrBelow } from '../lists';
import type { Run, Span } from '../readers/reader';
import type { Reading } from '../readers/reading';
import { escapeRegExp } from '../text';
import type { Range } from '../types';

/** Marks a character that a near match may skip: a combining accent, a soft hyphen, a space that a tag made. */
const SKIPPABLE = '\0';

const LONGEST_LOOSE_TERM = 300;

/** Lower case that keeps every offset. `İ` stays, since its lower case is two characters and equals no plain `i`. */
const lowerCase = (text: string): string =>
  text.includes('İ') ? text.replace(/[^İ]+/g, (part) => part.toLowerCase()) : text.toLowerCase();

function foldCharacter(char: string): string {
  if (/[\u0300-\u036f\xad\u200b-\u200d\u2060]/.test(char)) return SKIPPABLE;
  if (/[‘’ʼ´]/.test(char)) return "'";
  if (/[“”„]/.test(char)) return '"';
  if (/[\u2010-\u2015\u2212]/.test(char)) return '-';
  return char === 'ı' ? 'i' : (/^(.)[\u0300-\u036f]+$/.exec(char.normalize('NFD'))?.[1].toLowerCase() ?? char);
}

const fold = (lower: string): string => lower.replace(/[\xad-\u052f\u1e00-\u2212]/g, foldCharacter);

function looseCharacter(char: string): string {
  if (char === ' ') return '[ -] {0,3}';
  return char === '-' ? '[ -]?' : escapeRegExp(char);
}

function loosePattern(term: string): RegExp {
  const parts = [...fold(lowerCase(term)).replaceAll(SKIPPABLE, '')].map(looseCharacter);
  return new RegExp(parts.join(String.raw`[\0\\${'`'}~-]{0,3}`));
}

export function whyItDiffers(found: string, term: string): string {
  if (found.includes('\xad')) return 'a soft hyphen';
  if (/['‘’ʼ´"“”]/.test(found) && found.replace(/[^'‘’ʼ´"“”]/g, '') !== term.replace(/[^'‘’ʼ´"“”]/g, ''))
    return 'a different apostrophe or quote mark';
  if (found.replace(/[^\u2010-\u2015\u2212-]/g, '') !== term.replace(/[^\u2010-\u2015\u2212-]/g, '')) return 'a hyphen';
  if (/[`~\\]/.test(found)) return 'a mark that the reader adds';
  if (lowerCase(found).replaceAll(' ', '') !== lowerCase(term).replaceAll(' ', '')) return 'an accent';
  return found.includes('  ') ? 'a double space at a tag' : 'a tag inside a word';
}

/** Whether only inline tags lie between two texts, and no whitespace. */
function touches({ nodes }: Tree, before: PageText, after: PageText): boolean {
  if (/\s/.test(before.value.slice(-1)) || /^\s/.test(after.value)) return false;
  return !nodes
    .slice(before.index + 1, after.index)
    .some((node) => node.type === 'text' || (node.type === 'element' && isBlockElement(node)));
}

/** The page's own words in a run. Alt text ends a phrase. */
function wordsOf(reading: Reading, run: Run): string {
  if (run.kind === 'text') return reading.textIn(run);
  return run.kind === 'alt' ? `${reading.textIn(run)}\n` : '';
}

export interface TextMatch extends Range<'read'> {
  /** The page's form of the words. */
  found: string;
  exact: boolean;
}

/** Part of a read as `find` sees it, but unwrapped. Matches are given as ranges of the read. */
export class Searchable {
  readonly text: string;
  readonly headings: string[];
  private readonly lower: string;
  private folded?: string;
  private readonly offsets: number[] = [];
  private readonly readOffsets: number[] = [];
  private readonly tagSpaces: number[] = [];

  constructor(tree: Tree, reading: Reading, includes: (node: PageNode) => boolean) {
    const headingSpans = reading.spans.filter(({ kind }) => kind === 'heading');
    const headingStarts = headingSpans.map(({ start }) => start);
    const headings = new Map<Span, string>();
    let text = '';
    let previous: Run | undefined;
    let lastText: PageText | undefined;
    for (const run of reading.runs) {
      const { node } = run;
      // The space between an image's label and its alt text is the reader's.
      const gap = previous && previous.node !== node ? reading.text.slice(previous.end, run.start) : '';
      previous = run;
      if (!includes(node)) {
        if (!text.endsWith('\n')) text += '\n';
        continue;
      }
      if (gap === ' ' && node.type === 'text' && lastText && touches(tree, lastText, node))
        this.tagSpaces.push(text.length);
      const words = wordsOf(reading, run);
      this.offsets.push(text.length + gap.length);
      this.readOffsets.push(run.start);
      text += gap + words;
      lastText = node.type === 'text' ? node : undefined;
      const heading: Span | undefined = headingSpans[lastAtOrBelow(headingStarts, run.start)];
      if (heading && run.start < heading.end) headings.set(heading, (headings.get(heading) ?? '') + gap + words);
    }
    this.text = text;
    this.lower = lowerCase(text);
    this.headings = [...headings.values()];
  }

  /** The first literal match, or else the first that differs only in ways that a person would not notice. */
  find(term: string): TextMatch | undefined {
    const at = this.lower.indexOf(lowerCase(term));
    if (at >= 0) return this.matchAt(at, term.length, true);
    if (this.folded === undefined) {
      const pieces = [-1, ...this.tagSpaces].map((space, i) => this.lower.slice(space + 1, this.tagSpaces[i]));
      this.folded = fold(pieces.join(SKIPPABLE));
    }
    const near = loosePattern(term.slice(0, LONGEST_LOOSE_TERM)).exec(this.folded);
    return near?.[0] ? this.matchAt(near.index, near[0].length, false) : undefined;
  }

  private matchAt(at: number, length: number, exact: boolean): TextMatch {
    const inRead = (offset: number): number => {
      const i = Math.max(0, lastAtOrBelow(this.offsets, offset));
      return this.readOffsets[i] + offset - this.offsets[i];
    };
    return { start: inRead(at), end: inRead(at + length - 1) + 1, found: this.text.slice(at, at + length), exact };
  }
}

/** Whether a text holds a term, allowing for accents and typographic marks. */
export const holds = (text: string, term: string): boolean => fold(lowerCase(text)).includes(fold(lowerCase(term)));

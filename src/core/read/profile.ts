import type { PageElement, PageNode, PageText, Tree } from '../parse/tree';
import type { Range, ReaderName } from '../types';
import type { TextPart } from './flow';
import type { Markers } from './markers';
import type { TagHandler } from './tags';

export interface WindowSize {
  unit: 'tokens' | 'characters';
  size: number;
}

export interface ReadContext {
  tree: Tree;
  markers: Markers;
}

/** Everything that sets one reader apart from another. */
export interface Profile {
  name: ReaderName;
  label: string;
  /** Rests on few recordings: its text is approximate, and its window an estimate. */
  approximate: boolean;
  window: WindowSize;
  tags: Readonly<Record<string, TagHandler>>;
  honoursBase: boolean;
  /** Spaces on both sides of a tag count as one. */
  singleSpaces: boolean;
  preamble(url: string): string;
  /** A text's or an attribute's characters as the reader keeps them. */
  characters(text: string, node: PageText | PageElement, tree: Tree): string;
  /** Why the reader leaves an element out as page furniture, if it does. */
  prunes?(element: PageElement): string | undefined;
  drops(node: PageNode, previous: PageNode | undefined): boolean;
  /** The text that an element becomes as a whole, if it does. */
  replace(element: PageElement, context: ReadContext): TextPart[] | undefined;
  /** Whether the element's tags put a space between two word characters. */
  splitsWords(element: PageElement): boolean;
  wrap(line: string): Range[];
  /** The line under the title, for a window over lines `first` to `last` of `total`. */
  windowHeader(first: number, last: number, total: number): string[];
  findMiss(pattern: string): string;
}

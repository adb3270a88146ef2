import { sum } from '../../core/lists';
import { isBlank } from '../../core/text';
import type { Offset } from '../../core/types';
import { includeStatement } from './include-statement';
import { likenessOfTags, type Tag, tagAt } from './likeness';

// What stands around a tag tells apart two templates that write it alike.

const NEIGHBOURS = 4;
const REACH = 1500;
/** One neighbour with a long list of utility classes must not outweigh the rest. */
const MOST_FOR_NEIGHBOUR = 4;
const ANY_INCLUDE = includeStatement(String.raw`([\w./-]+)`);
const MOST_NESTED_PARTIALS = 3;
/** A partial may include itself, many times over. */
const MOST_INCLUDED_CHARACTERS = 200_000;

/** The tags before a tag, and those after it. */
export type Neighbours = [Tag[], Tag[]];

/** The text of the partial that a statement names, if only one can be meant. */
export type PartialText = (name: string) => string | undefined;

const startsIn = (text: string): Offset[] => [...text.matchAll(/<[a-z]/gi)].map(({ index }) => index);
const tagsAt = (text: string, starts: Offset[]): Tag[] => starts.flatMap((at) => tagAt(text, at) ?? []);

export function withPartials(text: string, partialText: PartialText): string {
  let room = MOST_INCLUDED_CHARACTERS;
  const expand = (part: string, depth: number): string =>
    part.replace(ANY_INCLUDE, (statement, go?: string, liquid?: string, ejs?: string) => {
      const partial = depth < MOST_NESTED_PARTIALS ? partialText(go ?? liquid ?? ejs ?? '') : undefined;
      if (partial === undefined || partial.length > room) return statement;
      room -= partial.length;
      return expand(partial, depth + 1);
    });
  return expand(text, 0);
}

/** With `partialText`, the tags of included partials count too, as they do in the built page. */
export function neighboursOf(text: string, { start }: Tag, partialText?: PartialText): Neighbours {
  const [before, after] = [text.slice(Math.max(0, start - REACH), start), text.slice(start + 1, start + REACH)].map(
    (side) => (partialText ? withPartials(side, partialText) : side),
  );
  return [tagsAt(before, startsIn(before).slice(-NEIGHBOURS)), tagsAt(after, startsIn(after).slice(0, NEIGHBOURS))];
}

/**
 * A tag counts only on its own side: else any link after a header would be like the link in it. `written` has each way
 * in which the template may have been printed.
 */
export function likenessOfNeighbours(built: Neighbours, written: Neighbours[]): number {
  const bestOf = (side: Tag[], tag: Tag): number =>
    Math.min(MOST_FOR_NEIGHBOUR, Math.max(0, ...side.map((other) => likenessOfTags(tag, other) ?? 0)));
  const onSide = (tags: Tag[], i: number): number =>
    Math.max(...written.map((way) => sum(tags.map((tag) => bestOf(way[i], tag)))));
  return sum(built.map(onSide));
}

/** The start tag that a tag follows at once, such as the link around an image. */
export function openerOf(text: string, { start }: Tag): Tag | undefined {
  const opener = tagAt(text, text.lastIndexOf('<', start - 1));
  return opener && isBlank(text.slice(opener.end, start)) ? opener : undefined;
}

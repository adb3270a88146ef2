import { attribute, closest, HEADINGS, isTag } from '../document/tree';
import { groupBy } from '../lists';
import type { Range } from '../types';
import { pairUp } from './pairing';
import type { Word, Words } from './words';

/** So many words in a row are the same text, whatever is around them. */
const SURE_RUN = 4;
/** Fewer count only if they are this much of the source's block, and of the built one. */
const SURE_SHARE = { draft: 0.5, built: 0.3 };

const isInHeading = ({ block }: Word): boolean => HEADINGS.has(block.tag);

/** A menu or a table of contents repeats headings, so at first a heading is looked for only among headings. */
const strictKey = (word: Word): string => (isInHeading(word) ? `#${word.key}` : word.key);

/** A generator may move an image, and add to its name. */
function imageName({ node }: Word): string {
  if (!isTag(node, 'img')) return '';
  const file = (attribute(node, 'src') ?? '').split(/[?#]/)[0].split('/').at(-1) ?? '';
  return file.split(/[._]/)[0];
}

/** Images with no alt text are all alike, so a name that both sides have tells them apart. */
function strictKeysOf(draft: Words, built: Words): string[][] {
  const [own, printed] = [draft, built].map(({ all }) => new Set(all.map(imageName)));
  const keyOf = (word: Word): string => {
    const name = imageName(word);
    return name && own.has(name) && printed.has(name) ? `${strictKey(word)} ${name}` : strictKey(word);
  };
  return [draft.all.map(keyOf), built.all.map(keyOf)];
}

/** Calls `use` for each stretch of unpaired words that has a pair on both sides. */
function forEachGap(paired: Int32Array, use: (draft: Range<'words'>, built: Range<'words'>) => void): void {
  let previous = -1;
  for (let i = 0; i < paired.length; i++) {
    if (paired[i] < 0) continue;
    if (previous >= 0 && i > previous + 1 && paired[i] > paired[previous] + 1)
      use({ start: previous + 1, end: i }, { start: paired[previous] + 1, end: paired[i] });
    previous = i;
  }
}

/** A menu has the page's name too, as a link. */
function isMenuEntry(own: Word, built: Word): boolean {
  const isIn = ({ node }: Word, name: string): boolean => closest(node, ({ tag }) => tag === name) !== undefined;
  return isIn(built, 'a') && isIn(built, 'nav') && !isIn(own, 'a');
}

/** A caption that a shortcode prints may end as the paragraph before it does, or start as the next. Those words go back to their paragraph. */
function rejoinParagraphs(draft: Words, built: Words, paired: Int32Array): void {
  const rejoin = (i: number, step: 1 | -1): void => {
    const neighbour = paired[i - step];
    const beside = built.all[neighbour + step];
    if (neighbour < 0 || paired[i] < 0 || draft.all[i].block !== draft.all[i - step].block) return;
    const { block } = built.all[neighbour];
    if (built.all[paired[i]].block !== block && beside.block === block && beside.key === draft.all[i].key)
      paired[i] = neighbour + step;
  };
  for (let i = 1; i < paired.length; i++) rejoin(i, 1);
  for (let i = paired.length - 2; i >= 0; i--) rejoin(i, -1);
}

/** Unpairs the words that agree only by chance, such as “the” and “of” in two different sentences. */
function dropChancePairs(draft: Words, built: Words, paired: Int32Array): void {
  const runs = new Int32Array(paired.length);
  for (let start = 0, end = 1; start < paired.length; start = end++) {
    while (paired[start] >= 0 && paired[end] === paired[end - 1] + 1) end++;
    runs.fill(end - start, start, end);
  }
  for (const [block, indexes] of draft.blocks) {
    const own = indexes.filter((i) => paired[i] >= 0);
    // A highlighter may make a block of each line.
    for (const shared of groupBy(own, (i) => block.tag === 'pre' || built.all[paired[i]].block)) {
      const builtSize = built.blocks.get(built.all[paired[shared[0]]].block)?.length ?? 0;
      const isMuchOfBuilt = shared.length >= Math.min(SURE_RUN, builtSize * SURE_SHARE.built);
      if (
        isMuchOfBuilt &&
        !isMenuEntry(draft.all[shared[0]], built.all[paired[shared[0]]]) &&
        shared.length >= indexes.length * SURE_SHARE.draft
      )
        continue;
      for (const i of shared) if (runs[i] < SURE_RUN) paired[i] = -1;
    }
  }
}

/** A generator may give an image alt text of its own, so the images of one gap are paired by their files' names. */
function pairImages(draft: Words, built: Words, own: Range<'words'>, other: Range<'words'>, paired: Int32Array): void {
  const imagesIn = ({ all }: Words, { start, end }: Range<'words'>): { index: number; name: string }[] =>
    all.slice(start, end).flatMap((word, i) => (imageName(word) ? { index: start + i, name: imageName(word) } : []));
  const [ours, theirs] = [imagesIn(draft, own), imagesIn(built, other)];
  pairUp(
    ours.map(({ name }) => name),
    theirs.map(({ name }) => name),
  ).forEach((j, i) => {
    if (j >= 0) paired[ours[i].index] = theirs[j].index;
  });
}

/** For each word of a draft, its index among a built page's words, or -1. The pairs are in order. */
export function alignWords(draft: Words, built: Words): Int32Array {
  const [ownKeys, printedKeys] = strictKeysOf(draft, built);
  const paired = pairUp(ownKeys, printedKeys);
  rejoinParagraphs(draft, built, paired);
  dropChancePairs(draft, built, paired);
  forEachGap(paired, (own, other) => {
    const keys = (all: Word[], { start, end }: Range<'words'>): string[] => all.slice(start, end).map(({ key }) => key);
    const draftKeys = keys(draft.all, own);
    const builtKeys = keys(built.all, other);
    // Markup may cut the same letters into other words.
    if (draftKeys.join('') === builtKeys.join(''))
      draftKeys.forEach((_, i) => (paired[own.start + i] = Math.min(other.start + i, other.end - 1)));
    else if (
      draft.all.slice(own.start, own.end).some(isInHeading) ||
      built.all.slice(other.start, other.end).some(isInHeading)
    )
      pairUp(draftKeys, builtKeys).forEach((j, i) => (paired[own.start + i] = j < 0 ? -1 : other.start + j));
  });
  dropChancePairs(draft, built, paired);
  forEachGap(paired, (own, other) => pairImages(draft, built, own, other, paired));
  return paired;
}

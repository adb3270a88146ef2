import { childElements, closest, isHidden, type PageElement, tagged, textOf } from '../../document/tree';
import type { ReadPage } from '../../page';
import { collapse, lettersOf, quote } from '../../text';
import type { Report } from '../rule';
import { hiddenWordsFix } from './hidden-words';
import { isAmongContent } from './places';

/** The emoji that stand for an answer. A colour has no one word, so its fix would be a guess. */
const ANSWERS = new Map<string, string | undefined>([
  ['👍', 'Yes'],
  ['👎', 'No'],
  ['🚫', 'No'],
  ...['🟢', '🟡', '🟠', '🔴', '🟩', '🟨', '🟧', '🟥'].map((light): [string, undefined] => [light, undefined]),
]);

const MOST_NODES = 5;

const emojiOf = (cell: PageElement): string => collapse(textOf(cell).replaceAll('\ufe0f', ''));

/** A table's cell whose whole answer is an emoji that the reader drops. */
export function inEmojiCells(page: ReadPage): Report[] {
  const { document, reading } = page;
  const isDropped = (cell: PageElement): boolean => {
    const range = reading.rangeOf(cell);
    return !range || !reading.text.slice(range.start, range.end).includes(emojiOf(cell));
  };
  return tagged(document, 'td').flatMap((cell) => {
    if (cell.last - cell.index > MOST_NODES || !ANSWERS.has(emojiOf(cell))) return [];
    const [label] = childElements(cell.parent ?? cell);
    const isAnswer = lettersOf(textOf(label)) !== '' && isAmongContent(document.content, label);
    if (!isAnswer || closest(cell, isHidden) || !isDropped(cell)) return [];
    const text = document.nodes
      .slice(cell.index, cell.last + 1)
      .find((node) => node.type === 'text' && node.value.trim());
    const { origin } = text ?? cell;
    const word = ANSWERS.get(emojiOf(cell));
    return {
      at: origin,
      message: `The agent drops ${quote(emojiOf(cell))}, and so gets this cell empty. Add a word, which may be visually hidden.`,
      repeatKey: `emoji ${closest(cell, ({ tag }) => tag === 'table')?.index}`,
      fixes: () => [word !== undefined && hiddenWordsFix(page, 'Add visually hidden words', origin, origin.end, word)],
    };
  });
}

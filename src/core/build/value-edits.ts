import { MappedText, replace, type Rewrite } from '../document/mapped-text';
import type { PageText } from '../document/tree';
import { pointIn } from '../origin';
import { findEntry, textValue } from '../source/front-matter-block';
import { escapeHtml } from '../text';
import type { ParsedDraft } from './draft';
import type { Match } from './match';
import { pairUp } from './pairing';
import type { Patch } from './patch';
import { type Card, PrintedValues } from './printed-values';

/** These reach the page in another way, or never. */
const FOLLOWED_APART = new Set(['title', 'queries']);

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && Object.keys(value).length > 0;
const written = (value: unknown): string => JSON.stringify(value ?? null);

/** A built text with a new value in it. A theme may have put marks around the old one, such as a currency's sign. */
function withValue({ html, value }: PageText, old: string, now: string): Rewrite {
  const part = value.includes(old) ? old : value.trim();
  return replace(html, escapeHtml(value.replace(part, () => now)));
}

/** Follows edits to the front matter's values, wherever the built page prints the old ones. */
class ValueEdits {
  readonly rewrites: Rewrite[] = [];
  private readonly printed: PrintedValues;

  constructor(private readonly match: Match) {
    this.printed = new PrintedValues(match);
  }

  /** Returns whether all of the edit could be shown. */
  follow(old: unknown, now: unknown): boolean {
    if (written(old) === written(now)) return true;
    if (Array.isArray(old) && Array.isArray(now)) return this.followList(old, now);
    if (isRecord(old) && isRecord(now))
      return Object.keys({ ...old, ...now })
        .map((key) => this.follow(old[key], now[key]))
        .every(Boolean);
    const rewrites = this.reworded(old, now);
    this.rewrites.push(...rewrites);
    return rewrites.length > 0;
  }

  /** Each printed part of an old value, as the same part of a new one. */
  private reworded(old: unknown, now: unknown): Rewrite[] {
    if (isRecord(old))
      return Object.keys(old).flatMap((key) => this.reworded(old[key], isRecord(now) ? now[key] : undefined));
    const text = textValue(old) ?? '';
    const node = this.printed.nodeOf(text);
    return node ? [withValue(node, text, textValue(now) ?? '')] : [];
  }

  private followList(olds: unknown[], nows: unknown[]): boolean {
    const paired = pairUp(olds.map(written), nows.map(written));
    const cards = this.printed.cardsOf(olds);
    const kept = new Set(paired);
    const results: boolean[] = [];
    let [i, j] = [0, 0];
    while (i < olds.length || j < nows.length) {
      const isGone = i < olds.length && paired[i] < 0;
      const isNew = j < nows.length && !kept.has(j);
      if (isGone === isNew) results.push(this.follow(olds[i++], nows[j++]));
      else if (isGone) results.push(this.remove(cards[i++]));
      else {
        const model = Math.max(0, i - 1);
        results.push(this.add(cards[model], i ? 'end' : 'start', olds[model], nows[j++]));
      }
    }
    return results.every(Boolean);
  }

  private remove(card: Card | undefined): boolean {
    if (card) this.rewrites.push(replace(card));
    return card !== undefined;
  }

  /** A new item gets a copy of its neighbour's markup, on one side of that. */
  private add(card: Card | undefined, side: 'start' | 'end', model: unknown, item: unknown): boolean {
    if (!card) return false;
    const inCard = this.reworded(model, item)
      .filter(({ start, end }) => card.start <= start && end <= card.end)
      .map(({ start, end, parts }) => ({ start: start - card.start, end: end - card.start, parts }));
    const copy = MappedText.of({ text: this.match.built.tree.html.text.slice(card.start, card.end) }).rewrite(inCard);
    this.rewrites.push(replace({ start: card[side], end: card[side] }, `\n${copy.text}\n`));
    return true;
  }
}

export function editedValues(match: Match, now: ParsedDraft): Required<Patch> {
  const { file, frontMatter } = now;
  const [olds, nows] = [match.draft.frontMatter.data, frontMatter.data];
  const keys = Object.keys({ ...olds, ...nows }).filter(
    (key) => !FOLLOWED_APART.has(key) && written(olds[key]) !== written(nows[key]),
  );
  if (!keys.length) return { rewrites: [], estimated: [], unshown: [] };
  const edits = new ValueEdits(match);
  const unshown = keys.filter((key) => !edits.follow(olds[key], nows[key]));
  const known = new Set(match.draft.phrases.map(({ text }) => text));
  const fresh = now.phrases.filter(({ isValue, text }) => isValue && !known.has(text));
  return {
    rewrites: edits.rewrites,
    estimated: [
      ...edits.rewrites.map(({ start, end }) => match.built.tree.html.origin(start, end)),
      ...fresh.map(({ origin }) => origin),
    ],
    // A description goes into the head, whether or not the page prints it.
    unshown: unshown
      .filter((key) => key !== 'description')
      .map((key) => findEntry(now, key)?.entry ?? pointIn(file, 0)),
  };
}

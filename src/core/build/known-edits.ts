import { isBlockElement } from '../document/content/blocks';
import { contains, type PageElement, type PageNode, type PageText, type Tree } from '../document/tree';
import type { Origin } from '../origin';
import { collapse } from '../text';
import { type Change, partsOf, placeAmong, rewordingOf } from './change';
import { bodyOf, isEnclosed, type ParsedDraft } from './draft';
import { loopHolders, type Pair, printedByLoops } from './loops';
import type { MadeOutput } from './made';
import type { Match } from './match';
import { pairUp } from './pairing';
import { findPhrases } from './phrases';
import { rewordText } from './rewording';
import { wordlessTwins } from './wordless';

/** Two blocks that share so many of their words are one block, edited. */
const LIKENESS = 0.4;
/** How many blocks on an edited block is looked for. */
const LOOKAHEAD = 8;

const htmlOf = ({ html }: Tree, node: PageNode): string =>
  html.text.slice(node.html.start, node.html.end).replaceAll('\r', '');
const kindOf = (node: PageNode): string => (node.type === 'element' ? node.tag : node.type);
const isLeaf = ({ children }: PageElement): boolean =>
  !children.some((child) => child.type === 'element' && isBlockElement(child));

/** The edits between the text that a page was built from and the text now, as changes to the built page. */
class EditFinder {
  /** Edits for which the built page has no known place. */
  readonly unshown: Origin[] = [];
  private readonly old: ParsedDraft;
  private readonly outputs: Map<PageNode, PageNode[]>;
  private loops?: Pair[];
  private holders?: Map<PageNode, PageElement>;
  private wordless?: Map<PageNode, PageNode>;

  constructor(
    private readonly match: Match,
    private readonly now: ParsedDraft,
    outputs: MadeOutput[],
  ) {
    this.old = match.draft;
    this.outputs = new Map(outputs.map(({ made, nodes }) => [made, nodes]));
  }

  inChildren(oldParent: PageElement, parent: PageElement): Change[] {
    const olds = partsOf(oldParent);
    const nows = partsOf(parent);
    const paired = pairUp(
      olds.map((node) => htmlOf(this.old.tree, node)),
      nows.map((node) => htmlOf(this.now.tree, node)),
    );
    const changes: Change[] = [];
    const next = { old: 0, now: 0 };

    /** Replaces all up to a pair of blocks, and moves on past them. */
    const reach = (i: number, j: number): void => {
      if (i > next.old || j > next.now) {
        const removed = olds.slice(next.old, i);
        changes.push(
          ...this.replace(removed, nows.slice(next.now, j), olds.slice(0, next.old).reverse(), olds.slice(i)),
        );
      }
      next.old = i + 1;
      next.now = j + 1;
    };

    for (let i = 0; i <= olds.length; i++) {
      const j = i < olds.length ? paired[i] : nows.length;
      if (j < 0) continue;
      const start = { ...next };
      for (const [oldAt, nowAt] of this.likePairs(olds.slice(start.old, i), nows.slice(start.now, j))) {
        const revised = this.revise(olds[start.old + oldAt], nows[start.now + nowAt]);
        if (!revised) continue;
        reach(start.old + oldAt, start.now + nowAt);
        changes.push(...revised);
      }
      reach(i, j);
    }
    return changes;
  }

  private likePairs(olds: PageNode[], nows: PageNode[]): [number, number][] {
    // The body of a loop or of a condition may have too few words of its own to be known by.
    const isInPlace = (old: PageNode, i: number): boolean =>
      kindOf(old) === kindOf(nows[i]) && isEnclosed(this.old, old);
    if (olds.length === nows.length && (olds.length === 1 || olds.every(isInPlace))) return olds.map((_, i) => [i, i]);
    const pairs: [number, number][] = [];
    let from = 0;
    olds.forEach((old, i) => {
      const ahead = nows.slice(from, from + LOOKAHEAD).findIndex((now) => this.isLike(old, now));
      if (ahead < 0) return;
      pairs.push([i, from + ahead]);
      from += ahead + 1;
    });
    return pairs;
  }

  private isLike(old: PageNode, now: PageNode): boolean {
    if (kindOf(old) !== kindOf(now)) return false;
    const oldKeys = new Set(this.old.words.inside(old).map(({ key }) => key));
    const keys = new Set(this.now.words.inside(now).map(({ key }) => key));
    return [...keys].filter((key) => oldKeys.has(key)).length >= Math.max(keys.size, oldKeys.size, 1) * LIKENESS;
  }

  /** The changes that keep a node's built markup. There are none if it has to be made anew. */
  private revise(old: PageNode, now: PageNode): Change[] | undefined {
    if (htmlOf(this.old.tree, old) === htmlOf(this.now.tree, now)) return [];
    if (old.type === 'text' && now.type === 'text') {
      const rewording = rewordText(this.match, old, now);
      return rewording && [rewording, ...this.inRepeats(old, now, rewording.from.node)];
    }
    if (old.type !== 'element' || now.type !== 'element') return old.type === now.type ? [] : undefined;
    if (this.isOutOfReach(old) && !this.holderFor(old)) {
      this.unshown.push(now.origin);
      return [];
    }
    if (old.tag !== now.tag || JSON.stringify(old.hast.properties) !== JSON.stringify(now.hast.properties)) {
      const twin = isBlockElement(old) || isBlockElement(now) ? undefined : this.match.twinOf(old);
      return twin && [{ kind: 'replace', removed: [twin], added: [now], at: twin.html.start }];
    }
    // Whitespace between cells keeps their words apart.
    if (old.tag === 'tr' && old.children.length !== now.children.length) return undefined;
    if (!isLeaf(old) && !isLeaf(now))
      return this.match.pairedIn(old).length || this.holderFor(old) ? this.inChildren(old, now) : undefined;
    if (old.children.length !== now.children.length) return undefined;
    const revised = old.children.map((child, i) => this.revise(child, now.children[i]));
    return revised.includes(undefined) ? undefined : revised.flatMap((changes) => changes ?? []);
  }

  /** A loop prints a text again for each item. */
  private inRepeats(old: PageText, now: PageText, first: PageText): Change[] {
    if (!isEnclosed(this.old, old)) return [];
    this.loops ??= printedByLoops(this.match);
    return this.loops
      .flatMap(([own, printed]) => (own === old.parent ? printed.children : []))
      .filter(
        (node): node is PageText =>
          node.type === 'text' && node !== first && collapse(node.value) === collapse(old.value),
      )
      .map((node) => rewordingOf(node, now.value.trim(), now.origin));
  }

  /** What a condition left out stays out, and a loop's body that has no words of its own cannot be placed. */
  private isOutOfReach(old: PageNode): boolean {
    const isFilled =
      this.old.words.inside(old).length > 0 || this.old.made.some((made) => made !== old && contains(old, made));
    return isFilled && !this.match.pairedIn(old).length && isEnclosed(this.old, old);
  }

  private builtFor(old: PageNode): PageNode[] {
    const made = this.old.made.filter((element) => contains(old, element));
    const nodes = [...(this.match.extentOf(old) ?? []), ...made.flatMap((element) => this.outputs.get(element) ?? [])];
    return nodes.length ? nodes : this.wordlessTwin(old);
  }

  private holderFor(old: PageNode | undefined): PageElement | undefined {
    this.holders ??= loopHolders(this.match);
    return old && this.holders.get(old);
  }

  private wordlessTwin(old: PageNode): PageNode[] {
    this.wordless ??= new Map(wordlessTwins(this.match));
    const twin = this.wordless.get(old);
    return twin ? [twin] : [];
  }

  private replace(olds: PageNode[], nows: PageNode[], before: PageNode[], after: PageNode[]): Change[] {
    const replacesUnprinted = olds.some((old) => this.isOutOfReach(old));
    const added = nows.filter((now) => !(replacesUnprinted && isEnclosed(this.now, now)));
    // What cannot be put in does not push out what it was made from.
    const gone = added.length < nows.length ? olds.filter((old) => !isEnclosed(this.old, old)) : olds;
    const removed = gone.flatMap((old) => this.builtFor(old)).sort((a, b) => a.index - b.index);
    const isMaker = (node: PageNode | undefined): node is PageNode =>
      node !== undefined && !this.match.pairedIn(node).length;
    const afterOutput = isMaker(before[0]) ? this.builtFor(before[0]).at(-1)?.html.end : undefined;
    const besideLoop = this.holderFor(before[0])?.html.end ?? this.holderFor(after[0])?.html.start;
    const at = removed.at(0)?.html.start ?? besideLoop ?? afterOutput ?? placeAmong(this.match, before, after);
    const unplaced = nows.filter((now) => at === undefined || !added.includes(now));
    this.unshown.push(...unplaced.map(({ origin }) => origin));
    return at === undefined ? [] : [{ kind: 'replace', removed, added, at }];
  }
}

/** Phrases in code have no order in the page, so each edited one is changed where the old one is printed. */
function phraseEdits(match: Match, now: ParsedDraft): Change[] {
  const [olds, nows] = [match.draft, now].map(({ phrases }) => phrases.filter(({ isValue }) => !isValue));
  const paired = pairUp(
    olds.map(({ text }) => text),
    nows.map(({ text }) => text),
  );
  const kept = new Set(paired);
  return findPhrases(match).flatMap(({ phrase, node }) => {
    const i = olds.indexOf(phrase);
    if (i < 0 || paired[i] >= 0) return [];
    const before = paired.subarray(0, i).findLastIndex((j) => j >= 0);
    const j = (paired[before] ?? -1) + i - before;
    return nows[j] && !kept.has(j) ? rewordingOf(node, nows[j].text, nows[j].origin) : [];
  });
}

export function knownEdits(
  match: Match,
  now: ParsedDraft,
  outputs: MadeOutput[],
): { changes: Change[]; unshown: Origin[] } {
  const finder = new EditFinder(match, now, outputs);
  const inBody = finder.inChildren(bodyOf(match.draft.tree), bodyOf(now.tree));
  return { changes: [...inBody, ...phraseEdits(match, now)], unshown: finder.unshown };
}

import { resolverFor } from '../../address';
import { pairUp } from '../../build/pairing';
import { WORD } from '../../build/words';
import type { Document } from '../../document/document';
import {
  attribute,
  closest,
  headingLevel,
  HEADINGS,
  type PageElement,
  type PageNode,
  words,
} from '../../document/tree';
import { groupBy, lastOf } from '../../lists';
import { collapse, safeDecodeUri } from '../../text';
import type { Offset, Range } from '../../types';
import type { ReaderText, Run, Span } from '../reader';
import type { Agent } from './agent';

// A library's text has no positions. So its words, and the addresses of its links and images, are paired with the page's.

/** In characters, and in nodes. In a longer gap, a short text would be found by chance. */
const LONGEST_GAP = 300;
const UNREAD = words('script style');
/** An escaped character, an opening bracket, or a closing one with any address and title after it. */
const MARKDOWN = String.raw`\\[^\w\s]|(!?\[)|(\])(?:\((<[^<>\n]*>|(?:\\.|[^\s()\\])*)(?: "(?:\\.|[^"\\])*")?\))?`;
const WORD_OR_MARKDOWN = new RegExp(`${MARKDOWN}|(${WORD.source})`, 'gu');

interface PageToken {
  key: string;
  node: PageNode;
  isAddress: boolean;
}

interface TextToken extends Range<'read'> {
  key: string;
  /** The `[` or `![` that belongs with an address. */
  opening?: Range<'read'>;
}

/** Upper case, since a library may print headings so, and that cannot be undone. */
const wordKey = (word: string): string => word.toUpperCase();

const addressKey = (address: string): string => `>${safeDecodeUri(address.replace(/^<|>$|\\(?=\W)/g, '')).trim()}`;

const wordsOf = (text: string, node: PageNode): PageToken[] =>
  (text.match(WORD) ?? []).map((word) => ({ key: wordKey(word), node, isAddress: false }));

const isUnread = (element: PageElement, { skips }: Agent): boolean =>
  UNREAD.has(element.tag) || skips?.(element) === true;

function pageTokens(node: PageNode, agent: Agent, tokens: PageToken[] = []): PageToken[] {
  if (node.type === 'text') for (const word of wordsOf(node.value, node)) tokens.push(word);
  if (node.type !== 'element' || isUnread(node, agent)) return tokens;
  for (const child of node.children) pageTokens(child, agent, tokens);
  if (!agent.writesMarkdown || (node.tag !== 'a' && node.tag !== 'img')) return tokens;
  const address = attribute(node, node.tag === 'a' ? 'href' : 'src');
  if (node.tag === 'img') for (const word of wordsOf(attribute(node, 'alt') ?? '', node)) tokens.push(word);
  if (address) tokens.push({ key: addressKey(address), node, isAddress: true });
  return tokens;
}

function textTokens(text: string, isMarkdown: boolean): TextToken[] {
  const tokens: TextToken[] = [];
  const openings: Range<'read'>[] = [];
  for (const { index: start, 0: whole, 1: open, 2: close, 3: address, 4: word } of text.matchAll(
    isMarkdown ? WORD_OR_MARKDOWN : WORD,
  )) {
    const range = { start, end: start + whole.length };
    const opening = close ? openings.pop() : undefined;
    if (open) openings.push(range);
    else if (address) tokens.push({ ...range, key: addressKey(address), opening });
    else if (word || !isMarkdown) tokens.push({ ...range, key: wordKey(whole) });
  }
  return tokens;
}

const runOf = (kind: Run['kind'], node: PageNode, { start, end }: Range<'read'>): Run => ({
  kind,
  start,
  end,
  node,
  origin: node.origin,
});

/** Gives a text's run the marks that the text has before its first word and after its last, such as `$` and `.`. */
function takeInMarks(text: string, run: Run, limits: Range<'read'>): void {
  if (run.node.type !== 'text') return;
  const value = run.node.value.trim();
  const isSameMark = (at: Offset<'read'>, char: string | undefined): boolean =>
    text[at] === char && !/[\p{L}\p{N}]/u.test(char);
  const lead = value.search(/[\p{L}\p{N}]/u);
  for (let i = lead - 1; run.start > limits.start && isSameMark(run.start - 1, value[i]); i--) run.start--;
  let tail = value.length;
  while (tail > 0 && !/[\p{L}\p{N}\p{M}]/u.test(value[tail - 1])) tail--;
  for (let i = tail; run.end < limits.end && isSameMark(run.end, value[i]); i++) run.end++;
}

/** A text with no word of its own, such as a tick or half of a word, is looked for between its neighbours. */
function withUnpaired({ nodes }: Document, text: string, paired: Run[], agent: Agent): Run[] {
  const runs: Run[] = [];
  let reached = 0;
  const fillUpTo = (end: Offset<'read'>, before: number): void => {
    let from = runs.at(-1)?.end ?? 0;
    const isNear = end - from <= LONGEST_GAP && before - reached <= LONGEST_GAP;
    for (const node of isNear ? nodes.slice(reached, before) : []) {
      const value =
        node.type === 'text' && !closest(node, (element) => isUnread(element, agent)) ? collapse(node.value) : '';
      const at = value ? text.slice(from, end).indexOf(value) : -1;
      if (at < 0) continue;
      runs.push(runOf('text', node, { start: from + at, end: from + at + value.length }));
      from += at + value.length;
    }
  };
  for (const run of paired) {
    if (run.kind !== 'marker' || run.node.index >= reached) fillUpTo(run.start, run.node.index);
    runs.push(run);
    reached = Math.max(reached, run.node.index + 1);
  }
  fillUpTo(text.length, nodes.length);
  return runs;
}

function headingSpans({ nodes }: Document, runs: Run[]): Span[] {
  const around = new Array<PageElement | undefined>(nodes.length);
  for (const node of nodes)
    if (node.type === 'element' && HEADINGS.has(node.tag)) around.fill(node, node.index, node.last + 1);
  return groupBy(runs, ({ node }) => around[node.index]).flatMap((own) => {
    const heading = around[own[0].node.index];
    return heading
      ? {
          kind: 'heading',
          level: headingLevel(heading),
          origin: heading.origin,
          start: own[0].start,
          end: lastOf(own).end,
        }
      : [];
  });
}

/** Which node each stretch of a library's text comes from. */
export function traceText(document: Document, text: string, agent: Agent): Pick<ReaderText, 'runs' | 'spans'> {
  const [written, printed] = [pageTokens(document.root, agent), textTokens(text, agent.writesMarkdown)];
  const pairs = pairUp(
    printed.map(({ key }) => key),
    written.map(({ key }) => key),
  );
  const resolve = resolverFor(document.url);
  const found: Run[] = [];
  const spans: Span[] = [];
  printed.forEach((token, i) => {
    if (pairs[i] < 0) return;
    const { node, isAddress } = written[pairs[i]];
    const last = found.at(-1);
    if (isAddress && node.type === 'element') {
      const kind = node.tag === 'a' ? 'marker' : 'label';
      const place = { start: (token.opening ?? token).start, end: token.end, origin: node.origin };
      if (token.opening) found.push(runOf(kind, node, token.opening));
      found.push(runOf(kind, node, token));
      spans.push(
        node.tag === 'a'
          ? { ...place, kind: 'link', address: resolve(attribute(node, 'href') ?? '') }
          : { ...place, kind: 'image' },
      );
    } else if (last?.node === node) last.end = token.end;
    else found.push(runOf(node.type === 'text' ? 'text' : 'alt', node, token));
  });
  // In code, a bracket that opens nothing may be taken for a later link's.
  const paired: Run[] = [];
  for (const run of found.sort((a, b) => a.start - b.start))
    if (run.start >= (paired.at(-1)?.end ?? 0)) paired.push(run);
  const runs = withUnpaired(document, text, paired, agent);
  runs.forEach((run, i) =>
    takeInMarks(text, run, { start: runs[i - 1]?.end ?? 0, end: runs[i + 1]?.start ?? text.length }),
  );
  return { runs, spans: [...spans, ...headingSpans(document, runs)].sort((a, b) => a.start - b.start) };
}

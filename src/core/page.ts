import type { Composed } from './compose';
import { type Content, findContent } from './content/content';
import { isContentName } from './content/hints';
import { titleOf } from './content/headline';
import { DEFAULTS, LIMITS } from './limits';
import { findEntry, type FrontMatter, listValue } from './parse/front-matter-block';
import { parsePage } from './parse/html';
import { inLayout, type MappedText } from './parse/mapped-text';
import type { MarkdownDocument } from './parse/markdown';
import { closest, type PageComment, type PageNode, tagged, TEMPLATE_TAG, type Tree, UNKNOWN_TAG } from './parse/tree';
import { QUERIES_COMMENT } from './queries/declared';
import { matchQuery, type QueryMatch } from './queries/match';
import { Searchable } from './queries/searchable';
import type { WindowSize } from './read/profile';
import { PROFILES } from './read/profiles';
import { Reading } from './read/reading';
import { makeSnippet, type PlacedSnippet } from './read/snippet';
import { SourceMap } from './read/source-map';
import { type ReadWindow, windowAt } from './read/window';
import { collapse, lastAtOrBelow } from './text';
import type { AnalyzeOptions, Language, Layout, Range } from './types';

/** Everything that is known about one text: what the rules check, and what the results are made from. */
export class Page {
  /** The HTML that would be served. */
  readonly html: MappedText;
  readonly tree: Tree;
  readonly url: string;
  readonly title: string;
  readonly reading: Reading;
  readonly map: SourceMap;
  readonly content: Content;
  readonly snippet: PlacedSnippet;
  readonly windowSize: WindowSize;
  readonly frontMatter: FrontMatter;
  readonly markdown: MarkdownDocument | undefined;
  readonly layout: Layout | undefined;
  readonly problem: string | undefined;
  /** The comments in the author's text. */
  readonly comments: PageComment[];
  /** The queries that the page itself lists. */
  readonly ownQueries: string[];
  readonly queries: QueryMatch[];
  /** A partial or a snippet, rather than a whole page. */
  readonly isFragment: boolean;
  /** Some of the published text comes from template tags or components that we cannot run. */
  readonly hasUnknownText: boolean;
  private readonly windows: ReadWindow[];
  private readonly ownStarts: number[];
  private searchable?: Searchable;

  constructor(
    readonly source: string,
    readonly options: AnalyzeOptions,
    composed: Composed,
  ) {
    const profile = PROFILES[options.reader ?? 'deep-research'];
    ({ frontMatter: this.frontMatter, markdown: this.markdown, layout: this.layout, problem: this.problem } = composed);
    this.html = composed.html;
    this.tree = parsePage(composed.html);
    this.url = options.url ?? DEFAULTS.origin;
    this.title = titleOf(this.tree);
    this.reading = new Reading(this.tree, profile, this.url, options.linkTargets === 'url');
    this.map = new SourceMap(this.reading, source, this.layout?.html);
    this.content = findContent(this.tree, {
      selector: this.markdown ? undefined : options.contentSelector,
      authored: this.markdown !== undefined,
    });
    this.ownStarts = this.content.own.map(({ texts }) => texts[0].index);
    this.snippet = makeSnippet(this.tree, this.content, options.snippetLength ?? DEFAULTS.snippetLength);
    this.windowSize = options.windowTokens ? { unit: 'tokens', size: options.windowTokens } : profile.window;
    this.windows = [windowAt(this.reading.lines, 0, this.windowSize)];
    this.comments = this.tree.nodes.filter(
      (node): node is PageComment => node.type === 'comment' && !inLayout(node.start),
    );
    this.isFragment = !this.markdown && !/<(?:!doctype|html|head|body)[\s>]/i.test(source) && !this.title;
    this.hasUnknownText = tagged(this.tree, UNKNOWN_TAG).length > 0 || (!this.markdown && this.hasTemplateTags());
    const listed = this.queryComments.flatMap(({ value }) => listValue(QUERIES_COMMENT.exec(value)![1], /;/));
    this.ownQueries = distinct([...listValue(this.frontMatter.data.queries, /;/), ...listed]);
    this.queries = distinct([...this.ownQueries, ...(options.queries ?? [])]).map((query) =>
      matchQuery(query, this.ownText, this.snippet.text),
    );
  }

  /** The syntax that an edit must be written in. */
  get language(): Language {
    return this.markdown?.dialect.mdx ? 'mdx' : this.options.language;
  }

  get firstRead(): ReadWindow {
    return this.windows[0];
  }

  /** The offset in the read at which the first read ends. */
  get cutoff(): number {
    return this.reading.lineEnd(this.firstRead.lastLine);
  }

  /** The offset in the read at which the body starts, if there is a body. */
  get bodyStart(): number | undefined {
    const [first] = this.content.body;
    return first && this.reading.offsetOf(first.texts[0]);
  }

  get queryComments(): PageComment[] {
    return this.comments.filter(({ value }) => QUERIES_COMMENT.test(value));
  }

  /** The page's own text, without menus and the like. */
  get ownText(): Searchable {
    return (this.searchable ??= new Searchable(this.tree, this.reading, (node) => this.isOwn(node)));
  }

  /** Where a finding about the whole page goes: its title, in the author's text. */
  get titleRange(): Range {
    const inFrontMatter = findEntry(this.source, this.frontMatter.block, 'title')?.value;
    const { headline, own } = this.content;
    const words = [
      inFrontMatter,
      headline,
      this.markdown ? undefined : tagged(this.tree, 'title')[0],
      own.find(({ texts }) => !inLayout(texts[0].start))?.texts[0],
    ].find((range) => range && !inLayout(range.start) && range.end > range.start);
    const start = words?.start ?? Math.max(0, this.source.search(/[^\s\ufeff]/));
    const end = Math.min(words?.end ?? this.source.length, start + 200);
    return { start, end: start + this.source.slice(start, end).split(/[\r\n]/)[0].length };
  }

  /** Whether a node is part of the page's own matter: its body, or what belongs with it. */
  isOwn(node: PageNode): boolean {
    const block = this.content.own[lastAtOrBelow(this.ownStarts, node.type === 'element' ? node.last : node.index)];
    return (block !== undefined && node.index <= block.texts.at(-1)!.index) || isContentName(this.content.nameOf(node));
  }

  /** The reads, one after another, up to the one that holds a line or to the limit. */
  readsUpTo(line: number): ReadWindow[] {
    const { windows, reading } = this;
    const last = Math.min(line, reading.lines.length - 1);
    while (windows.at(-1)!.lastLine < last && windows.length < LIMITS.reads)
      windows.push(windowAt(reading.lines, windows.at(-1)!.lastLine + 1, this.windowSize));
    return windows;
  }

  /** Which read holds a line, counted from 1. */
  readOf(line: number): number | undefined {
    return this.readsUpTo(line).findIndex(({ lastLine }) => line <= lastLine) + 1 || undefined;
  }

  private hasTemplateTags(): boolean {
    if (!TEMPLATE_TAG.test(this.source)) return false;
    const isLiteral = ({ tag }: { tag: string }): boolean => /^(script|style|pre|code|template|textarea)$/.test(tag);
    return this.tree.nodes.some((node) =>
      node.type === 'comment'
        ? /^\?(php|=)/.test(node.value)
        : node.type === 'text' && TEMPLATE_TAG.test(node.value) && !closest(node, isLiteral),
    );
  }
}

function distinct(queries: string[]): string[] {
  const seen = new Set<string>();
  return queries.map(collapse).filter((query) => query && seen.size < seen.add(query.toLowerCase()).size);
}

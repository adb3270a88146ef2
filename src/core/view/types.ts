import type { ShownFinding } from '../fixes/quick-fix';
import type { FindHit, LinePrefix } from '../readers/reader';
import type { Analysis, QueryResult, Range, ReaderName } from '../types';

export interface Card {
  engine: string;
  usedBy: string;
  title: string;
  text: string;
}

export interface ReadSummary {
  firstLine: number;
  lastLine: number;
  characters: number;
}

/** A page's lines, packed so that a huge page crosses threads quickly. Offsets are into the decoded text. */
export interface PackedLines {
  /** As a string, the editor would escape it twice on its way to the preview. */
  utf8: Uint8Array;
  starts: Int32Array;
  ends: Int32Array;
  /** Each line's range in its file, or -1 for a line that the reader generated. */
  sourceStarts: Int32Array;
  sourceEnds: Int32Array;
  /** 1 for a line that comes from the layout's file. */
  fromLayout: Uint8Array;
  /** An index into `partNames`. */
  parts: Uint8Array;
  partNames: string[];
  /** Start and end of each link marker, and their addresses, one to a line. */
  links: Int32Array;
  linkAddresses: string;
  /** Start and end of each stand-in for text that is not known. */
  unknowns: Int32Array;
}

/** Something on the page that a reader does not get. */
export interface Dropped extends Range {
  reason: string;
  /** Its start. */
  text: string;
  fromLayout: boolean;
  /** The reader may keep it after all. */
  isUnsure?: boolean;
}

/** What one reader gets of a page. */
export interface ReaderShare extends Pick<Analysis, 'reader' | 'refusal'> {
  label: string;
  /** The shares of the content that reach it at all, and in its first read. */
  contentGot: number;
  contentInFirstRead: number;
  firstRead: { characters: number; contentShare: number };
  queries: Pick<QueryResult, 'query' | 'status' | 'read'>[];
  /** The start of each stretch of content that it drops. */
  dropped: string[];
  /** The page was fetched as another reader, and this one asks the server for Markdown. */
  mayGetMarkdown?: boolean;
}

/** Every reader's share, in words. */
export interface ShareTable {
  head: string[];
  rows: string[][];
  notes: string[];
}

/** All that an editor shows of one analysis. */
export interface PageView extends Omit<Analysis, 'lines' | 'content' | 'findings'> {
  lines: PackedLines;
  /** What stands around each line's number. Lines are numbered here even if the reader does not do so. */
  linePrefix: LinePrefix;
  /** Its window may be given another size. */
  isWindowAdjustable: boolean;
  /** Why the page is not read as it would be served. A rule that failed is no such reason. */
  problem?: string;
  findings: ShownFinding[];
  readers: { name: ReaderName; label: string; isApproximate: boolean }[];
  /** This reader's window is an estimate. */
  isEstimate: boolean;
  /** The window's size, such as “2,048 tokens”. */
  windowLabel: string;
  reads: ReadSummary[];
  contentLine?: number;
  /** The content could well start or end elsewhere. */
  isContentUnsure: boolean;
  cards: Card[];
  /** The snippet's window in the read, and in the author's text. */
  snippetRange?: Range<'read'>;
  snippetSources: Range[];
  /** Where a recorded snippet lies in the author's text. */
  recordedSource?: Range;
  /** What has become of it, as a sentence. */
  recordedVerdict?: string;
  /** Where the first read ends in the author's text, unless it holds all of that. */
  cutoff?: { offset: number; beforeText: boolean };
  /** What this reader drops. */
  pruned: Dropped[];

  ownQueries: string[];

  suggestedQueries: string[];
  /** The site that the page's canonical link names. */
  canonicalOrigin?: string;
  /** The text is a stand-in, because the MDX could not be parsed. */
  isFallback: boolean;
}

/** What the rules add to a view. */
export type Checks = Pick<PageView, 'findings' | 'notRun' | 'notRunBecause' | 'incomplete'>;

export interface FindView {
  pattern: string;
  /** The result as the agent gets it. */
  text: string;
  hits: (Omit<FindHit, 'opensAt'> & { window: ReadSummary })[];
  /** The reader's words for a miss. */
  miss?: string;
  /** Why a miss missed, when the words are nearly there. */
  nearMiss?: { line: number; why: string };
}

export interface WindowView extends ReadSummary {
  /** The window as the agent gets it. */
  text: string;
}

export interface HoverView extends Range {
  /** What the agent gets, if anything. */
  text?: string;
  line?: number;
  read?: number;
  reader: string;
}

/** `template` is Liquid, Nunjucks, PHP and the like. */
export type Language =
  'html' | 'markdown' | 'mdx' | 'rst' | 'asciidoc' | 'astro' | 'svelte' | 'vue' | 'jsx' | 'template';
export type ReaderName = 'deep-research' | 'chatgpt-search' | 'claude-code' | 'gemini-cli' | 'mcp-fetch';
export type Severity = 'error' | 'warning' | 'information' | 'hint';
export type DialectName =
  | 'commonmark'
  | 'hugo'
  | 'jekyll'
  | 'eleventy'
  | 'mkdocs'
  | 'docusaurus'
  | 'starlight'
  | 'vitepress'
  | 'quarto'
  | 'myst'
  | 'mdbook';

/** A UTF-16 offset into a file, or into another text. A number fits any of them, but one does not fit another. */
export type Offset<Text extends string = 'file'> = number & { readonly into?: Text };

/** Half-open offsets. Those in a result are into the text as given. */
export interface Range<Text extends string = 'file'> {
  start: Offset<Text>;
  end: Offset<Text>;
}

export interface Edit extends Range {
  text: string;
}

/** A source's built page, or a layout that it is read inside. */
export interface Layout {
  path: string;
  html: string;
  /** Another page's build: only its frame applies. */
  borrowed?: boolean;
  /** Where the generator's usual themes put the Markdown, best first. */
  slotSelectors?: string[];
  /** The text that the page was most likely built from. It counts only if it fits the page. */
  builtFrom?: string;
  /** Other texts that it may have been built from. The one that fits best counts. */
  earlierTexts?: string[];
  /** The letters and digits of another built page, in lower case. Text that both have is the layout's. */
  siblingLetters?: string;
}

export interface AnalyzeOptions {
  language: Language;
  url?: string;
  reader?: ReaderName;
  windowTokens?: number;
  queries?: string[];
  robotsTxt?: string;
  dialect?: DialectName;
  /** `url` shows each link's target in its marker. */
  linkTargets?: 'host' | 'url';
  snippetLength?: number;
  maxPageBytes?: number;
  /** The page's size as served, where that is not the size of the text in UTF-8. */
  byteLength?: number;
  contentSelector?: string;
  rules?: Record<string, Severity | 'off'>;
  /** Whether HTML inside Markdown is published. By default it is, except in Hugo. */
  rawHtml?: boolean;
  /** `false` for a site that has switched off MDX in `.md` files. */
  mdx?: boolean;
  /** The site's pages write their own H1, so its layout prints none for a title. It counts only with no `layout`. */
  ownHeadlines?: boolean;
  layout?: Layout;
  /** The HTML is a build's output or a server's, so braces in it are text, and no template's. */
  isBuilt?: boolean;
  /** The type that a server gave, such as `text/markdown`. One that is not HTML is read as plain text, or is refused. */
  contentType?: string;
  /** The server's `X-Robots-Tag`. */
  robotsTag?: string;
  /** The snippet that a saved conversation has for this page. */
  recordedSnippet?: string;
}

export interface Fix {
  title: string;
  /** What a visitor reads and sees stays the same. */
  safe: boolean;
  edits: Edit[];
  /** What to select afterwards, in the edited text. */
  select?: Range;
  /** The fix moves a block, so an editor shows it as a diff first. The value is a caution to show with it. */
  moves?: string;
  /** Edits to robots.txt, not to the page. */
  robotsEdits?: Edit[];
  /** A target query to remove from the settings, not from the page. */
  dropsQuery?: string;
}

/** A fault that lies in the layout. The range is its place in that file. */
export interface LayoutFault extends Range {
  path: string;
  line: number;
  column: number;
  /** The rule's full severity. */
  severity: Severity;
  /** Equal on every page where the same markup is at fault. */
  cause: string;
  /** The theme's own file that wrote the markup, where the command line or the editor has found it. */
  template?: {
    path: string;
    line: number;
    /** Where a copy of it would take its place, if it is part of a theme that the project only holds. */
    override?: string;
  };
  /** With no `template`: the few places in the theme's files that write the markup alike. One of them wrote it. */
  twins?: { path: string; line: number }[];
  /** The start tag as that file has it. It stays the same when lines move, or the values that it prints change. */
  written?: string;
  /** The first few faults that the finding stands for, if they are several. An audit tells them apart by template. */
  parts?: Pick<Finding, 'message' | 'isMinor' | 'layout'>[];
  /** In an audit, how many pages have it. */
  pages?: number;
}

export interface Finding extends Range {
  rule: string;
  severity: Severity;
  message: string;
  /** Each has been tried on a copy of the page. That is done when they are first read, and costs a few analyses. */
  fixes: Fix[];
  /** A vague link's target and the place of its words, so that a caller with the site's files can offer the title. */
  link?: { href: string; label: Range };
  /** The other places of a fault that is told once, since the same markup repeats it. */
  repeats?: Range[];
  layout?: LayoutFault;
  /** A recipe for the site's theme mends it. The command line and the editor know of these. */
  recipe?: { id: string; theme: string };
  /** A small fault in a site's frame, such as its logo. An audit tells it once, and ranks it low. */
  isMinor?: boolean;
}

export type SnippetPartKind =
  'headline' | 'byline' | 'alt text' | 'contents' | 'breadcrumbs' | 'share links' | 'other' | 'content';

export interface Snippet {
  text: string;
  parts: { kind: SnippetPartKind; text: string }[];
  /** A short label right above the H1, which the snippet may include. */
  label?: string;
  /** What is uncertain about this page's snippet. Its start always is. */
  note?: string;
}

/** A snippet that ChatGPT really got, against today's text. */
export interface RecordedSnippet {
  text: string;
  /** `changed`: only part of it is still on the page. `gone`: none of it is. */
  status: 'unchanged' | 'changed' | 'gone';
  /** Where it lies. Absent if it is gone, or in a part that the reader drops. */
  lines?: { first: number; last: number };
  /** `description`: it is the page's meta description. `unknown`: its form is not that of a snippet cut from a page. */
  from?: 'description' | 'unknown';
}

/** One named share of the first read. */
export interface BlockCost {
  name: string;
  characters: number;
  links: number;
  /** From 0 to 1. */
  share: number;
}

/** The part of a page that fits a query best. */
export interface Passage {
  heading?: string;
  /** Its start. */
  text: string;
  line: number;
  /** Counted from 1. Absent when it lies past the reads that are counted. */
  read?: number;
}

export interface QueryResult {
  query: string;
  status: 'found' | 'near-miss' | 'missing';
  line?: number;
  /** Counted from 1. Absent when the match lies past the reads that are counted. */
  read?: number;
  inHeading: boolean;
  inSnippet: boolean;
  /** Absent when the query is missing. */
  passage?: Passage;
  /** The words, or the phrase, that the agent's literal find would miss. */
  missedWords: string[];
}

/** What the agent gets in place of the page. */
export interface Refusal {
  text: string;
  cause: string;
}

/** `fragment`: the text is not a whole page. `no-layout`: its layout is not known. `failed`: the rule threw an error. */
export type NotRunReason = 'fragment' | 'no-layout' | 'failed';

export interface Analysis {
  title: string;
  url: string;
  reader: ReaderName;
  /** Without the reader's line numbers. */
  lines: string[];
  firstRead: { lastLine: number; links: number; contentShare: number; blocks: BlockCost[] };
  /** `isSure` is false where the content could well start or end elsewhere. `contentSelector` settles that. */
  content: { firstLine: number; isSure: boolean; text: string };
  snippet: Snippet;
  /** Only with the option `recordedSnippet`. */
  recordedSnippet?: RecordedSnippet;
  queries: QueryResult[];
  findings: Finding[];
  /** Rules that could not be checked on this page. They have not passed. */
  notRun: string[];
  /** The reason for each rule in `notRun`. Absent when that is empty. */
  notRunBecause?: Record<string, NotRunReason>;
  /** The built page that the source was read as, or inside. */
  layout?: string;
  /** The lines that were patched in. Absent unless the source was edited since that page was built. */
  estimatedLines?: number[];
  /** The edits since then that only a build can show, each with its line in the source, counted from 1. */
  unshownEdits?: (Range & { line: number })[];
  refusal?: Refusal;
  /** Why the page could not be analysed in full. */
  incomplete?: string;
}

export interface ImportedQueries {
  format: 'conversation' | 'event stream' | 'HAR' | 'CSV' | 'list';
  queries: string[];
  retrieved: string[];
  cited: string[];
  /** What the search gave ChatGPT of the pages of one site. Absent unless a site was named, and it has some. */
  snippets?: { url: string; title: string; snippet: string }[];
  /** Why nothing usable was found. */
  problem?: string;
}

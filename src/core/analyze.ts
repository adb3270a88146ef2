import { compose, type LayoutCache } from './compose';
import { costsUpTo } from './content/costs';
import { DEFAULTS, Unreadable } from './limits';
import { Page } from './page';
import { DIALECT_NAMES } from './parse/dialects';
import { tooDeep } from './parse/nesting';
import { READER_NAMES } from './read/profiles';
import { describeSize, excessSize, pageTooLarge } from './rules/page-too-large';
import { searchBlocks } from './rules/robots-blocked';
import { runRules } from './rules/run';
import { errorMessage, formatNumber } from './text';
import type { Analysis, AnalyzeOptions, Finding, QueryResult, Refusal } from './types';

/** An analysis with the page that it was made from, unless the text could not be read at all. */
export interface Examined {
  analysis: Analysis;
  page?: Page;
}

function checkOptions(text: unknown, { language, reader, dialect, windowTokens }: AnalyzeOptions): void {
  const oneOf = (name: string, value: string, known: string[]): void => {
    if (!known.includes(value)) throw new TypeError(`Unknown ${name} "${value}". Use one of: ${known.join(', ')}.`);
  };
  if (typeof text !== 'string') throw new TypeError('The text to analyse must be a string.');
  oneOf('language', language, ['html', 'markdown', 'mdx']);
  if (reader !== undefined) oneOf('reader', reader, READER_NAMES);
  if (dialect !== undefined) oneOf('dialect', dialect, DIALECT_NAMES);
  if (windowTokens !== undefined && !(Number.isInteger(windowTokens) && windowTokens > 0))
    throw new TypeError('windowTokens must be a whole number above 0.');
}

function refusalOf(html: string, options: AnalyzeOptions): Refusal | undefined {
  const block = searchBlocks(options.robotsTxt, options.url ?? DEFAULTS.origin).find(
    ({ bot }) => bot === 'OAI-SearchBot',
  );
  if (block)
    return {
      text: 'Fetch denied by robots.txt (OAI-SearchBot)',
      cause: `robots.txt blocks this page at line ${block.rule.line}: ${block.rule.text}`,
    };
  const bytes = excessSize(html, options);
  return bytes
    ? {
        text: 'HTTP 400',
        cause: `The page is ${formatNumber(bytes)} bytes, over the limit of ${formatNumber(options.maxPageBytes ?? DEFAULTS.maxPageBytes)}. It is refused whole; the refusal’s exact words are not known.`,
      }
    : undefined;
}

function queryResults(page: Page): QueryResult[] {
  return page.queries.map(({ query, place, near, inHeading, inSnippet }) => {
    const line = place && page.reading.lineAt(place.start);
    return {
      query,
      status: !place ? 'missing' : near ? 'near-miss' : 'found',
      line,
      read: line === undefined ? undefined : page.readOf(line),
      inHeading,
      inSnippet,
    };
  });
}

function summarize(page: Page): Analysis {
  const { reading, content, snippet } = page;
  const blocks = costsUpTo(reading, content, page.cutoff);
  return {
    title: page.title,
    url: page.url,
    reader: reading.profile.name,
    lines: reading.lines,
    firstRead: {
      lastLine: page.firstRead.lastLine,
      links: blocks.reduce((sum, { links }) => sum + links, 0),
      contentShare: blocks.find(({ name }) => name === 'content')?.share ?? 0,
      blocks,
    },
    content: {
      firstLine: reading.lineAt(page.bodyStart ?? reading.bodyStart),
      text: content.body.map(({ text }) => text.replace(/\[unknown: [^\]]*\]/g, '')).join('\n'),
    },
    snippet: { text: snippet.text, parts: snippet.parts, label: snippet.label, note: snippet.note },
    queries: queryResults(page),
    ...runRules(page),
    layout: page.layout?.path,
    refusal: refusalOf(page.markdown ? page.html.text : page.source, page.options),
    incomplete: page.problem,
  };
}

/** The result for a text that could not be read. It never counts as clean. */
function unreadAnalysis(text: string, options: AnalyzeOptions, incomplete: string): Analysis {
  const bytes = options.language === 'html' ? excessSize(text, options) : undefined;
  const severity = options.rules?.[pageTooLarge.id] ?? pageTooLarge.severity;
  const findings: Finding[] = [];
  if (bytes && severity !== 'off') {
    const { at, message } = describeSize(text, bytes, options);
    findings.push({ rule: pageTooLarge.id, severity, message, ...at, fixes: [] });
  }
  return {
    title: '',
    url: options.url ?? DEFAULTS.origin,
    reader: options.reader ?? 'deep-research',
    lines: [],
    firstRead: { lastLine: 0, links: 0, contentShare: 0, blocks: [] },
    content: { firstLine: 0, text: '' },
    snippet: { text: '', parts: [] },
    queries: [],
    findings,
    notRun: [],
    refusal: bytes ? refusalOf(text, options) : undefined,
    incomplete,
  };
}

export function examine(text: string, options: AnalyzeOptions, cache: LayoutCache = {}): Examined {
  checkOptions(text, options);
  try {
    const page = new Page(text, options, compose(text, options, cache));
    return { page, analysis: summarize(page) };
  } catch (error) {
    const cause = error instanceof RangeError && /call stack/.test(error.message) ? tooDeep() : error;
    const why = cause instanceof Unreadable ? cause.message : `First Read failed on this page: ${errorMessage(cause)}.`;
    return { analysis: unreadAnalysis(text, options, why) };
  }
}

import type { Cache } from './cache';
import { openDocument } from './document/document';
import { MappedText } from './document/mapped-text';
import { tooDeep } from './document/nesting';
import type { Diagnosis } from './fixes/quick-fix';
import { DEFAULTS, Unreadable } from './limits';
import { sum } from './lists';
import { plainRange } from './origin';
import { ReadPage } from './page';
import type { QueryMatch } from './queries/match';
import { readerOf } from './readers';
import { excessSize, refusalOf } from './readers/access';
import { READER_NAMES } from './readers/catalog';
import { costsUpTo } from './readers/costs';
import { estimatedLines, unshownEdits } from './readers/estimates';
import type { Reader } from './readers/reader';
import { RULES } from './rules';
import { describeSize, pageTooLarge } from './rules/page-too-large';
import { type Rule, severityOf } from './rules/rule';
import { type Checked, runRules } from './rules/run';
import { serve } from './serve';
import { LANGUAGES, openSource } from './source';
import { DIALECT_NAMES } from './source/markdown/dialects';
import { errorMessage } from './text';
import type { Analysis, AnalyzeOptions, Finding, QueryResult } from './types';

/** An analysis, with what it was made from. */
export interface Examined {
  analysis: Analysis;
  reader: Reader;
  /** Absent if the text could not be read at all. */
  page?: ReadPage;
  diagnoses: Diagnosis[];
  /** Why the page is not as it would be served. A rule that failed is no such reason. */
  problem?: string;
  /** Only a glance may have this. It gives the exact result. */
  settle?: () => Examined;
}

/** Nobody waits for the result any more. */
export class Withdrawn extends Error {}

export interface ExamineWith {
  cache?: Cache;
  /** In place of the one that the options name. */
  reader?: Reader;
  rules?: readonly Rule[];
  /** Called between the steps. It throws `Withdrawn` to end the work. */
  checkpoint?: () => void;
  /** After a key that changed no tag, the content model's last answer will do. The lines are exact all the same. */
  isGlance?: boolean;
}

function checkOptions(text: unknown, { language, reader, dialect, windowTokens }: AnalyzeOptions): void {
  const oneOf = (name: string, value: string, known: readonly string[]): void => {
    if (!known.includes(value)) throw new TypeError(`Unknown ${name} "${value}". Use one of: ${known.join(', ')}.`);
  };
  if (typeof text !== 'string') throw new TypeError('The text to analyse must be a string.');
  oneOf('language', language, LANGUAGES);
  if (reader !== undefined) oneOf('reader', reader, READER_NAMES);
  if (dialect !== undefined) oneOf('dialect', dialect, DIALECT_NAMES);
  if (windowTokens !== undefined && !(Number.isInteger(windowTokens) && windowTokens > 0))
    throw new TypeError('windowTokens must be a whole number above 0.');
}

export function queryResult({ reading }: ReadPage, match: QueryMatch): QueryResult {
  const { query, place, passage, missedWords, inHeading, inSnippet } = match;
  const line = place ? reading.lineAt(place.start) : passage?.line;
  const read = line === undefined ? undefined : reading.readOf(line);
  const status = missedWords.length ? 'near-miss' : 'found';
  return {
    query,
    status: match.isMissing ? 'missing' : status,
    line,
    read,
    inHeading,
    inSnippet,
    passage,
    missedWords,
  };
}

/** Its fixes are left for `fixes/publish.ts`, since checking them costs more than the analysis. */
function publicFinding({ rule, severity, message, start, end, repeats, layout, link, isMinor }: Diagnosis): Finding {
  const finding: Finding = { rule, severity, message, start, end, fixes: [] };
  if (repeats) finding.repeats = repeats;
  if (layout) finding.layout = layout;
  if (isMinor) finding.isMinor = true;
  if (link) finding.link = { href: link.href, label: link.label };
  return finding;
}

function summarizeChecks(
  { diagnoses, notRun, failures }: Checked,
  problem: string | undefined,
): Pick<Analysis, 'findings' | 'notRun' | 'notRunBecause' | 'incomplete'> {
  return {
    findings: diagnoses.map(publicFinding),
    notRun: [...notRun.keys()],
    notRunBecause: notRun.size ? Object.fromEntries(notRun) : undefined,
    incomplete: [problem, ...failures].filter(Boolean).join(' ') || undefined,
  };
}

function summarize(page: ReadPage, checked: Checked, problem: string | undefined): Analysis {
  const { document, reading, snippet } = page;
  const blocks = costsUpTo(reading, document.content, reading.cutoff);
  return {
    title: document.title,
    url: document.url,
    reader: reading.reader.name,
    lines: reading.lines,
    firstRead: {
      lastLine: reading.firstRead.lastLine,
      links: sum(blocks.map(({ links }) => links)),
      contentShare: blocks.find(({ name }) => name === 'content')?.share ?? 0,
      blocks,
    },
    content: {
      firstLine: reading.lineAt(page.bodyStart ?? reading.pageStart),
      isSure: document.content.isSure,
      text: document.content.text.map(({ text }) => text.replace(/\[unknown: [^\]]*\]/g, '')).join('\n'),
    },
    snippet: { text: snippet.text, parts: snippet.parts, label: snippet.label, note: snippet.note },
    recordedSnippet: page.recorded?.snippet,
    queries: page.queries.map((match) => queryResult(page, match)),
    ...summarizeChecks(checked, problem),
    layout: document.layout?.path,
    estimatedLines: document.isEdited ? estimatedLines(page) : undefined,
    unshownEdits: unshownEdits(page),
    refusal: refusalOf(reading.reader, document.html.text, page.options),
  };
}

/** The result for a text that could not be read. It never counts as clean. */
function unread(text: string, options: AnalyzeOptions, reader: Reader, problem: string): Examined {
  const excess = options.language === 'html' ? excessSize(text, options) : undefined;
  const severity = severityOf(pageTooLarge, options);
  const diagnoses: Diagnosis[] = [];
  if (excess && severity !== 'off') {
    const { at, message } = describeSize(MappedText.of({ text }), excess);
    diagnoses.push({ rule: pageTooLarge.id, severity, message, ...plainRange(at), fixes: () => [] });
  }
  const analysis: Analysis = {
    title: '',
    url: options.url ?? DEFAULTS.origin,
    reader: reader.name,
    lines: [],
    firstRead: { lastLine: 0, links: 0, contentShare: 0, blocks: [] },
    content: { firstLine: 0, isSure: false, text: '' },
    snippet: { text: '', parts: [] },
    queries: [],
    findings: diagnoses.map(publicFinding),
    notRun: [],
    refusal: excess && refusalOf(reader, text, options),
    incomplete: problem,
  };
  return { analysis, reader, diagnoses, problem };
}

function explain(error: unknown): string {
  if (error instanceof RangeError && /call stack/.test(error.message)) return tooDeep().message;
  return error instanceof Unreadable ? error.message : `First Read failed on this page: ${errorMessage(error)}.`;
}

export function examine(text: string, options: AnalyzeOptions, given: ExamineWith = {}): Examined {
  checkOptions(text, options);
  const { cache = {}, reader = readerOf(options.reader), rules = RULES, checkpoint } = given;
  try {
    cache.sections?.turn();
    const source = openSource(text, options, cache.sections);
    checkpoint?.();
    const served = serve(source, options, cache);
    checkpoint?.();
    const problem = source.frontMatter.error ?? source.syntaxError ?? served.problem;
    const read = (earlierChances?: Float32Array): Examined => {
      const document = openDocument(served, options, earlierChances);
      cache.chances = document.content.chances;
      checkpoint?.();
      const page = new ReadPage(source, document, options, reader);
      const checked = runRules(page, rules, checkpoint);
      const analysis = summarize(page, checked, problem);
      const isExact = !earlierChances || document.content.chances !== earlierChances;
      const settle = isExact ? undefined : (): Examined => read();
      return { analysis, reader, page, diagnoses: checked.diagnoses, problem, settle };
    };
    return read(given.isGlance && served.tree.isReworded ? cache.chances : undefined);
  } catch (error) {
    if (error instanceof Withdrawn) throw error;
    return unread(text, options, reader, explain(error));
  }
}

/** Runs the rules on a page that was read without them. */
export function withRules(read: Examined, checkpoint?: () => void): Examined {
  const { page, problem } = read;
  if (!page) return read;
  const checked = runRules(page, RULES, checkpoint);
  return {
    ...read,
    analysis: { ...read.analysis, ...summarizeChecks(checked, problem) },
    diagnoses: checked.diagnoses,
  };
}

import { DEFAULTS } from '../limits';
import { blockingRule, parseRobots, type RobotsRule } from '../robots';
import { formatNumber, utf8Length } from '../text';
import type { AnalyzeOptions, Refusal } from '../types';
import { factsOf, READER_FACTS } from './catalog';
import type { ReaderFacts } from './reader';

/** UTF-8 takes at most this many bytes for one UTF-16 unit. */
const MOST_BYTES_PER_UNIT = 3;

export const isLongerThan = (text: string, bytes: number): boolean =>
  text.length > bytes || (text.length * MOST_BYTES_PER_UNIT > bytes && utf8Length(text) > bytes);

export interface Excess {
  bytes: number;
  limit: number;
}

export const sizeLimit = ({ maxPageBytes, reader }: Pick<AnalyzeOptions, 'maxPageBytes' | 'reader'>): number =>
  maxPageBytes ?? factsOf(reader).access.size?.maxPageBytes ?? Infinity;

/** The size of a page that is over the reader's limit. */
export function excessSize(html: string, options: AnalyzeOptions): Excess | undefined {
  const limit = sizeLimit(options);
  const served = options.language === 'html' ? options.byteLength : undefined;
  const isOver = served === undefined ? isLongerThan(html, limit) : served > limit;
  return isOver ? { bytes: served ?? utf8Length(html), limit } : undefined;
}

/** The line of robots.txt that keeps a reader from an address. */
export function blockOn({ access }: ReaderFacts, robotsTxt: string | undefined, url: string): RobotsRule | undefined {
  return robotsTxt && access.robots ? blockingRule(parseRobots(robotsTxt), access.robots.name, url) : undefined;
}

export const isPlainType = (contentType: string | undefined): boolean =>
  contentType !== undefined && !/html/.test(contentType);

export const asksForMarkdown = ({ access }: ReaderFacts): boolean => access.accept.startsWith('text/markdown');

/** Whether a page came as Markdown only because the reader asked for that first. */
export const isNegotiated = (reader: ReaderFacts, { contentType, url = '' }: AnalyzeOptions): boolean =>
  contentType === 'text/markdown' && asksForMarkdown(reader) && !/\.(?:md|txt)(?:$|\?)/i.test(url);

/** The readers that refuse a content type. */
export const refusersOf = (type: string): ReaderFacts[] =>
  READER_FACTS.filter(({ access }) => access.refusesType?.(type));

/** What the agent gets in place of a page that it may not or cannot fetch. */
export function refusalOf(reader: ReaderFacts, html: string, options: AnalyzeOptions): Refusal | undefined {
  const { robots, size, refusesType } = reader.access;
  const block = blockOn(reader, options.robotsTxt, options.url ?? DEFAULTS.origin);
  if (robots && block)
    return { text: robots.blockedText, cause: `robots.txt blocks this page at line ${block.line}: ${block.text}` };
  const unsupported = options.contentType && refusesType?.(options.contentType);
  if (unsupported)
    return { text: unsupported, cause: `${reader.label} refuses what is served as ${options.contentType}.` };
  const excess = excessSize(html, options);
  return (
    excess && {
      text: size?.tooLargeText ?? '',
      cause: `The page is ${formatNumber(excess.bytes)} bytes, over the limit of ${formatNumber(excess.limit)}. It is refused whole; the refusal’s exact words are not certain.`,
    }
  );
}

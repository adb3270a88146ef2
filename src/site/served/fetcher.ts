import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { isOnSite } from '../../core/address';
import type { Sitemap } from '../../core/import/sitemap';
import { LIMITS } from '../../core/limits';
import { blockOn, isNegotiated, isPlainType, refusersOf, sizeLimit } from '../../core/readers/access';
import { DEFAULT_READER, factsOf } from '../../core/readers/catalog';
import type { ReaderFacts } from '../../core/readers/reader';
import { blockingRule, parseRobots } from '../../core/robots';
import { RULES } from '../../core/rules';
import { listWords } from '../../core/text';
import type { AnalyzeOptions, ReaderName } from '../../core/types';
import type { Runner } from '../../worker/runner';
import { decode } from '../encoding';
import { FetchProblem, networkProblem } from './failures';
import { type Answer, get } from './http';
import { checkAnswer, leadsToLogin, loginRedirect } from './problems';

const MAX_REDIRECTS = 5;
const ROBOTS_BYTES = 512 * 1024;
/** The protocol's own limit. */
const SITEMAP_BYTES = 50 * 1024 * 1024;
const TIMEOUT_MS = 15_000;
const OWN_NAME = 'FirstRead';
const USER_AGENT = `${OWN_NAME}/0.1 (shows an author what an agent reads)`;
const LOCAL_HOST =
  /^(?:localhost|.*\.(?:localhost|local|internal)|\[.*\]|(?:0|10|127|169\.254|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.[\d.]+)$/i;
const PAGE_TYPE = /^(?:text\/(?:html|plain|markdown|x-markdown)|application\/xhtml\+xml)$/;
const SITEMAP_TYPE = /^(?:text|application)\/(?:xml|(?:x-)?gzip)$/;
const SITEMAP_PATH = /\.xml(?:\.gz)?$/i;

export interface FetchOptions {
  userAgent?: string;
  /** For each page, with its redirects. */
  timeoutMs?: number;
  maxPageBytes?: number;
  reader?: ReaderName;
  /** Fetch the page although robots.txt blocks it. */
  anyway?: boolean;
  signal?: AbortSignal;
  /** The addresses come from a sitemap, and not from the user. So the rules for our own name hold too, whatever the reader. */
  isCrawling?: boolean;
}

export interface FetchedPage {
  text: string;
  /** The options that the response decides, to go over the caller's. */
  options: AnalyzeOptions;
  /** The text is not the page's: the fetch was refused, or stopped at the size limit. */
  withheld?: 'robots' | 'size';
  note?: string;
  /** The address of the Markdown copy that it names. */
  markdownCopy?: string;
}

export interface FetchedSitemap {
  sitemap: Sitemap;
  url: string;
}

interface Robots {
  text?: string;
  note?: string;
}

export const isAddress = (text: string): boolean => /^https?:\/\//i.test(text);

function parseAddress(address: string, base?: URL): URL {
  const url = URL.canParse(address, base?.href) ? new URL(address, base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new FetchProblem(`${base ? `It redirects to “${address}”, which` : 'This'} is not an http or https address.`);
  if (url.username || url.password)
    throw new FetchProblem('The address holds a name or a password, and the agent has neither.');
  url.hash = '';
  return url;
}

function redirectOf(answer: Answer, from: URL): URL | undefined {
  const location = [301, 302, 303, 307, 308].includes(answer.status) ? answer.header('location') : undefined;
  if (location === undefined) return undefined;
  answer.discard();
  return parseAddress(location, from);
}

/** Only the rule that explains why there is no text. */
const onlyRule = (id: string): AnalyzeOptions['rules'] =>
  Object.fromEntries(RULES.filter((rule) => rule.id !== id).map((rule) => [rule.id, 'off']));

const siteOf = ({ hostname }: URL): string => hostname.replace(/^www\./, '');

export function refusalNote(type: string): string | undefined {
  const labels = refusersOf(type).map(({ label }) => label);
  return labels.length ? `It is served as ${type}, which ${listWords(labels)} refuses.` : undefined;
}

const notes = (...all: (string | undefined)[]): string | undefined => all.filter(Boolean).join(' ') || undefined;

/** Fetches as the agent does: robots.txt first, no cookies, no JavaScript. Each host's robots.txt is fetched once. */
export class Fetcher {
  private readonly reader: ReaderFacts;

  constructor(
    private readonly runner: Runner,
    private readonly options: FetchOptions = {},
    private readonly robots = new Map<string, Robots>(),
  ) {
    this.reader = factsOf(options.reader);
  }

  /** Rejects with a plain explanation. */
  async open(address: string): Promise<FetchedPage | FetchedSitemap> {
    const { timeoutMs = TIMEOUT_MS, signal: cancel } = this.options;
    const deadline = AbortSignal.timeout(timeoutMs);
    try {
      return await this.follow(parseAddress(address), cancel ? AbortSignal.any([deadline, cancel]) : deadline);
    } catch (error) {
      if (error instanceof FetchProblem) throw error;
      if (deadline.aborted)
        throw new FetchProblem(`The request timed out: no full answer within ${timeoutMs / 1000} seconds.`);
      throw networkProblem(error);
    }
  }

  /** One for the addresses that a sitemap lists. */
  crawler(): Fetcher {
    return new Fetcher(this.runner, { ...this.options, isCrawling: true }, this.robots);
  }

  async page(address: string): Promise<FetchedPage> {
    const fetched = await this.open(address);
    if ('sitemap' in fetched)
      throw new FetchProblem('This is a sitemap, and no page. An audit reads the pages that it lists.');
    return fetched;
  }

  private get(url: URL, signal: AbortSignal): Promise<Answer> {
    return get(url, { 'user-agent': this.options.userAgent ?? USER_AGENT, accept: this.reader.access.accept }, signal);
  }

  private async robotsFor(page: URL, signal: AbortSignal): Promise<Robots> {
    const robots = this.robots.get(page.origin) ?? (await this.fetchRobots(page, signal));
    this.robots.set(page.origin, robots);
    return robots;
  }

  /** As RFC 9309 says: after a 4xx or too many redirects all is allowed, and after a 5xx nothing is. */
  private async fetchRobots(page: URL, signal: AbortSignal): Promise<Robots> {
    let url = new URL('/robots.txt', page);
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const answer = await this.get(url, signal);
      const next = redirectOf(answer, url);
      // A site on the internet may not send us into the user's own network.
      if (next && LOCAL_HOST.test(next.hostname) && !LOCAL_HOST.test(page.hostname)) break;
      if (next) {
        url = next;
        continue;
      }
      if (answer.isOk) return { text: new TextDecoder().decode((await answer.read(ROBOTS_BYTES)).bytes) };
      answer.discard();
      if (answer.status < 500) break;
      return {
        text: 'User-agent: *\nDisallow: /\n',
        note: `robots.txt answered with HTTP ${answer.status}. Until it answers properly, a crawler must take the whole site as blocked.`,
      };
    }
    return {};
  }

  private async follow(asked: URL, signal: AbortSignal): Promise<FetchedPage | FetchedSitemap> {
    let url = asked;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const robots = await this.robotsFor(url, signal);
      const options: AnalyzeOptions = { language: 'html', isBuilt: true, url: url.href, robotsTxt: robots.text };
      const { anyway, isCrawling } = this.options;
      const ownBlock = isCrawling && robots.text && blockingRule(parseRobots(robots.text), OWN_NAME, url.href);
      if (
        !anyway &&
        blockOn(ownBlock && !this.reader.access.robots ? DEFAULT_READER : this.reader, robots.text, url.href)
      )
        return {
          text: '<!doctype html>\n',
          options: { ...options, rules: onlyRule('robots-blocked') },
          withheld: 'robots',
          note: robots.note,
        };
      if (ownBlock)
        throw new FetchProblem(
          `robots.txt keeps crawlers out at line ${ownBlock.line}: ${ownBlock.text}. A group for ${OWN_NAME} can let this audit in.`,
        );
      const answer = await this.get(url, signal);
      const next = redirectOf(answer, url);
      if (!next) return this.receive(answer, asked, url, options, robots);
      if (siteOf(next) !== siteOf(asked) || (isCrawling && !isOnSite(asked.href, next.href)))
        throw leadsToLogin(asked, next)
          ? loginRedirect(next)
          : new FetchProblem(`It redirects to another site, ${next.href}. Give that address to read it.`);
      url = next;
    }
    throw new FetchProblem(`It redirects more than ${MAX_REDIRECTS} times.`);
  }

  private async receive(
    answer: Answer,
    asked: URL,
    url: URL,
    given: AnalyzeOptions,
    robots: Robots,
  ): Promise<FetchedPage | FetchedSitemap> {
    const header = answer.header('content-type');
    const type = header?.split(';')[0].trim().toLowerCase();
    const isSitemap = SITEMAP_TYPE.test(type ?? '') || (SITEMAP_PATH.test(url.pathname) && !type?.includes('html'));
    if (answer.isOk && isSitemap) return { sitemap: await this.readSitemap(answer), url: url.href };
    if (answer.isOk && type && !PAGE_TYPE.test(type)) {
      answer.discard();
      throw new FetchProblem(`The server sent ${type}, not HTML. Only HTML, plain text and Markdown can be read.`);
    }
    const limit = Math.min(sizeLimit(this.options), LIMITS.htmlBytes + 1);
    const { bytes, isCut } = await answer.read(limit);
    // A cut may fall inside a character.
    const text = isCut
      ? new TextDecoder().decode(bytes)
      : decode(bytes, /charset=["']?([\w-]+)/i.exec(header ?? '')?.[1]).text.replace(/^\ufeff/, '');
    const contentType =
      type ?? (/^\s*</.test(text) && !this.reader.access.takesUntypedAsText ? 'text/html' : 'text/plain');
    // A page that cannot be parsed gets its own explanation when it is analysed.
    const gate = isPlainType(contentType)
      ? undefined
      : await this.runner.run('gate', [text], { background: true }).catch(() => undefined);
    checkAnswer(answer, gate, asked, url, this.reader);
    const options = { ...given, contentType, robotsTag: answer.header('x-robots-tag'), byteLength: bytes.length };
    const copy =
      gate?.markdownCopy && URL.canParse(gate.markdownCopy, url.href) && new URL(gate.markdownCopy, url).href;
    const copyNote = copy ? `It names a Markdown copy, ${copy}.` : undefined;
    if (!isCut)
      return {
        text,
        options,
        markdownCopy: copy || undefined,
        note: notes(robots.note, isNegotiated(this.reader, options) ? undefined : refusalNote(contentType), copyNote),
      };
    return {
      text,
      options: { ...options, byteLength: limit + 1, rules: onlyRule('page-too-large') },
      withheld: 'size',
      note: 'The download was stopped at the size limit, so the page may be larger than stated.',
    };
  }

  private async readSitemap(answer: Answer): Promise<Sitemap> {
    const limit = `The sitemap is over the limit of ${SITEMAP_BYTES / 1024 / 1024} MB`;
    const { bytes, isCut } = await answer.read(SITEMAP_BYTES);
    if (isCut) throw new FetchProblem(`${limit}.`);
    const isZipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
    const xml = isZipped
      ? await promisify(gunzip)(bytes, { maxOutputLength: SITEMAP_BYTES }).catch(() =>
          Promise.reject(new FetchProblem(`${limit}, or its gzip is broken.`)),
        )
      : bytes;
    const sitemap = await this.runner.run('sitemap', [decode(xml).text], { background: true });
    if (!sitemap)
      throw new FetchProblem('The server sent XML that is neither a sitemap nor a sitemap index, and not HTML.');
    return sitemap;
  }
}

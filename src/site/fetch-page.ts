import { blockOn, sizeLimit } from '../core/readers/access';
import { factsOf } from '../core/readers/catalog';
import type { Access } from '../core/readers/reader';
import { RULES } from '../core/rules';
import { listWords } from '../core/text';
import type { AnalyzeOptions, ReaderName } from '../core/types';
import type { Gate } from '../core/view/gate';
import type { Runner } from '../worker/runner';
import { decode } from './encoding';

const MAX_REDIRECTS = 5;
const ROBOTS_BYTES = 512 * 1024;
const TIMEOUT_MS = 15_000;
const USER_AGENT = 'FirstRead/0.1 (shows an author what an agent reads)';
const LOGIN_PATH = /\/(?:log-?in|sign-?in|sign_in|sso|oauth2?|auth|wp-login\.php)(?:[/?.]|$)/i;
const LOCAL_HOST =
  /^(?:localhost|.*\.(?:localhost|local|internal)|\[.*\]|(?:0|10|127|169\.254|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.[\d.]+)$/i;

export interface FetchOptions {
  userAgent?: string;
  timeoutMs?: number;
  maxPageBytes?: number;
  reader?: ReaderName;
  /** Fetch the page although robots.txt blocks it. */
  anyway?: boolean;
}

export interface FetchedPage {
  text: string;
  /** The options that the response decides, to go over the caller's. */
  options: AnalyzeOptions;
  /** The text is not the page's: the fetch was refused, or stopped at the size limit. */
  withheld?: 'robots' | 'size';
  note?: string;
}

const NETWORK_CAUSES: Readonly<Record<string, string | undefined>> = {
  ECONNREFUSED: 'Nothing answers at this address. Is the server running?',
  ENOTFOUND: 'The host’s name cannot be found.',
};

/** A failure with its explanation for the author. */
class FetchProblem extends Error {}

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

/** At most `limit` bytes of a body, counted after decompression, and whether there were more. */
async function readBody({ body }: Response, limit: number): Promise<{ bytes: Uint8Array; isCut: boolean }> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > limit) break;
  }
  return { bytes: Buffer.concat(chunks).subarray(0, limit), isCut: size > limit };
}

async function redirectOf(response: Response, from: URL): Promise<URL | undefined> {
  const location = [301, 302, 303, 307, 308].includes(response.status) ? response.headers.get('location') : null;
  if (location === null) return undefined;
  await response.body?.cancel();
  return parseAddress(location, from);
}

type Get = (url: URL) => Promise<Response>;

/** As RFC 9309 says: after a 4xx or too many redirects all is allowed, and after a 5xx nothing is. */
async function fetchRobots(get: Get, page: URL): Promise<{ text?: string; note?: string }> {
  let url = new URL('/robots.txt', page);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const response = await get(url);
    const next = await redirectOf(response, url);
    // A site on the internet may not send us into the user's own network.
    if (next && LOCAL_HOST.test(next.hostname) && !LOCAL_HOST.test(page.hostname)) break;
    if (next) {
      url = next;
      continue;
    }
    if (response.ok) return { text: new TextDecoder().decode((await readBody(response, ROBOTS_BYTES)).bytes) };
    await response.body?.cancel();
    return response.status < 500
      ? {}
      : {
          text: 'User-agent: *\nDisallow: /\n',
          note: `robots.txt answered with HTTP ${response.status}. Until it answers properly, a crawler must take the whole site as blocked.`,
        };
  }
  return {};
}

function checkResponse(
  response: Response,
  gate: Gate | undefined,
  isRedirected: boolean,
  asked: URL,
  { fetchers }: Access,
): void {
  const { ok, status, headers } = response;
  if (headers.get('cf-mitigated') === 'challenge' || (gate?.namesChallenge && (!ok || gate.isSparse))) {
    const bots = listWords(fetchers.map(({ name }) => name));
    throw new FetchProblem(
      `The server answered with a bot challenge (HTTP ${status}). The agent cannot solve one; let ${bots} through at your CDN or firewall.`,
    );
  }
  const asksForPassword =
    gate?.asksForPassword && (!ok || isRedirected || (gate.isTitledLogin && !LOGIN_PATH.test(asked.pathname)));
  if (status === 401 || asksForPassword)
    throw new FetchProblem(
      'The page is behind a login. The agent has no account and sends no cookies, so it gets none of the text.',
    );
  if (status === 403 || status === 429)
    throw new FetchProblem(
      `The server refused the request (HTTP ${status}). It may turn away bots, the agent among them.`,
    );
  if (!response.ok) throw new FetchProblem(`The server answered with HTTP ${status}, not with the page.`);
}

/** Only the rule that explains why there is no text. */
const onlyRule = (id: string): AnalyzeOptions['rules'] =>
  Object.fromEntries(RULES.filter((rule) => rule.id !== id).map((rule) => [rule.id, 'off']));

async function fetchFollowing(runner: Runner, get: Get, asked: URL, given: FetchOptions): Promise<FetchedPage> {
  const reader = factsOf(given.reader);
  const maxPageBytes = sizeLimit(given);
  const siteOf = ({ hostname }: URL): string => hostname.replace(/^www\./, '');
  let url = asked;
  let robots = await fetchRobots(get, url);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const options: AnalyzeOptions = { language: 'html', isBuilt: true, url: url.href, robotsTxt: robots.text };
    if (!given.anyway && blockOn(reader, robots.text, url.href)) {
      return {
        text: '<!doctype html>\n',
        options: { ...options, rules: onlyRule('robots-blocked') },
        withheld: 'robots',
        note: robots.note,
      };
    }
    const response = await get(url);
    const next = await redirectOf(response, url);
    if (next) {
      if (LOGIN_PATH.test(next.pathname) && !LOGIN_PATH.test(asked.pathname))
        throw new FetchProblem(
          `The page is behind a login: it redirects to ${next.origin}${next.pathname}. The agent has no account, so it gets none of the text.`,
        );
      if (siteOf(next) !== siteOf(asked))
        throw new FetchProblem(`It redirects to another site, ${next.href}. Give that address to read it.`);
      if (next.origin !== url.origin) robots = await fetchRobots(get, next);
      url = next;
      continue;
    }
    const type = response.headers.get('content-type') ?? 'text/html';
    if (response.ok && !/^(?:text\/html|application\/xhtml\+xml)/i.test(type)) {
      await response.body?.cancel();
      throw new FetchProblem(`The server sent ${type.split(';')[0]}, not HTML. Only HTML pages can be read.`);
    }
    const { bytes, isCut } = await readBody(response, maxPageBytes);
    // A cut may fall inside a character.
    const text = isCut
      ? new TextDecoder().decode(bytes)
      : (await decode(bytes, /charset=["']?([\w-]+)/i.exec(type)?.[1])).text.replace(/^\ufeff/, '');
    // A page that cannot be parsed gets its own explanation when it is analysed.
    const gate = await runner.run('gate', [text]).catch(() => undefined);
    checkResponse(response, gate, url.pathname !== asked.pathname, asked, reader.access);
    if (!isCut) return { text, options: { ...options, byteLength: bytes.length }, note: robots.note };
    return {
      text,
      options: { ...options, byteLength: maxPageBytes + 1, rules: onlyRule('page-too-large') },
      withheld: 'size',
      note: 'The download was stopped at the size limit, so the page may be larger than stated.',
    };
  }
  throw new FetchProblem(`It redirects more than ${MAX_REDIRECTS} times.`);
}

/** Fetches a page as the agent does: robots.txt first, no cookies, no JavaScript. Rejects with a plain explanation. */
export async function fetchPage(runner: Runner, address: string, options: FetchOptions = {}): Promise<FetchedPage> {
  const { userAgent = USER_AGENT, timeoutMs = TIMEOUT_MS } = options;
  const signal = AbortSignal.timeout(timeoutMs);
  const get: Get = (url) =>
    fetch(url, {
      signal,
      redirect: 'manual',
      credentials: 'omit',
      headers: { 'user-agent': userAgent, accept: 'text/html,application/xhtml+xml,*/*;q=0.5' },
    });
  try {
    return await fetchFollowing(runner, get, parseAddress(address), options);
  } catch (error) {
    if (error instanceof FetchProblem) throw error;
    const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    const why = NETWORK_CAUSES[code ?? ''] ?? `The request failed: ${message}.`;
    throw new Error(
      signal.aborted ? `The request timed out: no full answer within ${timeoutMs / 1000} seconds.` : why,
      { cause: error },
    );
  }
}

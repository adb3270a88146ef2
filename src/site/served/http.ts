import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { pipeline, type Readable } from 'node:stream';
import { constants, createBrotliDecompress, createUnzip } from 'node:zlib';
import { getProxyForUrl } from 'proxy-from-env';
import { FetchProblem, proxyProblem } from './failures';

/** A server's answer, whose body has not been read yet. */
export interface Answer {
  status: number;
  statusText: string;
  isOk: boolean;
  header(name: string): string | undefined;
  /** At most `limit` bytes of the body, counted after decompression, and whether there were more. */
  read(limit: number): Promise<{ bytes: Uint8Array; isCut: boolean }>;
  discard(): void;
}

/** The proxy that `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY` name. An editor puts its own settings over these. */
function proxyFor(url: URL): URL | undefined {
  const proxy = getProxyForUrl(url.href);
  if (!proxy) return undefined;
  if (URL.canParse(proxy) && /^https?:/i.test(proxy)) return new URL(proxy);
  throw new FetchProblem(
    'The proxy that the environment names has no http or https address. No other kind can be used.',
  );
}

async function agentFor(url: URL, proxy: URL): Promise<http.Agent> {
  if (url.protocol === 'https:') return new (await import('https-proxy-agent')).HttpsProxyAgent(proxy);
  return new (await import('http-proxy-agent')).HttpProxyAgent(proxy);
}

function decompressed(message: IncomingMessage): Readable {
  const encoding = message.headers['content-encoding']?.trim().toLowerCase() ?? '';
  if (!/^(?:(?:x-)?gzip|deflate|br)$/.test(encoding)) return message;
  // An empty or unfinished stream gives what it has, as in a browser.
  const decoder =
    encoding === 'br'
      ? createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })
      : createUnzip({ finishFlush: constants.Z_SYNC_FLUSH });
  return pipeline(message, decoder, () => undefined);
}

async function readUpTo(body: Readable, limit: number): ReturnType<Answer['read']> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body as AsyncIterable<Uint8Array>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > limit) break;
  }
  return { bytes: Buffer.concat(chunks).subarray(0, limit), isCut: size > limit };
}

function answerOf(message: IncomingMessage): Answer {
  const status = message.statusCode ?? 0;
  return {
    status,
    statusText: http.STATUS_CODES[status] ?? '',
    isOk: status >= 200 && status < 300,
    header(name) {
      const value = message.headers[name];
      // Node reads a header as Latin-1, and servers send UTF-8.
      return value === undefined ? undefined : Buffer.from(String(value), 'latin1').toString();
    },
    read: (limit) => readUpTo(decompressed(message), limit),
    discard: () => void message.destroy(),
  };
}

/** One request, with no cookies and no redirect followed. */
export async function get(url: URL, headers: Record<string, string>, signal: AbortSignal): Promise<Answer> {
  const proxy = proxyFor(url);
  const options = {
    agent: proxy && (await agentFor(url, proxy)),
    signal,
    headers: { ...headers, 'accept-encoding': 'gzip, deflate, br' },
  };
  return new Promise((resolve, reject) => {
    (url.protocol === 'https:' ? https : http)
      .get(url, options, (message) => resolve(answerOf(message)))
      .on('error', (error) => reject((proxy && proxyProblem(error, proxy)) ?? error));
  });
}

import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Fetcher } from '../../src/site/served/fetcher';
import { cli, inContent, inThread, read } from '../support/pages.mjs';
import { folderWith } from '../support/programs.mjs';

const fetchPage = (address, options) => new Fetcher(inThread, options).page(address);
const HTML = { 'content-type': 'text/html' };
const PAGE = [200, HTML, inContent('<img src="a.png"><script src="/a.js"></script>')];
const redirect = (location) => [302, { location, 'set-cookie': 'a=1' }];
let server;
let requests;

/** A server on loopback that answers each path with a status, headers and a body, or never. */
async function serve(routes) {
  requests = [];
  server = createServer((request, response) => {
    requests.push(request);
    if (routes[request.url] === 'never') return;
    const route = routes[request.url];
    const [status, headers, body] = (typeof route === 'function' ? route(request) : route) ?? [404];
    response.writeHead(status, headers).end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return `http://127.0.0.1:${server.address().port}`;
}
const paths = () => requests.map(({ url }) => url);

afterEach(() => {
  vi.unstubAllEnvs();
  server.closeAllConnections();
  server.close();
});

test('asks for robots.txt, then the page, with our name and no cookies, and for nothing else', async () => {
  const base = await serve({ '/a': redirect('/b'), '/b': PAGE });
  expect((await fetchPage(`${base}/a#x`)).options.url).toBe(`${base}/b`);
  expect(paths()).toEqual(['/robots.txt', '/a', '/b']);
  expect(requests.map(({ headers }) => [headers.cookie, headers['user-agent'].split('/')[0]])).toEqual(
    Array(3).fill([undefined, 'FirstRead']),
  );
});

test.each([
  ['a block', { '/robots.txt': [200, {}, 'User-agent: OAI-SearchBot\nDisallow: /b'] }, true],
  ['a block behind a redirect', { '/robots.txt': redirect('/r'), '/r': [200, {}, 'User-agent: *\nDisallow: /'] }, true],
  ['a 5xx', { '/robots.txt': [503] }, true],
  ['a 4xx', { '/robots.txt': [403] }, false],
  ['endless redirects', { '/robots.txt': redirect('/robots.txt') }, false],
])('robots.txt: %s', async (_, routes, isBlocked) => {
  const base = await serve({ ...routes, '/a': redirect('/b'), '/b': PAGE });
  expect([(await fetchPage(`${base}/a`)).withheld === 'robots', paths().includes('/b')]).toEqual([
    isBlocked,
    !isBlocked,
  ]);
  expect((await fetchPage(`${base}/a`, { anyway: true })).text).toBe(PAGE[2]);
});

test.each([
  ['a 401', [401], /behind a login/],
  ['a redirect to a login', redirect('/login?next=/'), /behind a login/],
  ['a challenge', [403, HTML, '<title>Just a moment...</title>'], /bot challenge/],
  ['a PDF', [200, { 'content-type': 'application/pdf' }, '%PDF'], /application\/pdf, not HTML/],
  ['silence', 'never', /timed out/],
  ['a loop', redirect('/'), /more than 5 times/],
  ['a redirect to another host', redirect('http://localhost:1/'), /another site/],
  ['a redirect to a file', redirect('file:///a.html'), /not an http/],
  ['a 500', [500], /HTTP 500/],
])('%s has its own explanation', async (_, answer, why) => {
  await expect(
    fetchPage(await serve({ '/': answer }), { timeoutMs: answer === 'never' ? 500 : undefined }),
  ).rejects.toThrow(why);
});

test('the declared charset is used', async () => {
  const base = await serve({
    '/': [200, { 'content-type': 'text/html; charset=windows-1251' }, Buffer.from([0xf5, 0xeb, 0xe5, 0xe1])],
  });
  expect((await fetchPage(base)).text).toBe('хлеб');
});

test('the size limit counts after decompression', async () => {
  const base = await serve({
    '/': [200, { ...HTML, 'content-encoding': 'gzip' }, gzipSync(Buffer.alloc(50_000_000, 'a '))],
  });
  const { text, withheld } = await fetchPage(base);
  expect([text.length, withheld]).toEqual([4_000_000, 'size']);
});

test('the command line takes addresses', async () => {
  const base = await serve({ '/robots.txt': [200, {}, 'User-agent: *\nDisallow: /no'], '/': PAGE });
  const folder = folderWith();
  expect((await cli(folder, 'read', base, '--user-agent', 'Mine')).stdout).toContain('# Resting rye bread');
  expect(requests[0].headers['user-agent']).toBe('Mine');
  expect((await cli(folder, 'read', `${base}/no`)).stdout).toContain(
    '**viewing lines [0 - 0] of 0**\n\nL0: Fetch denied by robots.txt (OAI-SearchBot)',
  );
  const { status, stdout } = await cli(folder, 'audit', base, `${base}/no`, `${base}/gone`, '--format', 'json');
  expect([
    status,
    JSON.parse(stdout).pages.map(({ findings, incomplete }) => incomplete ?? findings.map(({ rule }) => rule)),
  ]).toEqual([2, [expect.stringContaining('HTTP 404'), ['robots-blocked'], ['image-alt-missing']]]);
});

test.each([
  ['a slash is added', { '/shop': redirect('/shop/'), '/shop/': [200, HTML, inContent('<input type="password">')] }],
  [
    'a page is about logins',
    { '/shop': redirect('/docs/auth/'), '/docs/auth/': [200, HTML, inContent('<p>Tokens last a day.</p>'.repeat(50))] },
  ],
  ['an address is in raw UTF-8', { '/shop': redirect(Buffer.from('/café').toString('latin1')), '/caf%C3%A9': PAGE }],
])('a redirect is followed when %s', async (_, routes) =>
  expect((await fetchPage(`${await serve(routes)}/shop`)).text).toContain('Resting rye bread'),
);

test.each([
  ['ISO-2022-JP', '1b2442255125731b2842', 'パン'],
  ['GBK', 'c3e69439fc36', '面😀'],
])('%s is decoded', async (charset, hex, words) => {
  const body = Buffer.concat([Buffer.from(`<meta charset="${charset}">`), Buffer.from(hex, 'hex')]);
  expect((await fetchPage(await serve({ '/': [200, HTML, body] }))).text).toContain(words);
});

test('https asked of an http server gets a plain answer', async () =>
  expect(fetchPage((await serve({})).replace('http', 'https'))).rejects.toThrow('does not speak https'));

test('HTTP_PROXY is honoured, and so is NO_PROXY', async () => {
  const base = await serve({ 'http://bakery.invalid/': PAGE, '/': PAGE });
  vi.stubEnv('http_proxy', base);
  vi.stubEnv('no_proxy', '127.0.0.1');
  await fetchPage('http://bakery.invalid/');
  await fetchPage(base);
  expect(paths()).toEqual(['http://bakery.invalid/robots.txt', 'http://bakery.invalid/', '/robots.txt', '/']);
});

test.each([
  ['wants a password', (base) => base, /proxy wants a name/],
  ['is not running', (base) => (server.close(), base), /proxy at 127.0.0.1:\d+ cannot be reached/],
  ['is of another kind', (base) => base.replace('http', 'socks5'), /no http or https address/],
])('a proxy that %s is named as the cause', async (_, proxyAt, cause) => {
  vi.stubEnv('http_proxy', proxyAt(await serve({ 'http://bakery.invalid/': [407] })));
  vi.stubEnv('no_proxy', '');
  await expect(fetchPage('http://bakery.invalid/')).rejects.toThrow(cause);
});

test('“Who gets what” says which reader may be sent Markdown', async () => {
  const { stdout } = await cli(folderWith(), 'read', await serve({ '/': PAGE }), '--who');
  expect(stdout).toContain('Claude Code asks the server for Markdown');
});

test.each([
  ['noindex', true],
  ['bingbot: nofollow, noindex', true],
  ['googlebot: nofollow, noindex', false],
  ['max-image-preview: none', false],
  ['max-snippet: 20, none', true],
])('X-Robots-Tag: %s', async (tag, isNoindex) => {
  const { text, options } = await fetchPage(await serve({ '/': [200, { ...HTML, 'x-robots-tag': tag }, PAGE[2]] }));
  expect(read(text, options).findings.some(({ rule }) => rule === 'page-noindex')).toBe(isNoindex);
});

describe('what is not HTML', () => {
  const MARKDOWN = '# Rye\n\nIt rests <b>a day</b> &amp; more.';
  const routes = {
    '/': ({ headers }) => (headers.accept.startsWith('text/markdown') ? routes['/rye.md'] : PAGE),
    '/rye.md': [200, { 'content-type': 'text/markdown; charset=utf-8' }, MARKDOWN],
    '/llms.txt': [200, { 'content-type': 'text/plain' }, MARKDOWN],
    '/bare': [200, {}, '<p>Rye</p>'],
    '/x': [200, { 'content-type': 'application/xhtml+xml' }, PAGE[2]],
  };

  test.each([
    ['claude-code', '/', MARKDOWN],
    ['chatgpt-search', '/llms.txt', MARKDOWN],
    ['chatgpt-search', '/bare', '<p>Rye</p>'],
    ['chatgpt-search', '/rye.md', '(400) Unsupported content-type: text/markdown'],
    ['chatgpt-search', '/x', '(400) Unsupported content-type: application/xhtml+xml'],
  ])('%s at %s', async (reader, path, expected) => {
    const { text, options } = await fetchPage((await serve(routes)) + path, { reader });
    const { refusal, lines, findings } = read(text, { ...options, reader });
    expect(refusal?.text ?? lines.join('\n')).toBe(expected);
    if (path !== '/x') expect(findings).toEqual([]);
  });

  test('another reader is told who refuses it, and an error has the reader’s words', async () => {
    const base = await serve(routes);
    expect((await fetchPage(`${base}/rye.md`)).note).toBe(
      'It is served as text/markdown, which ChatGPT search refuses.',
    );
    await expect(fetchPage(`${base}/gone`, { reader: 'chatgpt-search' })).rejects.toMatchObject({
      answer: `Failed to fetch ${base}/gone: (404) Not Found`,
    });
  });
});

describe('a sitemap', () => {
  const XML = { 'content-type': 'application/xml' };
  const listing = (root, item, addresses) =>
    `<?xml version="1.0"?><${root}>${addresses.map((loc) => `<${item}><loc> ${loc} </loc><image:image><image:loc>${loc}.png</image:loc></image:image></${item}>`).join('')}</${root}>`;

  async function serveSite(more = {}) {
    const routes = {};
    const base = await serve(routes);
    Object.assign(routes, {
      '/robots.txt': [200, {}, 'User-agent: *\nDisallow: /no'],
      '/sitemap.xml': [
        200,
        XML,
        listing('sitemapindex', 'sitemap', [
          `${base}/pages.xml.gz`,
          `${base}/sitemap.xml`,
          'http://other.invalid/more.xml',
        ]),
      ],
      '/pages.xml.gz': [
        200,
        { 'content-type': 'application/octet-stream' },
        gzipSync(
          listing('urlset', 'url', [`${base}/a?b=1&amp;c=2`, `${base}/no`, `${base}/b`, 'http://other.invalid/']),
        ),
      ],
      '/a?b=1&c=2': PAGE,
      '/b': PAGE,
      '/llms.txt': [200, { 'content-type': 'text/plain' }, '# Bakery\n\n- [Rye](/rye.md)'],
      '/rye.md': [200, { 'content-type': 'text/markdown' }, '# Rye'],
      ...more,
    });
    return base;
  }

  async function audit(address, ...args) {
    const { status, stdout } = await cli(folderWith(), 'audit', address, '--format', 'json', ...args);
    return { status, ...JSON.parse(stdout) };
  }

  test('is audited on its own host, as robots.txt allows, with llms.txt and a Markdown copy', async () => {
    const base = await serveSite();
    const { pages, notes, isPartial } = await audit(`${base}/sitemap.xml`);
    expect(paths().sort()).toEqual([
      '/a?b=1&c=2',
      '/b',
      '/llms.txt',
      '/pages.xml.gz',
      '/robots.txt',
      '/rye.md',
      '/sitemap.xml',
    ]);
    expect([pages.length, pages[0].path, pages[0].findings[0].rule, isPartial]).toEqual([
      3,
      `${base}/no`,
      'robots-blocked',
      undefined,
    ]);
    expect(notes).toEqual([
      expect.stringMatching(/^2 addresses not on this host/),
      expect.stringMatching(/llms.txt has 1 link.*text\/plain/),
      expect.stringMatching(/rye.md.*ChatGPT search refuses/),
    ]);
  });

  test('a reader that ignores robots.txt does not make the audit do so', async () => {
    await audit(`${await serveSite()}/sitemap.xml`, '--reader', 'claude-code');
    expect(paths()).toContain('/b');
    expect(paths()).not.toContain('/no');
  });

  test('stops at the cap, and says so', async () => {
    const { pages, notes, isPartial, orphans } = await audit(`${await serveSite()}/sitemap.xml`, '--max-pages', '1');
    expect([pages.length, isPartial, orphans, notes[0]]).toEqual([
      1,
      true,
      undefined,
      expect.stringMatching(/^Only 1 of/),
    ]);
  });

  test('a part of it that cannot be read is reported', async () => {
    const { status, pages } = await audit(`${await serveSite({ '/pages.xml.gz': [200, XML, '<rss/>'] })}/sitemap.xml`);
    expect([status, pages.map(({ incomplete }) => incomplete)]).toEqual([
      2,
      [expect.stringContaining('neither a sitemap')],
    ]);
  });
});

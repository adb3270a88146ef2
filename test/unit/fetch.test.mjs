import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { afterEach, expect, test } from 'vitest';
import { fetchPage } from '../../src/site/fetch-page';
import { cli, inContent, inThread } from '../support/pages.mjs';
import { folderWith } from '../support/programs.mjs';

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
    const [status, headers, body] = routes[request.url] ?? [404];
    response.writeHead(status, headers).end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return `http://127.0.0.1:${server.address().port}`;
}
const paths = () => requests.map(({ url }) => url);

afterEach(() => {
  server.closeAllConnections();
  server.close();
});

test('asks for robots.txt, then the page, with our name and no cookies, and for nothing else', async () => {
  const base = await serve({ '/a': redirect('/b'), '/b': PAGE });
  expect((await fetchPage(inThread, `${base}/a#x`)).options.url).toBe(`${base}/b`);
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
  expect([(await fetchPage(inThread, `${base}/a`)).withheld === 'robots', paths().includes('/b')]).toEqual([
    isBlocked,
    !isBlocked,
  ]);
  expect((await fetchPage(inThread, `${base}/a`, { anyway: true })).text).toBe(PAGE[2]);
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
    fetchPage(inThread, await serve({ '/': answer }), { timeoutMs: answer === 'never' ? 500 : undefined }),
  ).rejects.toThrow(why);
});

test('the declared charset is used', async () => {
  const base = await serve({
    '/': [200, { 'content-type': 'text/html; charset=windows-1251' }, Buffer.from([0xf5, 0xeb, 0xe5, 0xe1])],
  });
  expect((await fetchPage(inThread, base)).text).toBe('хлеб');
});

test('the size limit counts after decompression', async () => {
  const base = await serve({
    '/': [200, { ...HTML, 'content-encoding': 'gzip' }, gzipSync(Buffer.alloc(50_000_000, 'a '))],
  });
  const { text, withheld } = await fetchPage(inThread, base);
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

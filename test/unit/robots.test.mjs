import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { liftRule, robotsFault } from '../../src/core/fixes/robots';
import { blockingRule, parseRobots } from '../../src/core/robots';

import { applyEdits } from '../../src/core/text';
import { checkRobotsFile } from '../../src/site/robots-file';
import { findingsOf, HEADLINE, inContent, PROSE, read, wholePage } from '../support/pages.mjs';
import { ROOT } from '../support/programs.mjs';

const allows = (text, bot, path) => !blockingRule(parseRobots(text), bot, `https://www.example.com${path}`);

describe('the examples of RFC 9309', () => {
  const simple =
    'User-Agent: *\nDisallow: *.gif$\nDisallow: /example/\nAllow: /publications/\n\nUser-Agent: foobot\nDisallow:/\nAllow:/example/page.html\nAllow:/example/allowed.gif\n\nUser-Agent: barbot\nUser-Agent: bazbot\nDisallow: /example/page.html\n\nUser-Agent: quxbot\n';
  test.each([
    ['other', '/a.gif', false],
    ['other', '/a.gif?x', true],
    ['other', '/example/x', false],
    ['other', '/publications/a.gif', true],
    ['FooBot', '/example/page.html', true],
    ['foobot', '/example/allowed.gif', true],
    ['foobot', '/x', false],
    ['foobot', '/robots.txt', true],
    ['barbot', '/example/page.html', false],
    ['bazbot', '/example/page.html', false],
    ['bazbot', '/example/x', true],
    ['quxbot', '/example/a.gif', true],
  ])('5.1: %s, %s', (bot, path, expected) => expect(allows(simple, bot, path)).toBe(expected));

  test('5.2: the longest match decides', () => {
    const text = 'User-Agent: foobot\nAllow: /example/page/\nDisallow: /example/page/disallowed.gif';
    expect(blockingRule(parseRobots(text), 'foobot', '/example/page/disallowed.gif')).toMatchObject({ line: 3 });
    expect(allows(text, 'foobot', '/example/page/a')).toBe(true);
  });

  test('2.2.1: groups for one bot are merged', () => {
    const text = 'user-agent: ExampleBot\ndisallow: /foo\ndisallow: /bar\n\nuser-agent: ExampleBot\ndisallow: /baz';
    expect(['/foo', '/baz', '/qux'].map((path) => allows(text, 'examplebot', path))).toEqual([false, false, true]);
  });

  test.each([
    ['/foo/bar?baz=quz', '/foo/bar?baz=quz'],
    ['/foo/bar?baz=https://foo.bar', '/foo/bar?baz=https%3A%2F%2Ffoo.bar'],
    ['/foo/bar/ツ', '/foo/bar/%E3%83%84'],
    ['/foo/bar/%E3%83%84', '/foo/bar/ツ'],
    ['/foo/bar/%62%61%7A', '/foo/bar/baz'],
    ['/this/path/exactly$', '/this/path/exactly'],
    ['/this/*/exactly', '/this/a/b/exactly'],
    ['/path/file-with-a-%2A.html', '/path/file-with-a-*.html'],
    ['/path/foo-%24', '/path/foo-$'],
    ['/ # a comment', '/x'],
  ])('2.2.2 and 2.2.3: %s matches %s', (pattern, path) =>
    expect(allows(`user-agent: *\ndisallow: ${pattern}`, 'a', path)).toBe(false),
  );
});

test.each([
  ['a rule before any group', 'Disallow: /\n', true],
  ['a tie', 'User-agent: *\nDisallow: /a\nAllow: /a', true],
  ['another case', 'User-agent: *\nDisallow: /A', true],
  ['a longer name', 'User-agent: bingbot-news\nDisallow: /', true],
  ['a BOM, CR and a version', '\ufeffUser-agent: bingbot/2.0\rDisallow: /a', false],
])('%s', (_, text, expected) => expect(allows(text, 'bingbot', '/a')).toBe(expected));

describe('allowing a bot', () => {
  const mended = (text) => applyEdits(text, liftRule(text, ['OAI-SearchBot'], '/blog/a').edits);
  test.each([
    'User-agent: *\r\nDisallow: /admin\r\nDisallow: /blog',
    'User-agent: GPTBot\nUser-agent: OAI-SearchBot\nDisallow: /blog\nDisallow: /admin\n',
    'User-agent: OAI-SearchBot\nDisallow: /admin\nDisallow: /blog # why\nUser-agent: GPTBot\nDisallow: /\n',
    'User-agent: *\nDisallow: /blog\nDisallow: /admin\n\nUser-agent: other',
  ])('opens the page and nothing else in %j', (text) => {
    const result = mended(text);
    expect([
      allows(result, 'OAI-SearchBot', '/blog/a'),
      allows(result, 'OAI-SearchBot', '/admin'),
      allows(result, 'GPTBot', '/blog/a'),
      allows(result, 'other', '/admin'),
    ]).toEqual([true, false, false, allows(text, 'other', '/admin')]);
  });
});

test('a blocked page gets the refusal, and the deciding line', () => {
  const { refusal } = read(inContent(''), { robotsTxt: '# note\nUser-agent: *\nDisallow: /' });
  expect(refusal).toEqual({
    text: 'Fetch denied by robots.txt (OAI-SearchBot)',
    cause: expect.stringContaining('line 3'),
  });
});

test('in robots.txt, only a line that blocks a page or singles out a search bot is marked', () => {
  const text =
    'User-agent: *\nDisallow: /admin/\nDisallow: /blog/\n\nUser-agent: GPTBot\nDisallow: /\n\nUser-agent: bingbot\nDisallow: /shop\n';
  const findings = checkRobotsFile(text, 'https://a.example/', ['https://a.example/blog/rye'], 'error');
  expect(findings.map(({ start, end }) => text.slice(start, end))).toEqual(['Disallow: /blog/', 'Disallow: /shop']);
});

describe('a fix opens only what its title names', () => {
  function fixesFor(robotsTxt, path) {
    const [{ fixes }] = findingsOf('robots-blocked', inContent(''), {
      robotsTxt,
      url: `https://www.example.com${path}`,
    });
    return fixes.map(({ title, robotsEdits }) => ({ title, text: applyEdits(robotsTxt, robotsEdits) }));
  }
  const opened = (text, paths) => paths.filter((path) => allows(text, 'OAI-SearchBot', path));

  test('what is closed to every bot stays closed', () => {
    const [site, page] = fixesFor(readFileSync(join(ROOT, 'test/fixtures/fixes/robots.txt'), 'utf8'), '/rye');
    const paths = ['/rye', '/ryes', '/admin/a', '/drafts/'];
    expect([opened(site.text, paths), opened(page.text, paths)]).toEqual([['/rye', '/ryes'], ['/rye']]);
    expect([site.title, page.title]).toEqual([
      expect.stringContaining('the whole site, apart'),
      expect.stringContaining('only /rye'),
    ]);
  });

  test('a folder is opened only by the fix that says so, and a new group keeps Crawl-delay', () => {
    const [page, folder] = fixesFor('User-agent: *\nCrawl-delay: 5\nDisallow: /blog/\nSitemap: /map.xml\n', '/blog/a');
    const paths = ['/blog/a', '/blog/b'];
    expect([opened(page.text, paths), opened(folder.text, paths)]).toEqual([['/blog/a'], paths]);
    expect(folder.title).toContain('starts with /blog/');
    expect(parseRobots(page.text).map(({ others }) => others)).toEqual(Array(3).fill(['Crawl-delay: 5']));
  });

  test('a known page shows a change that no rule’s own path does', () => {
    const text = 'User-agent: *\nDisallow: /*/private\n\nUser-agent: bingbot\nDisallow: /blog/\n';
    const fix = liftRule(text, ['bingbot'], '/blog/a');
    expect(robotsFault(text, fix, [])).toBeUndefined();
    expect(robotsFault(text, fix, ['https://a.example/blog/private'])).toBe(
      'It would also open /blog/private to bingbot.',
    );
  });
});

test('a block on a page with noindex is only a note, unless it is on the whole site', () => {
  const html = wholePage(HEADLINE + PROSE, '<title>Admin</title><meta name="robots" content="noindex">');
  const severity = (path) =>
    read(html, { url: 'https://example.com/desk/', robotsTxt: `User-agent: *\nDisallow: ${path}` }).findings.find(
      ({ rule }) => rule === 'robots-blocked',
    ).severity;
  expect(['/desk/', '/'].map(severity)).toEqual(['information', 'error']);
});

test('a block on an admin page is only a note, and its line in robots.txt is not marked', () => {
  const robotsTxt = 'User-agent: *\nDisallow: /admin/';
  const url = 'https://example.com/admin/';
  const { findings } = read(inContent(''), { url, robotsTxt });
  expect(findings).toMatchObject([{ rule: 'robots-blocked', severity: 'information' }]);
  expect(checkRobotsFile(robotsTxt, 'https://example.com/', [url], 'error')).toEqual([]);
});

import { describe, expect, test } from 'vitest';
import { RULES } from '../../src/core/rules';
import { afterFix } from '../support/fixes.mjs';
import { findingsOf, fixture, HEADLINE, inContent, marked, menu, PROSE, read, wholePage } from '../support/pages.mjs';

describe.each(RULES)('$id', ({ id, bad, good }) => {
  test('fires on its bad example', () => expect(findingsOf(id, bad.text, bad)).not.toEqual([]));
  test('is silent on its good example', () => expect(findingsOf(id, good.text, good)).toEqual([]));
  test('can be switched off', () => expect(findingsOf(id, bad.text, { ...bad, rules: { [id]: 'off' } })).toEqual([]));
  test.each(['here', 'in this file'])('can be disabled %s by the offered comment', (where) => {
    const text = afterFix(bad.text, `Disable ${id} ${where}`, bad);
    expect(findingsOf(id, text, bad)).toEqual([]);
    expect(read(text, bad).lines.join('').replace(/\s/g, '')).toBe(
      read(bad.text, bad).lines.join('').replace(/\s/g, ''),
    );
  });
});

test.each(fixture('rules.json'))('$name', ({ text, options, fires, silent, reads = [], omits = [], snippet = '' }) => {
  const result = read(text, options);
  const rules = result.findings.map(({ rule }) => rule);
  expect(result.incomplete).toBeUndefined();
  expect(rules).toEqual(expect.arrayContaining(fires));
  expect(rules.filter((rule) => silent.includes(rule))).toEqual([]);
  for (const part of reads) expect(result.lines.join('')).toContain(part);
  for (const part of omits) expect(result.lines.join('')).not.toContain(part);
  expect(result.snippet.text.slice(0, snippet.length)).toBe(snippet);
});

test.each([
  [
    'an icon in the header',
    wholePage(`<header><img src="/icons/search.svg"></header><main>${HEADLINE}${PROSE}</main>`),
  ],
  [
    'an image in a link with words',
    inContent('<p>See <a href="/a"><img src="a.png"> the rye loaf</a> for more of this.</p>'),
  ],
  [
    'an FAQ answer with entities',
    inContent(
      '<script type="application/ld+json">{"acceptedAnswer":{"text":"Oui, d&eacute;j&agrave; g&eacute;r&eacute;e."}}</script><p>Oui, déjà gérée.</p>',
    ),
  ],
  [
    'a byline with no “by”',
    wholePage(`<article>${HEADLINE}<p>Night Shift · March 3, 2026</p>${PROSE}${PROSE}</article>`),
  ],
  ['a product in an article tag', wholePage(`<article class="product">${HEADLINE}${PROSE}${PROSE}</article>`)],
  [
    'a map under a link to its site',
    inContent(
      '<p><a href="https://atlas.example/mill">1 Mill Lane</a></p><iframe src="https://maps.atlas.example/embed"></iframe>',
    ),
  ],
  [
    'a linked cover whose alt text is the headline',
    inContent('<a href="/cover.png"> <img src="cover.png" alt="Resting rye bread"> </a>'),
  ],
  ['bound alt text', inContent('<img src="a.png" :alt="name">')],
  [
    'a lazy placeholder with a described twin',
    inContent('<img data-src="a.png"><noscript><img src="a.png" alt="A loaf"></noscript>'),
  ],
  ['a heading about loading', inContent('<h2>Loading</h2><p>Loading the oven takes two people and a peel.</p>')],
  [
    'a menu toggle and a share button',
    inContent(
      '<a href="javascript:void(0)" onclick="toggle()">Menu</a><button onclick="window.open(\'https://s.example/share\')">Share</button>',
    ),
  ],
  [
    'a price in another format',
    inContent(
      '<script type="application/ld+json">{"offers":{"price":1299}}</script><p>It costs 1.299,00 € with the stone.</p>',
    ),
  ],
  [
    'Liquid',
    '---\nlayout: none\n---\n<!doctype html><html><head>{% include head.html %}</head><body><img src="{{ a }}" {% if b %}alt="{{ b }}"{% endif %}>{{ content }}</body></html>',
  ],
  [
    'Go templates',
    '<!doctype html><html><head><title>{{ .Title }}</title>{{ partial "meta" . }}</head><body>{{ if .IsHome }}<h1>A</h1>{{ else }}<h1>B</h1>{{ end }}<img src="{{ .Get "src" }}" alt="{{ .Get "alt" }}"></body></html>',
  ],
  [
    'the targets of links to sections called “App” and “Root”',
    inContent('<h2>App</h2><a id="app"></a><h2>Root</h2><span id="root"></span><h2>Rest</h2><p>It rests.</p>'),
  ],
  ['Nunjucks', '{% extends "base.njk" %}{% block main %}<div id="app">{{ content | safe }}</div>{% endblock %}'],
])('no false alarm on %s', (_, text) => expect(read(text).findings).toEqual([]));

test.each([
  ['a widget’s mount point', '<div id="reviews-root"></div><script src="r.js"></script>'],
  ['a spinner under a heading', '<h2>Reviews</h2><div id="reviews"><i class="spinner"></i></div>'],
  ['an empty tab panel', '<div role="tabpanel"></div>'],
  ['an empty binding', '<p>From <span x-text="price"></span> a loaf.</p>'],
  ['a section that a script fills', '<h2>Reviews</h2><div id="reviews"></div><script>fill("#reviews")</script>'],
])('js-only-content fires on %s', (_, html) => expect(findingsOf('js-only-content', inContent(html))).toHaveLength(1));

test('a page with no text is a shell, whatever its mount point is called', () => {
  expect(marked('js-only-content', wholePage('<div id="api-viewer"></div><script src="a.js"></script>'))).toEqual([
    '<div id="api-viewer">',
  ]);
});

describe('navigation', () => {
  test('names each block and its cost, and marks the largest', () => {
    const text = wholePage(
      `<div class="cookie-bar"><p>We use cookies to count the visits to this small site, and for nothing else at all, we promise.</p></div>${menu(70)}<main>${HEADLINE}${PROSE}</main>`,
    );
    expect(findingsOf('heavy-navigation', text)[0].message).toMatch(
      /after 70 links .* menu \([\d,]+ characters, 70 links\) and cookie notice .* skip link does not help/,
    );
    expect(marked('heavy-navigation', text)).toEqual(['<nav>']);
  });
  test('is not run on Markdown with no layout', () =>
    expect(read('# Rye\n\nIt rests.', { language: 'markdown' }).notRun).toContain('heavy-navigation'));
});

describe('queries', () => {
  const messageFor = (rule, query, html = '') =>
    findingsOf(rule, wholePage(`${menu(2)}<main>${HEADLINE}${PROSE}${html}</main>`), { queries: [query] })[0]?.message;
  test('says where else the words are', () =>
    expect(messageFor('query-missing', 'loaf 1')).toContain('only in the menu'));
  test('names the absent words of a question', () =>
    expect(messageFor('query-missing', 'how long does a spelt loaf rest?')).toContain('lacks “spelt” from'));
  test('takes a quoted query for a phrase', () =>
    expect(messageFor('query-missing', '"rest a full day rye"')).toBeDefined());
  test('finds alt text', () =>
    expect(messageFor('query-missing', 'linen', '<img src="a.png" alt="In linen">')).toBeUndefined());
  test('finds a phrase across a link', () =>
    expect(
      read(inContent('<p>Use a <a href="/k">bread</a> knife here.</p>'), { queries: ['a bread knife'] }).queries,
    ).toMatchObject([{ status: 'found', read: 1 }]));
  test('splits a question that has no spaces', () =>
    expect(messageFor('query-missing', '水壶的电池续航怎么样', '<p>这款水壶的续航很长。</p>')).toContain('“电池”'));
  test.each([
    ['cafe', 'caf&eacute;', 'accent'],
    ['sourdough', 'sour&shy;dough', 'soft hyphen'],
    ['sourdough', 'sour<b>dough</b>', 'tag inside'],
    ['whole grain', 'whole-grain', 'hyphen'],
  ])('%s nearly matches %s', (query, html, why) => {
    expect(messageFor('query-near-miss', query, `<p>Try the ${html} one.</p>`)).toContain(why);
  });
  test('two words are not one', () =>
    expect(messageFor('query-missing', 'notable', '<p>It is not able to rise.</p>')).toBeDefined());
});

describe('disable comments', () => {
  const image = (n) => `![](${n}.png)`;
  const left = (text, language = 'markdown') => marked('image-alt-missing', text, { language });
  test('switch off and on', () =>
    expect(
      left(
        `${image(1)}\n\nText.\n\n<!-- first-read-disable -->\n\n${image(2)}\n\n<!-- first-read-enable image-alt-missing -->\n\n${image(3)}`,
      ),
    ).toEqual([image(1), image(3)]));
  test('work in MDX form', () =>
    expect(left(`{/* first-read-disable-next-line */}\n${image(1)}\n\n${image(2)}`, 'mdx')).toEqual([image(2)]));
  test('leave other rules alone', () =>
    expect(left(`<!-- first-read-disable h1-missing -->\n\n${image(1)}`)).toHaveLength(1));
  test('mean nothing in code', () => expect(left(`\`<!-- first-read-disable -->\`\n\n${image(1)}`)).toHaveLength(1));
  test.each(['markdown', 'mdx'])('do not split a table in %s', (language) => {
    const text = `# Rye\n\n| a | b |\n| - | - |\n| ${image(1)} | c |\n\n${image(2)}\n`;
    const after = afterFix(text, 'Disable image-alt-missing here', { language });
    expect(left(after, language)).toEqual([image(2)]);
    expect(read(after, { language }).lines).toEqual(read(text, { language }).lines);
  });
});

test('a severity can be changed', () =>
  expect(
    findingsOf('image-alt-missing', inContent('<img src="a.png">'), { rules: { 'image-alt-missing': 'error' } })[0]
      .severity,
  ).toBe('error'));

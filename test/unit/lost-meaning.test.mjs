import { describe, expect, test } from 'vitest';
import { analyze } from '../../src/core/index';
import { afterFix } from '../support/fixes.mjs';
import { cli, findingsOf, HEADLINE, inContent, PROSE, read, wholePage } from '../support/pages.mjs';
import { folderWith } from '../support/programs.mjs';

const textOf = (html, options) => read(html, options).lines.join(' ').replace(/\s+/g, ' ');
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join('\n');
const icon = (name) => `<i class="fa fa-${name}"></i>`;
const SCRIPT = '<script src="/app.js"></script>';

const PLAN = `<ul><li>${icon('check')} One loaf</li><li>${icon('xmark')} Delivery</li><li>${icon('xmark')} Support</li></ul>`;
const row = (cell) => `<tr><td>Delivery</td> <td>${cell}</td> <td>${cell}</td></tr>`;
const card = (i, link) => `<article class="card"><h2>Loaf number ${i}</h2><p>It is dark and sour.</p>${link}</article>`;
const CARDS = times(4, (i) => card(i, `<a class="entry-link" href="/loaf-${i}/"></a>`));

test.each([
  ['icon-only', 1, PLAN],
  ['icon-only', 1, `<table>${row('👍')}${row('👎')}</table>`],
  ['icon-only', 0, `<table>${row('✅')}${row('&#x1F7E2;')}${row('🟢 Ready')}${row('🚀')}</table>`],
  ['icon-only', 1, `<table>${row('<svg><path d="M20 6 9 17l-5-5"/></svg>')}</table>`],
  ['icon-only', 1, `<table>${times(2, () => row('<svg><path d="M1 1h2"/></svg>'))}</table>`],
  ['icon-only', 1, '<table><tr><td>Delivery</td> <td class="yes"></td> <td class="no"></td></tr></table>'],
  [
    'icon-only',
    1,
    `<div>${times(2, () => `<div><div>Delivery</div><div>${icon('check')}</div><div>${icon('times')}</div></div>`)}</div>`,
  ],
  ['icon-only', 1, `<p>Ann says it keeps.</p><div>${times(5, () => icon('star'))}</div>`],
  ['icon-only', 0, `<div><span>${times(5, () => icon('star'))}</span> 4.8 from 12 buyers</div>`],
  ['icon-only', 0, `<h2>What we never add</h2><ul><li>${icon('xmark')} Sugar</li><li>${icon('xmark')} Yeast</li></ul>`],
  ['icon-only', 0, PLAN.replace('One loaf', 'check').replace('Delivery', 'xmark')],
  ['icon-only', 0, PLAN.replace('Delivery', 'No delivery').replace('Support', 'Support is not included')],
  [
    'icon-only',
    0,
    `<table>${row(`<button>${icon('xmark')}</button>`)}${row(`${icon('check')}<span class="sr-only">Yes</span>`)}</table>`,
  ],
  ['price-misread', 1, times(3, () => '<p><span class="old-price">6,50 €</span> <b>4,00 €</b></p>')],
  ['price-misread', 1, '<p>$24<sup>50</sup></p>'],
  ['price-misread', 0, '<p>Was <span class="line-through">$6</span>, $4 today</p>'],
  ['price-misread', 0, '<p><s class="line-through">$6</s> $4</p><p>$24<sup>.50</sup></p><p>$5 for <b>12</b></p>'],
  [
    'formula-lost',
    0,
    '<p>So <span class="katex"><span><math><mi>r</mi></math></span><span class="katex-html">r</span></span> grows.</p>',
  ],
  ['link-unseen', 1, CARDS],
  ['link-unseen', 1, card(1, '<a href="/rye/"><img src="rye.jpg" alt="A rye loaf"></a>')],
  ['link-unseen', 0, card(1, '<a href="/rye.jpg"><img src="rye.jpg" alt="A rye loaf"></a><a href="#top"></a>')],
  ['link-unseen', 0, `${CARDS}<p>${times(4, (i) => `<a href="/loaf-${i}">Loaf ${i}</a>`)}</p>`],
  [
    'image-alt-lost',
    1,
    times(9, (i) => `<div class="card"><a href="/${i}"> <img src="${i}.jpg" alt="Loaf ${i}"> </a></div>`),
  ],
  ['image-alt-missing', 1, times(9, (i) => `<div class="card"><h2>Loaf ${i}</h2><img src="${i}.jpg"></div>`)],
  ['image-alt-missing', 3, times(3, (i) => `<p><img src="${i}.jpg"></p>`)],
  [
    'js-only-content',
    1,
    times(3, (i) => `<div class="faq"><button aria-expanded="false">Does loaf ${i} keep?</button></div>`),
  ],
  [
    'js-only-content',
    0,
    times(
      3,
      (i) => `<div class="faq"><button aria-expanded="false">Does loaf ${i} keep?</button><p hidden>Yes.</p></div>`,
    ),
  ],
  ['js-only-content', 1, `<div id="pricing-root"></div>${PROSE}${SCRIPT}`],
  ['js-only-content', 0, `<div id="sticky-bar-root"></div><h2>Comments</h2><div id="app"></div>${SCRIPT}`],
])('%s has %i findings in %s', (rule, count, html) => expect(findingsOf(rule, inContent(html))).toHaveLength(count));

test.each([
  ['Add visually hidden words', PLAN, '* One loaf * Not included: Delivery * Not included: Support'],
  ['Add visually hidden words', `<table>${row(icon('check'))}</table>`, 'Delivery Yes Yes'],
  ['Mark the old price', '<p><span class="line-through">£140</span> £95</p>', '~~£140~~ £95'],
  ['Add a visually hidden decimal', '<p><span>$24</span><span class="cents">50</span></p>', '$24.50'],
  ['Wrap it', '<p>It is <math><mfrac><mi>a</mi><mn>2</mn></mfrac></math> of the flour.</p>', 'It is a/2 of the flour.'],
  ['Put the card’s title', CARDS, '【3†Loaf number 3】'],
  ['Write 4200', '<p><b data-target="4200">0</b> loaves a year</p>', '4200 loaves'],
])('“%s” gives the agent what it lacked in %s', (title, html, expected) =>
  expect(textOf(afterFix(inContent(html), title))).toContain(expected),
);

test('hidden words take the page’s own class, or else a style', () => {
  expect(afterFix(inContent(`${PLAN}<b class="visually-hidden">a</b>`), 'Add visually')).toContain(
    '<span class="visually-hidden">Not',
  );
  expect(afterFix(inContent(PLAN), 'Add visually')).toContain('<span style="position:absolute;');
});

test('a short page with a script is no shell', () =>
  expect(
    findingsOf('js-only-content', wholePage(`<h1>Contact</h1><p>Ring the bell at the side door.</p>${SCRIPT}`)),
  ).toEqual([]));

describe('content-pruned', () => {
  const wide = `<div class="hidden md:block">${PROSE}</div>`;

  test('knows a hiding class from a doubtful name', () => {
    const messageOf = (html) => findingsOf('content-pruned', wholePage(`<main>${HEADLINE}${html}</main>`))[0].message;
    expect(messageOf(wide)).toContain('search drops');
    expect(messageOf(`<div class="banner">${PROSE}${PROSE}</div>`)).toContain('search may drop');
  });

  test('is silent on text that a copy for phones brings', () =>
    expect(
      findingsOf('content-pruned', wholePage(`<main>${HEADLINE}${wide}<div class="md:hidden">${PROSE}</div></main>`)),
    ).toEqual([]));
});

test.each(['/tags/rye/', '/blog/page/2/'])('%s needs no H1 and no description', (path) => {
  const page = wholePage(
    '<main><h2>Rye</h2><ul><li><a href="/a">Resting rye</a></li></ul></main>',
    '<title>Rye</title>',
  );
  const rulesAt = (url) => analyze(page, { language: 'html', url }).findings.map(({ rule }) => rule);
  expect([rulesAt(`https://a.example${path}`), rulesAt('https://a.example/rye/').sort()]).toEqual([
    [],
    ['description-missing', 'h1-missing'],
  ]);
});

test('in an audit, a link with no text reaches no page, and a logo is one finding that ranks last', async () => {
  const page = (html) => wholePage(`<header><img src="/logo.png"></header><main>${HEADLINE}${PROSE}${html}</main>`);
  const folder = folderWith({
    'index.html': page(card(0, '<a href="/a.html"></a> <a href="/b.html">Spelt</a>')),
    'a.html': page(''),
    'b.html': page(''),
  });
  const { orphans, changes, counts } = JSON.parse((await cli(folder, 'audit', '.', '--format', 'json')).stdout);
  expect([orphans, counts.warning]).toEqual([['a.html'], 2]);
  expect(changes.filter(({ severity }) => severity === 'warning').map(({ rule, pages }) => [rule, pages])).toEqual([
    ['link-unseen', 1],
    ['image-alt-missing', 3],
  ]);
});

test('a list whose cards are all header is not taken for a page that scripts fill', () => {
  const card = (name) =>
    `<article><header><h2><a href="/${name}/">Baking ${name}</a></h2><h3>How a loaf of ${name} is mixed, shaped and baked.</h3></header></article>`;
  const html = `<title>Posts</title><main>${card('rye')}${card('spelt')}</main><div id="jump"></div><script src="a.js"></script>`;
  expect(read(html).findings.map(({ rule }) => rule)).not.toContain('js-only-content');
});

test('an empty list of categories is not taken for a page that scripts fill', () => {
  const html = '<title>All</title><h1>All</h1><main></main><script src="a.js"></script>';
  const fires = (path) =>
    read(html, { url: `https://example.com/${path}/` }).findings.some(({ rule }) => rule === 'js-only-content');
  expect(['categories', 'account'].map(fires)).toEqual([false, true]);
});

test.each([
  ['js-only-content', '/admin/', '/app/', wholePage('<div id="root"></div><script src="a.js"></script>')],
  [
    'source-signals',
    '/contact/',
    '/rye/',
    wholePage(HEADLINE + PROSE + PROSE, '<title>A</title><meta property="og:type" content="article">'),
  ],
])('%s is silent at %s', (rule, silent, other, html) => {
  const fires = (path) =>
    read(html, { url: `https://example.com${path}` }).findings.some((found) => found.rule === rule);
  expect([silent, other].map(fires)).toEqual([false, true]);
});

test('a sign-in form is not a page that scripts fill', () => {
  const html = wholePage('<form><input type="password"></form><div class="up"></div><script src="a.js"></script>');
  expect(read(html).findings.map(({ rule }) => rule)).not.toContain('js-only-content');
});

test('a toast is shown on demand, and merged cells are quoted by whole words', () => {
  const toast = `<div class="toast" style="display: none">${PROSE}</div>`;
  const table = '<table><tr><td>Wholemeal sourdough with toasted seeds</td><td>$9</td></tr></table>';
  const { findings } = read(inContent(toast + table));
  expect(findings.map(({ message }) => /“.*”/.exec(message)?.[0])).toEqual(['“with toasted seeds$9”']);
});

test('a counter in the content needs no alt text, even with no size', () => {
  const withImage = (address) => findingsOf('image-alt-missing', inContent(`<p><img src="${address}"></p>`)).length;
  expect(['https://count.example/a.png?x-pxid=7', 'https://cdn.example/a.png?id=7'].map(withImage)).toEqual([0, 1]);
});

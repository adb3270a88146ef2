import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import weights from '../../src/core/document/content/model/weights.json';
import { HEADLINE, inThread, menu, PROSE, read, tryToRead, wholePage } from '../support/pages.mjs';
import { paragraph } from '../support/posts.mjs';

const prose = (count, from = 0) => Array.from({ length: count }, (_, i) => `<p>${paragraph(from + i)}</p>`).join('');
const links = (count) => menu(count).replaceAll('nav>', 'div>');
const names = (result) => result.firstRead.blocks.map(({ name }) => name);

test.each([
  [
    'bare divs',
    `<div>${links(30)}</div><div>${HEADLINE}<div>By Night Shift, 3 May 2026</div><div>${prose(3)}</div></div><div>${links(9)}</div>`,
  ],
  [
    'a sidebar inside main',
    `<main><div class="sidebar"><p>We are a small bakery, and have been one for a hundred years or so.</p>${links(30)}</div><div>${HEADLINE}${prose(3)}</div></main>`,
  ],
  ['a main that holds only the menu', `<main>${links(30)}</main><div>${HEADLINE}${prose(3)}</div>`],
  [
    'a wrapper named after its sidebar',
    `<div class="sidebar-layout">${menu(9)}<div>${HEADLINE}${prose(3)}</div></div>`,
  ],
  [
    'comments longer than the post',
    `<article>${HEADLINE}${prose(3)}</article><div id="comments">${prose(9, 50)}</div>`,
  ],
  [
    'a navigation landmark that has a sentence',
    `<div role="main">${HEADLINE}${prose(3)}</div><div role="navigation"><div>${prose(2, 9)}</div>${'<h3>More</h3>'.repeat(9)}</div>`,
  ],
  ['a logo in an H1', `<div><h1><a href="/">The Bakery</a></h1>${links(9)}</div><div>${HEADLINE}${prose(3)}</div>`],
])('finds the body among %s', (_, body) => {
  const { content, lines, snippet } = read(wholePage(body));
  expect(content.text).toBe([0, 1, 2].map(paragraph).join('\n'));
  expect(lines[content.firstLine]).toContain('The starter');
  expect(snippet.text).toMatch(/^RESTING RYE BREAD/);
});

test.each([
  [
    'a product page',
    `<main>${HEADLINE}<span>€6.50</span><ul><li>Weight: 1 kg</li></ul><div>${PROSE}</div><table><tr><td>Keeps</td> <td>one week</td></tr></table></main>`,
    ['weight', 'one week', '€6.50'],
  ],
  [
    'a landing page',
    `<div><header>${HEADLINE}<p>Baked at night</p></header><section><h2>Free delivery</h2>${PROSE}</section><section><h2>Pause any time</h2>${PROSE}</section></div>`,
    ['baked at night', 'free delivery', 'pause any time'],
  ],
  [
    'docs with sections named like furniture',
    `<main>${HEADLINE}${PROSE}<section id="cookies"><h2>Cookies</h2><p>Set the oven flag.</p><pre><span class="comment"># preheat</span></pre></section></main>`,
    ['oven flag', 'preheat'],
  ],
])('takes all of %s for content', (_, body, queries) => {
  expect(read(wholePage(menu(5) + body), { queries }).queries.map(({ status }) => status)).toEqual(
    queries.map(() => 'found'),
  );
});

test('names the other blocks, and their shares add up', () => {
  const result = read(
    wholePage(
      `<div><p>We use cookies to count visits.</p></div><header><a href="/">Home</a></header><aside>${links(3)}</aside><main>${HEADLINE}<ul><li><a href="#a">Part one</a></li></ul>${PROSE}${PROSE}</main><footer>1926</footer>`,
    ),
  );
  expect(names(result)).toEqual(['cookie notice', 'header', 'sidebar', 'content', 'contents', 'footer']);
  expect(result.firstRead.blocks.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(1);
  expect(result.firstRead.links).toBe(4);
});

test.each([1, 6])('a list of %i dated links is no byline', (count) => {
  const post = (_, i) =>
    `<li><span>March ${i + 1}, 2026</span> <a href="/${i}/">How the loaf of that day was mixed, shaped and baked</a></li>`;
  const { snippet } = read(
    wholePage(`<main><h1>Posts</h1><ul>${Array.from({ length: count }, post).join('')}</ul></main>`),
  );
  expect(snippet.parts.map(({ kind }) => kind)).toEqual(['headline', 'content']);
});

test('a list of deadlines is no byline', () => {
  const dates = '<ul><li>Orders open: 1 October 2026</li><li>Last orders: 6 November 2026</li></ul>';
  const { snippet } = read(wholePage(`<main>${HEADLINE}${dates}${PROSE}</main>`));
  expect(snippet.parts.map(({ kind }) => kind)).not.toContain('byline');
});

test('on a list with no headline, the cards’ headers are content', () => {
  const card = (name) =>
    `<article><header><h2>Baking ${name}</h2><p>How a loaf of ${name} is mixed and baked.</p></header></article>`;
  const { content } = read(wholePage(`${menu(5)}<main>${card('rye')}${card('spelt')}</main>`));
  expect(content.text).toMatch(/loaf of rye[^]*loaf of spelt/);
});

test('on a list page with no landmarks, the footer’s notice is not the content', () => {
  const { content } = read(
    wholePage(`${menu(9)}<div>${HEADLINE}${links(2)}</div><div class="footer">${prose(1)}</div>`),
  );
  expect(content.text).not.toContain(paragraph(0));
});

test.each([1, 9])('on a page of %i links, the footer’s sentence is not the content', (count) => {
  const link = (_, i) => `<h3>Mill ${i}</h3><p><a href="https://mill.example/${i}">The mill’s own site</a></p>`;
  const html = wholePage(
    `${menu(30)}<main>${HEADLINE}${Array.from({ length: count }, link).join('')}</main><footer>${PROSE}</footer>`,
  );
  const { content, lines } = read(html);
  expect(lines[content.firstLine]).toMatch(/mill/i);
});

test('a section that has the page’s short title is not its headline', () => {
  const html = wholePage(
    `<h2>Rye Rest: why a loaf must wait a day</h2><h3>Summary</h3>${prose(4)}<h3>Rye Rest</h3>${prose(9, 10)}`,
    '<title>Rye Rest</title>',
  );
  expect(read(html).content.firstLine).toBeLessThan(8);
});

test('a selector overrides the guess', () => {
  const text = wholePage(`<main>${HEADLINE}${prose(3)}</main><aside class="real"><p>Only this counts.</p></aside>`);
  expect(read(text, { contentSelector: 'aside.real' }).content.text).toBe('Only this counts.');
  expect(tryToRead(text, { contentSelector: 'a[' }).incomplete).toContain('selector');
});

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join('');
const framed = (html) =>
  wholePage(
    `<header>${menu(40)}</header>${html}<footer>${links(20)}<p>© 2026 The Bakery. All rights reserved.</p></footer>`,
  );

test.each([
  [
    'a forum’s posts, and not its notice',
    `<div>${HEADLINE}${times(6, (i) => `<div class="message"><div class="user"><a href="/u/${i}">baker${i}</a></div><div class="message-body">${paragraph(i)}</div><div><a href="/r/${i}">Reply</a></div></div>`)}<div class="notice">You must be logged in to reply to this topic.</div></div>`,
    [paragraph(0), paragraph(5)],
    'logged in',
  ],
  [
    'a listing’s cards',
    `<main><h1>Our guides</h1><div>${times(12, (i) => `<article class="card"><h2><a href="/g/${i}">Guide number ${i} to baking at home</a></h2><p>${paragraph(i).slice(0, 120)}</p></article>`)}</div></main>`,
    ['Guide number 0', 'Guide number 11'],
    'rights reserved',
  ],
  [
    'sections with no common wrapper',
    `<section class="hero">${HEADLINE}${prose(1)}</section>${times(6, (i) => `<section><h2>Reason ${i}</h2>${prose(1, i + 1)}</section>`)}`,
    [paragraph(0), paragraph(6)],
    'rights reserved',
  ],
  [
    'React’s streamed parts',
    `<main><template id="B:0"></template><p>Loading…</p></main><div hidden id="S:0">${HEADLINE}${prose(14)}</div>`,
    [paragraph(0), paragraph(13)],
    'Loading',
  ],
])('the content is %s', (_, html, held, left) => {
  const { text } = read(framed(html)).content;
  for (const part of held) expect(text).toContain(part);
  expect(text).not.toContain(left);
});

describe('where the content is in doubt', () => {
  const text = wholePage(`${menu(250)}<div>${prose(7)}</div><div><div id="stock">${prose(7, 20)}</div></div>`);
  const { forest } = weights;
  // With no trees the model gives every block an even chance.
  beforeAll(() => void Object.assign(weights, { forest: { features: [], trees: [] } }));
  afterAll(() => void Object.assign(weights, { forest }));
  const standing = (options) => {
    const { content, findings } = read(text, options);
    return [content.isSure, findings.find(({ rule }) => rule === 'content-after-cutoff').severity];
  };

  test('the error is a warning, unless the settings say otherwise', () => {
    expect(standing()).toEqual([false, 'warning']);
    expect(standing({ rules: { 'content-after-cutoff': 'error' } })).toEqual([false, 'error']);
  });

  test('pointing at it gives a selector, which settles it', async () => {
    const job = { text, options: { language: 'html' } };
    const choice = (await inThread.run('contentChoices', [job]))[7];
    const contentSelector = await inThread.run('selectorFor', [job, choice.block]);
    expect(read(text, { contentSelector }).content.text).toBe([20, 21, 22, 23, 24, 25, 26].map(paragraph).join('\n'));
    expect(standing({ contentSelector })).toEqual([true, 'error']);
  });
});

test('a long menu after a short page is not its content, although a sidebar is around the nav', () => {
  const entries = Array.from(
    { length: 60 },
    (_, i) => `<li><label>Kind ${i}</label></li><li><a href="/${i}/">Loaf ${i}</a></li>`,
  );
  const html = `<title>Bakers</title><main><div><article><h1>Bakers</h1><ul><li>Ann Miller</li><li>Bo Baker</li></ul></article></div>
    <div class="sidebar"><nav><ul>${entries.join('')}</ul></nav></div></main>`;
  expect(read(html).content.text).not.toMatch(/Loaf|Kind/);
});

test('a later H1 that shares a word with the title is not the headline', () => {
  const html = `<title>Rye loaves - Bakery</title><main><h1>How to bake rye loaves</h1>${PROSE}<h1>Loaves</h1>${PROSE}</main>`;
  expect(read(html).snippet.text).toMatch(/^HOW TO BAKE/);
});

test('a “toc” above the headline that lists other pages is a menu', () => {
  const toc = links(30).replace('<div>', '<div class="toc">');
  expect(names(read(wholePage(`${toc}<main>${HEADLINE}${prose(3)}</main>`)))).toEqual(['menu', 'content']);
});

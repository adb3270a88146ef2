import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { read, tryToRead, wholePage } from '../support/pages.mjs';
import { paragraph } from '../support/posts.mjs';

const RYE = { name: 'Rye', text: 'Dark and sour, it keeps for a week.', link: '/rye' };
const SPELT = { name: 'Spelt', text: 'Light and nutty, best on its first day.', link: '/spelt' };
const OAT = { name: 'Oat', text: 'Soft enough for a child’s lunch box.', link: '/oat' };
const BUILT = {
  title: 'Our loaves',
  baker: 'Ann',
  price: 12,
  date: '2026-03-01',
  tags: ['sourdough'],
  loaves: [RYE, SPELT],
};

const sourceOf = (values) => `---\n${stringify(values)}---\n${paragraph(0)}\n`;
const card = ({ name, text }) => `<div class="loaf"><h2>${name}</h2><p>${text}</p></div>`;
const build = ({ title, baker, price, date, tags, loaves }) =>
  wholePage(
    `<nav><a href="/ann">Ann</a></nav><main><h1>${title}</h1><p><b>${baker}</b>, ${date.replace('2026-03-0', 'March ')}</p>
    <p>$${price}</p><ul>${tags.map((tag) => `<li><a href="/tags">${tag}</a></li>`).join('')}</ul>
    <section>${loaves.map(card).join('')}</section><p>${paragraph(0)}</p></main>`,
    `<title>${title}</title>`,
  );

/** The saved file is tried first, and then git's. */
const readSaved = (saved, built, committed = BUILT) =>
  read(sourceOf(saved), {
    language: 'markdown',
    layout: { path: 'a.html', html: build(built), builtFrom: sourceOf(saved), earlierTexts: [sourceOf(committed)] },
  });

describe.each([
  ['a name', { baker: 'Bo' }, 'Bo'],
  ['a price', { price: 14 }, '$14'],
  ['a new tag', { tags: ['sourdough', 'wholemeal'] }, 'wholemeal'],
  ['a new card at the end', { loaves: [RYE, SPELT, OAT] }, OAT.text],
  ['a new card at the start', { loaves: [OAT, RYE, SPELT] }, OAT.text],
  ['a card’s text', { loaves: [RYE, { ...SPELT, text: 'Sold on Fridays only.' }] }, 'Sold on Fridays'],
  ['a deleted card', { loaves: [SPELT] }, undefined],
])('%s in the front matter', (_, change, shown) => {
  const now = { ...BUILT, ...change };
  const rebuilt = read(build(now)).lines;

  test('reads as the rebuilt page, and is marked as an estimate', () => {
    const { lines, estimatedLines, unshownEdits } = readSaved(now, BUILT);
    expect([lines, unshownEdits]).toEqual([rebuilt, undefined]);
    if (shown) expect(estimatedLines).toContain(lines.findIndex((line) => line.includes(shown)));
  });

  test('is no edit once it is built, although git has the old text', () =>
    expect(readSaved(now, now)).toMatchObject({ lines: rebuilt, estimatedLines: undefined, unshownEdits: undefined }));
});

test('a value that the theme formats is said to need a build', () => {
  const layout = { path: 'a.html', html: build(BUILT), builtFrom: sourceOf(BUILT) };
  const edited = sourceOf({ ...BUILT, date: '2026-03-02', queries: ['rye'], description: 'Bread.' });
  expect(read(edited, { language: 'markdown', layout })).toMatchObject({
    lines: read(build(BUILT)).lines,
    unshownEdits: [{ line: 5 }],
  });
});

test('an alias inside its own anchor is an error in the front matter', () =>
  expect(tryToRead('---\nloop: &a [*a, *a]\n---\nText', { language: 'markdown' }).incomplete).toMatch(/own anchor/));

import fc from 'fast-check';
import { JSDOM } from 'jsdom';
import { expect, test } from 'vitest';
import { examine } from '../../src/core/analyze';
import { applyEdits } from '../../src/core/index';
import { offered } from '../support/fixes.mjs';
import { PAGE_KINDS } from '../support/generated-pages.mjs';

// The judge here is jsdom and plain counting. It shares nothing with the product's own check but the Markdown parser.

const parser = new new JSDOM().window.DOMParser();
const STRUCTURE = 'ol, ul, li, blockquote, table, tr, td, th, pre, code, img, iframe, nav, figure';
const letters = (text) =>
  text
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^a-z\d]/g, '');

function observe(text, options) {
  const { page, problem, diagnoses } = examine(text, options);
  const { draft, frontMatter } = page.source;
  const { body } = parser.parseFromString(draft?.html.text ?? text.replace('\ufeff', ''), 'text/html');
  const all = (selector) => [...body.querySelectorAll(selector)];
  const conditions = text.match(/\{%.*?%\}|\{\{.*?\}\}|<nav/g) ?? [];
  return {
    problem,
    rules: diagnoses.flatMap(({ rule, repeats = [] }) => Array(1 + repeats.length).fill(rule)),
    words: letters(body.textContent),
    kept: {
      structure: all(STRUCTURE)
        .map((element) => `${element.tagName} ${element.getAttribute('src')}`)
        .sort(),
      code: all('code').map((element) => element.textContent),
      comments: text.match(/kept/g)?.length,
      conditions: conditions.filter((tag) => tag !== '<nav'),
      bareLineFeeds: text.includes('\r') && /(?<!\r)\n/.test(text),
    },
    isMenuConditional:
      conditions.indexOf('<nav') > 0 && /end|\/each|else/.test(conditions[conditions.indexOf('<nav') + 1] ?? ''),
    frontMatter: frontMatter.data,
  };
}

function isSubsequence(part, whole) {
  let at = 0;
  for (const letter of whole) if (letter === part[at]) at++;
  return at === part.length;
}

function expectHarmless({ text, options }, tried) {
  const before = observe(text, options);
  fc.pre(!before.problem);
  for (const { finding, fix } of offered(text, options)) {
    if (!fix.edits) continue;
    tried.add(fix.title.startsWith('Disable') ? 'Disable' : `${finding.rule} ${fix.title.split(/ [“"]|:/)[0]}`);
    let result = applyEdits(text, fix.edits);
    if (fix.cursor !== undefined) result = `${result.slice(0, fix.cursor)}Six euros${result.slice(fix.cursor)}`;
    const after = observe(result, options);
    const about = `${fix.title}\n${result}`;
    const countOf = ({ rules }) => rules.filter((rule) => rule === finding.rule).length;
    expect([after.problem, after.kept], about).toEqual([undefined, before.kept]);
    const setKey = { 'title-missing': 'title', 'description-missing': 'description', 'query-missing': 'queries' }[
      finding.rule
    ];
    expect({ ...after.frontMatter, [setKey]: 0 }, about).toEqual({ ...before.frontMatter, [setKey]: 0 });
    if (fix.kind === 'move') {
      expect([[...after.words].sort(), after.isMenuConditional], about).toEqual([
        [...before.words].sort(),
        before.isMenuConditional,
      ]);
      continue;
    }
    expect(countOf(after), about).toBeLessThan(countOf(before));
    if (/^(Add a|Add static|Insert|Start|Render)/.test(fix.title))
      expect(isSubsequence(before.words, after.words), about).toBe(true);
    else expect(after.words, about).toBe(before.words);
  }
}

const tried = new Set();

test.each(PAGE_KINDS)('no fix harms %s', (name, pages) =>
  fc.assert(
    fc.property(pages, (page) => expectHarmless(page, tried)),
    {
      seed: Number(process.env.SEED ?? 2048) + name.length,
      numRuns: (/Markdown/.test(name) ? 4 : 20) * Number(process.env.RUNS ?? 1),
    },
  ),
);

test('those pages were offered every kind of fix that edits a page', () =>
  expect([...tried]).toEqual(
    expect.arrayContaining([
      'Disable',
      'description-missing Use the first sentence',
      'h1-ambiguous Make this an H2',
      'h1-missing Insert the title',
      'h1-missing Make',
      'heavy-navigation Add role="navigation", which ChatGPT search drops',
      'heavy-navigation Move the menu after the content',
      'iframe-content Add a caption and a link',
      'image-alt-lost Remove the whitespace inside the link',
      'image-alt-missing Mark as decorative',
      'image-alt-missing Mark as decorative (adds a comment)',
      'image-alt-missing Type alt text here',
      'image-alt-missing Use the caption',
      'image-alt-weak Use the title',
      'js-only-content Add a static fallback',
      'js-only-content Add static text as its fallback',
      'js-only-content Render it on the server too',
      'link-needs-script Link to',
      'query-missing Drop the query',
      'query-missing Start a section for',
      'query-near-miss Write',
      'snippet-clutter Move the contents below the first paragraph',
      'structured-data-only Insert the price as text',
      'table-cells-merge Add whitespace between the cells',
      'title-missing Use the H1',
    ]),
  ));

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { examine } from '../../src/core/analyze';
import { checkFixes } from '../../src/core/fixes/check';
import { applyEdits } from '../../src/core/index';
import { queryEdits } from '../../src/core/view/changes';
import { afterFix, fixNamed, offered } from '../support/fixes.mjs';
import {
  findingsOf,
  fixed,
  HEADLINE,
  inContent,
  menu,
  PROSE,
  read,
  wholePage,
  withSafeFixes,
} from '../support/pages.mjs';
import { ROOT } from '../support/programs.mjs';

const input = (name) => readFileSync(join(ROOT, 'test/fixtures/fixes', name), 'utf8');
const LANGUAGES = { md: 'markdown', mdx: 'mdx', html: 'html' };
const optionsFor = (name) => ({
  language: LANGUAGES[name.split('.')[1]],
  dialect: name === 'admonition.md' ? 'mkdocs' : undefined,
});
const markdown = { language: 'markdown' };
const SENTENCE = 'A rye loaf needs a full day of rest before you cut it.';
const MAIN = `<main>${HEADLINE}${PROSE}</main>`;

describe('the check', () => {
  const text = `---\ntitle: Rye\nauthor: Ann\n---\n${SENTENCE} {{ site.name }}\n\n1. Mix <!-- by hand -->\n2. Look ![](a.png)\n\n![](b.png)\n`;
  const alt = { attributes: { alt: 'A loaf' } };
  const good = ['![](a', '![A loaf](a'];

  function verdict(intent, ...replacements) {
    const examined = examine(text, { ...markdown, dialect: 'jekyll' });
    const edits = replacements.map(([old, now]) => ({
      start: text.indexOf(old),
      end: text.indexOf(old) + old.length,
      text: now,
    }));
    const diagnosis = examined.diagnoses.find(({ rule }) => rule === 'image-alt-missing');
    return checkFixes(examined, [{ diagnosis, fix: { kind: 'edit', title: 'Try', edits, intent } }])[0].fix.reason;
  }

  test('passes a fix that does what it says', () => expect(verdict(alt, good)).toBeUndefined());

  test.each([
    ['would not parse', alt, good, ['Ann', '[Ann']],
    ['the front matter', alt, good, ['Ann', 'Bo']],
    ['other words', alt, good, ['Mix', 'Stir']],
    ['blocks are built', alt, good, ['2. Look', '\n<!-- first-read-enable -->\n2. Look']],
    ['another attribute', alt, good, ['b.png', 'c.png']],
    ['another attribute', alt, ['![](a', '![A roll](a']],
    ['a comment', alt, good, ['<!-- by hand -->', '']],
    ['a template tag', alt, good, ['site.name', 'site.title']],
    ['the order', alt, good, ['A rye loaf', 'A loaf rye']],
    ['The finding would stay', alt, ['![](b', '![A loaf](b']],
    ['hide other findings', {}, ['b.png)\n', 'b.png)\n\n<!-- first-read-disable-file -->\n']],
  ])('refuses one with: %s', (reason, intent, ...replacements) =>
    expect(verdict(intent, ...replacements)).toContain(reason),
  );

  test('one bad fix among many costs only itself', () => {
    const images = Array.from({ length: 9 }, (_, i) => `<img src="${i}.png">`);
    const page = inContent(images.join('\n'));
    const examined = examine(page, { language: 'html' });
    const candidates = examined.diagnoses.map((diagnosis, i) => {
      const edits = [
        { start: diagnosis.end - 1, end: diagnosis.end - 1, text: i === 6 ? ' alt="" id="x"' : ' alt=""' },
      ];
      return { diagnosis, fix: { kind: 'edit', title: 'Try', edits, intent: { attributes: { alt: '' } } } };
    });
    expect(checkFixes(examined, candidates).map(({ fix }) => fix.kind === 'refused')).toEqual(
      images.map((_, i) => i === 6),
    );
  });
});

describe('comments', () => {
  test.each(['list.md', 'fence.md', 'admonition.md', 'alt6.md', 'd3.md', 'd4.html'])(
    'in %s each one hides its finding, and leaves the read as it is',
    (name) => {
      const [text, options] = [input(name), optionsFor(name)];
      const before = read(text, options);
      const comments = offered(text, options).filter(
        ({ fix }) => / here$|adds a comment/.test(fix.title) && !/^Type/.test(fix.title),
      );
      expect(comments.length).toBeGreaterThan(0);
      for (const { fix } of comments) {
        const after = read(applyEdits(text, fix.edits), options);
        expect([after.lines, after.findings.length]).toEqual([before.lines, before.findings.length - 1]);
      }
    },
  );

  test('the file is disabled after a place in it was', () => {
    const once = afterFix(input('d3.md'), 'Disable image-alt-missing here', markdown);
    expect(findingsOf('image-alt-missing', once, markdown)).toHaveLength(2);
    const twice = afterFix(once, 'Disable image-alt-missing in this file', markdown);
    expect(findingsOf('image-alt-missing', twice, markdown)).toEqual([]);
  });

  test('none goes above the first block of Markdown', () => {
    const text = `# Rye\n\n${SENTENCE} ![](a.png)\n`;
    const options = { ...markdown, dialect: 'mkdocs' };
    const results = [
      afterFix(text, 'Disable image-alt-missing in this file', options),
      applyEdits(text, queryEdits(examine(text, options), ['rye'])),
    ];
    for (const result of results)
      expect([result.slice(0, text.length), result.slice(text.length)]).toEqual([
        text,
        expect.stringMatching(/^\n<!-- first-read-.*-->\n$/),
      ]);
  });

  test('marking one image never switches the rule off for the file', () =>
    expect(fixNamed('# Rye ![](a.png)\n', 'Mark', markdown)).toBeUndefined());

  test('in Hugo one adds no word to the summary', () => {
    const options = { ...markdown, dialect: 'hugo' };
    const text = `${SENTENCE}\n\n![](a.png)\n`;
    const result = afterFix(text, 'Mark', options);
    expect([result.split(/\s+/).length, findingsOf('image-alt-missing', result, options)]).toEqual([
      text.split(/\s+/).length,
      [],
    ]);
  });

  test('in minified HTML one covers its own image only', () => {
    const text = inContent(`<img src="a.png">${PROSE.repeat(5)}<img src="b.png">`).replaceAll('\n', '');
    expect(findingsOf('image-alt-missing', afterFix(text, 'Disable image-alt-missing here'))).toHaveLength(1);
  });

  test('in a template that extends another, one goes inside a block', () =>
    expect(
      afterFix(
        '{% extends "base.html" %}\n{% block a %}<img src="a.png">{% endblock %}',
        'Disable image-alt-missing in',
      ),
    ).toContain('{% block a %}<!-- first-read-disable-file image-alt-missing --><img'));
});

describe('moves', () => {
  const between = (markup, before = '') =>
    wholePage(`${before}${menu(80).replace('<nav', '<nav id="menu" class="side-bar"')}\n${markup}\n${MAIN}`);

  test.each([
    ['a block', input('mv4.html'), 'template block'],
    ['a Handlebars condition', input('mv7.html'), 'template block'],
    ['a Go condition', between('{{ end }}', '{{ if .User }}'), 'template block'],
    ['two branches', between('{% else %}', '{% if a %}').replace('</main>', '</main>{% endif %}'), 'template block'],
    ['PHP', between('<?php endif ?>', '<?php if ($user): ?>'), 'template block'],
    ['Angular', between('}', '@if (user) {'), 'template block'],
    ['a variable', between('{% set here = 2 %}').replace('Loaf 3<', '{{ here }}<'), 'template block'],
    ['a script that names it', input('mv5.html'), 'script at line 92'],
    ['a script that selects it', between('<script>$(".side-bar").hide()</script>'), 'script'],
    ['a script that also waits', between('<script>$(function () { go(); }); $("#menu").hide()</script>'), 'script'],
    ['a function that is called at once', between('<script>(function () { $("#menu").hide() })()</script>'), 'script'],
    [
      'a function that is called later',
      between('<script>function f() { $("#menu").hide() }</script><script>f()</script>'),
      'script',
    ],
    ['a named function in brackets', between('<script>(function f() { $("#menu").hide() })()</script>'), 'script'],
    [
      'a value that a function makes',
      between('<script>var f = function () { $("#menu").hide() }()</script>'),
      'script',
    ],
    ['a script that selects its tag', between('<script>$(".crumb, nav a").hide()</script>'), 'script'],
    ['an image’s listener', between('<script>i.addEventListener("load", () => $("#menu").hide())</script>'), 'script'],
    ['a script that is not known', between('<script src="/menu.js"></script>'), 'script'],
  ])('is refused across %s', (_, text, reason) => {
    expect(fixNamed(text, 'Move').reason).toContain(reason);
    expect(findingsOf('heavy-navigation', text)[0].fixes).toEqual([]);
  });

  test.each([
    '{% if a %}<hr>{% endif %}',
    '<script defer src="/menu.js"></script>',
    '<script src="https://unpkg.com/find@2"></script>',
    '<script>find("main > ul > li.crumb > a")</script>',
    '<script>count("visit")</script>',
    '<script>$( document ).ready(function () { $("#toc").on("click", "a", go); });</script>',
    '<script>jQuery(($) => $("#menu").hide())</script>',
    '<script>document.addEventListener("DOMContentLoaded", async (event) => { fold(".side-bar"); })</script>',
    '<script>$(window).on("load", function () { $("nav").hide() })</script>',
    '<script>function fold(id) { if (id) { $("#menu").hide() } }</script>',
    '<script>let fold = (event) => { $("#menu").hide() }</script>',
    '{{/* a note */}}',
  ])('passes over %s', (markup) => expect(afterFix(between(markup), 'Move')).toMatch(/<\/main>\s*<nav/));

  test.each(['mv6.html', 'mv8.html'])('%s: it lands after the last sentence, in the body', (name) =>
    expect(afterFix(input(name), 'Move')).toMatch(/the knife\.\s*<nav[^]*<\/nav>\n<\/body>\n<\/html>\n$/),
  );

  test('one that gains nothing is refused', () => {
    const text = between('');
    const examined = examine(text, { language: 'html' });
    const start = text.indexOf(HEADLINE);
    const end = text.indexOf('</main>');
    const edits = [
      { start, end: start + HEADLINE.length, text: '' },
      { start: end, end, text: HEADLINE },
    ];
    const [{ fix }] = checkFixes(examined, [{ fix: { kind: 'move', title: 'Move', edits, caution: '' } }]);
    expect(fix.reason).toContain('gain nothing');
  });

  test.each([
    ['.side-bar + main { margin-left: 16rem }', true],
    ['.side-bar { // the menu\n @media (min-width: 50rem) { + main { margin-left: 16rem } } }', true],
    ['li + li, h1 ~ p, .other + main { margin: 0 }', false],
  ])('the stylesheet %j depends on the order: %s', (text, depends) => {
    const { caution } = fixNamed(
      between('', '<link rel="stylesheet" href="site.css">'),
      'Move',
      {},
      { stylesheets: [{ path: 'css/site.scss', text }] },
    );
    expect(caution.includes('“.side-bar + main” in css/site.scss')).toBe(depends);
    expect(caution.includes('depends on the order')).toBe(depends);
  });

  test.each([
    ['site.css', 'nav { color: red }', /below the content.*give “body” the style “display: flex/],
    ['site.css', 'nav { position: fixed; top: 0 }', /^CSS positions it/],
    [
      'site.css',
      'nav { position: fixed; top: 0 } @media (min-width: 50em) { nav { position: static; float: left } }',
      /drop below/,
    ],
    ['site.css', 'nav { float: left }', /drop below the content/],
    [
      'site.css',
      '@media (min-width: 50em) { body { display: flex } }',
      /“order: -1” on .* draws it.*only at some widths/,
    ],
    ['site.css', 'nav { display: inline-block }', /unless CSS places it/],
    ['site.scss', 'nav { @include column(3) }', /unless CSS places it/],
  ])('with %s as %j, visitors’ view is told as far as it is known', (path, text, expected) => {
    const page = between('', '<link rel="stylesheet" href="site.css">');
    expect(fixNamed(page, 'Move', {}, { stylesheets: [{ path, text }] }).caution).toMatch(expected);
  });

  test('a compiled stylesheet is read in the place of its Sass', () => {
    const stylesheets = [
      { path: 'css/site.scss', text: '@import "buttons";' },
      { path: '_sass/_buttons.scss', text: '@mixin row { :first-child { margin: 0 } }' },
      { path: '_site/css/site.css', text: '.row > :first-child { margin: 0 }' },
    ];
    const { caution } = fixNamed(between('', '<link rel="stylesheet" href="site.css">'), 'Move', {}, { stylesheets });
    expect(caution).not.toContain('depends on the order');
  });

  test.each([
    ['.side-bar, main { float: left }', true],
    ['@media (min-width: 50rem) { .side-bar { float: right } main { float: right } }', true],
    ['.side-bar { float: left } main { float: right }', false],
    ['.side-bar, main { float: left } main { float: right }', false],
  ])('with the style %j, the menu changes sides: %s', (css, changes) => {
    const { caution } = fixNamed(between('', `<style>${css}</style>`), 'Move');
    expect(caution.includes('change sides')).toBe(changes);
  });
});

describe('front matter', () => {
  const body = `\n# Rye\n\n${SENTENCE}\n`;
  const described = JSON.stringify(SENTENCE);

  test.each([
    [
      `+++\ntitle = "Rye"\n[params.author]\ndescription = "A baker"\n+++${body}`,
      `+++\ndescription = ${described}\ntitle = "Rye"\n[params.author]\ndescription = "A baker"\n+++`,
    ],
    [input('indented.md'), `  title: Rye\n  description: ${described}\n---`],
    [input('json-fm.md'), `"title": "Rye",\n  "description": ${described}\n}`],
    [`---\ntitle: Rye\ndescription: # to do\n---${body}`, `description: ${described} # to do\n`],
    [`---\r\ntitle: Rye\r\ndescription:\r\ntags: [a]\r\n---${body}`, `description: ${described}\r\ntags`],
    [`---\ntitle: Rye\ndescription: ''\n---${body}`, `description: '${SENTENCE}'\n`],
  ])('a description is set in %j', (text, expected) =>
    expect(afterFix(text, 'Use the first', markdown)).toContain(expected),
  );

  test.each([
    [
      'Cut the "Client" loaf early, e.g. at noon. Then eat.',
      'description: "Cut the “Client” loaf early, e.g. at noon."',
    ],
    ['Set `wide` on a `<table>` element to fill the page.', undefined],
  ])('a theme that escapes nothing can print what is made of %j', (sentence, expected) =>
    expect(
      fixNamed(`---\ntitle: Rye\n---\n${sentence}`, 'Use the first', markdown)?.edits[0].text.match(/description.*/)[0],
    ).toBe(expected),
  );

  test('a description in several languages is left alone', () =>
    expect(fixNamed(input('map-desc.md'), 'Use the first', markdown)).toBeUndefined());

  const withQueries = (text, queries) => applyEdits(text, queryEdits(examine(text, markdown), queries));

  test.each(['q2.md', 'q6.md'])('%s: a query is added, and nothing else changes', (name) =>
    expect(withQueries(input(name), ['shelf life', 'rye loaf', 'a: b'])).toBe(
      input(name).replace('  - rye loaf\n', '  - rye loaf\n  - "a: b"\n'),
    ),
  );

  test.each([
    ['---\nqueries:\n- a # one\n- b\n---\n', '---\nqueries:\n# one\n- b\n- "c"\n---\n'],
    ["---\nqueries: ['a', 'b'] # two\n---\n", "---\nqueries: ['b', 'c'] # two\n---\n"],
    [
      '+++\nqueries = [\n  "a",\n  # b, too\n  "b", # two\n]\n+++\n',
      '+++\nqueries = [\n  # b, too\n  "b", # two\n  "c",\n]\n+++\n',
    ],
    ['{\n  "queries": ["b", "a"]\n}\n', '{\n  "queries": ["b", "c"]\n}\n'],
  ])('%j keeps its style and comments', (text, expected) => expect(withQueries(text, ['b', 'c'])).toBe(expected));
});

describe('words that are copied', () => {
  test.each([
    ['alt7.md', 'Use the title', '| ![Rye \\| wheat](a.png'],
    ['pipe.md', 'Use the title', '| ![In \\| out](a.png "In \\| out") | kept |'],
    ['alt8.html', 'Use the caption', 'alt="Figure 1 Sales by year"'],
    ['ref-image.md', 'Use the title', '![A loaf][screenshot]\n'],
    ['onclick.html', 'Link', '<a class="a" href="/o">Order</a>'],
  ])('%s: %s', (name, title, expected) => expect(afterFix(input(name), title, optionsFor(name))).toContain(expected));

  test('a caption with an expression is not copied', () =>
    expect(fixNamed(input('alt3.mdx'), 'Use the caption', { language: 'mdx' })).toBeUndefined());

  test('a query cannot start a template tag', () =>
    expect(fixed('query-missing', 'Start', inContent(''), { queries: ['{{ oat }}'] })).toContain(
      '<h2>&#123;{ oat }}</h2>',
    ));
});

describe('safe fixes', () => {
  const table = '<table><tr><td>Rye</td><td>$9</td></tr></table>';

  test('a template tag between cells that are apart is no finding', () => {
    const text = input('template-table.html');
    expect([findingsOf('table-cells-merge', text), withSafeFixes(text)]).toEqual([[], text]);
  });

  test('whitespace that the CSS would show is not safe', () => {
    const text = input('t2.html');
    expect([findingsOf('table-cells-merge', text)[0].fixes[0].safe, withSafeFixes(text)]).toEqual([false, text]);
  });

  test.each([
    '@media (max-width: 40em) { main td { display: inline-block } }',
    'td { display: var(--cell) }',
    'main { white-space: pre-wrap }',
    'td::after { content: "€" }',
  ])('so is it under %s, if the page links that sheet', (css) => {
    const around = { stylesheets: [{ path: 'css/a.css', text: css }] };
    const linked = inContent(`<link rel="stylesheet" href="/css/a.css?v=2">${table}`);
    expect(withSafeFixes(linked, {}, around)).toBe(linked);
    expect(withSafeFixes(inContent(table), {}, around)).toContain('</td> <td>');
  });

  test('with a stylesheet that may be out of sight, the space goes inside the cell', () =>
    expect(withSafeFixes(inContent(`<link rel="stylesheet" href="//cdn.example/a.css">${table}`))).toContain(
      '<td>Rye </td><td>',
    ));

  test('fix-all goes on past the findings that are shown', () =>
    expect(withSafeFixes(inContent(table.repeat(130)))).toBe(inContent(table.replace('</td>', '</td> ').repeat(130))));
});

test('where smart quotes make the near miss, the message says so, and no edit is offered', () => {
  const [{ message, fixes }] = findingsOf('query-near-miss', "# Rye\n\nUse the baker's knife.", {
    ...markdown,
    dialect: 'hugo',
    queries: ["baker's knife"],
  });
  expect([message.includes('smart quotes'), fixes.flatMap(({ edits }) => edits)]).toEqual([true, []]);
});

test('a fallback clears BrowserOnly’s finding, unless it only says “Loading…”', () => {
  const options = { language: 'mdx', dialect: 'docusaurus' };
  const result = fixed('js-only-content', 'Add', '# Rye\n\n<BrowserOnly>{() => <Prices />}</BrowserOnly>\n', options);
  expect(result).toContain('<BrowserOnly fallback={<p>|</p>}>');
  const counts = ['A loaf is six euros.', 'Loading…'].map(
    (words) => findingsOf('js-only-content', result.replace('|', words), options).length,
  );
  expect(counts).toEqual([0, 1]);
});

test('a caption goes below the box that a frame is stretched over', () => {
  const box = '<div style="position:relative;padding-top:56.25%"><iframe src="https://video.example/1"></iframe></div>';
  const html = inContent(`<div class="column">${box}</div>`);
  const [{ edits }] = read(html).findings.find(({ rule }) => rule === 'iframe-content').fixes;
  expect(applyEdits(html, edits)).toMatch(/<\/iframe><\/div>\s*<p><a[^]*?<\/p>\s*<\/div>/);
});

test('a line that has the title becomes the H1, and the title is not added again', () => {
  const html = wholePage(`<p class="name">Ann Miller</p>${PROSE}<h2>Loaves</h2>${PROSE}`, '<title>Ann Miller</title>');
  const { fixes } = read(html).findings.find(({ rule }) => rule === 'h1-missing');
  expect(fixes.map(({ title }) => title)).toEqual(['Make “Ann Miller” the H1']);
});

test('inside raw HTML in Markdown, a caption is written as HTML', () => {
  const text =
    '# Rye\n\nThe film below shows how the dough is folded.\n\n<div class="box">\n<iframe src="https://video.example/1"></iframe>\n</div>\n';
  const [{ edits }] = read(text, { language: 'markdown' }).findings.find(({ rule }) => rule === 'iframe-content').fixes;
  expect(applyEdits(text, edits)).toMatch(/<\/iframe>\s*<p><a href="[^"]+"><\/a><\/p>\s*<\/div>/);
});

test('a byline is moved with the part of it that is past the snippet', () => {
  const names = `By ${'<a href="/ann">Ann Miller</a>, '.repeat(18)}`;
  const html = wholePage(
    `<main>${HEADLINE}\n<div class="byline">${names}</div>\n<div class="byline">The Mill</div>\n${PROSE.repeat(6)}</main>`,
  );
  const [{ edits }] = read(html).findings.find(({ rule }) => rule === 'snippet-clutter').fixes;
  expect(applyEdits(html, edits)).toMatch(/<\/p>\s*<div class="byline">By.*<\/div>\s*<div class="byline">The Mill/);
});

test.each([
  ['a table of words', '<table><tr><td>Time</td> <td>Loaf</td></tr></table>'],
  ['an e-mail address', '<p>Write to ann@bakery.example about any loaf that you would like us to bake for you.</p>'],
])('no description is made of %s', (_, body) => {
  const { findings } = read(wholePage(`<main>${HEADLINE}${body}</main>`, '<title>Rye</title>'));
  expect(findings.find(({ rule }) => rule === 'description-missing').fixes).toEqual([]);
});

describe('a missing H1', () => {
  const titlesFor = (text, options) =>
    read(text, options)
      .findings.find(({ rule }) => rule === 'h1-missing')
      .fixes.map(({ title }) => title);

  test('is made of the banner’s heading, and not of a section’s below it', () => {
    const body = `<div><h2>Door styles</h2></div>${menu(9)}<main><h3>Shaker</h3>${PROSE}${PROSE}</main>`;
    expect(titlesFor(wholePage(body))[0]).toBe('Make “Door styles” the H1');
  });

  test('is first offered from the title, where the first heading is a section’s', () => {
    const layout = { path: 'a.html', html: wholePage('<h2>Flour</h2><p>Use whole rye.</p>', '<title>Rye</title>') };
    const text = '---\ntitle: Rye\n---\n## Flour\n\nUse whole rye.';
    expect(titlesFor(text, { language: 'markdown', layout })[0]).toMatch(/^Insert the title/);
  });
});

test('a description is not taken from a paragraph far down the page', () => {
  const items = '<li>Rye flour</li>'.repeat(12);
  const text = `<!doctype html><title>Rye</title><main>${HEADLINE}<ul>${items}</ul>${PROSE}</main>`;
  expect([
    fixNamed(text, 'Use the first sentence'),
    fixNamed(text.replace(items, ''), 'Use the first sentence'),
  ]).toEqual([undefined, expect.anything()]);
});

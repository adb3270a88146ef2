import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { examine } from '../../src/core/analyze';
import { pairUp } from '../../src/core/build/pairing';
import { applyEdits, createAnalyzer } from '../../src/core/index';
import { pageView } from '../../src/core/view/page-view';
import { build } from '../support/awkward-generator.mjs';
import { read, wholePage } from '../support/pages.mjs';
import { paragraph } from '../support/posts.mjs';

const OPENING = "A rye loaf doesn't like the knife on its first day, so leave it alone.";
const MIDDLE = 'Wrap it in linen and put it somewhere cool until the next morning.';
const CLOSING = 'Then cut thin slices and eat them with cold butter and salt.';
const SOURCE = `---
title: Resting rye
---
${OPENING}

## Why it rests

The starch sets :tada: as it has since {{< year >}}, says [the miller](/miller).

{{< hours >}}

- Weigh the flour
- Add **warm** water

## Unlisted notes

${MIDDLE}

\`\`\`sh
bake --minutes 50 # until it sounds hollow
\`\`\`

{{< video 1 >}}

## How to cut it

![](crumb.jpg)

${CLOSING}
`;
const THEME = 'thankyouforreadingallthewaydowntotheend';
const inBuild = (layout) => ({
  language: 'markdown',
  dialect: 'hugo',
  layout: { path: 'a.html', html: build(SOURCE), ...layout },
});
const KNOWN = inBuild({ builtFrom: SOURCE });
const UNKNOWN = inBuild({ siblingLetters: THEME });
const linesOf = ({ title, lines }) => [title, ...lines.map((line) => line.trimEnd())];

describe.each([
  ['is known', KNOWN],
  ['is not known', UNKNOWN],
  ['is not known, nor any other page', inBuild()],
])('with no edits, when what was built %s,', (_, options) => {
  const built = read(build(SOURCE));
  const { findings, ...rest } = read(SOURCE, options);
  const marked = (rule) =>
    findings.filter((finding) => finding.rule === rule).map(({ start, end }) => SOURCE.slice(start, end));

  test('the read is the built page’s', () => {
    const { lines, snippet, firstRead, content } = built;
    expect(rest).toMatchObject({ lines, snippet, firstRead, content, estimatedLines: undefined });
  });

  test('a shortcode has the findings of its output, and no fix that would edit it', () => {
    expect(marked('iframe-content')).toEqual(['{{< video 1 >}}']);
    const { start, end, fixes } = findings.find(({ rule }) => rule === 'iframe-content');
    expect(fixes.flatMap(({ edits }) => edits).filter((edit) => edit.start < end && edit.end > start)).toEqual([]);
  });

  test('the source adds what only it can tell', () => expect(marked('image-alt-missing')).toEqual(['![](crumb.jpg)']));
});

test('a caption that ends as the paragraph before it is still its include’s', () => {
  const include = '{% include image.html file="a.png" caption="A good example" %}';
  const source = `${OPENING}\n\nHere is an example:\n\n${include}\n\n## How to cut it\n\n${CLOSING}\n`;
  const figure = '<figure><img src="a.png"><figcaption>A good example</figcaption></figure>';
  const html = wholePage(
    `<main><p>${OPENING}</p><p>Here is an example:</p>${figure}<h2>How to cut it</h2><p>${CLOSING}</p></main>`,
  );
  const { findings } = read(source, {
    language: 'markdown',
    dialect: 'jekyll',
    layout: { path: 'a.html', html, builtFrom: source },
  });
  const { start, end, layout } = findings.find(({ rule }) => rule.startsWith('image-alt'));
  expect([source.slice(start, end), layout]).toEqual([include, undefined]);
});

test('each line leads to its place in the source, through smart quotes and highlighting', () => {
  const examined = examine(SOURCE, KNOWN);
  const { sourceStarts, sourceEnds, fromLayout } = pageView(examined).lines;
  const sourceOf = (words) => {
    const line = examined.analysis.lines.findLastIndex((text) => text.includes(words));
    return fromLayout[line] ? 'layout' : SOURCE.slice(sourceStarts[line], sourceEnds[line]);
  };
  expect(
    ['# Resting', 'night shift', 'the knife', 'Why it', 'shop is open', 'hollow', 'Thank you'].map(sourceOf),
  ).toEqual([
    'Resting rye',
    'layout',
    OPENING,
    'Why it rests',
    '{{< hours >}}',
    'bake --minutes 50 # until it sounds hollow',
    'layout',
  ]);
});

test('comments count although the build drops them', () => {
  const text = SOURCE.replace('![]', '<!-- first-read-queries: butter -->\n<!-- first-read-disable-next-line -->\n![]');
  const { findings, queries, estimatedLines } = read(text, KNOWN);
  expect([findings.map(({ rule }) => rule), queries[0].status, estimatedLines]).toEqual([
    ['iframe-content', 'query-not-in-heading'],
    'found',
    undefined,
  ]);
});

const EDITS_THAT_SHOW = [
  ['added words', 'leave it alone', 'leave it quite alone'],
  ['other words', 'somewhere cool', 'anywhere dark'],
  ['words at a paragraph’s end', 'butter and salt.', 'butter and salt. Nothing else is needed.'],
  ['words beside a shortcode’s output', 'The starch sets', 'The wet starch slowly sets'],
  ['words in code', 'it sounds hollow', 'it really sounds hollow'],
  ['a new first paragraph', OPENING, `Patience is the whole secret here.\n\n${OPENING}`],
  ['a new last paragraph', CLOSING, `${CLOSING}\n\nPatience is the whole secret here.`],
  ['no first paragraph', `${OPENING}\n\n`, ''],
  ['no middle paragraph', `${MIDDLE}\n\n`, ''],
  ['a new item', '- Weigh the flour', '- Weigh the flour\n- Sift out every husk'],
  ['a new section', '## How to cut it', '## Where to keep it\n\nA clay pot is best for that.\n\n## How to cut it'],
  ['a renamed heading', 'How to cut it', 'How to slice it'],
  ['a heading with no word kept', 'How to cut it', 'Slices'],
  ['a value in code', '--minutes 50', '--minutes 45'],
  ['alt text', '![]', '![An even crumb]'],
];
const EDITS_THAT_NEED_THE_OLD_TEXT = [
  ['a comma', 'in linen and', 'in linen, and'],
  ['a heading’s level', '## How to cut it', '#### How to cut it'],
  ['a link’s target', '/miller', 'https://mill.example/'],
  ['a new link', 'cold butter', '[cold butter](/butter)'],
  ['the title', 'Resting rye', 'Rye at rest'],
  ['no shortcode', '{{< hours >}}\n\n', ''],
  ['no code', /```[^]*```\n\n/, ''],
  ['no list', /- Weigh[^]*water\n\n/, ''],
  ['two paragraphs swapped', new RegExp(`(${OPENING})([^]*)(${MIDDLE})`), '$3$2$1'],
];

describe.each([
  ['known', KNOWN, [...EDITS_THAT_SHOW, ...EDITS_THAT_NEED_THE_OLD_TEXT]],
  ['not known', UNKNOWN, EDITS_THAT_SHOW],
])('when what was built is %s, the read is the rebuild’s after', (_, options, edits) => {
  test.each(edits)('%s', (_name, from, to) => {
    const text = SOURCE.replace(from, to);
    expect(linesOf(read(text, options))).toEqual(linesOf(read(build(text))));
  });

  test('a whole new body', () => {
    const text =
      '---\ntitle: Resting rye\n---\nSpelt makes a softer dough than most people expect.\n\n## Tins\n\nBake it in one of those.\n';
    expect(linesOf(read(text, options))).toEqual(linesOf(read(build(text))));
  });
});

test('only the patched lines are estimates', () => {
  const { lines, estimatedLines } = read(
    SOURCE.replace('How to cut it', 'How to slice it').replace('cool', 'dark'),
    KNOWN,
  );
  expect(estimatedLines.map((line) => lines[line].trim())).toEqual([
    '* How to slice it',
    MIDDLE.replace('cool', 'dark'),
    '## How to slice it¶',
  ]);
});

test('of several texts, the one that fits the page is taken for what was built', () => {
  const saved = SOURCE.replace('{{< hours >}}\n\n', '').replace(`${MIDDLE}\n\n`, '');
  expect(linesOf(read(saved, inBuild({ builtFrom: saved, earlierTexts: ['Something else.', SOURCE] })))).toEqual(
    linesOf(read(build(saved))),
  );
});

test('a new page in another’s layout has its own title, contents and body', () => {
  const text =
    '---\ntitle: Spelt\n---\nSpelt makes a softer dough than most people expect.\n\n## Tins\n\nBake it in one of those.\n';
  expect(linesOf(read(text, inBuild({ builtFrom: SOURCE, borrowed: true })))).toEqual(linesOf(read(build(text))));
});

test('a fix that is placed by alignment mends the page', () => {
  const source = SOURCE.replace('the miller', 'here').replace('## How', '# How');
  const options = inBuild({ html: build(source), builtFrom: source });
  const { findings } = read(source, options);
  const { link } = findings.find(({ rule }) => rule === 'link-text-vague');
  const [{ edits }] = findings.find(({ rule }) => rule === 'h1-ambiguous').fixes;
  expect(applyEdits(source, [...edits, { ...link.label, text: 'the miller' }])).toBe(SOURCE);
});

test.each([
  ['a hero with its own prose keeps', `<h1>Rye Club</h1>${`<p>${MIDDLE}</p>`.repeat(4)}`, false],
  ['a bare heading of the layout’s gives up', '<h1>Rye Club</h1>', true],
])('%s its H1 beside the author’s', (_, hero, isLayoutAtFault) => {
  const html = wholePage(`<main>${hero}<h1>Resting rye</h1><p>${OPENING}</p></main>`);
  const { findings } = read(`# Resting rye\n\n${OPENING}`, { language: 'markdown', layout: { path: 'a.html', html } });
  expect(findings.find(({ rule }) => rule === 'h1-ambiguous').layout !== undefined).toBe(isLayoutAtFault);
});

test('a bar that repeats the front matter’s title does not have the H1 to keep', () => {
  const bar = '<div role="navigation"><h1><a href=".">Resting rye</a></h1></div>';
  const html = wholePage(`${bar}<div role="main"><h1 id="rye">Resting rye</h1><p>${OPENING}</p></div>`);
  const source = `---\ntitle: Resting rye\n---\n${OPENING}`;
  const { findings } = read(source, { language: 'markdown', layout: { path: 'a.html', html } });
  const { layout } = findings.find(({ rule }) => rule === 'h1-ambiguous');
  expect(layout.start).toBe(html.indexOf('<h1><a'));
});

test('a fault with no words is the author’s, and not the layout’s', () => {
  const table = (mark) => `<table><tr><td>Keeps a week</td><td><i class="fa fa-${mark}"></i></td></tr></table>`;
  const link = '<a href="https://mill.example/"></a>';
  const source = `# Resting rye\n\n${OPENING}\n\n${table('check')}\n\n${MIDDLE} [](https://mill.example/)\n\n## Cutting\n\n${CLOSING}`;
  const own = `<p>${OPENING}</p>${table('check')}<p>${MIDDLE} ${link}</p><h2><a href="#cutting"></a>Cutting</h2><p>${CLOSING}</p>`;
  const html = wholePage(`<main><h1>Resting rye</h1>${own}</main>`);
  const { findings } = read(source, { language: 'markdown', layout: { path: 'a.html', html } });
  const placed = findings.filter(({ rule }) => rule === 'icon-only' || rule === 'link-text-vague');
  expect(placed.map(({ start, layout }) => [start, layout])).toEqual([
    [source.indexOf('<i '), undefined],
    [source.indexOf('[]('), undefined],
  ]);
});

describe('in raw HTML, the read is the rebuild’s after', () => {
  const TABLE =
    '<table><tr><td>Rye</td><td><i class="yes"></i></td></tr><tr><td>Spelt</td><td>3 days</td></tr></table>';
  const sourceOf = (raw) => `# Resting rye\n\n${OPENING}\n\n${raw}\n\n${CLOSING}`;
  const pageOf = (raw) => wholePage(`<main><h1>Resting rye</h1>\n<p>${OPENING}</p>\n${raw}\n<p>${CLOSING}</p></main>`);

  test.each([
    ['a word in a table with no tbody', TABLE, TABLE.replace('3 days', '3 long days')],
    ['a word beside an icon', TABLE, TABLE.replace('</i>', '</i>Yes')],
    ['whitespace between cells', TABLE, TABLE.replaceAll('</td><td>', '</td> <td>')],
    ['a fallback in an empty block', '<div id="app"></div>', '<div id="app"><p>Rye costs six pounds.</p></div>'],
    ['the loss of a block of symbols', '<p>✓ ✓ ✗</p>', ''],
  ])('%s', (_, old, now) => {
    const layout = { path: 'a.html', html: pageOf(old), builtFrom: sourceOf(old) };
    expect(linesOf(read(sourceOf(now), { language: 'markdown', layout }))).toEqual(linesOf(read(pageOf(now))));
  });

  test('the fix for whitespace in a link', () => {
    const old = '<div><a href="/prize">\n<img src="a.png" alt="Gold medal, county show">\n</a></div>';
    const { findings } = read(sourceOf(old), { language: 'markdown', layout: { path: 'a.html', html: pageOf(old) } });
    const [{ edits }] = findings.find(({ rule }) => rule === 'image-alt-lost').fixes;
    expect(applyEdits(sourceOf(old), edits)).toBe(sourceOf(old.replaceAll('\n', '')));
  });
});

describe('an HTML source with front matter', () => {
  const source = `---\ntitle: Millers\n---\n<p>${OPENING}</p>\n<h2>{{ page.heading }}</h2>\n<ul class="logos">{% for mill in site.mills %}<li><img src="{{ mill.logo }}"></li>{% endfor %}</ul>\n{% if page.open %}<p>${MIDDLE}</p>{% endif %}\n<p>${CLOSING}</p>`;
  const logos = ['a', 'b', 'c'].map((name) => `<li><img src="${name}.png"></li>`).join('');
  const html = wholePage(
    `<main><p>${OPENING}</p><h2>Our mills</h2><ul class="logos">${logos}</ul><p>${CLOSING}</p></main>`,
  );
  const options = { layout: { path: 'a.html', html, builtFrom: source } };

  test('has one finding for a loop’s repeats, at their tag', () => {
    const found = read(source, options).findings.filter(({ rule }) => rule === 'image-alt-missing');
    expect(found).toMatchObject([{ start: source.indexOf('<img'), message: expect.stringContaining('2 more') }]);
  });

  test('is told that its built page has no H1', () =>
    expect(read(source, options).findings.map(({ rule }) => rule)).toContain('h1-missing'));

  test('shows no edit to what a condition left out', () =>
    expect(read(source.replace('linen', 'clean linen'), options).lines).toEqual(read(html).lines));
});

describe('a template’s loop', () => {
  const card = (title, link) => `<article class="card"><h2>${title}</h2><a href="/x">${link}</a></article>`;
  const sourceOf = (none, link) =>
    `---\ntitle: Posts\n---\n<p>${OPENING}</p><div>{% if empty %}<h1>${none}</h1>{% else %}{% for post in posts %}${card('{{ post.title }}', link)}{% endfor %}{% endif %}</div>`;
  const pageOf = (link) =>
    wholePage(
      `<main><p>${OPENING}</p><div>${['Rye', 'Spelt', 'Oat'].map((title) => card(title, link)).join('')}</div></main>`,
    );
  const options = {
    layout: { path: 'a.html', html: pageOf('Continue reading'), builtFrom: sourceOf('No posts', 'Continue reading') },
  };

  test('has its edited words in each repeat, also when what a condition left out was edited', () =>
    expect(linesOf(read(sourceOf('Nothing here yet', 'See the recipe'), options))).toEqual(
      linesOf(read(pageOf('See the recipe'))),
    ));

  test('is the author’s in each repeat', () =>
    expect(
      read(options.layout.builtFrom, options).findings.filter(({ rule }) => rule === 'link-text-vague'),
    ).toMatchObject([{ message: expect.stringMatching(/^The agent.*2 more/) }]));
});

describe('a list page with no words of its own', () => {
  const sourceOf = (above, item = '') =>
    `---\ntitle: Posts\n---\n<div class="home">${above}<ul class="posts">{% for post in posts %}<li>{{ post.title }}</li>${item}{% endfor %}</ul></div>`;
  const pageOf = (above) =>
    wholePage(
      `<nav><ul><li>Home</li></ul></nav><div class="home">${above}<ul class="posts"><li>Rye</li><li>Spelt</li></ul></div>`,
    );
  const options = { layout: { path: 'a.html', html: pageOf(''), builtFrom: sourceOf('') } };

  test('shows what is written beside its loop', () => {
    const above = `<h1>All posts</h1><p>${OPENING}</p>`;
    expect(linesOf(read(sourceOf(above), options))).toEqual(linesOf(read(pageOf(above))));
  });

  test('says that an edit inside the loop needs a build', () => {
    const { lines, unshownEdits } = read(sourceOf('', '<li>New</li>'), options);
    expect([lines, unshownEdits]).toMatchObject([read(pageOf('')).lines, [{ line: 4 }]]);
  });
});

test('the site keeps its name when a home page of that name is renamed', () => {
  const sourceOf = (title) => `---\ntitle: ${title}\n---\n${OPENING}`;
  const html = wholePage(
    `<header><a class="site-title" href="/">The Bakery</a></header><main><p>${OPENING}</p></main>`,
    '<title>The Bakery</title>',
  );
  const layout = { path: 'a.html', html, builtFrom: sourceOf('The Bakery') };
  expect(read(sourceOf('Welcome'), { language: 'markdown', layout })).toMatchObject({
    lines: read(html).lines,
    unshownEdits: [{ line: 2 }],
  });
});

test('an image with no alt text is not taken for the layout’s', () => {
  const source = '---\ntitle: Booklet\n---\n![](booklet.jpg)';
  const html = wholePage(`<main><img src="/banner.png"><h1>Booklet</h1><p><img src="/booklet.jpg"></p></main>`);
  const { findings } = read(source, inBuild({ html }));
  expect(findings.find(({ rule, layout }) => rule === 'image-alt-missing' && !layout).message).toContain('[Image 1]');
});

test('alt text that the generator escaped twice is no edit', () => {
  const source = SOURCE.replace('![]', "![The baker's even crumb]");
  const html = build(source).replace('baker’s even', 'baker&amp;rsquo;s even');
  expect(read(source, inBuild({ html, builtFrom: source })).estimatedLines).toBeUndefined();
});

test('a menu that has the page’s name is not taken for its text', () => {
  const source = `<Head><Fragment slot="title">Pricing</Fragment><p>${OPENING}</p></Head>`;
  const entries = ['Pricing', 'About', 'Blog'].map((name) => `<li><a href="/${name}">${name}</a></li>`).join('');
  const html = wholePage(`<nav><ul>${entries}</ul></nav><main><h1>Pricing</h1><p>${OPENING}</p></main>`);
  const { lines, estimatedLines } = read(source, {
    language: 'astro',
    layout: { path: 'a.html', html, builtFrom: source },
  });
  expect([lines, estimatedLines]).toEqual([read(html).lines, undefined]);
});

test('a new heading gets the link that the theme puts after each', () => {
  const withLinks = (text) =>
    build(text).replace(
      /<h2 id="(.*?)">(.*?)<a .*?<\/h2>/g,
      '<div><h2 id="$1">$2</h2><a href="#$1">Section titled “$2”</a></div>',
    );
  const text = SOURCE.replace('## How to cut it', '## Where to keep it\n\nA clay pot is best.\n\n## How to cut it');
  const ours = read(text, inBuild({ html: withLinks(SOURCE), builtFrom: SOURCE }));
  expect(linesOf(ours)).toEqual(linesOf(read(withLinks(text))));
});

test('a title that is printed as an H2 is the layout’s fault', () => {
  const html = build(SOURCE).replaceAll('h1>', 'h2>');
  const { layout } = read(SOURCE, inBuild({ html })).findings.find(({ rule }) => rule === 'h1-missing');
  expect(layout.cause).toBe('h1-missing <h2>');
});

describe('where the site’s name leads the title', () => {
  const old = `---\ntitle: Rye\n---\n${OPENING}`;
  const inLayout = (top, borrowed) => {
    const html = wholePage(
      `<header>${top}</header><article><p>${OPENING}</p></article>`,
      '<title>The Bakery | Rye</title>',
    );
    return { language: 'markdown', dialect: 'jekyll', layout: { path: 'a.html', html, builtFrom: old, borrowed } };
  };

  test('a new page has its own headline', () => {
    const { title, snippet } = read(`---\ntitle: Spelt\n---\n${CLOSING}`, inLayout('<h1>Rye</h1>', true));
    expect([title, snippet.text]).toEqual(['The Bakery | Spelt', expect.stringMatching(/^SPELT/)]);
  });

  test.each([
    ['<p class="title">Rye</p>', 'h1-missing <p class="title">'],
    ['<p><a href="/rye/">Rye</a></p>', undefined],
    ['<nav><div>Rye</div></nav>', undefined],
  ])('with %s above the content, the H1 that is missing is put down to %s', (top, cause) =>
    expect(read(old, inLayout(top)).findings.find(({ rule }) => rule === 'h1-missing').layout?.cause).toBe(cause),
  );

  test('the H1 that is offered does not have that name', () => {
    const { fixes } = read(old, inLayout('')).findings.find(({ rule }) => rule === 'h1-missing');
    expect(applyEdits(old, fixes[0].edits)).toContain('# Rye\n');
  });
});

test('a built page is no template', () => {
  const html = build(SOURCE).replaceAll('h1>', 'h2>').replace('linen', '{{ linen }}');
  const rules = (options) => read(html, options).findings.map(({ rule }) => rule);
  expect([rules({}).includes('h1-missing'), rules({ isBuilt: true }).includes('h1-missing')]).toEqual([false, true]);
});

const seeded = { seed: Number(process.env.SEED ?? 1), numRuns: 60 };

test('any blocks added, dropped or moved read as their rebuild, with a cache or without', () => {
  const block = (n) =>
    [paragraph(n), `## Step ${n} of the bake`, `- Take ${n} eggs\n- Beat egg ${n}\n\n${paragraph(n + 50)}`][n % 3];
  const sourceOf = (numbers) =>
    `---\ntitle: Rye\n---\n${[paragraph(90), '## Start', ...numbers.map(block)].join('\n\n')}\n`;
  const sources = fc.uniqueArray(fc.nat(20), { maxLength: 10 }).map(sourceOf);
  const cached = createAnalyzer();
  const property = fc.property(sources, sources, (old, text) => {
    const options = inBuild({ html: build(old), builtFrom: old });
    cached(old, options);
    expect(cached(text, options)).toEqual(read(text, options));
    expect(linesOf(read(text, options))).toEqual(linesOf(read(build(text))));
  });
  fc.assert(property, seeded);
});

test('pairs are equal and in order, and a list that is all in another is all paired', () => {
  const keys = fc.array(fc.constantFrom(...'abcde'), { maxLength: 60 });
  const property = fc.property(keys, keys, (a, b) => {
    const pairs = [...pairUp(a, b)].flatMap((j, i) => (j < 0 ? [] : [[i, j]]));
    expect(pairs.every(([i, j], n) => a[i] === b[j] && (!n || pairs[n - 1][1] < j))).toBe(true);
    expect(pairUp(a, ['x', ...a, 'y']).every((j, i) => j === i + 1)).toBe(true);
  });
  fc.assert(property, { ...seeded, numRuns: 500 });
});

test('a new page does not take the title that its lender has from the menu', () => {
  const menu = '<nav><a href="/">Bakery</a><a class="link--active" href="./">Rye</a></nav>';
  const html = wholePage(`${menu}<main><h1>Dark loaves</h1><p>${OPENING}</p></main>`, '<title>Rye - Bakery</title>');
  const layout = { path: 'a.html', html, builtFrom: `# Dark loaves\n\n${OPENING}`, borrowed: true };
  expect(read('# Spelt\n\nIt spreads.', { language: 'markdown', layout }).title).toBe('Spelt - Bakery');
});

test('comments count in a borrowed layout too', () => {
  const text = '---\ntitle: Spelt\n---\n<!-- first-read-disable-next-line -->\n![](a.png)\n\n![](b.png)\n';
  const { findings } = read(text, inBuild({ builtFrom: SOURCE, borrowed: true }));
  expect(findings.filter(({ rule }) => rule === 'image-alt-missing').map(({ start }) => start)).toEqual([
    text.indexOf('![](b'),
  ]);
});

test('a new page needs no H1 where its generator makes one', () => {
  const html = wholePage(`<main><h1>Resting rye</h1><p>${OPENING}</p></main>`);
  const layout = { path: 'a.html', html, builtFrom: `# Resting rye\n\n${OPENING}`, borrowed: true };
  const lacksH1 = (dialect) =>
    read(`${MIDDLE}\n\n${CLOSING}`, { language: 'markdown', dialect, layout }).findings.some(
      ({ rule }) => rule === 'h1-missing',
    );
  expect([lacksH1('mkdocs'), lacksH1('hugo')]).toEqual([false, true]);
});

test.each([
  ['prints none', '', 'Resting rye', ['# Shaping spelt']],
  ['prints the title', '<h1>Resting rye</h1>', 'Resting rye', ['# Spelt', '# Shaping spelt']],
  ['prints the title above another H1', '<h1>Resting rye</h1>', 'A day’s wait', ['# Spelt', '# Shaping spelt']],
])('a new page with a title and its own H1, in a layout that %s', (_, printed, written, expected) => {
  const html = wholePage(`<main>${printed}<h1>${written}</h1><p>${OPENING}</p></main>`);
  const builtFrom = `---\ntitle: Resting rye\n---\n# ${written}\n\n${OPENING}`;
  const layout = { path: 'a.html', html, builtFrom, borrowed: true };
  const text = `---\ntitle: Spelt\n---\n# Shaping spelt\n\n${MIDDLE}`;
  const { lines } = read(text, { language: 'markdown', dialect: 'jekyll', layout });
  expect(lines.filter((line) => line.startsWith('# ')).map((line) => line.trim())).toEqual(expected);
});

test('a new page with only a title lacks an H1, in a layout that prints none', () => {
  const html = wholePage(`<main><h1>Resting rye</h1><p>${OPENING}</p></main>`, '<title>Rye - Bakery</title>');
  const layout = {
    path: 'a.html',
    html,
    builtFrom: `---\ntitle: Rye\n---\n# Resting rye\n\n${OPENING}`,
    borrowed: true,
  };
  const text = `---\ntitle: Spelt\n---\n${MIDDLE}\n\n${CLOSING}`;
  const { lines, findings } = read(text, { language: 'markdown', dialect: 'jekyll', layout });
  expect(lines.filter((line) => line.startsWith('# '))).toEqual([]);
  expect(findings.map(({ rule }) => rule)).toContain('h1-missing');
});

test('a page in a plain page’s layout has its own title', () => {
  const html = build(SOURCE).replace(/<title>.*?</, '<title>Bread by post<');
  expect(read('---\ntitle: Spelt\n---\nIt spreads.', inBuild({ html, borrowed: true })).title).toBe('Spelt');
});

test('a page that is built with no layout is told so, in its source', () => {
  const text = `---\nanchor: rye\n---\n${paragraph(1)}`;
  const { findings } = read(text, inBuild({ html: `<p>${paragraph(1)}</p>`, builtFrom: text }));
  const { layout, message } = findings.find(({ rule }) => rule === 'title-missing');
  expect([layout, message]).toEqual([undefined, expect.stringContaining('built with no layout')]);
});

test('a title that the theme leaves out is the layout’s fault', () => {
  const { findings } = read(
    SOURCE,
    inBuild({ html: build(SOURCE).replace(/<title>.*?<\/title>/, ''), builtFrom: SOURCE }),
  );
  expect(findings.find(({ rule }) => rule === 'title-missing')).toMatchObject({
    layout: { path: 'a.html' },
    fixes: [],
  });
});

test.each([
  ['a list’s marker', 'IV. Take the loaf out', 'Take the loaf out'],
  ['a fraction', 'Add 1/4 of the salt now', 'Add ¼ of the salt now'],
  ['a macro', 'Then open menu:File and save it', 'Then open File and save it'],
  ['a symbol', 'It is Rye (tm) and nothing else', 'It is Rye ™ and nothing else'],
])('what a generator makes of %s is not taken for an edit', (_, written, printed) => {
  const withLine = (line) => SOURCE.replace(MIDDLE, `${MIDDLE}\n\n${line}`);
  expect(read(withLine(written), inBuild({ html: build(withLine(printed)) })).estimatedLines).toBeUndefined();
});

test.each([
  ['a comma', 'in linen and', 'in linen, and'],
  ['a heading’s level', '## How', '#### How'],
])('the text that was built is told from one that differs only by %s', (_, from, to) => {
  const saved = SOURCE.replace(from, to);
  expect(linesOf(read(saved, inBuild({ builtFrom: saved, earlierTexts: [SOURCE] })))).toEqual(
    linesOf(read(build(saved))),
  );
});

test('the marks at the end of highlighted code go with an edit there', () => {
  const old = SOURCE.replace('sounds hollow', 'is(done[0])');
  const text = old.replace('done[0])', 'ready)');
  const html = build(old).replace('])', '<span>]</span><span>)</span>');
  expect(linesOf(read(text, inBuild({ html, builtFrom: old })))).toEqual(linesOf(read(build(text))));
});

test('a title that only starts like the headline stays', () => {
  const html = build(SOURCE).replace('<title>Resting rye', '$& at home');
  expect(read(SOURCE.replace('Resting rye', 'Rye'), inBuild({ html, builtFrom: SOURCE })).title).toBe(
    'Resting rye at home | The Bakery',
  );
});

describe('an unedited source is not taken for an edited one', () => {
  const page = (body) => `<!doctype html><title>Rye</title><main><h1>Rye</h1>${body}</main>`;
  const isEdited = (source, html) =>
    read(source, {
      language: 'markdown',
      dialect: 'eleventy',
      layout: { path: 'a.html', html: page(html), builtFrom: source },
    }).estimatedLines !== undefined;

  test('for a footnote that is cited twice, and printed where it is defined', () => {
    const note = 'Any cool place will do for this.';
    const source = `# Rye\n\n${OPENING}[^1]\n\n[^1]: ${note}\n\n${MIDDLE}\n\n${CLOSING}[^1]\n`;
    expect(
      isEdited(
        source,
        `<p>${OPENING}<sup>1</sup></p><div><sup>1</sup><p>${note}</p></div><p>${MIDDLE}</p><p>${CLOSING}<sup>1</sup></p>`,
      ),
    ).toBe(false);
  });

  test('for a shortcode’s words that are like a heading in the contents', () => {
    const heading = 'How to wrap a warm loaf in linen';
    const source = `# Rye\n\n${OPENING}\n\n## ${heading}\n\n${MIDDLE}\n\n{{ photo(alt="how to wrap a warm loaf in linen or paper") }}\n\n${CLOSING}\n`;
    expect(
      isEdited(
        source,
        `<ul><li><a href="#w">${heading}</a></li></ul><p>${OPENING}</p><h2 id="w">${heading}</h2><p>${MIDDLE}</p><img src="a.png"><p>${CLOSING}</p>`,
      ),
    ).toBe(false);
  });
});

test('text that is typed into a stub goes under its heading, although a cell has the words of a link in the footer', () => {
  const html = `<!doctype html><title>Rye</title><main><article><h1>Rye</h1></article></main><footer><a href="/spelt">Previous <b>Spelt</b></a></footer>`;
  const source = `# Rye\n\n${OPENING}\n\n| Loaf | Spelt |\n| - | - |\n| Rests | No |\n`;
  const { lines } = read(source, {
    language: 'markdown',
    layout: { path: 'a.html', html, slotSelectors: ['article'] },
  });
  expect(lines.join(' ')).toMatch(/# Rye .*A rye loaf.*Rests.*【0†Previous +Spelt】/);
});

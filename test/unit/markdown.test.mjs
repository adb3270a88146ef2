import { describe, expect, test } from 'vitest';
import { examine } from '../../src/core/analyze';
import { createAnalyzer } from '../../src/core/index';
import { pageView } from '../../src/core/view/page-view';
import { findingsOf, menu, read, tryToRead, wholePage } from '../support/pages.mjs';

const flat = (text, options) =>
  read(text, { language: 'markdown', ...options })
    .lines.slice(2)
    .join(' ')
    .replace(/\s+/g, ' ')
    .trim();

test.each([
  ['commonmark', '---\ntitle: Rye\n...\nIt ~~is~~ *rests*.', '# Rye It ~~is~~ rests.'],
  [
    'hugo',
    '{\n"title": "Rye"\n}\n## Rest {#rest}\n\n<b>raw</b> isn\'t {{< param title >}}',
    '# Rye ## Rest raw isn’t Rye',
  ],
  [
    'hugo',
    '{{% note %}}\nWait **here**.\n{{% /note %}}\n\n{{< youtube a1 >}}\n\n`{{</* ref */>}}`',
    'Wait here. [unknown: youtube] `{{< ref >}}`',
  ],
  ['hugo', '{{< code >}}\n# run it\n{{< /code >}}\n\nA[^1]\n\n[^1]: Note.', '# run it A^{1} * * * 1. Note. ↩'],
  ['jekyll', '<div markdown="1">\n**bold** ![A](a.png)\n</div>', 'bold [Image 0: A]'],
  ['mkdocs', '<p>\n    <b>Rye</b>\n\n    <img src="a.png" alt="A">\n</p>', 'Rye [Image 0: A]'],
  ['jekyll', '<p>Rye</p>\n\n    <b>code</b>\n\n<p>\nOat\n</p>', 'Rye <b>code</b> Oat'],
  ['mkdocs', '##Tight', '## Tight'],
  ['docusaurus', '$$\n\\frac{a}{b^{2}}\n$$', '$$ \\frac{a}{b^{2}} $$'],
  ['hugo', '<div>dropped</div>\n\nkept', 'kept'],
  [
    'jekyll',
    '{% raw %}{{ a }}{% endraw %} {% comment %}no{% endcomment %}[b]({{ site.baseurl }}/b)\n{: .note}',
    '{{ a }} 【0†b】',
  ],
  ['jekyll', '```\n{{ site.name }}\n```', '[unknown: site.name]'],
  ['jekyll', '* toc\n{:toc}\n\n## One\n\n### Two', '* One * Two ## One ### Two'],
  [
    'jekyll',
    '## Contents\r\n{: .no_toc .text-delta }\r\n\r\n1. TOC\r\n{:toc}\r\n\r\n## One\r\n{: .wide }\r\n\r\n## Two',
    '## Contents 1. One 2. Two ## One ## Two',
  ],
  ['eleventy', '{# note #}{% if a %}yes{% endif %} [x]({{ url }})', 'yes 【0†x】'],
  [
    'mkdocs',
    '??? tip\n    Outer.\n\n    === "Tab"\n\n        Inner *one*.\n\nAfter.\n\n--8<-- "a.md"',
    'Tip Outer. Tab Inner one. After. [unknown: included file]',
  ],
  ['mkdocs', '```\n!!! note\n```', '!!! note'],
  ['mkdocs', 'Code:\n\n    !!! note', 'Code: !!! note'],
  ['mkdocs', '<pre>\n#define RYE 1\n</pre>', '#define RYE 1'],
  ['mkdocs', '1. Mix.\n\n    !!! tip\n        Use *cold* water.\n\n2. Bake.', '1. Mix. Tip Use cold water. 2. Bake.'],
  ['mkdocs', '- !!! tip\n      Use *cold* water.', '* Tip Use cold water.'],
  [
    'mkdocs',
    '/// note | Mind\n    open: true\nIt is *hot*.\n///\n\n//// tip\nWait.\n////',
    'Mind It is hot. Tip Wait.',
  ],
  ['jekyll', 'Write:\n\n    {: .note}', 'Write: {: .note}'],
  ['jekyll', '<div markdown="1">\nA\n</div>\n```\n{: .a}\n```', 'A {: .a}'],
  ['vitepress', 'Write `a\n<Badge text="b" />` here.', 'Write `a <Badge text="b" />` here.'],
  ['docusaurus', ':::tip Soon\nAt 10:30, a:b.\n:::\n\n:::note\nRest.\n:::', 'Soon At 10:30, a:b. Note Rest.'],
  ['starlight', '::::note[Outer]\n:::tip\nIn.\n:::\n::::\n\n    :::tip', 'Outer Tip In. :::tip'],
  ['docusaurus', 'It is $a_{1} * b_{2} * c$.', 'It is $a_{1} * b_{2} * c$.'],
  ['hugo', '---\nTitle: Rye\n---\nIt rests.', '# Rye It rests.'],
  ['eleventy', '---js\nconst title = "Rye";\nthrow 1;\n---\nIt rests.', '# Rye It rests.'],
  [
    'myst',
    '(rest)=\n# Rye\n\n% not yet\n\n```{note}\n:class: a\nSee {ref}`the oven <oven>` and {doc}`tins`.\n```',
    '# Rye Note See the oven and [unknown: doc].',
  ],
  [
    'myst',
    ':::{figure} a.png\n:alt: A loaf\nCut.\n:::\n\n```{code-block} sh\n:linenos:\n# run\n```\n\n```{toctree}\na\n```',
    '[Image 0: A loaf] Cut. # run [unknown: toctree]',
  ],
  ['docusaurus', 'Write `<!--` here.\n\n<!-- old -->\nDone.', 'Write `<!--` here. Done.'],
  ['mdbook', '{{#include a.md}}', '[unknown: include]'],
  [
    'docusaurus',
    'import A from "a";\n\n<!-- old -->\n\n:::note[Mind]\nThis.\n:::\n\n## B {#b}\n\n<Tabs><TabItem label="One">First.</TabItem></Tabs>',
    'Mind This. ## B One First.',
  ],
  [
    'vitepress',
    '::: warning\nHot.\n:::\n\n<ClientOnly><Map /></ClientOnly>\n\n## API <Badge text="new" />',
    'Warning Hot. ## API new',
  ],
  [
    'quarto',
    '::: {.callout-note}\nRest it.\n:::\n\n![Cap](a.png){#fig-a fig-alt="A loaf"}',
    'Note Rest it. [Image 0: A loaf]',
  ],
])('%s: %j', (dialect, text, expected) => expect(flat(text, { dialect })).toBe(expected));

test.each([
  ['<BrowserOnly>{() => <Map />}</BrowserOnly>', 1],
  ['<Tabs lazy>\n<TabItem value="a">A</TabItem>\n<TabItem value="b">B</TabItem>\n</Tabs>', 1],
  ['<Map client:only="react"><p slot="fallback">The shop is on Mill Lane.</p></Map>', 0],
  ['<Map client:visible />', 0],
])('client-only: %s', (text, expected) =>
  expect(findingsOf('js-only-content', text, { language: 'mdx' })).toHaveLength(expected),
);

test('query-missing says that the words may be in a component', () => {
  expect(
    findingsOf('query-missing', '# Rye\n\n<Prices />', { language: 'mdx', queries: ['euros'] })[0].message,
  ).toContain('may be in');
});

test.each([
  ['mdx', '# Rye\n\na <b', /MDX cannot be parsed at line 3/],
  ['markdown', '---\ntitle: [Rye\n---\n# Rye', /front matter is not valid YAML at line \d/],
])('half-typed %s still reads, and says why it is incomplete', (language, text, why) => {
  const result = tryToRead(text, { language });
  expect(result.incomplete).toMatch(why);
  expect(result.lines.join('')).toContain('# Rye');
});

describe('inside a layout', () => {
  const builtFrom =
    '---\ntitle: Old title\n---\nThe old opening of this post says little.\n\n{{< price "per loaf" >}}\n\nThe old ending says even less than that.\n';
  const html = wholePage(
    `<header><img src="logo.png"></header>${menu(80)}<main><h1>Old title</h1><p>The old opening of this post says little.</p><div class="price">Six euros per loaf</div><p>The old ending says even less than that.</p><p>Thank you for reading all the way down.</p></main>`,
    '<title>Old title | Bakery</title>',
  );
  const options = { language: 'markdown', dialect: 'hugo', layout: { path: '/site/a.html', html, builtFrom } };
  const text = builtFrom.replace('Old title', 'New title').replace('The old opening', '![](a.png) A new opening');

  test('the author’s text takes the place of the old content', () => {
    expect(flat(text, options)).toMatch(
      /Loaf 79】 # New title \[Image 1\] A new opening .* Six euros per loaf The old ending .* Thank you for reading/,
    );
    expect(read(text, options).title).toBe('New title | Bakery');
  });

  test('an edited shortcode is unknown again', () =>
    expect(flat(text.replace('per loaf', 'per roll'), options)).toContain('[unknown: price]'));

  test('a fault in the layout is one quiet finding on the title, with no fix', () => {
    const { findings } = read(text, options);
    const layouts = findings.filter(({ layout }) => layout);
    expect(
      layouts.map(({ rule, severity, fixes, start, end, layout }) => [
        rule,
        severity,
        fixes,
        text.slice(start, end),
        html.slice(layout.start, layout.end),
        layout.severity,
      ]),
    ).toEqual([
      ['image-alt-missing', 'information', [], 'New title', '<img src="logo.png">', 'warning'],
      ['heavy-navigation', 'information', [], 'New title', '<nav>', 'warning'],
    ]);
    expect(findings.filter(({ layout, rule }) => !layout && rule === 'image-alt-missing')).toMatchObject([
      { severity: 'warning' },
    ]);
  });

  test('each line knows its file', () => {
    const { lines } = pageView(examine(text, options));
    const sourceOf = (words) => {
      const line = lines.starts.findIndex((start, i) =>
        Buffer.from(lines.utf8).toString().slice(start, lines.ends[i]).includes(words),
      );
      return (lines.fromLayout[line] ? html : text).slice(lines.sourceStarts[line], lines.sourceEnds[line]);
    };
    expect(['Loaf 3', 'New title', 'old ending'].map(sourceOf)).toEqual([
      '<a href="/loaves/3">Loaf 3</a>',
      'New title',
      'The old ending says even less than that.',
    ]);
  });

  test('table cells run together if the build minifies them', () => {
    const table = '| a | b |\n| - | - |\n| Rye | $9 |\n';
    const layout = {
      path: 'a.html',
      builtFrom: table,
      html: wholePage('<main><table><tr><th>a<th>b<tr><td>Rye<td>$9</table></main>'),
    };
    expect(findingsOf('table-cells-merge', table, { ...options, layout })).toMatchObject([
      { fixes: [], message: expect.stringContaining('Rye$9') },
    ]);
  });

  test('a cached layout gives the same result', () => {
    const analyze = createAnalyzer();
    analyze(builtFrom, options);
    expect(analyze(text, options)).toEqual(read(text, options));
  });

  test('a layout file may mark the place', () => {
    expect(
      flat('---\ntitle: Rye\n---\nIt rests.', {
        layout: { path: 'l.html', html: wholePage('<p>Top</p><div>{{ content }}</div><p>End</p>'), borrowed: true },
      }),
    ).toBe('Top # Rye It rests. End');
  });
});

test('a quoted value in front matter may go on in the first column, as generators allow', () => {
  const { title, incomplete } = tryToRead("---\ntitle: 'Rye and\nspelt'\ndate: 2026-01-01\n---\n\nIt rests.", {
    language: 'markdown',
  });
  expect([title, incomplete]).toEqual(['Rye and spelt', undefined]);
});

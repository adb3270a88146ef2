import { readFileSync } from 'node:fs';
import { basename, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { disk } from '../../src/site/disk';
import { Project } from '../../src/site/project';
import { themeChanges } from '../../src/site/theme/mend';
import { traceFindings } from '../../src/site/theme/trace';
import { cli, inThread } from '../support/pages.mjs';
import { postBody } from '../support/posts.mjs';
import { folderWith, isMissing, onPath, writeFiles } from '../support/programs.mjs';
import { readInSite, runIn } from '../support/rebuild.mjs';
import { hugo, jekyll } from '../support/site-definitions.mjs';

/** Builds a site, and asks for the changes that would mend its page's menu. */
async function changesIn(generator, page, files) {
  const root = folderWith({ [page.path]: page.text, ...files });
  runIn(root, generator.build);
  const before = await readInSite(root, page.path);
  const { rule, layout } = before.findings.find((finding) => /navigation|cutoff/.test(finding.rule));
  const project = new Project(disk, inThread);
  await traceFindings(project.cache, before.context, before.findings);
  const changes = await themeChanges(
    inThread,
    project,
    { path: layout.path, top: root },
    { rule, start: layout.start },
  );
  return { root, before, layout, changes };
}

async function rebuiltWith(generator, root, page, { files }) {
  writeFiles(root, Object.fromEntries(files.map(({ path, text }) => [relative(root, path), text])));
  runIn(root, generator.build);
  return readInSite(root, page.path);
}

describe.skipIf(isMissing(onPath('hugo'), 'Hugo'))('a menu in a theme that the project holds', () => {
  const links = '{{ range seq 80 }}<li><a href="/loaf-{{ . }}/">Loaf number {{ . }}</a></li>\n{{ end }}';
  const menu = `<nav class="all-loaves"><ul>${links}</ul></nav>`;
  const main = '<main class="page">\n{{ block "main" . }}{{ end }}\n</main>';
  const page = hugo.page('rye', 'Baking rye', postBody(14));

  const mend = (body) =>
    mendTheme({
      'themes/crust/layouts/_default/baseof.html': `<!doctype html><title>{{ .Title }}</title>\n<body>\n${body}\n<footer>Since 1926</footer>\n</body>`,
      'themes/crust/layouts/_default/single.html':
        '{{ define "main" }}<article class="post"><h1>{{ .Title }}</h1>{{ .Content }}</article>{{ end }}',
      ...(body.includes('partial') && {
        'themes/crust/layouts/partials/menu.html': `{{/* Every loaf. */}}\n${menu}\n`,
      }),
    });

  const mendTheme = (files) =>
    changesIn(hugo, page, { 'hugo.toml': `theme = "crust"\n${hugo.files['hugo.toml']}`, ...files });

  test.each([
    ['in the layout', `${menu}\n${main}`],
    ['in a partial', `{{ partial "menu.html" . }}\n${main}`],
    ['in a file that is called as a template', `{{ template "partials/menu.html" . }}\n${main}`],
    ['under its own condition', `{{ if not .Params.bare }}\n{{ partial "menu" . }}\n{{ end }}\n${main}`],
    ['in a definition', `{{ template "menu" . }}\n${main}\n{{ define "menu" }}\n${menu}\n{{ end }}`],
    ['beside markup with tags left open', `${menu}\n<div class="all"><ul><li><div></ul>${main}</div>`],
    ['with code right after a tag’s name', `${menu.replace('<a ', '<a{{ if . }} class="on"{{ end }} ')}\n${main}`],
    ['beside code that looks for tags', `${menu}\n<p>{{ len (findRE "<h2.*?>.*</h2>" .Content) }}</p>\n${main}`],
    ['with an end tag too many', `${menu.replace('<ul>', '</a><ul>')}\n${main}`],
    ['beside a bare block', `${menu}\n{{ block "main" . }}{{ end }}`],
  ])('%s is moved in a copy, and the rebuilt page gains what was said', async (_, body) => {
    const { root, before, changes } = await mend(body);
    const [{ files, notes }] = changes;
    expect(files.map(({ path }) => relative(root, path))).toEqual(['layouts/_default/baseof.html']);
    expect([...files[0].text].sort()).toEqual([...readFileSync(files[0].copiedFrom.path, 'utf8')].sort());
    const after = await rebuiltWith(hugo, root, page, changes[0]);
    expect(notes[0]).toContain(`L${after.content.firstLine}, not L${before.content.firstLine}`);
  });

  test('a move of a lesser block says that the marked one stays, and why', async () => {
    const lesser =
      '<div class="toc"><ul>{{ range seq 40 }}<li><a href="#{{ . }}">Step {{ . }}</a></li>{{ end }}</ul></div>';
    const { changes } = await mend(`{{ if .IsPage }}${menu}{{ else }}<hr>{{ end }}\n${lesser}\n${main}`);
    expect(changes.map(({ notes }) => notes.at(-1))).toEqual([
      expect.stringMatching(/^This moves another block.* cross a template block/),
    ]);
    const both = await mend(`${menu}\n${lesser}\n${main}`);
    expect(both.changes.flatMap(({ notes }) => notes).join()).not.toContain('another block');
  });

  test('a script in it is moved as it is written', async () => {
    const scripted = menu.replace('</nav>', '<script>\n  count();\n</script></nav>');
    const [{ files }] = (await mend(`${scripted}\n    ${main}`)).changes;
    expect(files[0].text).toContain(`</main>\n${scripted}`);
  });

  const INCLUDE = '{{ partial "side.html" . }}';
  const withSide = (side, layouts, twin = '') =>
    mendTheme(
      Object.fromEntries([
        ['themes/crust/layouts/partials/side.html', side],
        ['themes/crust/layouts/partials/twin.html', twin],
        ...Object.entries(layouts).map(([name, body]) => [
          `themes/crust/layouts/${name}`,
          `<!doctype html><title>{{ .Title }}</title>\n<body>\n${body}\n</body>`,
        ]),
      ]),
    );
  const ARTICLE = '<article class="post"><h1>{{ .Title }}</h1>{{ .Content }}</article>';
  const LOGO = '<div class="logo"><a href="/">Crust</a></div>';
  const SINGLE = { '_default/single.html': `${INCLUDE}\n${ARTICLE}` };

  test('a partial that prints more than the menu is moved whole, and the rebuilt page gains what was said', async () => {
    const { root, before, changes } = await withSide(`${LOGO}\n${menu}\n<p class="hours">Open daily</p>`, SINGLE);
    const [{ files, notes }] = changes;
    expect(files.map(({ text }) => text)).toEqual([expect.stringContaining(`${ARTICLE}\n${INCLUDE}`)]);
    expect(notes.at(-1)).toContain('side.html prints 2 other blocks');
    const after = await rebuiltWith(hugo, root, page, changes[0]);
    expect(notes[0]).toContain(`L${after.content.firstLine}, not L${before.content.firstLine}`);
  });

  test.each([
    ['the headline', `${menu}<h1>{{ .Title }}</h1>`, `${INCLUDE}<article class="post">{{ .Content }}</article>`],
    ['a block that this page lacks', `{{ if .IsHome }}${LOGO}{{ end }}${menu}`, `<hr>${INCLUDE}${ARTICLE}`],
    ['bare words', `${LOGO}Open daily${menu}`, INCLUDE + ARTICLE],
  ])('a partial that also prints %s stays, and the author is told what includes it', async (_, side, body) => {
    const [{ files, notes }] = (await withSide(side, { '_default/single.html': body })).changes;
    expect([files, notes[1]]).toEqual([[], expect.stringMatching(/included at line 3 of .*single.html/)]);
  });

  test('it goes after the statement that includes the content, and a theme that is not in use plays no part', async () => {
    const content = '{{ partial "twin.html" . }}';
    const layouts = {
      '_default/single.html': `${INCLUDE}\n${content}\n<footer></footer>`,
      '../../old/layouts/index.html': menu,
    };
    const { layout, changes } = await withSide(menu, layouts, `<main>${ARTICLE}</main>`);
    expect(basename(layout.template.path)).toBe('side.html');
    expect(changes[0].files[0].text).toContain(`${content}\n${INCLUDE}\n<footer>`);
  });

  test('a script of its own partial goes with it', async () => {
    const side = `${menu}\n<script>fold(".all-loaves")</script>`;
    const [{ files, notes }] = (await withSide(side, SINGLE)).changes;
    expect([files[0].text, notes.at(-1)]).toEqual([
      expect.stringContaining(`${ARTICLE}\n${INCLUDE}`),
      expect.stringContaining('1 script'),
    ]);
  });

  test('a partial stays if the content may need the script that it loads', async () => {
    const body = `${INCLUDE}\n${ARTICLE.replace('</article>', '<script>$.go()</script></article>')}`;
    const [{ files, obstacle }] = (
      await withSide(`<script src="/jquery.js"></script>\n${menu}`, { '_default/single.html': body })
    ).changes;
    expect([files, obstacle]).toEqual([[], expect.stringContaining('the script “$.go()”')]);
  });

  test('twin partials are both named, and the condition that chooses between them is moved', async () => {
    const choice = `{{ if .IsPage }}\n${INCLUDE}\n{{ else }}\n{{ partial "twin.html" . }}\n{{ end }}`;
    const { root, layout, changes } = await withSide(
      menu,
      {
        '_default/single.html': `${choice}\n${ARTICLE}`,
      },
      menu,
    );
    expect([layout.template, layout.twins.map(({ path }) => basename(path)).sort()]).toEqual([
      undefined,
      ['side.html', 'twin.html'],
    ]);
    expect(changes[0].files[0].text).toContain(`${ARTICLE}\n${choice}`);
    writeFiles(root, { 'content/spelt.md': hugo.page('spelt', 'Baking spelt', postBody(14, 30)).text });
    runIn(root, hugo.build);
    expect((await cli(root, 'audit', '.')).stdout).toMatch(/ 1\. .*all from \S*side\.html:1 or \S*twin\.html:1\n/);
  });

  test('Hugo’s own table of contents leads to the statement that prints it, which is moved', async () => {
    const steps = Array.from({ length: 80 }, (_, i) => `## Step number ${i} of the bake\n\n${postBody(1)}`).join(
      '\n\n',
    );
    const { layout, changes } = await changesIn(hugo, hugo.page('rye', 'Baking rye', steps), {
      'hugo.toml': hugo.files['hugo.toml'],
      'layouts/_default/single.html': `<!doctype html><title>{{ .Title }}</title>\n<body>\n{{ .TableOfContents }}\n${ARTICLE}\n</body>`,
    });
    expect(layout.template.line).toBe(3);
    expect(changes[0].files[0].text).toContain(`${ARTICLE}\n{{ .TableOfContents }}`);
  });

  test('it is moved in each layout that includes it alike, and the others are named', async () => {
    const { changes } = await withSide(menu, {
      ...SINGLE,
      '_default/list.html': `${INCLUDE}\n${ARTICLE}`,
      'index.html': `${INCLUDE}\n<script>openMenu()</script>\n<article class="post">{{ .Content }}</article>`,
      '404.html': `${INCLUDE}\n<div class="lost">Not here</div>`,
    });
    const [{ files, notes }] = changes;
    expect(files.map(({ path }) => basename(path)).sort()).toEqual(['list.html', 'single.html']);
    for (const { text } of files) expect(text).toContain(`${ARTICLE}\n${INCLUDE}`);
    expect(notes.at(-1)).toMatch(/also included by .*404.html and .*index.html, where it stays/);
  });

  const styled = (css) => mend(`<style>${css}</style>\n${menu.replace('<ul>', '<button>Menu</button><ul>')}\n${main}`);

  test.each([
    ['.all-loaves { position: fixed; margin-top: 0 }', /“nav.all-loaves” has “position: fixed” and no “top”/],
    ['body { display: flex } nav ul { position: fixed; top: auto }', /“ul” has “position: fixed”.* at “nav ul” in/],
    [
      'nav { position: absolute } @media (min-width: 50em) { nav { position: static } }',
      /“position: absolute” and no “top”/,
    ],
    ['button { position: absolute; top: 0 }', /Its button.* would stay/],
  ])('with the style %j it would be out of sight, and stays', async (css, why) => {
    const [{ files, obstacle }] = (await styled(css)).changes;
    expect([files, obstacle]).toEqual([[], expect.stringMatching(why)]);
  });

  test.each([
    'nav { position: fixed } .all-loaves { inset: 0 auto }',
    'body { display: flex } nav { position: fixed }',
    'nav { position: relative } button { position: absolute; top: 0 }',
    'button, nav ul { position: fixed; top: 0 }',
    'nav ul { position: absolute }',
    'nav:before { position: fixed }',
  ])('with the style %j it stays in reach, and is moved', async (css) =>
    expect((await styled(css)).changes[0].obstacle).toBeUndefined(),
  );

  test('the reason that is given is the marked block’s own', async () => {
    const steps = '{{ range seq 40 }}<li><a href="#{{ . }}">Step {{ . }}</a></li>{{ end }}';
    const { changes } = await mend(
      `${menu}\n<script src="/menu.js"></script>\n{{ print "<" "ol>" | safeHTML }}${steps}</ol>\n${main}`,
    );
    expect(changes[0].obstacle).toContain('after the script');
  });

  test('a refusal gives every reason, the gain, and the CSS that depends on the order', async () => {
    const setting = main.replace('</main>', '{{ $n = 2 }}<script src="/menu.js"></script></main>');
    const [{ obstacle, notes }] = (
      await mend(
        `<style>nav + main { margin: 0 } nav { position: fixed }</style>{{ $n := 80 }}${menu.replace('seq 80', 'seq $n')}\n${setting}`,
      )
    ).changes;
    expect(obstacle).toMatch(/the script “\/menu.js”.*no “top”.*the variable “\$n”/);
    expect(notes.join()).toMatch(/would start at L\d.*“nav \+ main”/);
  });

  const [OPEN, CLOSE] = ['{{ partial "open.html" . }}', '{{ partial "close.html" . }}'];
  const END = '</div>\n<footer>Since 1926</footer>\n</div></body></html>';
  const inHalves = ({ before = '{{ partial "menu.html" . }}', end = END, list = OPEN + CLOSE, ...more } = {}) =>
    mendTheme(
      Object.fromEntries(
        Object.entries({
          '_default/single.html': `${OPEN}<h1>{{ .Title }}</h1>{{ .Content }}${CLOSE}`,
          '_default/list.html': list,
          'partials/open.html': `<!doctype html><html><title>{{ .Title }}</title>\n<body><div class="all">\n${before}\n<div class="page">`,
          'partials/close.html': end,
          'partials/menu.html': `${menu}\n{{ define "item" }}{{ if . }}<li>{{ . }}</li>{{ end }}{{ end }}`,
          ...more,
        }).map(([path, text]) => [`themes/crust/layouts/${path}`, text]),
      ),
    );

  test('it goes from a layout’s opening half to its closing half', async () => {
    const { root, before, changes } = await inHalves();
    const [{ files, notes }] = changes;
    expect(files.map(({ path }) => relative(root, path))).toEqual([
      'layouts/partials/open.html',
      'layouts/partials/close.html',
    ]);
    expect(files[1].text).toMatch(/^<\/div>\n\{\{ partial "menu.html" . \}\}\n<footer>/);
    const after = await rebuiltWith(hugo, root, page, changes[0]);
    expect(notes[0]).toContain(`L${after.content.firstLine}, not L${before.content.firstLine}`);
    expect(after.lines.join()).toContain('Loaf number 80');
  });

  test.each([
    ['a page has only one half', { list: OPEN }],
    ['the halves get different data', { list: OPEN + CLOSE.replace(' . ', ' .Site ') }],
    ['a page may end early', { list: `${OPEN}{{ if .IsHome }}${CLOSE}{{ end }}` }],
    ['it uses a variable of its half', { before: '{{ $p := . }}{{ partial "menu.html" $p }}' }],
    ['it is in one branch of two', { before: '{{ if .IsPage }}{{ partial "menu.html" . }}{{ else }}<hr>{{ end }}' }],
    ['an end tag is under a condition', { end: `{{ if .IsPage }}</div>{{ end }}</div></body></html>` }],
    [
      'a partial closes an element',
      { end: `</div>{{ partial "shut.html" }}</body></html>`, 'partials/shut.html': '</div>' },
    ],
  ])('it stays in its half if %s, and the author is led to the statement', async (_, parts) => {
    const [{ files, place }] = (await inHalves(parts)).changes;
    expect([files, basename(place.path), place.line]).toEqual([[], 'open.html', 3]);
  });

  const inRow = (blocks, style = '') =>
    `<style>.row { display: flex } ${style}</style><div class="row">\n${blocks}\n${main}\n</div>`;
  const KEPT = '<nav style="order: -1" class="all-loaves">';

  test.each([
    ['a flex row', inRow(menu), ['baseof.html']],
    ['a flex row, by a partial', inRow('{{ partial "menu.html" . }}'), ['menu.html']],
    ['a row that starts with a logo', inRow(`<img src="/logo.png" alt="">\n${menu}`), ['baseof.html']],
    ['a row that starts with what code prints', inRow(`{{ print "<" "hr>" | safeHTML }}\n${menu}`), []],
    ['a row that has an order of its own', inRow(menu, '.page { order: 2 }'), []],
    ['no row', `${menu}\n${main}`, []],
  ])('a menu in %s keeps its place by CSS, if that is sure', async (_, body, styled) => {
    const [{ files, keepsLook }] = (await mend(body)).changes;
    expect(files.filter(({ text }) => text.includes(KEPT)).map(({ path }) => basename(path))).toEqual(styled);
    expect(keepsLook).toBe(styled.length > 0);
  });

  test('a comment on its line goes with it, and a template tag in the page’s text is no obstacle', async () => {
    const { changes } = await mend(
      `${menu} <!-- Menu -->\n${main.replace('</main>', '<code>{{ "{{ if a }}" }}</code></main>')} <!-- Page -->`,
    );
    expect(changes[0].files[0].text).toContain(`</main> <!-- Page -->\n${menu} <!-- Menu -->`);
  });

  test('a condition that holds more than the menu stays, and is repeated around it', async () => {
    const { changes } = await mend(`{{ if not .Params.bare }}<p>Menu</p>${menu}{{ end }}\n${main}`);
    expect(changes[0].files[0].text).toContain(
      `{{ if not .Params.bare }}<p>Menu</p>{{ end }}\n${main}{{ if not .Params.bare }}${menu}{{ end }}`,
    );
  });

  test.each([
    [
      'leave one branch of two',
      `{{ if not .Params.bare }}${menu}{{ else }}<hr>{{ end }}\n${main}`,
      /cross a template block/,
    ],
    [
      'pass a variable that it uses',
      `{{ $n := 1 }}${menu.replace('seq 80', 'seq (add $n 79)')}\n{{ $n = 2 }}${main}`,
      /shares the variable “\$n”/,
    ],
  ])('it is not made to %s, and the author is told why and where', async (_, body, why) => {
    const [{ files, obstacle, notes }] = (await mend(body)).changes;
    expect([files, obstacle, notes[0]]).toEqual([
      [],
      expect.stringMatching(why),
      expect.stringMatching(/line 3 .* copy it to layouts\//),
    ]);
  });
});

describe.skipIf(isMissing(onPath('jekyll'), 'Jekyll'))('a menu that sets a variable in Liquid', () => {
  const page = jekyll.page('rye', 'Baking rye', postBody(14));
  const menu =
    '<nav class="all-loaves"><ul>{% for n in (1..80) %}{% assign last = n %}<li><a href="/loaf-{{ n }}/">Loaf number {{ n }}</a></li>{% endfor %}</ul></nav>';
  const layout = (before) =>
    `<!doctype html><title>{{ page.title }}</title>\n<body>\n${before}\n<main><h1>{{ page.title }}</h1>{{ content }}<p>One of {{ last }} loaves.</p></main>\n</body>`;

  test.each([
    ['in the layout', menu],
    ['in an include', '{% include menu.html %}'],
  ])('%s is printed later, and the content still gets the value', async (_, before) => {
    const { root, changes } = await changesIn(jekyll, page, {
      '_config.yml': 'defaults: [{ scope: { path: "" }, values: { layout: post } }]',
      '_layouts/post.html': layout(before),
      ...(before !== menu && { '_includes/menu.html': menu }),
    });
    const { lines } = await rebuiltWith(jekyll, root, page, changes[0]);
    expect(lines.join()).toMatch(/One of 80 loaves[^]*Loaf number 1\b/);
  });
});

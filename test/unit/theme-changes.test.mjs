import { readFileSync, symlinkSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { sharedVariable } from '../../src/core/source/template-variables';
import { disk } from '../../src/site/disk';
import { Project } from '../../src/site/project';
import { withOptionEntries, withYamlKey } from '../../src/site/theme/config-edits';
import { planOf } from '../../src/site/theme/plan';
import { recipeFor } from '../../src/site/theme/recipe-changes';
import { RECIPES } from '../../src/site/theme/recipes';
import { withAlt, withH1, withLabelInLink } from '../../src/site/theme/template-edits';
import { Templates } from '../../src/site/theme/templates';
import { traceFindings } from '../../src/site/theme/trace';
import { inThread } from '../support/pages.mjs';
import { folderWith, isMissing, onPath, writeFiles } from '../support/programs.mjs';
import { runIn } from '../support/rebuild.mjs';

test.each([
  ['material', 'mkdocs-1.6.1, mkdocs-material-', '8.2.5', '9.10.0', ''],
  ['docusaurus', 'Docusaurus v', '2.4.3', '3.10.2', 'theme-doc-sidebar-container'],
  ['starlight', 'Starlight v', '0.4.1', '0.30.3', 'starlight__sidebar'],
])('the recipe %s is not offered to an older theme than it was made for', (id, name, old, fitting, sign) => {
  const offered = (version) =>
    recipeFor(RECIPES, 'heavy-navigation', `<meta name="generator" content="${name}${version}"><nav class="${sign}">`)
      ?.id;
  expect([old, fitting].map(offered)).toEqual([undefined, id]);
});

test('the recipe for cards is not offered for another link on their page', () => {
  const html = '<a class="grid-link"></a><a class="entry-link"></a>';
  expect([0, html.lastIndexOf('<a')].map((start) => recipeFor(RECIPES, 'link-unseen', html, start)?.id)).toEqual([
    undefined,
    'papermod-cards',
  ]);
});

async function plan(id, files) {
  const root = folderWith(files);
  const project = new Project(disk, inThread);
  const { site } = await project.locate(join(root, '-'), root);
  const made = await planOf(
    project.cache,
    site,
    RECIPES.find((recipe) => recipe.id === id),
  );
  const texts = Object.fromEntries(made.files.map(({ path, text }) => [relative(root, path), text]));
  return { texts, obstacle: made.obstacles.join(' ') };
}

describe('an author’s own files', () => {
  const config = { 'mkdocs.yml': 'site_name: A\ntheme:\n  name: material\n  custom_dir: own\n' };

  test('an override of other blocks is added to, with its line endings', async () => {
    const own = '{% extends "base.html" %}\r\n{% block announce %}New!{% endblock %}\r\n';
    const { texts, obstacle } = await plan('material', { ...config, 'own/main.html': own });
    expect([Object.keys(texts), obstacle]).toEqual([['own/main.html'], '']);
    expect(texts['own/main.html'].startsWith(own)).toBe(true);
    expect(texts['own/main.html']).not.toMatch(/[^\r]\n/);
  });

  test.each([
    [
      'material',
      { ...config, 'own/main.html': '{% extends "base.html" %}{%block  container %}{% endblock %}' },
      /own\/main.html is your own/,
    ],
    ['material', { 'mkdocs.yml': 'theme: material', 'overrides/404.html': '' }, /exists but is not in use/],
    ['material', { 'mkdocs.yml': 'theme: { name: material }' }, /set theme.custom_dir to overrides by hand/],
    [
      'docusaurus',
      { 'docusaurus.config.js': '', 'src/theme/DocRoot/Layout/index.tsx': 'own' },
      /index.tsx is your own/,
    ],
    ['vitepress', { '.vitepress/config.js': '', 'vite.config.ts': 'own' }, /vite.config.ts is your own/],
    ['starlight', { 'astro.config.mjs': "starlight({ components: { PageFrame: './Own.astro' } })" }, /by hand/],
    ['papermod-cards', { 'hugo.toml': 'theme = "github.com/a/PaperMod"' }, /hugo mod vendor/],
    ['papermod-contents', { 'hugo.toml': 'theme = "P"', 'themes/P/layouts/single.html': 'other' }, /does not fit/],
  ])('%s is not applied over %j', async (id, files, why) => expect((await plan(id, files)).obstacle).toMatch(why));

  test('a theme from a gem gets both of its layouts', async () => {
    const { texts } = await plan('just-the-docs', {
      '_config.yml': 'theme: just-the-docs\nsource: docs',
      'docs/a.md': '',
    });
    expect(Object.keys(texts)).toEqual(['docs/_layouts/content_first.html', 'docs/_layouts/table_wrappers.html']);
  });
});

test.skipIf(isMissing(onPath('jekyll'), 'Jekyll'))(
  'the layouts for Just the Docs build, and move the sidebar',
  async () => {
    const files = {
      '_config.yml': '',
      '_layouts/vendor/compress.html': '{{ content }}',
      'rye.html':
        '---\nlayout: table_wrappers\n---\n<head></head><body><div class="side-bar">Menu</div><div class="main" id="top">Rye</div></body>',
    };
    const root = folderWith({ ...files, ...(await plan('just-the-docs', files)).texts });
    runIn(root, 'jekyll build --quiet');
    expect(readFileSync(join(root, '_site/rye.html'), 'utf8')).toMatch(/<\/style><\/head>[^]*Rye[^]*Menu[^]*<\/body>/);
  },
);

describe('templates in an unusual place', () => {
  const MENU = '<nav class="shop wide"><a href="/">Home</a></nav>';
  async function traced(files, template, { site = '.', opened = '.', link } = {}) {
    const root = folderWith({ ...files, [template]: `<body>\n${MENU}` });
    if (link) symlinkSync(join(root, template, '..'), join(root, link));
    const project = new Project(disk, inThread);
    const located = await project.locate(join(root, site, '-'), join(root, opened));
    const place = (await Templates.of(project.cache, located.site)).trace(MENU, 0)?.template;
    return place && { ...place, path: relative(root, place.path) };
  }
  const EXAMPLE = { 'theme.toml': '', 'demo/hugo.toml': 'theme = "crust"' };

  test.each([
    ['docs/.own/main.html', { 'mkdocs.yml': 'theme:\n  custom_dir: docs/.own' }],
    ['frames/page.html', { '_config.yml': 'layouts_dir: frames' }],
    ['views/base.njk', { '.eleventy.js': 'export default () => ({ dir: { input: "src", includes: "../views" } });' }],
    ['.skin/page.html', { 'conf.py': 'project = "A"\ntemplates_path = [".skin"]' }],
  ])('%s is found by the configuration', async (path, files) =>
    expect(await traced(files, path)).toEqual({ path, line: 2 }),
  );

  test('a theme’s example site leads to the theme itself, if that is in the workspace', async () => {
    const path = 'layouts/baseof.html';
    expect(await traced(EXAMPLE, path, { site: 'demo' })).toEqual({ path, line: 2 });
    expect(await traced(EXAMPLE, path, { site: 'demo', opened: 'demo' })).toBeUndefined();
  });

  test('a link to shared layouts leads to them, if they are in the workspace', async () => {
    const [files, path, linked] = [
      { 'docs/_config.yml': '' },
      'shared/page.html',
      { site: 'docs', link: 'docs/_layouts' },
    ];
    expect(await traced(files, path, linked)).toEqual({ path, line: 2 });
    expect(await traced(files, path, { ...linked, opened: 'docs' })).toBeUndefined();
  });

  test('a frame in a component is known by its address', async () => {
    const frame = '<iframe src="https://video.example/embed/1"></iframe>';
    const root = folderWith({
      'docusaurus.config.js': '',
      'src/components/Video.jsx': `export default () => (\n${frame});`,
    });
    const project = new Project(disk, inThread);
    const { site } = await project.locate(join(root, '-'), root);
    expect((await Templates.of(project.cache, site)).trace(frame, 0).template).toEqual({
      path: join(root, 'src/components/Video.jsx'),
      line: 2,
    });
  });

  test('a bare image is known by the link around it, from any offset in its tag', async () => {
    const built = '<a class="sponsor-logo wide" href="/mill"><img src="/mill.png"></a>';
    const root = folderWith({
      'hugo.toml': '',
      'layouts/a.html': '<p><img src="{{ .Cover }}"></p>',
      'layouts/b.html': '<hr>\n<a class="sponsor-logo wide" href="{{ .Link }}"><img src="{{ .Logo }}"></a>',
    });
    const project = new Project(disk, inThread);
    const { site } = await project.locate(join(root, '-'), root);
    const { template } = (await Templates.of(project.cache, site)).trace(built, built.indexOf('src='));
    expect(template).toEqual({ path: join(root, 'layouts/b.html'), line: 2 });
  });

  test.each(['<a ', '<A ', '<a\n'])('a vague link that starts with %j is traced by its own tag', async (opening) => {
    const home = '<a id="home" class="site-home" href="/">Home</a>';
    const more = `${opening}id="more" class="card-more" href="/rye"><span>Read more</span></a>`;
    const root = folderWith({ 'hugo.toml': '', 'layouts/home.html': home, 'layouts/more.html': more });
    const project = new Project(disk, inThread);
    const { site } = await project.locate(join(root, '-'), root);
    const built = { path: join(root, 'public/index.html'), text: home + more };
    const finding = { rule: 'link-text-vague', start: built.text.indexOf('Read'), end: built.text.indexOf('</span') };
    await traceFindings(project.cache, { site, isBuilt: true, options: {} }, [finding], built);
    expect(finding.layout.template).toEqual({ path: join(root, 'layouts/more.html'), line: 1 });
  });

  test('an installed package is never named', async () => {
    const files = { 'mkdocs.yml': 'theme:\n  custom_dir: node_modules/crust' };
    expect(await traced(files, 'node_modules/crust/main.html')).toBeUndefined();
  });
});

describe('a tag that several templates are like', () => {
  async function traceIn(layouts, built, offset = 0) {
    const root = folderWith({ 'hugo.toml': '' });
    writeFiles(join(root, 'layouts'), layouts);
    const project = new Project(disk, inThread);
    const { site } = await project.locate(join(root, '-'), root);
    return (await Templates.of(project.cache, site)).trace(built, offset);
  }
  const lineOf = async (lines, built) =>
    (await traceIn({ 'page.html': lines.join('\n') }, built, built.lastIndexOf('<a')))?.template?.line;
  const fileOf = async (layouts, built) => basename((await traceIn(layouts, built)).template.path);
  const HEADING = '<h1 class="post-title wide"></h1><p class="post-date small"></p>';
  const CARD = '<div class="card wide"><hr class="rule thin"><br>';

  test.each([
    ['the tags before it stand after that one', ['<a href="{{ .Up }}">Up</a>', HEADING], `${HEADING}<a href="/x">`],
    ['it lacks a class that one always prints', [CARD, '<a class="tab {{ .State }}">'], `${CARD}<a class="x">`],
    ['it lacks the end of that one’s id', [CARD, '<a id="{{ .ID }}-tab">'], `${CARD}<a id="rye-link">`],
  ])('has no template if %s', async (_, lines, built) => expect(await lineOf(lines, built)).toBeUndefined());

  test.each([
    ['an attribute', ['<a class="card" target="_blank">', '<a class="card">'], '<a class="card">'],
    [
      'a value',
      ['<a class="card big" rel="prev">', '<a class="card big" rel="next">'],
      '<a class="card big" rel="next">',
    ],
    ['a class under a condition', ['<a class="x">', '<a class="tab {{ if .On }}on{{ end }}">'], '<a class="tab">'],
    ['a bound class', ['<a class="x">', '<a class="tab" :class="{ on }">'], '<a class="tab on">'],
    ['an id under a condition', ['<a class="x">', '<a class="tab" {{ if .On }}id="on"{{ end }}>'], '<a class="tab">'],
  ])('is found where the two differ in %s', async (_, lines, built) => expect(await lineOf(lines, built)).toBe(2));

  test.each([
    '{% include menu.html %}',
    '{{ partial "menu" . }}',
    '{{- template "partials/menu.html" . -}}',
    "<%- include('./menu') %>",
  ])('is told apart by the partial that %s prints in it', async (statement) => {
    const column = (inside) => `<div class="column narrow">${inside}</div>`;
    const list = '<ul class="side-menu"><li class="chapter">Rye</li></ul>';
    const layouts = {
      'page.html': column(statement),
      'partials/menu.html': list,
      'partials/footer.html': column('<p>Baked daily</p>'),
    };
    expect(await fileOf(layouts, column(list))).toBe('page.html');
  });

  test('is found beside a partial that includes itself a thousand times', async () => {
    const [tag, statement] = ['<div class="bar wide">', '{{ partial "tree.html" . }}'];
    const layouts = { 'page.html': tag + statement, 'partials/tree.html': statement.repeat(1000) };
    expect(await fileOf(layouts, tag)).toBe('page.html');
  });

  test('is not put down to a long template, where a short partial writes it too', async () => {
    const hero = '<div class="hero wide"><p class="title"></p></div>';
    const rest = '<section class="section"><div class="text">';
    const layouts = { 'page.html': `${hero}${rest}<hr class="end">`, 'partials/hero.html': hero };
    const { template, twins } = await traceIn(layouts, `${hero}<section class="section"><div>`);
    expect([template, twins.map(({ path }) => basename(path)).sort()]).toEqual([undefined, ['hero.html', 'page.html']]);
  });

  test('is in the layout that has most of the page, in itself or in its partials', async () => {
    const top = `<div class="bar wide">${'<br>'.repeat(5)}</div>`;
    const [text, pager] = ['<div class="text"><p class="lead"></p></div>', '<p class="pager"></p>'];
    const layouts = {
      'post.html': `<body>${top}{{ partial "text.html" . }}${pager}`,
      'search.html': `<body>${top}${text}`,
      'partials/text.html': text,
    };
    expect(await fileOf(layouts, top + text + pager)).toBe('post.html');
  });
});

const OWN_URL = '{% for a in all %}{% capture url %}{{ a }}/{% endcapture %}{{ url }}{% endfor %}';

test.each([
  ['each sets it before it uses it', false, OWN_URL, OWN_URL, ''],
  ['each declares its own', false, '{{ $n := 1 }}{{ $n }}', '{{ $n := 2 }}{{ $n }}', ''],
  ['what follows sets its own too', false, OWN_URL, OWN_URL, OWN_URL],
  ['what follows uses the last value', true, OWN_URL, OWN_URL, '{{ url }}'],
  ['one only uses it', true, OWN_URL, '{{ url }}', ''],
  ['one sets it under a condition', true, OWN_URL, '{% if a %}{% assign url = 1 %}{% endif %}{{ url }}', ''],
  ['one sets it in another branch', true, OWN_URL, '{% if a %}{% assign url = 1 %}{% else %}{{ url }}{% endif %}', ''],
  ['one adds to it', true, OWN_URL, '{% assign url = url | append: 1 %}', ''],
  ['one captures it with its old value', true, OWN_URL, '{% capture url %}{{ url }}/{% endcapture %}', ''],
  ['one assigns to the other’s', true, '{{ $n := 1 }}', '{{ $n = 2 }}', ''],
])(
  'where two parts of a template name one variable and %s, that their order matters is %s',
  (_, matters, one, other, rest) => {
    const file = { text: one + other + rest };
    const parts = [
      { file, start: 0, end: one.length },
      { file, start: one.length, end: one.length + other.length },
    ];
    expect([sharedVariable(...parts), sharedVariable(...parts.toReversed())].map(Boolean)).toEqual([matters, matters]);
  },
);

describe('settings', () => {
  test.each([
    'theme: material # ours\nnav: []',
    "theme:\n    # ours\n    name: 'material'\nnav: []",
    '\ufefftheme:\r\n  name: material # ours\r\nnav: []',
  ])('a YAML key is added to %j', (text) => {
    const changed = withYamlKey(text, 'theme', 'custom_dir', 'overrides');
    expect(parse(changed)).toEqual({ theme: { name: 'material', custom_dir: 'overrides' }, nav: [] });
    expect(changed).toContain('# ours');
  });

  test.each([
    ["starlight({ title: 'A' })", { title: 'A', components: { X: 'x' } }],
    [
      'starlight({\n\t// components: none\n\tsidebar: [{ components: 1 }],\n})',
      { sidebar: [{ components: 1 }], components: { X: 'x' } },
    ],
    ["starlight({ 'components': { Y: 'y' } })", { components: { X: 'x', Y: 'y' } }],
    ['starlight({})', { components: { X: 'x' } }],
  ])('an option is added to %j', (code, expected) => {
    const changed = withOptionEntries(code, 'starlight', 'components', { X: 'x' });
    expect(new Function('starlight', `return ${changed}`)((options) => options)).toEqual(expected);
  });

  test.each([
    'starlight(options)',
    'starlight({ ...shared })',
    'starlight({ components })',
    'a ? starlight({}) : starlight({})',
  ])('%s is left alone', (code) =>
    expect(withOptionEntries(code, 'starlight', 'components', { X: 'x' })).toBeUndefined(),
  );
});

describe('edits to a template', () => {
  test('an image gets an alt, unless code may print one', () => {
    expect(withAlt({ text: '<img src="{{ .Logo }}">' }, 0)).toEqual({
      text: '<img alt="" src="{{ .Logo }}">',
      cursor: 10,
    });
    expect(withAlt({ text: '<img {{ with .Alt }}alt="{{ . }}"{{ end }}>' }, 0)).toBeUndefined();
  });

  test.each([
    ['<p class="title">{{ .Title }} <b>new</b></p><p>', '<h1 class="title">{{ .Title }} <b>new</b></h1><p>'],
    ['<div>{{ .Title }}<p>More</p></div>', undefined],
    ['<h2>{{ .Title }}{{ if .Draft }}</h2>{{ end }}', undefined],
  ])('the headline %s is made an H1 if that is sound', (text, expected) =>
    expect(withH1({ text }, 0)?.text).toBe(expected),
  );

  test('an empty link gets its label, unless that is conditional', () => {
    expect(withLabelInLink({ text: '<a aria-label="{{ .Title }}"></a>' }, 0).text).toMatch(
      /><span [^>]+>\{\{ .Title \}\}<\/span><\/a>$/,
    );
    expect(withLabelInLink({ text: '<a {{ with .T }}aria-label="{{ . }}"{{ end }}></a>' }, 0)).toBeUndefined();
  });
});

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { visitPages } from '../../src/site/audit/pages';
import { disk } from '../../src/site/disk';
import { ancestors, join as joinPath, resolve, withSlashes } from '../../src/site/paths';
import { Project } from '../../src/site/project';
import { build } from '../support/awkward-generator.mjs';
import { cli, inThread, wholePage } from '../support/pages.mjs';
import { paragraph } from '../support/posts.mjs';
import { folderWith, writeFiles } from '../support/programs.mjs';
import { readInSite } from '../support/rebuild.mjs';

const post = (n, title = 'Rye') =>
  `---\ntitle: ${title}\n---\nLoaf ${n} was baked on day ${n} by baker ${n} in oven ${n}.\n\n${paragraph(n)}\n`;
const withKeys = (keys) => `---\n${keys}\n---\nIt rests.\n`;
const REDIRECT = '<!doctype html><title>Rye</title><meta http-equiv="refresh" content="0; url=/en/">';
const contextIn = (files, path) => {
  const root = folderWith({ [path]: post(1), ...files });
  return new Project(disk, inThread).contextOf({ path: join(root, path), text: files[path] ?? post(1), top: root });
};
const HUGO_LANGUAGES = 'baseURL="https://a.example/"\n[languages.en]\n[languages.de]\n';
const DOCUSAURUS = {
  'docusaurus.config.js':
    "const baseUrl = '/b/';\nexport default { themeConfig: { url: 'no' }, url: process.env.URL || 'https://a.example', baseUrl, presets: [['classic', { blog: { routeBasePath: 'news' } }]] };",
  'versions.json': '["2.0", "1.0"]',
};

test.each([
  [{ 'hugo.toml': HUGO_LANGUAGES }, 'content/a.de.md', 'https://a.example/de/a/'],
  [
    {
      'config/_default/hugo.toml': 'baseURL="https://a.example/"',
      'config/_default/languages.en.toml': 'contentDir="content/english"',
      'config/_default/languages.fr.yaml': 'contentDir: content/french',
    },
    'content/french/a.md',
    'https://a.example/fr/a/',
  ],
  [
    { 'hugo.toml': 'baseURL="https://a.example/"', 'content/.git': 'gitdir: ../.git/modules/content' },
    'content/a.md',
    'https://a.example/a/',
  ],
  [
    { 'hugo.toml': `defaultContentLanguageInSubdir=true\n${HUGO_LANGUAGES}` },
    'content/_index.md',
    'https://a.example/en/',
  ],
  [{ 'hugo.toml': `${HUGO_LANGUAGES}contentDir="content/de"` }, 'content/de/docs/a.md', 'https://a.example/de/docs/a/'],
  [{ 'hugo.toml': '[[module.mounts]]\nsource="notes"\ntarget="content/n"' }, 'notes/a.md', 'https://example.com/n/a/'],
  [
    {
      'config/_default/hugo.toml': 'baseURL="http://localhost/"',
      'config/production/hugo.yaml': 'baseurl: https://a.example',
    },
    'content/a.md',
    'https://a.example/a/',
  ],
  [
    { 'mkdocs.yml': 'INHERIT: base.yml', 'base.yml': 'docs_dir: !ENV [DOCS, pages]\nsite_url: !ENV URL' },
    'pages/a.md',
    'https://example.com/a/',
  ],
  [
    { 'mkdocs.yml': 'plugins: [blog]', 'docs/blog/posts/a.md': withKeys('title: New rye\ndate: 2024-02-03') },
    'docs/blog/posts/a.md',
    'https://example.com/blog/2024/02/03/new-rye/',
  ],
  [{ 'zensical.toml': '[project]\nsite_url="https://a.example/"' }, 'docs/a.md', 'https://a.example/a/'],
  [DOCUSAURUS, 'docs/1.2-release.md', 'https://a.example/b/docs/next/1.2-release'],
  [DOCUSAURUS, 'versioned_docs/version-2.0/01-a.md', 'https://a.example/b/docs/a'],
  [DOCUSAURUS, 'i18n/fr/docusaurus-plugin-content-docs/version-1.0/a.md', 'https://a.example/b/fr/docs/1.0/a'],
  [DOCUSAURUS, 'blog/2024-02-03-a.md', 'https://a.example/b/news/2024/02/03/a'],
  [
    { 'website/docusaurus.config.js': "export default { presets: [['classic', { docs: { path: '../docs' } }]] }" },
    'docs/a.md',
    'https://example.com/docs/a',
  ],
  [
    { '_config.yml': 'collections_dir: c\npermalink: /:year/:i_month/:title/' },
    'c/_posts/2024-02-03-a.md',
    'https://example.com/2024/2/a/',
  ],
  [
    { '_config.yml': 'defaults: [{ scope: { path: n }, values: { permalink: "/x/:basename/" } }]' },
    'n/a.md',
    'https://example.com/x/a/',
  ],
  [
    {
      '.vitepress/config.ts':
        "import { shared } from './shared'\nexport default { ...shared, themeConfig: { sidebar: { a: { base: '/no/' } } } }",
      '.vitepress/shared.ts': "export const shared = { rewrites: { 'en/:rest*': ':rest*' } }",
    },
    'en/a/b.md',
    'https://example.com/a/b.html',
  ],
  [{ 'conf.py': 'project = "A"\nhtml_baseurl = "https://a.example/"' }, 'a/b.rst', 'https://a.example/a/b.html'],
  [
    { 'book.toml': '', 'src/SUMMARY.md': '- [A](./a/README.md)' },
    'src/a/README.md',
    'https://example.com/a/index.html',
  ],
  [
    { 'config.toml': 'base_url="https://a.example"\ntitle="A"\n[languages.fr]' },
    'content/b/2024-02-03-My_post.fr.md',
    'https://a.example/fr/b/my-post/',
  ],
  [{ '_config.yml': 'public_dir: public' }, 'source/a.md', 'https://example.com/a.html'],
  [{ 'mkdocs.yml': 'docs_dir: a/pages', 'a/mkdocs.yml': '' }, 'a/pages/b.md', 'https://example.com/b/'],
  [{ 'gatsby-config.js': '' }, 'src/pages/a.md', 'https://example.com/a/'],
])('the configuration is read as the generator reads it: %j, %s', async (files, path, url) => {
  const { options, notAPage } = await contextIn(files, path);
  expect([options.url, notAPage]).toEqual([url, undefined]);
});

test.each([
  [
    {
      'config/_default/hugo.toml': '[markup.goldmark.renderer]\nunsafe=true',
      'config/_default/markup.toml': '[highlight]',
    },
    true,
  ],
  [{ 'hugo.toml': '', 'config/_default/markup.toml': '[goldmark.renderer]\nunsafe=true' }, true],
  [
    {
      'hugo.toml': 'theme="t"\n[markup]\n_merge="deep"',
      'themes/t/hugo.toml': '[markup.goldmark.renderer]\nunsafe=true',
    },
    true,
  ],
  [{ 'hugo.toml': 'theme="t"', 'themes/t/hugo.toml': '[markup.goldmark.renderer]\nunsafe=true' }, false],
])('Hugo keeps raw HTML with %j: %s', async (files, rawHtml) =>
  expect((await contextIn(files, 'content/a.md')).options.rawHtml).toBe(rawHtml),
);

test.each([
  [{ 'hugo.toml': '', 'layouts/robots.txt': 'User-agent: *' }, 'content/a.md', false],
  [{ 'hugo.toml': 'enableRobotsTXT=true', 'layouts/robots.txt': 'User-agent: *' }, 'content/a.md', true],
  [
    {
      '.vitepress/config.js': "export default { srcDir: 'src', themeConfig: { sidebar: { a: { base: '/a/' } } } }",
      'src/public/robots.txt': '',
    },
    'src/a.md',
    true,
  ],
  [{ 'next.config.js': '', 'app/robots.txt': 'User-agent: *' }, 'app/page.mdx', true],
])('robots.txt is where the generator takes it from: %j', async (files, path, isFound) =>
  expect((await contextIn(files, path)).robotsPath !== undefined).toBe(isFound),
);

test.each([
  ['hugo.toml', '', 'content/a.md', 'Draft: true', /draft/],
  ['hugo.toml', '', 'content/a.md', 'expiryDate: 2001-01-01', /expired/],
  ['hugo.toml', '', 'content/a.md', 'date: 2999-01-01', /future/],
  ['hugo.toml', 'buildDrafts=true', 'content/a.md', 'draft: true', /^$/],
  ['_config.yml', '', '_drafts/a.md', 'a: b', /draft/],
  ['_config.yml', '', 'a.md', 'redirect_to: [https://b.example/]', /redirects/],
  ['_config.yml', '', 'a.md', 'published: false', /not published/],
  ['_config.yml', 'exclude: [notes]', 'notes/a.md', 'a: b', /leaves it out/],
  ['_config.yml', 'collections: { team: { output: false } }', '_team/a.md', 'a: b', /no output/],
  ['mkdocs.yml', 'exclude_docs: /private/', 'docs/private/a.md', 'a: b', /leaves it out/],
  ['mkdocs.yml', '', 'docs/templates/a.md', 'a: b', /leaves it out/],
  ['astro.config.mjs', '', 'src/content/docs/_a.md', 'a: b', /underscore/],
  ['docusaurus.config.js', '', 'docs/a.md', 'draft: true', /draft/],
  [
    'docusaurus.config.js',
    'export default { docs: { includeCurrentVersion: false } }',
    'docs/a.md',
    'a: b',
    /next version/,
  ],
  ['.eleventy.js', '', 'a.md', 'permalink: false', /permalink/],
  ['book.toml', '', 'src/a.md', 'a: b', /SUMMARY/],
])('with %s %j, %s with %j is no page because %s', async (config, settings, path, keys, why) =>
  expect((await contextIn({ [config]: settings, [path]: withKeys(keys) }, path)).notAPage ?? '').toMatch(why),
);

test('a template beside the Markdown that it generates is no second source of that page', async () => {
  const text = withKeys('title: Rye');
  const files = {
    '_config.yml': '',
    'rye.md': text,
    'rye.erb': text,
    '_site/rye.html': '<title>Rye</title><p>Rye</p></html>',
  };
  const [markdown, template] = await Promise.all(['rye.md', 'rye.erb'].map((path) => contextIn(files, path)));
  expect([markdown.layout.kind, template.notAPage]).toEqual(['built', 'no built page comes from it']);
});

test.each([
  ['notes/notes.json', '{ "permalink": false }'],
  ['notes/notes.11tydata.js', 'export default { permalink: false };'],
])('Eleventy’s %s keeps its folder from being published', async (name, data) => {
  const files = { '.eleventy.js': '', [name]: data, 'notes/old/a.md': '# A' };
  expect((await contextIn(files, 'notes/old/a.md')).notAPage).toMatch(/permalink/);
});

describe('by its text', () => {
  const FOLDER = { '.first-read.json': '{"buildFolder": "out"}' };
  const found = async (files, path) => {
    const { layout } = await contextIn(files, path);
    return [layout.kind, layout.path?.replace(/.*\/(out|site|public)\//, '')];
  };

  test('a page is found where no rule leads, and not in a list that quotes it', async () => {
    const all = build(post(1) + [2, 3, 4].map((n) => `\n${paragraph(n * 10)}\n`).join(''));
    expect(
      await found(
        { ...FOLDER, 'out/all.html': all, 'out/p/17.html': build(post(1)), 'out/p/18.html': build(post(2)) },
        'notes/a.md',
      ),
    ).toEqual(['built', 'p/17.html']);
  });

  test('versions with one text are told apart by their paths', async () => {
    const files = {
      ...FOLDER,
      'out/v1/a.html': build(post(1)),
      'out/v2/a.html': build(post(1)),
      'src/v1/a.md': post(1),
    };
    expect(await found(files, 'src/v2/a.md')).toEqual(['built', 'v2/a.html']);
  });

  test('a redirect at the route is passed over', async () =>
    expect(
      await found(
        { 'hugo.toml': '', 'public/a/index.html': REDIRECT, 'public/en/a/index.html': build(post(1)) },
        'content/a.md',
      ),
    ).toEqual(['built', 'en/a/index.html']));

  test('a copy of another source does not take that one’s page', async () => {
    const files = { 'mkdocs.yml': '', 'docs/guide/rye.md': post(1), 'site/guide/rye/index.html': build(post(1)) };
    const { layout, options } = await contextIn(files, 'docs/pro/rye.md');
    expect([layout.kind, options.url]).toEqual(['borrowed', 'https://example.com/pro/rye/']);
  });

  test('where code decides the routes, a new file is a page if its neighbour is one', async () => {
    const files = { 'next.config.js': '', 'posts/a.md': post(2), 'out/blog/a.html': build(post(2)) };
    expect(await found(files, 'posts/b.md')).toEqual(['borrowed', 'blog/a.html']);
    expect((await contextIn(files, 'notes/b.md')).notAPage).toBe('no built page comes from it');
  });

  test('HTML with front matter is read as its built page', async () =>
    expect(await found({ '_config.yml': 'destination: out', 'out/a.html': build(post(1)) }, 'a.html')).toEqual([
      'built',
      'a.html',
    ]));

  test('the build is read once, however many sources are looked for', async () => {
    const numbers = Array.from({ length: 30 }, (_, n) => n);
    const root = folderWith({
      ...FOLDER,
      ...Object.fromEntries(
        numbers.flatMap((n) => [
          [`src/${n}.md`, `Note ${n} has nothing in common with any page.`],
          [`out/p${n}.html`, build(post(n))],
        ]),
      ),
    });
    let printed = 0;
    const run = (task, args) => {
      if (task === 'pagePrints') printed += args[0].length;
      return inThread.run(task, args);
    };
    const project = new Project(disk, { run });
    for (const n of numbers) await project.contextOf({ path: join(root, `src/${n}.md`), text: '', top: root });
    expect(printed).toBe(numbers.length);
  });

  test('a component is no page, and no worker is asked about it', async () => {
    const text = `<p>${paragraph(1)}</p>`;
    const root = folderWith({
      'astro.config.mjs': '',
      'src/components/Card.astro': text,
      'dist/index.html': build(post(1)),
    });
    const context = await new Project(disk, {}).contextOf({
      path: join(root, 'src/components/Card.astro'),
      text,
      top: root,
    });
    expect([context.notAPage, context.options.layout]).toEqual(['no built page comes from it', undefined]);
  });
});

test('git’s copy tells what was built, where the page alone could not', async () => {
  const root = folderWith({ 'hugo.toml': '', 'content/a.md': `${post(1)}\n{{< hours >}}\n\n${paragraph(2)}\n` });
  writeFiles(root, { 'public/a/index.html': build(`${post(1)}\n{{< hours >}}\n\n${paragraph(2)}\n`) });
  for (const args of [
    ['init'],
    ['add', 'content'],
    ['-c', 'user.name=A', '-c', 'user.email=a@example.com', 'commit', '-m', 'A'],
  ])
    execFileSync('git', args, { cwd: root, stdio: 'ignore' });
  writeFiles(root, { 'content/a.md': `${post(1)}\n{{< hours >}}\n` });
  const text = (await readInSite(root, 'content/a.md')).lines.join('');
  expect([text.includes('The shop is open'), text.includes('batch 7')]).toEqual([true, false]);
});

test('an audit has the pages, and no drafts, components or error pages', async () => {
  const page = '<h1>Shop</h1>\n<p>We sell rye and spelt on every day of the week.</p>';
  const root = folderWith({
    'astro.config.mjs': '',
    'src/pages/shop.astro': page,
    'src/pages/[slug].astro': '<p>{a}</p>',
    'src/pages/themes/a.md': post(1),
    'src/pages/draft.md': withKeys('draft: true'),
    'src/components/Card.astro': '<img src="a.png">',
    'dist/shop/index.html': wholePage(page),
    'dist/themes/a/index.html': build(post(1)),
    'dist/500.html': wholePage(''),
  });
  const { status, stdout } = await cli(root, 'audit', '.', 'src/components/Card.astro', '--format', 'json');
  expect([
    status,
    JSON.parse(stdout)
      .pages.map(({ path }) => path)
      .sort(),
  ]).toEqual([0, ['src/pages/shop.astro', 'src/pages/themes/a.md']]);
});

test('a network path keeps both of its slashes', async () => {
  const share = '//wsl.localhost/Ubuntu';
  expect([
    withSlashes('\\\\wsl.localhost\\Ubuntu\\a'),
    joinPath(share, 'a'),
    resolve(`${share}/a`, '../b'),
    ancestors(`${share}/a`),
  ]).toEqual([`${share}/a`, `${share}/a`, `${share}/b`, [`${share}/a`, share]]);
  const root = folderWith({ 'a/mkdocs.yml': '', 'a/docs/b.md': post(1), 'a/site/b/index.html': build(post(1)) });
  const files = Object.fromEntries(
    Object.entries(disk).map(([name, call]) => [name, (path) => call(path.replace(share, root))]),
  );
  const { layout } = await new Project(files, inThread).contextOf({
    path: `${share}/a/docs/b.md`,
    text: post(1),
    top: `${share}/a`,
  });
  expect(layout).toEqual({ kind: 'built', path: `${share}/a/site/b/index.html` });
});

describe.each([
  ['Jekyll', { '_config.yml': 'title: Bakery' }, 'docs'],
  ['Hugo', { 'hugo.toml': 'baseURL="https://a.example/"' }, 'content/docs'],
])('a %s site with no build', (_, config, folder) => {
  const headed = (n) => `---\ntitle: Rye ${n}\n---\n\n# Baking rye ${n}\n\n${paragraph(n)}\n`;
  async function headlinesAmong(neighbour) {
    const neighbours = Object.fromEntries([2, 3, 4, 5].map((n) => [`${folder}/${n}.md`, neighbour(n)]));
    const path = `${folder}/new/1.md`;
    const { lines } = await readInSite(folderWith({ ...config, ...neighbours, [path]: headed(1) }), path);
    return lines.filter((line) => line.startsWith('# '));
  }

  test('prints no title above a page’s H1 where the pages write their own', async () => {
    expect(await headlinesAmong(headed)).toEqual(['# Baking rye 1']);
  });

  test('prints the title too where the other pages rely on that', async () => {
    expect(await headlinesAmong(post)).toEqual(['# Rye 1', '# Baking rye 1']);
  });
});

test('progress counts a source and its built page as one page', async () => {
  const names = ['a', 'b', 'c'];
  const files = {
    ...Object.fromEntries(names.map((name, i) => [`docs/${name}.md`, post(i)])),
    ...Object.fromEntries([...names, 'tags'].map((name, i) => [`site/${name}/index.html`, build(post(i))])),
  };
  const root = folderWith({ 'mkdocs.yml': '', ...files });
  const project = new Project(disk, inThread);
  const targets = Object.keys(files).map((path) => ({ project, path: join(root, path), top: root }));
  const [told, visited] = [[], []];
  const onPage = (done, total) => told.push(`${done} of ${total}`);
  const visit = async ({ path }) => visited.push(path);
  await visitPages(targets, 1, { onPage }, visit, (_, why) => expect.unreachable(why));
  expect([visited.length, told]).toEqual([4, ['1 of 4', '2 of 4', '3 of 4', '4 of 4']]);
});

import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { disk } from '../../src/site/disk';
import { fileAt } from '../../src/site/links';
import { ancestors, relative, resolve, withSlashes } from '../../src/site/paths';
import { Project } from '../../src/site/project';
import { withoutQuery, withPageQueries } from '../../src/site/settings/edit';
import { parseSettings } from '../../src/site/settings/parse';
import { inContent, inThread, PROSE, wholePage } from '../support/pages.mjs';
import { folderWith, writeFiles } from '../support/programs.mjs';
import { readInSite } from '../support/rebuild.mjs';

const POST =
  '---\ntitle: Resting rye bread\n---\nA rye loaf needs a full day of rest before you cut it, or the crumb stays gummy.\n';
const BUILT = inContent('');

describe('the built page', () => {
  test.each([
    [
      'Hugo in a monorepo',
      { 'web/config/_default/hugo.yaml': 'baseURL: https://a.example/x/' },
      'web/content/Rye Bread/index.md',
      'web/public/rye-bread/index.html',
      'https://a.example/x/rye-bread/',
    ],
    [
      'Jekyll',
      { '_config.yml': 'url: https://a.example\nbaseurl: /b\npermalink: pretty' },
      '_posts/2026-05-03-rye.md',
      '_site/2026/05/03/rye/index.html',
      'https://a.example/b/2026/05/03/rye/',
    ],
    ['Eleventy', { '.eleventy.js': '' }, 'rye.md', '_site/rye/index.html', 'https://example.com/rye/'],
    [
      'MkDocs',
      { 'mkdocs.yml': 'use_directory_urls: false\nx: !!python/name:a.b' },
      'docs/a/README.md',
      'site/a/index.html',
      'https://example.com/a/index.html',
    ],
    [
      'Docusaurus',
      {
        'docusaurus.config.ts':
          "// url: 'https://no.example'\nexport default { url: 'https://a.example', baseUrl: '/' }",
      },
      'docs/02-bread/01-rye.md',
      'build/docs/bread/rye/index.html',
      'https://a.example/docs/bread/rye',
    ],
    [
      'Astro, by title and text',
      { 'astro.config.mjs': "throw new Error('never run')" },
      'src/content/notes/a.md',
      'dist/journal/17/index.html',
      'https://example.com/journal/17/',
    ],
    [
      'VitePress',
      { 'docs/.vitepress/cache/a': '' },
      'docs/rye.md',
      'docs/.vitepress/dist/rye.html',
      'https://example.com/rye.html',
    ],
    [
      'Next.js',
      { 'next.config.js': '' },
      'app/(blog)/rye/page.mdx',
      '.next/server/app/rye.html',
      'https://example.com/rye',
    ],
    [
      'a setting',
      { '.first-read.json': '{"builtPage": "x/y.html"}' },
      'rye.md',
      'x/y.html',
      'https://example.com/rye.md',
    ],
  ])('%s', async (_, files, source, built, url) => {
    const root = folderWith({ ...files, [source]: POST, [built]: BUILT });
    expect(await readInSite(root, source)).toMatchObject({ layout: join(root, built), url, incomplete: undefined });
  });

  test('with no build, the advice names the command, and navigation is not run', async () => {
    const { context, notRun } = await readInSite(folderWith({ 'hugo.toml': '', 'content/a.md': POST }), 'content/a.md');
    expect(context.layout).toEqual({ kind: 'none', advice: expect.stringContaining('“hugo”') });
    expect(notRun).toContain('heavy-navigation');
  });

  test.each([
    ['an unreadable configuration', { 'mkdocs.yml': 'a: [' }, /mkdocs\.yml cannot be read/],
    ['a half-written build', { 'site/a/index.html': BUILT.slice(0, 220) }, /site\/a\/index\.html cannot be used/],
    ['an empty build', { 'site/a/index.html': '' }, /site\/a\/index\.html cannot be used/],
  ])('%s is named, and the Markdown is read alone', async (_, files, why) => {
    const result = await readInSite(
      folderWith({ 'mkdocs.yml': '', 'docs/a.md': POST, 'site/a/index.html': BUILT, ...files }),
      'docs/a.md',
    );
    expect(result.context.problem).toMatch(why);
    expect([result.layout, result.lines[2].trim()]).toEqual([undefined, '# Resting rye bread']);
  });

  test('a page that is built with no layout, and is only a list, is not taken for an empty one', async () => {
    const files = {
      'mkdocs.yml': '',
      'docs/a.md': '- Rye\n- Spelt\n',
      'site/a/index.html': '<ul><li>Rye</li><li>Spelt</li></ul>',
    };
    expect((await readInSite(folderWith(files), 'docs/a.md')).context.problem).toBeUndefined();
  });

  test('after a save, text that a sibling has too stays with the layout', async () => {
    const ending = '<p>Questions? Write to us at the shop.</p>';
    const root = folderWith({
      'hugo.toml': '',
      'content/b.md': POST,
      'content/a.md': POST,
      'public/a/index.html': inContent(`<p>This old ending was deleted from the post.</p>${ending}`),
      'public/b/index.html': inContent(ending),
    });
    utimesSync(join(root, 'public/a/index.html'), 0, 0);
    expect((await readInSite(root, 'content/a.md')).lines.join('')).toMatch(/gummy\.Questions\? Write/);
  });

  test('file dates that mislead leave no old text behind', async () => {
    const root = folderWith({
      'hugo.toml': '',
      'content/a.md': POST.replace(/A rye.*/, 'Something new is said here, at some length.'),
      'public/a/index.html': BUILT,
    });
    utimesSync(join(root, 'content/a.md'), 0, 0);
    expect((await readInSite(root, 'content/a.md')).lines.join('')).not.toContain('gummy');
  });
});

test.each([
  ['the nearest folder with one', { 'www/robots.txt': 'User-agent: *\nDisallow: /a/' }, 'www/a/b.html', true],
  [
    'siteRoot',
    {
      '.first-read.json': '{"siteRoot":"www","siteUrl":"https://a.example/x"}',
      'www/robots.txt': 'User-agent: *\nDisallow: /x/b',
    },
    'www/b.html',
    true,
  ],
  [
    'a generator’s static folder',
    { 'hugo.toml': '', 'static/robots.txt': 'User-agent: *\nDisallow: /b/' },
    'content/b.md',
    true,
  ],
  [
    'a site under a base path',
    { 'hugo.toml': 'baseURL="https://a.example/x/"', 'static/robots.txt': 'User-agent: *\nDisallow: /' },
    'content/b.md',
    false,
  ],
])('robots.txt: %s', async (_, files, path, isBlocked) => {
  expect(
    Boolean((await readInSite(folderWith({ ...files, [path]: path.endsWith('md') ? POST : BUILT }), path)).refusal),
  ).toBe(isBlocked);
});

test.each([
  ['README.md', {}, true],
  ['AGENTS.md', {}, true],
  ['node_modules/a/b.html', {}, true],
  ['drafts/a.md', { '.gitignore': 'drafts/' }, true],
  ['a.md', { '.first-read.json': '{"exclude":["*.md"]}' }, true],
  ['README.md', { '.first-read.json': '{"include":["README.md"]}' }, false],
  ['docs/changelog.md', { 'mkdocs.yml': '' }, false],
  ['site/a.html', { 'mkdocs.yml': '', '.gitignore': 'site' }, false],
  ['contributing.md', { '_config.yml': '', 'contributing.md': '---\nlayout: default\n---\n' }, false],
  ['SKILL.md', { '_config.yml': '', 'SKILL.md': '---\nname: bake\n---\n' }, true],
  ['license.html', {}, false],
  ['history-of-rye.md', {}, false],
])('%s with %j: left alone is %s', async (path, files, expected) => {
  const root = folderWith({ [path]: '', ...files });
  expect(Boolean((await new Project(disk, inThread).locate(join(root, path), root)).notAPage)).toBe(expected);
});

describe('settings', () => {
  test('overrides apply by glob, and queries add up', async () => {
    const settings =
      '// ours\n{"queries":["a"],"rules":{"h1-missing":"off"},"overrides":[{"files":"blog/**","queries":["b"],"rules":{"hidden-text":"error"},"windowTokens":99},{"files":"*.md","windowTokens":5},],}';
    const root = folderWith({ '.first-read.json': `\ufeff${settings}` });
    expect(
      await new Project(disk, inThread).settings.resolve(join(root, 'blog/x/a.html'), {
        reader: 'chatgpt-search',
        windowTokens: 1,
      }),
    ).toMatchObject({
      queries: ['a', 'b'],
      rules: { 'h1-missing': 'off', 'hidden-text': 'error' },
      windowTokens: 99,
      reader: 'chatgpt-search',
    });
  });

  test('the last good settings stay while the file is broken', async () => {
    const root = folderWith({ '.first-read.json': '{"windowTokens": 99}' });
    const project = new Project(disk, inThread);
    await project.settings.resolve(join(root, 'a.html'), {});
    writeFiles(root, { '.first-read.json': '{\n"windowTokens": "many"}' });
    project.cache.forget(join(root, '.first-read.json'));
    expect(await project.settings.resolve(join(root, 'a.html'), {})).toMatchObject({
      windowTokens: 99,
      file: { problems: [{ line: 2, message: '"windowTokens" must be a whole number.' }] },
    });
  });

  test('an unknown name is told, and the rest applies', () => {
    expect(parseSettings('{"rules":{"later-rule":"off"},"reader":"chatgpt-search"}')).toMatchObject({
      settings: { reader: 'chatgpt-search' },
      problems: [{ isFatal: false }],
    });
  });

  test('edits keep comments, and reach only their page', async () => {
    const added = withPageQueries('{\n\t// ours\n\t"reader": "deep-research"\n}\n', '[id] (1).md', ['rye', 'oat']);
    const root = folderWith({ '.first-read.json': withoutQuery(added, '[id] (1).md', 'oat') });
    const queriesOf = async (path) =>
      (await new Project(disk, inThread).settings.resolve(join(root, path), {})).queries;
    expect([added.includes('\t// ours'), await queriesOf('[id] (1).md'), await queriesOf('x/[id] (1).md')]).toEqual([
      true,
      ['rye'],
      [],
    ]);
  });
});

test.each([
  ['https://a.example/b/', 'docs/b.md'],
  ['https://a.example/a/b.md', 'docs/b.md'],
  ['https://a.example/b/#x', 'docs/b.md'],
  ['https://a.example/tags/', 'site/tags/index.html'],
  ['https://b.example/b/', undefined],
  ['https://a.example/%2e%2e/mkdocs.yml', undefined],
])('the link %s leads to %s', async (address, expected) => {
  const root = folderWith({
    'mkdocs.yml': 'site_url: https://a.example',
    'docs/a.md': '',
    'docs/b.md': '',
    'site/tags/index.html': wholePage(PROSE),
  });
  const project = new Project(disk, inThread);
  const from = { path: join(root, 'docs/a.md'), url: 'https://a.example/a/' };
  expect(await fileAt(project, (await project.locate(from.path, root)).site, from, address)).toBe(
    expected && join(root, expected),
  );
});

test('Windows paths resolve as others do', async () => {
  expect([
    withSlashes('C:\\a\\b.md'),
    ancestors('C:/a'),
    relative('C:/a', 'C:/a/b/c.md'),
    resolve('C:/a', '..\\b'),
  ]).toEqual(['C:/a/b.md', ['C:/a', 'C:/'], 'b/c.md', 'C:/b']);
  const root = folderWith({
    'my site/mkdocs.yml': '',
    'my site/docs/é a.md': POST,
    'my site/site/é a/index.html': BUILT,
  });
  const files = Object.fromEntries(
    Object.entries(disk).map(([name, call]) => [name, (path) => call(path.replace(/^C:/, root))]),
  );
  const { options } = await new Project(files, inThread).contextOf({
    path: 'C:/my site/docs/é a.md',
    text: POST,
    top: 'C:/my site',
  });
  expect([options.layout.path, options.url]).toEqual([
    'C:/my site/site/é a/index.html',
    'https://example.com/%C3%A9%20a/',
  ]);
});

import { execFileSync, execSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { changesFor } from '../../src/site/audit/changes';
import { cli, HEADLINE, inContent, menu, PROSE, wholePage } from '../support/pages.mjs';
import { paragraph, postBody } from '../support/posts.mjs';
import { folderWith, isMissing, onPath, ROOT, writeFiles } from '../support/programs.mjs';

const json = async (folder, ...args) => JSON.parse((await cli(folder, ...args, '--format', 'json')).stdout);
const page = (title, body) => wholePage(body, `<title>${title}</title><meta name="description" content="a">`);

describe.skipIf(isMissing(onPath('hugo'), 'Hugo'))('a Hugo site with one logo and one menu', () => {
  const MENU = '{{ partial "menu.html" . }}';
  const MAIN = '<main>{{ block "main" . }}{{ end }}</main>';
  const base = (...parts) =>
    `<!doctype html>\n<title>{{ .Title }}</title>\n<body>\n<header class="top">\n  <img src="{{ "logo.png" | relURL }}">\n</header>\n${parts.join('\n')}\n</body>`;
  const items = '{{ range seq 90 }}<li><a href="/shop/{{ . }}">Loaf {{ . }}</a></li>{{ end }}';
  let folder;
  let before;

  beforeAll(async () => {
    const posts = [0, 1, 2].map((i) => [
      `content/posts/${i}.md`,
      `---\ntitle: Post ${i}\n---\n${postBody(9, i * 20)}\n\n${i ? '' : '![](own.png)'}`,
    ]);
    folder = folderWith({
      'hugo.toml':
        'baseURL = "https://bakery.example/"\ntitle = "The Bakery"\ntheme = "crust"\ndisableKinds = ["taxonomy", "term", "RSS", "sitemap"]\n',
      'layouts/_default/baseof.html': base(MENU, MAIN),
      'layouts/_default/single.html': '{{ define "main" }}<h1>{{ .Title }}</h1>{{ .Content }}{{ end }}',
      'layouts/_default/list.html': `{{ define "main" }}<h1>{{ .Title }}</h1>${PROSE}{{ end }}`,
      'layouts/partials/menu.html': `{{/* the shop */}}\n<nav class="shop {{ if .IsHome }}home{{ end }}"><ul>${items}</ul></nav>`,
      'layouts/partials/pager.html': '<nav class="pager"><ul></ul></nav>',
      'themes/crust/layouts/partials/menu.html': '<nav class="shop"><ul></ul></nav>',
      ...Object.fromEntries(posts),
    });
    execSync('hugo --quiet', { cwd: folder });
    before = await json(folder, 'audit', '.');
  }, 60_000);

  test('each cause is one item, by harm, at its template’s line', () =>
    expect(
      before.changes
        .filter(({ severity }) => severity === 'warning')
        .map(({ rule, paths, example }) => [rule, paths.length, `${example.path}:${example.line}`]),
    ).toEqual([
      ['heavy-navigation', 5, 'layouts/partials/menu.html:2'],
      ['image-alt-missing', 1, expect.stringContaining('content/posts/0.md')],
      ['image-alt-missing', 5, 'layouts/_default/baseof.html:5'],
    ]));

  test('read and SARIF name the template too', async () => {
    const { findings } = await json(folder, 'read', 'content/posts/1.md');
    expect(findings.find(({ rule }) => rule === 'heavy-navigation').layout.template).toEqual({
      path: join(folder, 'layouts/partials/menu.html'),
      line: 2,
    });
    expect((await cli(folder, 'audit', '.', '--format', 'sarif')).stdout).toContain(
      '"uri": "layouts/partials/menu.html"',
    );
  });

  test('a part of the site is told as a part', async () => {
    expect([before.isPartial, before.orphans.length > 0]).toEqual([undefined, true]);
    expect(await json(folder, 'audit', 'content/posts')).toSatisfy(({ isPartial, orphans }) => isPartial && !orphans);
  });

  test('diff shows the gain of mending the template, from a saved audit or from a copy of the build', async () => {
    const old = folderWith({ 'before.json': JSON.stringify(before) });
    cpSync(join(folder, 'public'), join(old, 'public'), { recursive: true });
    writeFiles(folder, { 'layouts/_default/baseof.html': base(MAIN, MENU) });
    execSync('hugo --quiet', { cwd: folder });
    for (const given of [
      [join(old, 'before.json'), '.'],
      [join(old, 'public'), 'public'],
    ]) {
      const { counts, typical } = await json(folder, 'diff', ...given);
      expect(counts).toMatchObject({ changed: 5, added: 0, removed: 0, newFindings: 0 });
      expect(typical.contentLine.old - typical.contentLine.new).toBeGreaterThan(80);
    }
  }, 60_000);
});

describe.skipIf(isMissing(onPath('hugo'), 'Hugo'))('a layout with several faults of one rule', () => {
  const post = (i) => ({ [`content/${i}.md`]: `---\ntitle: Post ${i}\nweight: ${9 - i}\n---\n${postBody(9, i * 20)}` });
  const banner = (alt) => ({ 'layouts/partials/banner.html': `<img class="banner" src="/oven.jpg"${alt}>` });
  const alarms = ({ changes }) => changes.filter(({ rule }) => rule === 'image-alt-missing');
  let folder;
  let before;

  beforeAll(async () => {
    folder = folderWith({
      'hugo.toml': 'baseURL = "https://bakery.example/"\ndisableKinds = ["home", "taxonomy", "term", "RSS", "sitemap"]',
      'layouts/_default/single.html': `<!doctype html><title>{{ .Title }}</title><main><h1>{{ .Title }}</h1>
        {{ partial "banner.html" . }}{{ .Content }}
        {{ range site.RegularPages }}<img class="next-loaf" src="/{{ .File.BaseFileName }}.jpg">{{ end }}</main>`,
      ...banner(''),
      ...post(0),
      ...post(1),
    });
    execSync('hugo --quiet', { cwd: folder });
    before = await json(folder, 'audit', '.');
  }, 60_000);

  test('each template’s line is an item, and a loop is one', () =>
    expect(alarms(before).map(({ pages, example }) => [pages, `${example.path}:${example.line}`])).toEqual([
      [2, 'layouts/partials/banner.html:1'],
      [2, 'layouts/_default/single.html:3'],
    ]));

  test('neither mending the first nor a new value in the loop makes a finding new', async () => {
    const baseline = join(folderWith({ 'before.json': JSON.stringify(before) }), 'before.json');
    writeFiles(folder, { ...banner(' alt="The oven at dawn"'), ...post(2) });
    execSync('hugo --quiet', { cwd: folder });
    const after = await json(folder, 'audit', '.', '--baseline', baseline);
    const left = after.pages.flatMap(({ findings }) => findings).filter(({ rule }) => rule === 'image-alt-missing');
    expect(left).toMatchObject([{ isNew: false, layout: { cause: expect.stringContaining('2.jpg'), pages: 3 } }]);
  }, 60_000);
});

test.each([
  [1, { path: 'public/0.html', isUntraced: true }],
  [5, { path: 'layouts/index.html', isUntraced: undefined }],
])('where %i of 20 pages trace a tag to a template, its item leads to %j', (traced, expected) => {
  const pages = Array.from({ length: 20 }, (_, i) => {
    const template = i < traced ? { path: 'layouts/index.html', line: 8 } : undefined;
    const layout = { path: `public/${i}.html`, cause: 'h1-missing <h2>', severity: 'warning', template };
    return { path: `${i}.md`, firstRead: {}, findings: [{ rule: 'h1-missing', message: '', layout }] };
  });
  expect(changesFor(pages).map(({ example: { path }, isUntraced }) => ({ path, isUntraced }))).toEqual([expected]);
});

test('a menu that sources write themselves is not put down to a layout that has it too', () => {
  const own = { rule: 'heavy-navigation', message: '', tag: '<div class="side">' };
  const template = { path: '_layouts/unused.html', line: 4 };
  const layout = { path: '_site/c.html', cause: `heavy-navigation ${own.tag}`, severity: 'warning', template };
  const pages = [
    { path: 'a.html', layout: '_site/a.html', firstRead: {}, findings: [{ ...own }] },
    { path: '_site/c.html', firstRead: {}, findings: [{ ...own, layout }] },
  ];
  expect(changesFor(pages).map(({ example, built }) => [example.path, built])).toEqual([['a.html', undefined]]);
});

test('a page that only redirects after a second is not audited', async () => {
  const stub = '<meta http-equiv="refresh" content="1;url=/a.html"><title>Moved</title><a href="/a.html">Go on</a>';
  const { pages } = await json(folderWith({ 'a.html': inContent(''), 'old.html': stub }), 'audit', '.');
  expect(pages.map(({ path }) => path)).toEqual(['a.html']);
});

describe('before and after', () => {
  const first = {
    'a.html': page('Rye', `${menu(80)}<main>${HEADLINE}${PROSE}\n<img src="old.png"></main>`),
    'gone.html': page('Gone', HEADLINE + PROSE),
  };
  const second = {
    'a.html': page(
      'Rye',
      `\n\n<main>${HEADLINE}<p>Freeze it | <b>@ann</b> in slices before noon.</p>${PROSE}\n<img src="new.png">\n<img src="old.png"></main>${menu(80)}`,
    ),
    'b.html': page('Spelt', HEADLINE + PROSE),
  };
  let root;
  beforeAll(() => {
    root = folderWith();
    writeFiles(join(root, 'old'), first);
    writeFiles(join(root, 'new'), second);
  });

  test('diff gives each page’s start, share, snippet, queries and findings', async () => {
    const { pages } = await json(root, 'diff', 'old', 'new', '--query', 'freeze');
    expect(Object.fromEntries(pages.map(({ path, status }) => [path, status]))).toEqual({
      'a.html': 'changed',
      'b.html': 'added',
      'gone.html': 'removed',
    });
    const changed = pages.find(({ path }) => path === 'a.html');
    expect(changed).toMatchObject({
      contentLine: { old: 85, new: 4 },
      snippet: { new: expect.stringContaining('Freeze') },
      queriesGained: ['freeze'],
    });
    expect(changed.goneFindings.map(({ rule }) => rule).sort()).toEqual(['heavy-navigation', 'query-missing']);
    expect(changed.newFindings.filter(({ severity }) => severity === 'warning')).toMatchObject([
      { rule: 'image-alt-missing', line: 8 },
    ]);
  });

  test('of cards that share a finding, mending one is not new to a baseline, and adding one is', async () => {
    const card = (i, alt = '') => `<div class="card"><h2>Loaf ${i}</h2><img src="${i}.jpg"${alt}></div>\n`;
    const withCards = (...cards) => ({ 'site/index.html': inContent(cards.join('')) });
    const folder = folderWith(withCards(card(1), card(2), card(3), card(4)));
    const before = await json(folder, 'audit', 'site');
    expect(before.pages[0].findings[0].repeats.map(({ marked }) => marked)).toEqual(
      [2, 3, 4].map((i) => `<img src="${i}.jpg">`),
    );
    const statusWith = async (...cards) => {
      writeFiles(folder, { ...withCards(...cards), 'before.json': JSON.stringify(before) });
      return (await cli(folder, 'audit', 'site', '--baseline', 'before.json', '--fail-on', 'warning')).status;
    };
    expect(await statusWith(card(1, ' alt="A split rye loaf"'), card(2), card(3), card(4))).toBe(0);
    expect(await statusWith(card(3), card(4))).toBe(0);
    expect(await statusWith(card(1), card(2), card(3), card(4), card(5))).toBe(1);
  });

  test('a cloned theme and a test’s site have no pages, and a link with spaces around its address counts', async () => {
    const folder = folderWith({
      'hugo.toml': 'theme = "crust"',
      'themes/crust/.git/HEAD': '',
      'tests/mkdocs.yml': '',
      'tests/docs/index.md': '# One',
      'themes/crust/layouts/single.html': '<h1>{{ .Title }}</h1>',
      'public/index.html': page('Home', '<a href="\n /rye/\n ">Rye</a>'),
      'public/rye/index.html': page('Rye', HEADLINE + PROSE),
    });
    const { pages, orphans } = await json(folder, 'audit', '.');
    expect([pages.map(({ path }) => path).sort(), orphans]).toEqual([
      ['public/index.html', 'public/rye/index.html'],
      [],
    ]);
  });

  test('a build for another host is said to be one, and its links still reach their pages', async () => {
    const names = ['rye', 'spelt', 'wheat', 'oat'];
    const auditWith = (...hosts) => {
      const links = hosts.flatMap((host) => names.map((name) => `<a href="${host}/${name}/">${name}</a>`)).join(' ');
      const pages = [...names, 'lone'].map((name) => [
        `public/${name}/index.html`,
        page(name, HEADLINE + PROSE + links),
      ]);
      return json(
        folderWith({
          'hugo.toml': 'baseURL = "https://bakery.example/"',
          'public/index.html': page('Home', HEADLINE + PROSE),
          ...Object.fromEntries(pages),
        }),
        'audit',
        '.',
      );
    };
    const [preview, translated] = await Promise.all([
      auditWith('http://localhost:1313'),
      auditWith('', 'https://fr.bakery.example'),
    ]);
    expect([preview.orphans, translated.orphans]).toEqual([['public/lone/index.html'], ['public/lone/index.html']]);
    expect([preview.notes, translated.notes]).toEqual([[expect.stringContaining('at localhost:1313')], undefined]);
  });

  test('a copy of a build is the same as that build, although only the build lies in a site', async () => {
    const links = menu(70).replaceAll('href="/', 'href="https://bakery.example/');
    const html = page('Rye', `${links}<main>${HEADLINE}${PROSE}</main>`);
    const folder = folderWith({ 'site/hugo.toml': 'baseURL = "https://bakery.example/"' });
    for (const build of ['site/public', 'copy'])
      writeFiles(join(folder, build), {
        'rye/index.html': html,
        '.oat/index.html': html,
        'part.html': PROSE,
        'a.md': 'A',
      });
    expect((await cli(folder, 'diff', 'copy', 'site/public')).stdout).toContain('No change on 2 pages.');
    writeFiles(folder, { 'copy/rye/index.html': page('Rye', HEADLINE + PROSE) });
    expect((await cli(folder, 'diff', 'site', 'copy')).stdout).toMatch(
      /rye\/index.html: content starts at L7\d → L\d,/,
    );
  });

  test('pages that get titles of their own are a change', async () => {
    const post = (title, i) => page(title, `${HEADLINE}<p>${paragraph(i)}</p>`);
    const loaves = ['Rye', 'Spelt', 'Wheat'];
    const folder = folderWith({
      ...Object.fromEntries(loaves.map((_, i) => [`old/${i}.html`, post('Bakery', i)])),
      ...Object.fromEntries(loaves.map((loaf, i) => [`new/${i}.html`, post(loaf, i)])),
    });
    expect((await cli(folder, 'diff', 'old', 'new')).stdout).toMatch(
      /title was: Bakery\s+title now: Rye[^]*3 of 3 pages changed.* Pages that share a title: 3 → 0\./,
    );
  });

  test('a gain that comes from a lost menu is told as a loss', async () => {
    const folder = folderWith({
      'old/404.html': page('Lost', HEADLINE),
      'old/a.html': first['a.html'],
      'new/a.html': page('Rye', HEADLINE + PROSE),
    });
    const { stdout } = await cli(folder, 'diff', 'old', 'new');
    expect(stdout).toMatch(/links lost: 80 → 0[^]*Many links are gone from 1 page/);
    expect(stdout).not.toContain('removed');
    expect((await cli(root, 'diff', 'old', 'new')).stdout).not.toContain('links lost');
  });

  test('in Markdown a page’s words stay words', async () => {
    const { stdout } = await cli(root, 'diff', 'old', 'new', '--format', 'markdown');
    expect(stdout).toContain('| a.html | L85 → L4 |');
    expect(stdout).toContain('Freeze it \\| @\u200bann');
  });

  test('a second menu is a new finding on each of its pages, although the site had one like it', async () => {
    const site = (sidebar) => {
      const files = {
        'hugo.toml': '',
        'layouts/map.html': '<nav class="map wide">',
        'layouts/side.html': '<nav class="side bar">',
      };
      for (const [name, kind] of Object.entries({ a: 'map wide', b: 'map wide', c: sidebar, d: sidebar })) {
        const links = kind ? menu(70).replace('<nav', `<nav class="${kind}"`) : '';
        files[`public/${name}/index.html`] = page(name, `${links}<main>${HEADLINE}${PROSE}</main>`);
      }
      return folderWith(files);
    };
    const [plain, crowded] = [site(), site('side bar')];
    expect((await json(ROOT, 'diff', plain, crowded)).counts).toMatchObject({ newFindings: 2, goneFindings: 0 });
    expect((await json(ROOT, 'diff', crowded, plain)).counts).toMatchObject({ newFindings: 0, goneFindings: 2 });
  });

  test('a page’s surplus H1s are one finding, whichever comes first', async () => {
    const [logo, note] = ['<nav><h1>Menu</h1></nav>', '<aside><h1 class="note">Notes</h1></aside>'];
    const [old, now] = [logo + note, note + logo].map((rest) =>
      folderWith({ 'a.html': page('Rye', `<main>${HEADLINE}${PROSE}</main>${rest}`) }),
    );
    expect((await json(ROOT, 'audit', now)).pages[0].findings.map(({ rule }) => rule)).toContain('h1-ambiguous');
    expect((await json(ROOT, 'diff', old, now)).counts).toMatchObject({ newFindings: 0, goneFindings: 0 });
  });

  test('a site that was built only since the last audit is said to be so', async () => {
    const folder = folderWith({ 'mkdocs.yml': 'site_name: A', 'docs/index.md': `# Rye\n\n${PROSE}` });
    writeFiles(folder, { 'base.json': JSON.stringify(await json(folder, 'audit', '.')) });
    writeFiles(folder, { 'site/index.html': page('Rye', `${menu(80)}<main><h1>Rye</h1>${PROSE}</main>`) });
    expect((await cli(folder, 'diff', 'base.json', '.')).stdout).toContain('had a build for 1 page');
  });

  test('a page that one audit could not analyse is no gain', async () => {
    const [old, now] = ['<div>'.repeat(5000), ''].map((fault) =>
      folderWith({ 'a.html': inContent(`${fault}<img src="a.png">`), 'b.html': inContent('') }),
    );
    expect((await cli(ROOT, 'diff', old, now)).stdout).toContain(
      'No change on 1 page. One of the two audits could not analyse a.html.',
    );
  });

  test('a baseline fails only new findings, wherever the old ones have moved', async () => {
    const folder = folderWith(first);
    writeFiles(folder, { 'base.json': (await cli(folder, 'audit', '.', '--format', 'json')).stdout });
    const run = () => cli(folder, 'audit', '.', '--baseline', 'base.json', '--fail-on', 'warning');
    writeFiles(folder, {
      'a.html': first['a.html'].replace('<img', `${PROSE}\n\n<img`).replace('<nav>', '\n<nav><a href="/x">More</a>'),
    });
    expect((await run()).status).toBe(0);
    writeFiles(folder, { 'a.html': first['a.html'].replace('old.png', 'new.png') });
    const { status, stdout } = await run();
    expect([status, stdout.match(/\[[a-z-]+\]$/gm)]).toEqual([1, ['[image-alt-missing]']]);
  });

  test.each([
    ['missing.json', 'there is no such file'],
    ['old/a.html', 'this is not JSON'],
    [join(ROOT, 'package.json'), 'this is not a saved audit'],
  ])('%s is no baseline', async (file, cause) =>
    expect(await cli(root, 'audit', 'new', '--baseline', file)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`${file}: ${cause}`),
    }),
  );
});

test('a comparison tells of a gain that the typical page does not show', async () => {
  const site = (arrange) =>
    folderWith(
      Object.fromEntries(
        [1, 1, 200].map((length, i) => [
          `${i}.html`,
          page(`Loaf ${i}`, arrange(menu(70), `<main><h1>Loaf ${i}</h1>${PROSE.repeat(length)}</main>`)),
        ]),
      ),
    );
  const [old, now] = [site((nav, main) => nav + main), site((nav, main) => main + nav)];
  expect((await cli(old, 'diff', old, now)).stdout).toContain('The share rose by 10 points or more on 1 page.');
  expect((await cli(old, 'diff', now, old)).stdout).toContain('The share fell by 10 points or more on 1 page.');
});

describe('the audit', () => {
  test('keeps its status when the pipe is closed early', () => {
    const folder = folderWith(
      Object.fromEntries(
        Array.from({ length: 12 }, (_, i) => [`${i}.html`, inContent('<p><img src="a.png"></p>\n'.repeat(99))]),
      ),
    );
    const script = `set -o pipefail; "${process.execPath}" "${join(ROOT, 'dist/cli.js')}" audit . --fail-on warning | head -1 >/dev/null; echo $?`;
    expect(execFileSync('bash', ['-c', script], { cwd: folder, encoding: 'utf8' })).toBe('1\n');
  });

  test('heads a menu’s item by what it does to most of its pages', async () => {
    const withLinks = (links, i) => [
      `${i}.html`,
      page(`Loaf ${i}`, `${menu(links)}<main><h1>Loaf ${i}</h1>${PROSE}</main>`),
    ];
    const { changes } = await json(folderWith(Object.fromEntries([400, 70, 70].map(withLinks))), 'audit', '.');
    expect(changes[0]).toMatchObject({
      rule: 'content-after-cutoff',
      pages: 3,
      advice: 'Move heavy navigation after the content',
    });
  });

  test('leaves out its own saved report, leads to robots.txt, and counts a shared title as a change', async () => {
    const folder = folderWith({
      ...Object.fromEntries([0, 1, 2].map((i) => [`${i}.html`, page('Bakery', `<h1>Loaf ${i}</h1>${PROSE}`)])),
      'robots.txt': 'User-agent: *\nDisallow: /1',
    });
    writeFiles(folder, { 'report.html': (await cli(folder, 'audit', '.', '--format', 'html')).stdout });
    const { counts, changes } = await json(folder, 'audit', '.');
    expect([counts.pages, changes]).toMatchObject([
      3,
      [{ example: { path: 'robots.txt', line: 2 } }, { rule: 'shared-title', pages: 3 }],
    ]);
    expect(readFileSync(join(folder, 'report.html'), 'utf8')).toContain('First Read audit');
  });

  test('a block in a built robots.txt leads to the line of the template that printed it', async () => {
    const folder = folderWith({
      'hugo.toml': 'enableRobotsTXT = true',
      'layouts/robots.txt':
        'User-agent: *\n{{ if hugo.IsProduction }}\nDisallow: /cart/\n{{ else }}\nDisallow: /\n{{ end }}',
      'public/robots.txt': 'User-agent: *\nDisallow: /',
      'public/index.html': page('Bakery', `<h1>Loaves</h1>${PROSE}`),
    });
    const [{ example }] = (await json(folder, 'audit', '.')).changes;
    expect(example).toMatchObject({
      path: 'layouts/robots.txt',
      line: 5,
      message: expect.stringMatching(/production/),
    });
  });

  test.each([
    [
      'each language has its own',
      '[languages.en]\ncontentDir="content/en"\n[languages.de]\ncontentDir="content/de"',
      ['de', 'en'],
    ],
    [
      'one language has none',
      '[languages.en]\nweight=1\n[languages.de]\ncontentDir="content/de"',
      ['base', 'de', 'en'],
    ],
    [
      'a language is disabled',
      '[languages.en]\ncontentDir="content/en"\n[languages.de]\ncontentDir="content/de"\ndisabled=true',
      ['en'],
    ],
    ['one is mounted', '[[module.mounts]]\nsource="content/de"\ntarget="content"', ['de']],
  ])('audits only the folders that Hugo builds, where %s', async (_, config, built) => {
    const source = (name) => `content/${name}/rye.md`;
    const sources = Object.fromEntries(['base', 'de', 'en'].map((name) => [source(name), '# Rye']));
    const { pages } = await json(folderWith({ 'hugo.toml': config, ...sources }), 'audit', '.');
    expect(pages.map(({ path }) => path).sort()).toEqual(built.map(source));
  });

  test('a list’s later pages may have its title, and a generator’s search form is no page', async () => {
    const list = (text) => page('Posts', `<h1>${text}</h1>${PROSE}`);
    const folder = folderWith({
      'mkdocs.yml': 'site_name: Bakery',
      'site/index.html': list('Newest'),
      'site/page/2/index.html': list('Older'),
      'site/search.html': list('Search'),
    });
    const { counts, sharedTitles } = await json(folder, 'audit', '.');
    expect([counts.pages, sharedTitles]).toEqual([2, []]);
  });

  test.each([
    ['a theme’s repository', { 'theme.toml': '', 'layouts/single.html': HEADLINE, 'archetypes/a.md': '# A' }],
    ['overrides among the sources', { 'mkdocs.yml': 'theme:\n  custom_dir: docs/own', 'docs/own/main.html': HEADLINE }],
  ])('takes no template of %s for a page', async (_, files) => {
    const { pages } = await json(folderWith({ ...files, 'docs/rye.md': '# Rye' }), 'audit', '.');
    expect(pages.map(({ path }) => path)).toEqual(['docs/rye.md']);
  });

  test('leaves out a redirect that has the site’s menu', async () => {
    const head = '<title>Moved</title><meta http-equiv="refresh" content="0; url=/a.html">';
    const folder = folderWith({ 'a.html': inContent(''), 'old.html': wholePage(menu(40), head) });
    expect((await json(folder, 'audit', '.')).pages.map(({ path }) => path)).toEqual(['a.html']);
  });

  test('takes a collection’s file with no text and no built page for data', async () => {
    const folder = folderWith({
      'astro.config.mjs': '',
      'src/content/blog/rye.md': `---\ntitle: Rye\n---\n${paragraph(1)}`,
      'src/content/team/ann.md': '---\nname: Ann\n---\n',
      'dist/blog/rye/index.html': page('Rye', `<main><h1>Rye</h1><p>${paragraph(1)}</p></main>`),
    });
    expect((await json(folder, 'audit', '.')).pages.map(({ path }) => path)).toEqual(['src/content/blog/rye.md']);
  });

  test('tells once of a broken configuration that many pages have', async () => {
    const sources = Array.from({ length: 12 }, (_, i) => [`docs/${i}.md`, '# Rye']);
    const { stdout } = await cli(folderWith({ 'mkdocs.yml': 'a: [', ...Object.fromEntries(sources) }), 'audit', '.');
    expect(stdout.match(/.*mkdocs\.yml cannot be read/g)).toEqual([
      expect.stringContaining('and 7 more: not analysed'),
    ]);
  });

  describe('of a Jekyll site with a weak alt text in its footer', () => {
    const built = (title, own) =>
      page(title, `<main><h1>${title}</h1>${own}</main><footer><img src="/seal.png" alt="image"></footer>`);
    const MAP = '<img src="map.png">';
    let audit;
    beforeAll(async () => {
      const folder = folderWith({
        '_config.yml': 'title: Bakery',
        'visit.html': `---\ntitle: Visit\n---\n${PROSE}\n${MAP}`,
        'unbuilt.html': PROSE,
        'rye.md': `---\ntitle: Rye\n---\n${paragraph(1)}\n\n![photo](rye.png)`,
        '_site/visit.html': built('Visit', `${PROSE}\n${MAP}`),
        '_site/rye.html': built('Rye', `<p>${paragraph(1)}</p><p><img src="rye.png" alt="photo"></p>`),
        '_site/spelt.html': built('Spelt', `<p>${paragraph(2)}</p><p><img src="spelt.png" alt="picture"></p>`),
      });
      audit = await json(folder, 'audit', '.');
    });

    test('an HTML source stands for its built page', () => {
      expect(audit.pages.map(({ path }) => path).sort()).toEqual(['_site/spelt.html', 'rye.md', 'visit.html']);
      expect(audit.changes.find(({ rule }) => rule === 'image-alt-missing').example).toMatchObject({
        path: 'visit.html',
        line: 5,
      });
    });

    test('the footer’s fault is told once, and does not hide the pages’ own', () => {
      const weak = audit.pages.flatMap(({ findings }) => findings).filter(({ rule }) => rule === 'image-alt-weak');
      expect(weak.map(({ message }) => /“(.*?)”/.exec(message)[1]).sort()).toEqual(['image', 'photo', 'picture']);
    });
  });

  test('in SARIF, paths are from the repository’s root, and braces are doubled', async () => {
    const folder = folderWith({ '.git/HEAD': '', 'site/a.html': inContent('') });
    const { stdout } = await cli(join(folder, 'site'), 'audit', '.', '--query', 'oat {0}', '--format', 'sarif');
    const [{ message, locations }] = JSON.parse(stdout).runs[0].results;
    expect([locations[0].physicalLocation.artifactLocation.uri, message.text]).toEqual([
      'site/a.html',
      expect.stringContaining('{{0}}'),
    ]);
  });
});

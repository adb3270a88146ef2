import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { HOSTILE_PAGE, inWorkbench } from '../support/browser-suite.mjs';
import { builtSite } from '../support/built-site.mjs';
import { cli, inContent } from '../support/pages.mjs';
import { copyOfSample, folderWith, writeFiles } from '../support/programs.mjs';
import { launchChromium, newPage } from '../support/workbench.mjs';

const sample = copyOfSample({
  'story.html': inContent('').replace(
    '</main>',
    '</main><div id="story"><p>The real story starts with this sentence.</p></div>',
  ),
  'searches.csv': 'Query;Clicks\ncitric acid rinse;4\ntoaster fire risk;1\n',
});

inWorkbench('a site', {}, (open) => {
  test('the audit leads to a finding, and a layout line to its template', async () => {
    const folder = builtSite();
    const bench = await open(folder, 'src/rye.md');
    await bench.status.waitFor();
    await bench.run('First Read: Audit Workspace');
    const report = await bench.webview('.changes');
    expect(await report.locator('.changes').first().textContent()).toMatch(
      /Give images alt text · 3 pages.*one cause.*post\.njk:5/,
    );
    const row = report.locator('tr.page', { hasText: 'spelt.md' });
    await row.getByTitle('Show the findings').click();
    await report.locator('.findings li', { hasText: '[Image 1]' }).getByRole('button').click();
    await bench.activeTab.filter({ hasText: 'spelt.md' }).waitFor();
    const line = readFileSync(join(folder, 'src/spelt.md'), 'utf8').split('\n').indexOf('![](spelt.jpg)') + 1;
    await expect.poll(() => bench.editor.locator('.active-line-number').textContent()).toBe(String(line));

    const preview = await bench.webview('.lines .row');
    expect(await preview.locator('.notices').textContent()).toContain('www/spelt/index.html');
    await preview.locator('.lines').press('Home');
    await preview.locator('.row.layout', { hasText: 'Baking wheat' }).first().click();
    await bench.activeTab.filter({ hasText: 'post.njk' }).waitFor();
    expect(await preview.locator('.notices').textContent()).toContain('www/spelt/index.html');

    await preview.getByRole('button', { name: 'Change…' }).click();
    await bench.pick('Choose a layout file');
    await bench.pick('www/wheat/index.html');
    await expect.poll(() => preview.locator('.notices').textContent()).toContain('www/wheat/index.html');
  });

  test('a diagnostic’s code opens its rule, and Audit This Page sums up', async () => {
    const bench = await open(sample, 'kettles.html');
    await bench.status.waitFor();
    await bench.run('View: Focus Problems');
    await bench.page.locator('.markers-panel a', { hasText: 'heavy-navigation' }).click();
    expect(await (await bench.webview('h1#heavy-navigation')).locator('body').textContent()).toContain(
      '60 or more links',
    );
    await bench.run('First Read: Audit This Page');
    expect(await (await bench.webview('.findings')).locator('main').textContent()).toMatch(
      /First read: \d+% content[^]*running cost[^]*heavy-navigation/,
    );
  });

  test('a second audit tells the change, and its report outlasts a reload', async () => {
    const bench = await open(sample, 'index.html');
    await bench.status.waitFor();
    await bench.run('First Read: Audit Workspace');
    expect(await (await bench.webview('.picture')).locator('.picture .is-content').count()).toBe(4);
    writeFiles(sample, {
      'kettles.html': inContent('<img src="kettle.jpg">'),
      'gone.html': inContent('<img src="a.jpg">'),
    });
    await bench.run('First Read: Audit Workspace');
    const since = async () => (await bench.webview('.since')).locator('.since').textContent();
    expect(await since()).toMatch(/1 of 4 pages changed.*gone/);
    rmSync(join(sample, 'gone.html'));
    await bench.reload();
    expect(await since()).toMatch(/1 of 4 pages changed/);
    const report = await bench.webview('.since');
    await report.getByText('What changed, page by page').click();
    await expect.poll(() => report.locator('.changed-pages').textContent()).toMatch(/kettles\.html.*new warning/);
    await bench.run('View: Focus Problems');
    await bench.page.locator('.markers-panel .monaco-list-row', { hasText: 'kettles.html' }).waitFor();
    await bench.page
      .locator('.markers-panel .monaco-list-row', { hasText: 'gone.html' })
      .waitFor({ state: 'detached' });

    await bench.run('First Read: Open the Manual');
    const manual = await bench.webview('.markdown-body img');
    await expect
      .poll(() => manual.evaluate(() => [...document.images].map((image) => image.naturalWidth > 0)))
      .toEqual([true, true]);
  });

  test('imported queries are picked for a page, or matched to pages', async () => {
    const bench = await open(sample, 'index.html');
    await bench.status.waitFor();
    const importAnd = async (choice) => {
      await bench.run('First Read: Import Queries');
      await bench.page.locator('.quick-input-list .monaco-list-row', { hasText: 'searches.csv' }).waitFor();
      await bench.input.fill(join(sample, 'searches.csv'));
      await bench.page.keyboard.press('Enter');
      await bench.pick(choice);
    };
    const accept = () => bench.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await importAnd('Match each query');
    await bench.page.locator('.quick-input-list .monaco-list-row', { hasText: 'descaling.md' }).waitFor();
    await accept();
    await expect.poll(() => bench.editor.textContent()).toMatch(/Gaps[^]*toaster\sfire/);
    await expect
      .poll(() => readFileSync(join(sample, '.first-read.json'), 'utf8'))
      .toMatch(/guides\/descaling\.md[^]*citric acid rinse/);
    await importAnd('Pick queries for index.html');
    await bench.pick('toaster fire risk');
    await accept();
    await bench.page.locator('.notification-list-item', { hasText: /1 target query to index\.html/ }).waitFor();
    await expect.poll(() => bench.editor.textContent()).toMatch(/less\spower;\stoaster\sfire\srisk/);
  });

  test('pointing at the content keeps a selector', async () => {
    const bench = await open(sample, 'story.html');
    await bench.status.waitFor();
    await bench.run('First Read: Point at the Content');
    await bench.pick('The real story');
    await expect
      .poll(
        () => existsSync(join(sample, '.first-read.json')) && readFileSync(join(sample, '.first-read.json'), 'utf8'),
      )
      .toMatch(/"contentSelector": "div#story"/);
  });

  test('the saved report stands alone, sorts, filters, and shows a page’s text only as text', async () => {
    const folder = folderWith({
      'hostile.html': HOSTILE_PAGE,
      ...Object.fromEntries(
        Array.from({ length: 120 }, (_, i) => [`p${i}.html`, inContent(i === 7 ? '<img src="a.png">' : '')]),
      ),
    });
    writeFiles(folder, { 'out/report.html': (await cli(folder, 'audit', '.', '--format', 'html')).stdout });
    const browser = await launchChromium();
    try {
      const page = await newPage(browser);
      await page.goto(pathToFileURL(join(folder, 'out/report.html')).href);
      const paths = () => page.locator('tr.page .path').allTextContents();
      expect((await paths()).length).toBe(100);
      await page.getByRole('button', { name: 'Page and snippet' }).click();
      expect((await paths()).slice(0, 2)).toEqual(['hostile.html', 'p0.html']);
      await page.locator('tr.page').first().getByRole('button').click();
      expect(await page.locator('.findings').textContent()).toContain('<img src=x onerror');
      expect([await page.title(), await page.locator('img').count()]).toEqual(['First Read audit', 0]);
      await page.getByLabel('Filter by rule').selectOption('image-alt-missing');
      expect(await paths()).toEqual(['p7.html']);
    } finally {
      await browser.close();
    }
  });
});

inWorkbench(
  'Restricted Mode',
  { trust: false, settings: { 'security.workspace.trust.startupPrompt': 'never' } },
  (open) => {
    test('the preview works', async () => {
      const bench = await open(copyOfSample(), 'index.html');
      await bench.page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor();
      expect(await (await bench.openPreview()).locator('.rows').textContent()).toContain(
        '# Boil water with less power',
      );
    });
  },
);

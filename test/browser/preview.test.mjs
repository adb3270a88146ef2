import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { HOSTILE_PAGE, inWorkbench } from '../support/browser-suite.mjs';
import { inContent } from '../support/pages.mjs';
import { copyOfSample, folderWith } from '../support/programs.mjs';
import { textOf, topLine, topOfEditor } from '../support/preview-probes.mjs';

const lineAboveRuler = (preview) =>
  preview.locator('.rows > div:has(.ruler.first) .row').getAttribute('data-line').then(Number);

const folder = copyOfSample({
  'a.html': inContent(`<div role="navigation">Far away</div>${'<p>A rye loaf rests for a day.</p>\n'.repeat(25_000)}`),
  'robots.txt': 'User-agent: *\nDisallow: /hostile',
  'hostile.html': HOSTILE_PAGE,
  'post.mdx': '# Rye\n\nIt rests.',
});

inWorkbench('the preview', { settings: { 'editor.quickSuggestions': { other: 'off', strings: 'off' } } }, (open) => {
  test('squiggle, fix, typing: the preview and the ruler move', async () => {
    const bench = await open(folder, 'kettles.html');
    const { page, editor } = bench;
    await editor.locator('.squiggly-warning').first().waitFor();
    await page.locator('.editor-actions [aria-label^="Open Preview to the Side"]').click();
    const preview = await bench.webview('.lines .row');
    await textOf(preview.locator('.card')).toContain('FASTEST KETTLES');
    await bench.goTo(164, 8);
    await textOf(preview.locator('.row:has(.gutter.warning)')).toMatch(/L\d+: \[Image 0\]/);
    await textOf(preview.locator('.in-snippet')).toContain('Fastest kettles');

    // VS Code drops a request for fixes that its own request, after the cursor's move, overtakes.
    await editor.locator('.codicon[class*="light"][class*="bulb"]:visible').first().waitFor();
    await page.keyboard.press('Control+.');
    await page.locator('.action-widget .monaco-list-row', { hasText: 'Type alt text here' }).waitFor();
    await page.keyboard.press('Enter');
    await textOf(editor.locator('.view-lines')).toContain('alt=""');
    await preview.locator('.verdict button').last().click();
    const ruler = await lineAboveRuler(preview);
    await bench.run('View: Focus First Editor Group');
    await page.keyboard.type('Boil times: 2:41, 2:58, 3:02, 3:09, 3:15, 3:21, 3:30, 3:44, 3:52, 4:05, 4:11', {
      delay: 5,
    });
    await expect.poll(() => lineAboveRuler(preview)).toBeLessThan(ruler);
    await preview.locator('.verdict button').first().click();
    await textOf(preview.locator('.rows')).toContain('[Image 0: Boil times: 2:41');
    const marks = () =>
      editor.evaluate((element) =>
        [...element.querySelectorAll('.view-line span')]
          .map((span) => getComputedStyle(span, '::after').content)
          .join(),
      );
    await expect.poll(marks).toContain('first read ends');
    await bench.run('Preferences: Open User Settings (JSON)');
    await page.locator('.view-line', { hasText: 'workbench.startupEditor' }).click({ position: { x: 20, y: 5 } });
    await page.keyboard.press('Control+Home');
    await page.keyboard.press('ArrowRight');
    await page.keyboard.insertText('"firstRead.showInEditor": false,');
    await page.keyboard.press('Control+s');
    await bench.openFile('kettles.html');
    await textOf(editor.locator('.view-lines')).toContain('cooling in between');
    await expect.poll(marks).not.toContain('first read ends');
  });

  test('scrolls with the editor both ways, selects a line’s source, and survives a reload', async () => {
    const bench = await open(folder, 'kettles.html');
    let preview = await bench.openPreview();
    await bench.goTo(100);
    await expect.poll(() => topLine(preview)).toBeGreaterThan(50);
    await preview.locator('.lines').hover();
    await bench.page.mouse.wheel(0, -700);
    await expect.poll(() => topOfEditor(bench)).toBeLessThan(60);
    await bench.page.waitForTimeout(600);
    const top = await topLine(preview);
    // Line n of the read is the menu's item on line n + 10 of the file, and sticky scroll covers three lines.
    expect(Math.abs((await topOfEditor(bench)) + 3 - (top + 10))).toBeLessThanOrEqual(1);

    await preview.locator(`#line-${top + 3} .number`).click();
    await bench.page.keyboard.press('ArrowDown');
    await bench.page.keyboard.press('Enter');
    await textOf(bench.editor.locator('.active-line-number')).toBe(String(top + 14));
    expect(await topLine(preview)).toBe(top);

    await bench.reload();
    preview = await bench.webview('.lines .row');
    await expect.poll(async () => Math.abs((await topLine(preview)) - top)).toBeLessThanOrEqual(6);
  });

  test('brings what is typed into sight, below a menu that takes one line of the file', async () => {
    const links = Array.from({ length: 90 }, (_, i) => `<li><a href="/${i}">Loaf ${i}</a></li>`).join('');
    const bench = await open(folderWith({ 'a.html': `<ul>${links}</ul>\n\nRye keeps.\n` }), 'a.html');
    const preview = await bench.openPreview();
    await bench.goTo(3);
    await bench.page.keyboard.type('Dark ');
    await textOf(preview.locator('.lines')).toContain('Dark Rye keeps.');
  });

  test('goes from a query to a find, a re-read and a followed link, and back', async () => {
    const bench = await open(folder, 'kettles.html');
    const preview = await bench.openPreview();
    await preview.locator('.queries summary').click();
    await textOf(preview.locator('.queries tr', { hasText: 'warranty' })).toMatch(/found\s*L\d+\s*2\s*yes\s*no/);
    await preview.getByRole('button', { name: 'warranty', exact: true }).click();
    await textOf(preview.locator('div.found')).toMatch(/match at L\d+[^]*re-read at this hit returns/);
    await textOf(preview.locator('.row.in-window')).toContain('## Warranty');
    await preview.getByRole('button', { name: 'Copy', exact: true }).click();
    await expect
      .poll(() => bench.page.evaluate(() => navigator.clipboard.readText()))
      .toMatch(/^The fastest kettles, timed \(.*\)\n\*\*viewing lines \[\d+ - \d+\][^]*## Warranty/);

    await preview.locator('.marker', { hasText: 'descaling' }).click();
    await textOf(preview.locator('.rows')).toContain('# How to descale a kettle');
    await textOf(preview.locator('div.found')).toContain('No `find` results for pattern: `warranty`');
    await preview.getByRole('button', { name: 'Back' }).click();
    await textOf(preview.locator('.card')).toContain('FASTEST KETTLES');

    await preview.getByLabel('Add a target query').fill('flat-steel base');
    await bench.page.keyboard.press('Enter');
    await preview.locator('.queries tr', { hasText: 'near miss' }).getByRole('button').first().click();
    await textOf(preview.locator('div.near-miss')).toContain('a hyphen');
    await preview.getByLabel('Remove flat-steel base').click();
    await textOf(preview.locator('.queries table')).not.toContain('flat-steel');
  });

  test('steps through reads, and changes the window, the card and the reader', async () => {
    const bench = await open(folder, 'a.html');
    const preview = await bench.openPreview();
    await preview.getByRole('button', { name: 'Next read' }).click();
    await textOf(preview.locator('.window-label')).toMatch(/^Read 2 of 40\+/);
    await preview.getByLabel('Open at line').fill('49000');
    await bench.page.keyboard.press('Enter');
    await expect.poll(() => topLine(preview)).toBe(49_000);
    expect(await preview.locator('.row').count()).toBeLessThan(80);

    const cutoff = () =>
      preview
        .locator('.verdict button')
        .last()
        .textContent()
        .then((text) => Number(text.slice(1)));
    const usual = await cutoff();
    await preview.getByLabel('Window size').selectOption('0.5');
    await expect.poll(cutoff).toBeLessThan(usual * 0.6);
    await preview.getByRole('button', { name: 'Bing' }).click();
    await textOf(preview.locator('.card')).toMatch(/Why rye rests for a day\.An estimate/);
    await preview.getByLabel('Reader').selectOption('chatgpt-search');
    await textOf(preview.locator('.pruned')).toContain('role="navigation" Far away');
    await preview.locator('.verdict button').last().click();
    await textOf(preview.locator('.ruler.first')).toContain('estimate');
  });

  test('fetches a served page again for a reader that asks for something else', async () => {
    const server = createServer(({ url, headers }, response) => {
      const [type, body] = headers.accept.startsWith('text/markdown')
        ? ['markdown', 'Rye, as Markdown']
        : ['html', inContent('')];
      response.writeHead(url === '/rye' ? 200 : 404, { 'content-type': `text/${type}` }).end(body);
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => server.close());
    const bench = await open(folder, 'index.html');
    await bench.status.waitFor();
    await bench.run('First Read: Open URL');
    await bench.page.locator('.quick-input-title', { hasText: 'running server' }).waitFor();
    await bench.input.fill(`127.0.0.1:${server.address().port}/rye`);
    await bench.input.press('Enter');
    const preview = await bench.webview('.lines .row');
    await textOf(preview.locator('.rows')).toContain('/rye');
    await preview.getByLabel('Reader').selectOption('claude-code');
    await textOf(preview.locator('.rows')).toContain('Rye, as Markdown');
    await bench.page.locator('.editor-group-container').first().locator('.tab', { hasText: 'rye.html' }).click();
    await textOf(preview.locator('.notices')).toContain('This was fetched as Deep Research');
  });

  test('shows a refusal, keeps the last good MDX, and shows a page’s text only as text', async () => {
    const bench = await open(folder, 'hostile.html');
    await bench.status.waitFor();
    await bench.page.keyboard.press('Control+k');
    await bench.page.keyboard.press('a');
    const preview = await bench.webview('.refusal');
    await textOf(preview.locator('.refusal')).toMatch(/L0: Fetch denied by robots\.txt \(OAI-SearchBot\).*line 2/);
    await preview.getByRole('button', { name: 'Show the text anyway' }).click();
    await textOf(preview.locator('.rows')).toContain('<img src=x onerror=');
    expect(
      await preview.evaluate(() => [document.title, document.querySelectorAll('img, body script').length]),
    ).toEqual(['First Read', 1]);

    await bench.run('First Read: Open as Text');
    await bench.page.locator('.view-line', { hasText: /The.agent.gets.only/ }).waitFor();
    await bench.run('View: Close Editor');

    await bench.openFile('post.mdx');
    await textOf(preview.locator('.notices')).toContain('Layout not included');
    await bench.goTo(3, 10);
    await bench.page.keyboard.insertText(' a <b');
    await textOf(preview.locator('.notice.problem')).toMatch(
      /post\.mdx: The MDX cannot be parsed at line 3.*last read that worked/,
    );
    await textOf(preview.locator('.rows')).not.toContain('<b');
    await bench.page.keyboard.insertText('>old</b>');
    await textOf(preview.locator('.rows')).toContain('It rests. a old');
  });
});

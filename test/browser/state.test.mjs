import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inWorkbench } from '../support/browser-suite.mjs';
import { inContent, menu, PROSE, wholePage } from '../support/pages.mjs';
import { textOf, topLine, topOfEditor } from '../support/preview-probes.mjs';
import { copyOfSample } from '../support/programs.mjs';

const LAPTOP = { viewport: { width: 1366, height: 680 } };
const batches = (count) =>
  Array.from(
    { length: count },
    (_, i) => `<p>Batch ${i} rests in the cool room overnight, and is shaped at dawn.</p>`,
  ).join('\n');
const boxOf = (locator) => locator.evaluate((element) => element.getBoundingClientRect().toJSON());
const picture = (bench, name) =>
  process.env.SCREENSHOTS && bench.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });

/** The WCAG contrast of an element's text with the first background under it. */
const contrastOf = (locator) =>
  locator.evaluate((element) => {
    const pen = new OffscreenCanvas(1, 1).getContext('2d');
    function luminance(colours) {
      for (const colour of colours) Object.assign(pen, { fillStyle: colour }).fillRect(0, 0, 1, 1);
      const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    }
    const backs = [document.body, element].map((own) => getComputedStyle(own).backgroundColor);
    const [back, text] = [luminance(backs), luminance([...backs, getComputedStyle(element).color])];
    return Math.max(back / text, text / back);
  });

const folder = copyOfSample({
  'a.html': inContent(`${batches(40)}\n<p><a href="kettles.html">The kettles</a></p>\n${batches(40)}`),
  'short.html': inContent(batches(3)),
  'wide.html': inContent(batches(200).replaceAll('\n', '')),
  'long.html': inContent(batches(900)),
  'minified.html': wholePage(
    `<script>${'a=1;'.repeat(3000)}</script>${menu(30)}<main><h1>Rye</h1>${PROSE}${batches(200)}</main>`,
  ).replaceAll('\n', ''),
});

inWorkbench('the state', { settings: { 'editor.quickSuggestions': { other: 'off' } } }, (open) => {
  test('the status bar and the preview follow links, going back, and the file’s fate', async () => {
    const bench = await open(folder, 'a.html', LAPTOP);
    const preview = await bench.openPreview();
    await textOf(bench.status).toContain('100%');
    await preview.getByLabel('Open at line').fill('80');
    await preview.getByLabel('Open at line').press('Enter');
    await expect.poll(() => topLine(preview)).toBe(80);
    await preview.locator('.marker', { hasText: 'The kettles' }).click();
    await textOf(bench.status).toMatch(/read: 2\d%/);
    await preview.getByRole('button', { name: 'Back' }).click();
    await textOf(bench.status).toContain('100%');
    await expect.poll(() => topLine(preview)).toBe(80);
    await textOf(preview.locator('.window-label')).toContain('L80');

    renameSync(join(folder, 'a.html'), join(folder, 'b.html'));
    await textOf(preview.locator('.notice.problem')).toContain('a.html has been deleted');
    rmSync(join(folder, 'b.html'));
    await bench.run('View: Focus First Editor Group');
    await bench.page.keyboard.press('Control+k');
    await bench.page.keyboard.press('w');
    await textOf(preview.locator('.instead')).toMatch(/\.html has been (closed|deleted)/);
    expect([await preview.locator('.lines').isVisible(), await bench.status.isVisible()]).toEqual([false, false]);
  });

  test('unsaved text goes with its tab, a renamed file is followed, and a reload keeps the page', async () => {
    const bench = await open(folder, 'short.html', LAPTOP);
    const { page } = bench;
    let preview = await bench.openPreview();
    await bench.goTo(9, 4);
    await page.keyboard.type('Unsaved ');
    await textOf(preview.locator('.rows')).toContain('Unsaved');
    await bench.run('View: Revert and Close Editor');
    await textOf(preview.locator('.instead')).toContain('short.html has been closed');

    // With its group gone, the next file opens over the preview.
    await bench.openFile('kettles.html');
    await page.keyboard.press('Control+k');
    await page.keyboard.press('a');
    await page
      .locator('.editor-group-container')
      .nth(1)
      .locator('.tab', { hasText: 'First Read: kettles.html' })
      .waitFor();
    await textOf(bench.activeTab).toBe('kettles.html');

    await bench.run('File: Reveal Active File in Explorer View');
    await page.locator('.explorer-item', { hasText: 'kettles.html' }).click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Rename' }).click({ delay: 200 });
    await page.locator('.explorer-item input').fill('pots.html');
    await page.keyboard.press('Enter');
    preview = await bench.webview('.lines .row');
    await textOf(preview.locator('.rows')).toContain('/pots.html');

    await page.locator('.tab', { hasText: 'First Read: pots.html' }).click();
    await bench.reload();
    await bench.webview('.lines .row');
    await textOf(bench.status).toMatch(/read: 2\d%/);
    await bench.run('First Read: Open as Text');
    await page.locator('.tab', { hasText: 'pots.html.first-read' }).waitFor();
  });

  test('choices outlast quick changes and typing, and the source follows the preview', async () => {
    const bench = await open(folder, 'long.html', LAPTOP);
    const preview = await bench.openPreview();
    const [label, find] = [preview.locator('.window-label'), preview.getByLabel('Find, as the agent does')];
    const height = await preview.evaluate(() => innerHeight);
    expect((await boxOf(preview.locator('.lines'))).height).toBeGreaterThan(height / 2);
    const lastLine = async () => Number((await label.textContent()).match(/\d+$/));
    const usual = await lastLine();
    await preview.getByLabel('Reader').selectOption('chatgpt-search');
    await preview.getByLabel('Window size').selectOption('2');
    await expect.poll(lastLine).toBeGreaterThan(usual * 3);
    expect(await preview.getByLabel('Reader').inputValue()).toBe('chatgpt-search');

    await find.fill('batch 700 ');
    await textOf(preview.locator('div.found')).toContain('match at L');
    expect((await boxOf(preview.locator('div.found'))).bottom).toBeLessThan(height / 2);
    await expect.poll(() => topOfEditor(bench)).toBeGreaterThan(680);
    await picture(bench, 'laptop');
    await preview.getByRole('button', { name: 'Previous read' }).click();
    await textOf(label).toMatch(/^Read 2 /);
    await expect.poll(() => topOfEditor(bench)).toBeLessThan(500);
    const top = await topLine(preview);
    await bench.page.setViewportSize({ width: 1366, height: 720 });
    await preview.locator('.lines').press('PageDown');
    await expect.poll(() => topLine(preview)).toBeGreaterThanOrEqual(top);

    await preview
      .locator('.row', { hasText: /^L\d+: $/ })
      .nth(6)
      .click();
    await expect
      .poll(async () => Number(await bench.editor.locator('.active-line-number').textContent()))
      .toBeGreaterThan(100);
    await bench.goTo(9, 4);
    await bench.page.keyboard.type('A longer opening moves every later line. '.repeat(3));
    await textOf(preview.locator('.card')).toContain('A longer opening');
    await textOf(label).toMatch(/^Read 2 /);

    await preview.getByLabel('Open at line').fill('soon');
    await preview.getByLabel('Open at line').press('Enter');
    await textOf(preview.locator('.toast')).toContain('Give the number of a line');
    await preview.locator('.shares summary').click();
    await textOf(preview.locator('.shares table')).toMatch(/MCP fetch.*Content that arrives100%/);
    await preview.locator('.queries summary').click();
    await preview.getByLabel('Add a target query').fill('dawn; oat milk');
    await preview.getByLabel('Add a target query').press('Enter');
    await textOf(preview.locator('.queries summary')).toContain('1 of 2 found');
  });

  test('the cutoff’s label and its ruler are brought into sight on a long line', async () => {
    const bench = await open(folder, 'wide.html', LAPTOP);
    const preview = await bench.openPreview();
    await bench.run('First Read: Go to the End of the First Read');
    const roomAfterLabel = () =>
      bench.editor.evaluate((editor) => {
        const label = [...editor.querySelectorAll('.view-line span')].find((span) =>
          getComputedStyle(span, '::after').content.includes('first read ends'),
        );
        const [own, all] = [label, editor].map((element) => element?.getBoundingClientRect());
        return own && own.left > all.left ? all.right - own.right : -1;
      });
    await expect.poll(roomAfterLabel).toBeGreaterThan(0);
    await expect.poll(() => topLine(preview)).toBeGreaterThan(150);
    await picture(bench, 'label');
  });

  test('the cutoff can be found in minified HTML, in a narrow column and in every theme', async () => {
    const bench = await open(folder, 'minified.html', {
      viewport: { width: 1000, height: 680 },
    });
    const preview = await bench.openPreview();
    await bench.editor.locator('.glyph-margin-widgets > div').first().waitFor();
    await preview.locator('.verdict button').first().click();
    await preview.locator('.row.current').click();
    await textOf(preview.locator('.toast')).toContain('further along its line than the editor draws');
    await preview.locator('.notices').getByRole('button', { name: 'Show it with word wrap' }).click();
    await expect
      .poll(() =>
        bench.editor.evaluate((editor) =>
          [...editor.querySelectorAll('.view-line span')]
            .map((span) => getComputedStyle(span, '::after').content)
            .join(),
        ),
      )
      .toContain('first read ends');
    expect(
      await preview.evaluate(() => [innerWidth < 400, document.documentElement.scrollWidth <= innerWidth]),
    ).toEqual([true, true]);

    await preview.locator('.verdict button').first().click();
    for (const [theme, name] of [
      ['Dark High Contrast', 'vscode-high-contrast'],
      ['Light Modern', 'vscode-light'],
      ['Dark Modern', 'vscode-dark'],
    ]) {
      await bench.run('Preferences: Color Theme');
      await bench.input.fill(theme);
      await bench.pick(theme);
      await preview.locator(`body.${name}`).waitFor();
      expect(await contrastOf(preview.locator('.row.current'))).toBeGreaterThan(4.5);
      await picture(bench, name);
    }
  });
});

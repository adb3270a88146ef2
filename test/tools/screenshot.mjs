// Takes the README's picture from the sample site, in a real editor.
import { join } from 'node:path';
import { copyOfSample, ROOT, VSIX } from '../support/programs.mjs';
import { launchChromium, startCodeServer, Workbench } from '../support/workbench.mjs';

const settings = {
  'window.autoDetectColorScheme': true,
  'editor.stickyScroll.enabled': false,
  'editor.fontSize': 13,
  'breadcrumbs.enabled': false,
  'editor.lightbulb.enabled': 'off',
};
const [server, browser] = await Promise.all([startCodeServer({ vsix: VSIX, settings }), launchChromium()]);
const bench = await Workbench.open(browser, server, copyOfSample(), 'kettles.html', {
  colorScheme: process.argv[3] ?? 'dark',
  viewport: { width: 1500, height: 1100 },
});
await bench.run('View: Toggle Primary Side Bar Visibility');
const preview = await bench.openPreview();
await bench.goTo(176);
await bench.page.waitForTimeout(500);
await preview.locator('.verdict button').last().click();
await preview
  .locator('.lines')
  .evaluate(
    (lines) =>
      (lines.scrollTop +=
        document.querySelector('.ruler').getBoundingClientRect().bottom - lines.getBoundingClientRect().bottom + 40),
  );
await bench.page.mouse.move(0, 0);
await bench.page.waitForTimeout(1000);
await bench.page.screenshot({ path: process.argv[2] ?? join(ROOT, 'media/screenshot.png') });
await browser.close();
server.stop();

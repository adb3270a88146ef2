import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInHost } from '../support/host.mjs';
import { folderWith, ROOT, VSIX } from '../support/programs.mjs';
import { launchChromium, startCodeServer, Workbench } from '../support/workbench.mjs';
import { htmlOf, markdownOf } from './inputs.mjs';
import { median, report } from './measure.mjs';

const page = htmlOf(150_000);
const folder = join(
  folderWith({ 'bench/large.html': htmlOf(3_990_000), 'bench/page.html': page, 'bench/post.md': markdownOf(11_000) }),
  'bench',
);

/** From a key going down in the editor to its letter showing in the preview's snippet. */
async function keyToPreview(browser, server, file, line, column) {
  const bench = await Workbench.open(browser, server, folder, file);
  const preview = await bench.openPreview();
  await bench.goTo(line, column);
  await bench.page.evaluate(() => addEventListener('keydown', () => (window.pressed = Date.now()), true));
  await preview.evaluate(() =>
    new MutationObserver(() => (window.shown ??= Date.now())).observe(document.querySelector('.card'), {
      childList: true,
    }),
  );
  await bench.page.waitForTimeout(5000);
  const times = [];
  for (let key = 0; key < 30; key++) {
    await preview.evaluate(() => (window.shown = undefined));
    await bench.page.keyboard.press('x');
    await bench.page.waitForTimeout(900);
    times.push(
      (await preview.evaluate(() => window.shown ?? Infinity)) - (await bench.page.evaluate(() => window.pressed)),
    );
  }
  await bench.page.context().close();
  return median(times);
}

const [server, browser] = await Promise.all([
  startCodeServer({ vsix: VSIX, settings: { 'editor.quickSuggestions': { other: 'off' } } }),
  launchChromium(),
]);
report('Key to preview, 10 KB post, ms', await keyToPreview(browser, server, 'post.md', 5, 1), ['≤', 150]);
report(
  'Key to preview, 150 KB page, ms',
  await keyToPreview(
    browser,
    server,
    'page.html',
    page.slice(0, page.indexOf('<h1>')).split('\n').length,
    '</ul></nav><main><h1>'.length + 1,
  ),
  ['≤', 150],
);
await browser.close();
server.stop();

await runInHost(join(ROOT, 'test/bench/in-host.cjs'), folder);
const {
  stall,
  analyses,
  sizes: [early, late],
} = JSON.parse(readFileSync(join(folder, 'figures.json'), 'utf8'));
report('Longest stall of the host, 4 MB page, ms', stall, ['≤', 50]);
report('Analyses for a burst of 20 keys', analyses, ['≤', 2]);
report(
  'Host heap after 1,000 more edits / before',
  late.heap / early.heap,
  ['≤', 1.1],
  `(${early.heap.toFixed(0)} and ${late.heap.toFixed(0)} MB)`,
);
console.log(
  `The whole process, with the worker's uncollected garbage, went from ${early.all.toFixed(0)} to ${late.all.toFixed(0)} MB.`,
);

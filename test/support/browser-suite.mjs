import { afterAll, afterEach, beforeAll, describe } from 'vitest';
import { findChromium, findCodeServer, isMissing, VSIX } from './programs.mjs';
import { launchChromium, startCodeServer, Workbench } from './workbench.mjs';

/**
 * Tests that drive the packaged extension. `define` gets a function that opens a folder and a file in it. Loading a
 * workbench takes longer than most tests, so one that is on that folder already is used again, with its editors closed.
 */
export function inWorkbench(name, serverOptions, define) {
  describe.skipIf(isMissing(findChromium() && findCodeServer(), 'code-server and Chromium'))(name, () => {
    let server, browser, last;
    async function closeWorkbench() {
      last = undefined;
      await Promise.all(browser.contexts().map((context) => context.close()));
    }
    beforeAll(async () => {
      [server, browser] = await Promise.all([startCodeServer({ vsix: VSIX, ...serverOptions }), launchChromium()]);
    });
    afterEach(async ({ task }) => {
      if (task.result.state !== 'fail') return;
      const [page] = browser.contexts().flatMap((context) => context.pages());
      await page?.screenshot({ path: `.cache/failures/${task.name}.png` });
      await closeWorkbench();
    });
    afterAll(async () => {
      await browser?.close();
      server?.stop();
    });
    define(async (folder, file, options) => {
      if (last?.folder === folder) {
        await last.bench.startOver(file, options);
      } else {
        await closeWorkbench();
        last = { folder, bench: await Workbench.open(browser, server, folder, file, options) };
      }
      return last.bench;
    });
  });
}

export const HOSTILE =
  '&lt;img src=x onerror="document.title=1"&gt;&lt;/script&gt;&lt;script&gt;document.title=1&lt;/script&gt;';

export const HOSTILE_PAGE = `<!doctype html><title>${HOSTILE}</title><!-- first-read-queries: <img src=x> --><h1>${HOSTILE}</h1><p>${HOSTILE} and more words.</p><p hidden>${HOSTILE}</p>`;

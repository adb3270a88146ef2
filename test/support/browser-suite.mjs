import { afterAll, afterEach, beforeAll, describe } from 'vitest';
import { findChromium, findCodeServer, isMissing, VSIX } from './programs.mjs';
import { launchChromium, startCodeServer, Workbench } from './workbench.mjs';

/** Tests that drive the packaged extension. `define` gets a function that opens a folder and a file in it. */
export function inWorkbench(name, serverOptions, define) {
  describe.skipIf(isMissing(findChromium() && findCodeServer(), 'code-server and Chromium'))(name, () => {
    let server, browser;
    beforeAll(async () => {
      [server, browser] = await Promise.all([startCodeServer({ vsix: VSIX, ...serverOptions }), launchChromium()]);
    });
    afterEach(async ({ task }) => {
      const [page] = browser.contexts().flatMap((context) => context.pages());
      if (task.result.state === 'fail') await page?.screenshot({ path: `.cache/failures/${task.name}.png` });
      await Promise.all(browser.contexts().map((context) => context.close()));
    });
    afterAll(async () => {
      await browser?.close();
      server?.stop();
    });
    define((folder, file, options) => Workbench.open(browser, server, folder, file, options));
  });
}

export const HOSTILE =
  '&lt;img src=x onerror="document.title=1"&gt;&lt;/script&gt;&lt;script&gt;document.title=1&lt;/script&gt;';

export const HOSTILE_PAGE = `<!doctype html><title>${HOSTILE}</title><!-- first-read-queries: <img src=x> --><h1>${HOSTILE}</h1><p>${HOSTILE} and more words.</p><p hidden>${HOSTILE}</p>`;

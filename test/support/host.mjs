import { downloadDesktop, findChromium, findCodeServer, folderWith, isMissing, ROOT } from './programs.mjs';
import { launchChromium, newPage, startCodeServer } from './workbench.mjs';

const WORKBENCH_CHATTER =
  /builtin extensions|a socket|connection token|grace time|Service Worker|ENOPRO|Failed to resolve files/;

async function inCodeServer(module, workspace) {
  const server = await startCodeServer();
  const browser = await launchChromium();
  try {
    const page = await newPage(browser);
    let exit;
    const status = new Promise((resolve) => (exit = resolve));
    await page.exposeFunction(
      'codeAutomationLog',
      (_type, args) => WORKBENCH_CHATTER.test(args[0]) || console.log(...args),
    );
    await page.exposeFunction('codeAutomationExit', exit);
    await page.goto(
      server.address(workspace, [
        ['extensionDevelopmentPath', ROOT],
        ['extensionTestsPath', module],
      ]),
    );
    const timer = setTimeout(() => exit(1), 5 * 60_000);
    return await status.finally(() => clearTimeout(timer));
  } finally {
    await browser.close();
    server.stop();
  }
}

/** Calls a module's `run()` inside a real extension host, and returns the exit status. */
export async function runInHost(module, workspace) {
  const desktop = await downloadDesktop();
  if (!desktop)
    return isMissing(findChromium() && findCodeServer(), 'desktop VS Code, or code-server with Chromium')
      ? 0
      : inCodeServer(module, workspace);
  const { runTests } = await import('@vscode/test-electron');
  const launchArgs = [workspace, '--disable-workspace-trust', '--user-data-dir', folderWith()];
  return runTests({
    vscodeExecutablePath: desktop,
    extensionDevelopmentPath: ROOT,
    extensionTestsPath: module,
    launchArgs,
  }).catch(() => 1);
}

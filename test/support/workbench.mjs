import { execFileSync, spawn } from 'node:child_process';
import { createServer } from 'node:net';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { findChromium, findCodeServer, folderWith } from './programs.mjs';

const QUIET_EDITOR = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  // An editor that is slow to open takes the focus, which would close the next command's palette.
  'workbench.quickOpen.closeOnFocusLost': false,
  'workbench.editor.useModal': 'off',
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'files.autoSave': 'off',
  'files.hotExit': 'off',
  'git.enabled': false,
  // This built-in extension copies the whole text on every key, in the same host as ours.
  'merge-conflict.codeLens.enabled': false,
  'merge-conflict.decorators.enabled': false,
  'telemetry.telemetryLevel': 'off',
};

function freePort() {
  return new Promise((resolve) => {
    const server = createServer().listen(0, '127.0.0.1', () => {
      const { port } = server.address();
      server.close(() => resolve(port));
    });
  });
}

const DESKTOP = { width: 1440, height: 860 };

/** Serves a real VS Code workbench on loopback, with settings and extensions of its own. */
export async function startCodeServer({ vsix, settings = {}, trust = true } = {}) {
  const program = findCodeServer();
  const home = folderWith({
    'data/User/settings.json': JSON.stringify({ ...QUIET_EDITOR, ...settings }),
    'config.yaml': 'auth: none\n',
  });
  // Its launcher runs the first `node` on the PATH, and needs the one that it came with.
  const env = { ...process.env, PATH: dirname(program) + delimiter + process.env.PATH, EXTENSIONS_GALLERY: '{}' };
  const folders = [
    '--config',
    join(home, 'config.yaml'),
    '--user-data-dir',
    join(home, 'data'),
    '--extensions-dir',
    join(home, 'extensions'),
  ];
  if (vsix) execFileSync(program, [...folders, '--install-extension', vsix], { env, stdio: 'pipe' });
  const port = await freePort();
  const flags = [
    '--bind-addr',
    `127.0.0.1:${port}`,
    '--disable-telemetry',
    '--disable-update-check',
    ...(trust ? ['--disable-workspace-trust'] : []),
  ];
  const child = spawn(program, [...folders, ...flags], { env, detached: true, stdio: 'ignore' });
  const stop = () => {
    process.off('exit', stop);
    if (child.exitCode === null) process.kill(-child.pid, 'SIGKILL');
  };
  process.on('exit', stop);
  for (let tries = 0; !(await fetch(`http://127.0.0.1:${port}/healthz`).catch(() => undefined)); tries++) {
    if (tries > 300 || child.exitCode !== null) throw new Error('code-server did not start.');
    await sleep(200);
  }
  const remote = (path) => `vscode-remote://localhost:${port}${path}`;
  const address = (folder, payload) =>
    `http://localhost:${port}/?${folder.endsWith('.code-workspace') ? 'workspace' : 'folder'}=${encodeURIComponent(folder)}&payload=${encodeURIComponent(JSON.stringify(payload.map(([key, path]) => [key, remote(path)])))}`;
  return { address, stop };
}

export function launchChromium() {
  return chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
  });
}

/** A page that can reach nothing but this machine. */
export async function newPage(browser, options = {}) {
  const context = await browser.newContext({
    viewport: DESKTOP,
    permissions: ['clipboard-read', 'clipboard-write'],
    ...options,
  });
  // A webview's resources have a name of their own, which a service worker answers.
  await context.route(
    (url) => !/^(localhost|127\.0\.0\.1|)$|\.vscode-resource\./.test(url.hostname),
    (route) => route.abort(),
  );
  return context.newPage();
}

/** Drives the workbench as a user does. */
export class Workbench {
  static async open(browser, server, folder, file, options) {
    const page = await newPage(browser, options);
    page.setDefaultTimeout(45_000);
    await page.goto(server.address(folder, [['openFile', join(folder, file)]]));
    await page.locator('.monaco-editor .view-line').first().waitFor();
    return new Workbench(page);
  }

  constructor(page) {
    this.page = page;
    this.input = page.locator('.quick-input-box input');
    this.status = page.locator('.statusbar-item', { hasText: 'First read:' });
    this.activeTab = page.locator('.editor-group-container').first().locator('.tab.active');
    this.editor = page.locator('.editor-group-container').first().locator('.monaco-editor').first();
  }

  /** Picks the entry of the open quick pick that has this text. */
  async pick(text) {
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first().click();
  }

  async quickOpen(typed) {
    // A key pressed in a webview reaches the workbench late or not at all.
    await this.page.locator('.statusbar').focus();
    await this.page.keyboard.press('F1');
    await this.input.fill(typed);
  }

  async run(command) {
    await this.quickOpen(`>${command}`);
    await this.pick(command);
  }

  /** With a file to open in its address, the workbench would not restore its editors. */
  async reload() {
    await this.page.evaluate(() => history.replaceState(null, '', location.href.replace(/&payload=.*/, '')));
    await Promise.all([this.page.waitForEvent('load'), this.run('Developer: Reload Window')]);
  }

  async openFile(name) {
    await this.run('View: Focus First Editor Group');
    await this.quickOpen(name);
    await this.pick(name);
    await this.activeTab.filter({ hasText: name }).waitFor();
  }

  /** Saves and closes all that is open, and opens one file. */
  async startOver(name, { viewport = DESKTOP } = {}) {
    await this.page.setViewportSize(viewport);
    if (await this.page.locator('.tab.dirty').count()) await this.run('File: Save All Files');
    await this.page.locator('.tab.dirty').first().waitFor({ state: 'detached' });
    await this.run('View: Close All Editors');
    await this.page.locator('.editor-group-container .tab').first().waitFor({ state: 'detached' });
    await this.openFile(name);
  }

  async goTo(line, column = 1) {
    await this.run('View: Focus First Editor Group');
    await this.quickOpen(`:${line}:${column}`);
    await this.input.press('Enter');
  }

  /** The webview's frame that holds a selector. */
  async webview(selector) {
    for (let tries = 0; tries < 300; tries++) {
      for (const frame of this.page.frames())
        if (
          frame.parentFrame() &&
          (await frame
            .locator(selector)
            .count()
            .catch(() => 0))
        )
          return frame;
      await sleep(150);
    }
    throw new Error(`No webview shows ${selector}.`);
  }

  async openPreview() {
    await this.status.waitFor();
    await this.run('First Read: Open Preview to the Side');
    return this.webview('.lines .row');
  }
}

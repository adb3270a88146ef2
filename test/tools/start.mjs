import { spawn, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { downloadDesktop, findCodeServer, hasDesktop, onPath, ROOT, SAMPLE } from '../support/programs.mjs';
import { startCodeServer } from '../support/workbench.mjs';

const PAGE = 'kettles.html';

/** A copy that outlives this script, so that trying a fix leaves the checkout alone. */
function copyOfSample() {
  const folder = join(mkdtempSync(join(tmpdir(), 'first-read-')), 'sample');
  cpSync(SAMPLE, folder, { recursive: true });
  return folder;
}

function openDesktop(program) {
  const folder = copyOfSample();
  const args = ['--new-window', `--extensionDevelopmentPath=${ROOT}`, folder, join(folder, PAGE)];
  const shell = program.endsWith('.cmd');
  spawn(shell ? `"${program}"` : program, shell ? args.map((arg) => `"${arg}"`) : args, {
    detached: true,
    stdio: 'ignore',
    shell,
  }).unref();
  console.log('VS Code is opening the sample site. Press Ctrl+K A (Cmd+K A) for the preview.');
}

async function serve() {
  const folder = copyOfSample();
  const { address } = await startCodeServer();
  console.log(
    `Open this address, then press Ctrl+K A for the preview. Ctrl+C stops the server.\n\n${address(folder, [
      ['extensionDevelopmentPath', ROOT],
      ['openFile', join(folder, PAGE)],
    ])}`,
  );
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit());
}

function print() {
  console.log('No editor could be opened here, so this is what First Read makes of the sample site.');
  for (const args of [
    ['read', PAGE],
    ['audit', '.'],
  ]) {
    console.log(`\n$ first-read ${args.join(' ')}\n`);
    if (
      spawnSync(process.execPath, [join(ROOT, 'dist/cli.js'), ...args], { cwd: SAMPLE, stdio: 'inherit' }).status === 2
    )
      process.exitCode = 1;
  }
}

const desktop = hasDesktop() && (onPath('code', 'codium') ?? (await downloadDesktop()));
if (desktop) openDesktop(desktop);
// A server needs someone at the terminal to stop it.
else if (process.stdin.isTTY && findCodeServer()) await serve();
else print();

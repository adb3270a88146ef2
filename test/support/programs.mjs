import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const MANIFEST = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
export const VSIX = join(ROOT, `first-read-${MANIFEST.version}.vsix`);
export const SAMPLE = join(ROOT, 'test/sample');

const CODE_SERVER = readFileSync(join(ROOT, 'test/support/code-server-version'), 'utf8').trim();
const CODE_SERVER_HOME = join(ROOT, '.cache/code-server');

export function onPath(...names) {
  const extensions = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names
    .flatMap((name) => folders.flatMap((folder) => extensions.map((end) => join(folder, name + end))))
    .find(existsSync);
}

export const findChromium = () => process.env.CHROMIUM ?? onPath('chromium', 'chromium-browser', 'google-chrome');

/** code-server, installed from conda-forge if it is not here and micromamba is. */
export function findCodeServer() {
  const own = join(CODE_SERVER_HOME, 'bin/code-server');
  const found = process.env.CODE_SERVER ?? (existsSync(own) ? own : onPath('code-server'));
  if (found || !onPath('micromamba')) return found;
  console.log(`Installing ${CODE_SERVER} from conda-forge in .cache/`);
  try {
    execFileSync('micromamba', ['create', '-y', '-q', '-p', CODE_SERVER_HOME, '-c', 'conda-forge', CODE_SERVER], {
      stdio: 'inherit',
    });
    return own;
  } catch {
    return undefined;
  }
}

export const hasDesktop = () =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);

/** Desktop VS Code, where there is a screen for it and it can be downloaded. */
export async function downloadDesktop() {
  if (!hasDesktop() || process.env.CODE_SERVER) return undefined;
  const { downloadAndUnzipVSCode } = await import('@vscode/test-electron');
  return downloadAndUnzipVSCode({ timeout: 10_000 }).catch(() => undefined);
}

/** Says loudly that tests cannot run. Under CI that is a failure. Returns whether to skip them. */
export function isMissing(found, what) {
  if (found) return false;
  if (process.env.CI === 'true') throw new Error(`${what} is needed, and CI=true.`);
  process.stderr.write(
    `\n${'!'.repeat(80)}\n!! SKIPPED: these tests need ${what}. See docs/development.md.\n${'!'.repeat(80)}\n\n`,
  );
  return true;
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

const SCRATCH = [];

export function removeScratchFolders() {
  for (const folder of SCRATCH.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
process.on('exit', removeScratchFolders);

/** A new folder with these files in it. */
export function folderWith(files = {}) {
  SCRATCH.push(realpathSync(mkdtempSync(join(tmpdir(), 'first-read-'))));
  return writeFiles(SCRATCH.at(-1), files);
}

export function copyOfSample(files = {}) {
  const folder = join(folderWith(), 'sample');
  cpSync(SAMPLE, folder, { recursive: true });
  return writeFiles(folder, files);
}

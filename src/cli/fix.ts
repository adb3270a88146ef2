import { chmod, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import type { Loaded, Target } from '../site/audit/pages';
import { disk } from '../site/disk';
import { encode } from '../site/encoding';
import { causeOf } from '../site/files';
import type { Pool } from '../worker/pool';

/** Writes beside the file and renames, so that the file is never half-written. A link stays a link. */
async function replaceFile(path: string, bytes: Uint8Array): Promise<void> {
  const real = await realpath(path);
  const temporary = `${real}.${process.pid}.tmp`;
  try {
    await writeFile(temporary, bytes, { flag: 'wx', flush: true });
    await chmod(temporary, (await stat(real)).mode);
    await rename(temporary, real);
  } catch (error) {
    await rm(temporary, { force: true });
    throw new Error(`The fixes cannot be written: ${causeOf(error)}.`, { cause: error });
  }
}

/** Applies the safe fixes to a file, in its own encoding. Build output is left alone: the next build would undo it. */
export async function fixFile(pool: Pool, { path }: Target, { job, file, context }: Loaded): Promise<boolean> {
  if (!file || context.isBuilt) return false;
  const text = await pool.run('fix', [job], { background: true });
  if (text === job.text) return false;
  if (Buffer.compare(await encode(file), await disk.read(path))) {
    throw new Error(
      `The fixes were not written: the file has changed, or has bytes that are not valid ${file.encoding}.`,
    );
  }
  await replaceFile(path, await encode({ text, encoding: file.encoding }));
  job.text = text;
  return true;
}

import type { ImportedQueries } from '../core/types';
import type { Pool } from '../worker/pool';
import { causeOf, type Files } from './files';

const MAX_BYTES = 250_000_000;
const DEADLINE_MS = 60_000;

/** Reads a file of queries in a worker. Rejects with the reason when it holds nothing usable. */
export async function readQueryFile(pool: Pool, files: Files, path: string): Promise<ImportedQueries> {
  let bytes: Uint8Array;
  try {
    if ((await files.stat(path)).size > MAX_BYTES) throw new Error(`it is over the limit of ${MAX_BYTES / 1e6} MB`);
    bytes = await files.read(path);
  } catch (error) {
    throw new Error(`The file cannot be read: ${causeOf(error)}.`, { cause: error });
  }
  // A small file may share its buffer with others, and a large one would take long to copy.
  const transfer = bytes.byteLength === bytes.buffer.byteLength ? [bytes.buffer as ArrayBuffer] : [];
  const imported = await pool.run('importQueries', [bytes], { background: true, deadlineMs: DEADLINE_MS, transfer });
  if (imported.problem) throw new Error(imported.problem);
  return imported;
}

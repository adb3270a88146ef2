import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { entryKind, type Files } from './files';
import { withSlashes } from './paths';

export const disk: Files = {
  read: (path) => readFile(path),
  async stat(path) {
    const info = await stat(path);
    if (!info.isFile() && !info.isDirectory()) throw new Error('it is not a regular file');
    return { isFolder: info.isDirectory(), size: info.size, modified: info.mtimeMs };
  },
  async list(folder) {
    const entries = await readdir(folder, { withFileTypes: true });
    return entries.map((entry) => ({ name: entry.name, kind: entryKind(entry.isSymbolicLink(), entry.isDirectory()) }));
  },
  realPath: async (path) => withSlashes(await realpath(path)),
};

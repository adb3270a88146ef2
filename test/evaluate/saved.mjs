import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';

export function saveAnalyses(folder, pages) {
  mkdirSync(folder, { recursive: true });
  for (const { name, analysis } of pages) writeFileSync(join(folder, `${name}.json`), JSON.stringify(analysis));
}

/** The pages whose analysis differs from the saved one, each with the fields that differ. */
export function changedAnalyses(folder, pages) {
  return pages.flatMap(({ name, analysis }) => {
    const path = join(folder, `${name}.json`);
    if (!existsSync(path)) return `${name}: not saved`;
    const saved = JSON.parse(readFileSync(path, 'utf8'));
    const current = JSON.parse(JSON.stringify(analysis));
    const fields = Object.keys({ ...saved, ...current }).filter((key) => !isDeepStrictEqual(saved[key], current[key]));
    return fields.length ? `${name}: ${fields.join(', ')}` : [];
  });
}

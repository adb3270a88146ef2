import { type FileEdit, inserting, replacing } from '../origin';
import { afterBom, lineEnding } from '../text';
import { findEntry } from './front-matter-block';
import type { Source } from './source';

export const writeList = (items: string[]): string => `[${items.map((item) => JSON.stringify(item)).join(', ')}]`;

/** Sets `key: value` in the front matter, in its own format. */
export function setFrontMatterKey(
  { file, frontMatter }: Source,
  key: string,
  value: string | string[],
): FileEdit | undefined {
  const { block } = frontMatter;
  const eol = lineEnding(file.text);
  const written = Array.isArray(value) ? writeList(value) : JSON.stringify(value);
  if (!block) return inserting(file, afterBom(file.text), `---${eol}${key}: ${written}${eol}---${eol}`);
  if (block.format === 'script') return undefined;
  if (block.format === 'json') return inserting(file, block.start + 1, `${eol}  "${key}": ${written},`);
  const entry = block.format === 'toml' ? `${key} = ${written}` : `${key}: ${written}`;
  const existing = findEntry({ file, frontMatter }, key);
  if (existing) return replacing(existing.entry, entry);
  // In TOML, a key after a `[table]` would belong to that table.
  return inserting(file, block.format === 'toml' ? block.start : block.end, entry + eol);
}

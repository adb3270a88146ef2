import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import type { Data } from './generators/generator';

export { parseFrontMatter } from '../core/parse/front-matter';

/** Parses a configuration file by its extension. YAML tags such as `!ENV` and `!!python/name:` are never run. */
export function parseConfigData(path: string, text: string): Data {
  const clean = text.replace(/^\ufeff/, '');
  const data: unknown = path.endsWith('.toml')
    ? parseToml(clean)
    : path.endsWith('.json')
      ? JSON.parse(clean)
      : parseYaml(clean, { logLevel: 'error', uniqueKeys: false, merge: true });
  return typeof data === 'object' && data !== null ? (data as Data) : {};
}

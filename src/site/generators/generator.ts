import type { DialectName } from '../../core/types';

export type Data = Record<string, unknown>;

/** A generator's configuration. A script is only ever read as text. */
export interface Config {
  data: Data;
  script: string;
}

/** How one site is laid out. Folders are relative to the site's root. */
export interface SiteShape {
  /** The site's address, if its configuration gives one. */
  url?: string;
  /** The path that it is served under, where that is not part of `url`. */
  base?: string;
  sources: string;
  /** Where a build may be, likeliest first. */
  outputs: string[];
  /** Folders whose robots.txt is copied to the build. */
  statics: string[];
  dialect?: DialectName;
  rawHtml?: boolean;
  /** The addresses that a source may get, likeliest first. `path` is under `sources`, without its extension. */
  routes(path: string, frontMatter: Data): string[];
}

export interface Generator {
  name: string;
  dialect: DialectName;
  /** Any of these files marks a site's root, and is its configuration. */
  configFiles: string[];
  /** Further files to read if they exist. Data goes under the file's name. */
  moreConfig?: string[];
  /** A folder that marks a root too. */
  markerFolder?: string;
  /** Tells this generator's configuration from another tool's file of the same name. */
  recognizes?(path: string, text: string): boolean;
  buildCommand: string;
  /** Where its usual themes put the Markdown. */
  slotSelectors: string[];
  shape(config: Config): SiteShape;
}

export const scripts = (name: string): string[] =>
  ['js', 'mjs', 'cjs', 'ts', 'mts'].map((extension) => `${name}.${extension}`);

export const text = (value: unknown): string | undefined =>
  typeof value === 'string' && value ? value : typeof value === 'number' ? String(value) : undefined;

/** A value in nested data, whatever the case of its keys. */
export const at = (data: unknown, ...path: string[]): unknown =>
  path.reduce(
    (inner, key) => Object.entries(inner ?? {}).find(([name]) => name.toLowerCase() === key.toLowerCase())?.[1],
    data,
  );

/** The first `key: 'text'` or `key: true` in a script, outside comments. */
export function literal({ script }: Config, key: string): string | undefined {
  const code = script.replace(/^\s*\/\/.*|^\s*\/\*[^]*?\*\//gm, '');
  const match = new RegExp(
    String.raw`\b${key}['"]?\s*:\s*(?:new URL\()?(?:(['"\x60])([^'"\x60$]*)\1|(true|false))`,
  ).exec(code);
  return match?.[2] ?? match?.[3];
}

/** `a/b` and `a/b/index` are both served as `a/b/`. */
export const asFolder = (path: string): string => `${path.replace(/(^|\/)_?index$/i, '')}/`;

export const slugOf = (words: string): string =>
  words
    .trim()
    .toLowerCase()
    .replace(/\s+/g, '-')
    .replace(/[^\p{L}\p{N}_./-]/gu, '');

/** Fills `:name` in a permalink pattern. There is no result if a name is not known. */
export function fillPermalink(pattern: string, values: Record<string, string | undefined>): string[] {
  const names = pattern.match(/(?<=:)[a-z_]+/g) ?? [];
  return names.every((name) => values[name] !== undefined)
    ? [pattern.replace(/:([a-z_]+)/g, (_, name: string) => values[name]!).replace(/\/{2,}/g, '/')]
    : [];
}

export function dateParts(value: unknown): Record<string, string | undefined> {
  const [, year, month, day] =
    /(\d{4})-(\d\d)-(\d\d)/.exec(value instanceof Date ? value.toISOString() : (text(value) ?? '')) ?? [];
  return { year, month, day };
}

import type { AnalyzeOptions, DialectName, Language } from '../../core/types';
import type { Script } from '../script-config';

export type Data = Record<string, unknown>;

/** A site's files, by paths from its root. A script is only ever read as text. One that cannot be parsed is an error. */
export interface SiteFiles {
  /** The names in a folder. */
  list(folder: string): Promise<string[]>;
  /** Empty if there is no such file. */
  text(path: string): Promise<string>;
  data(path: string): Promise<Data>;
  /** A script, with those that it imports from the site. */
  script(path: string): Promise<Script>;
}

/** A file under one of a site's folders of sources. */
export interface SourceFile {
  /** That folder, as the shape names it. */
  folder: string;
  /** The path under it, without its extension. */
  stem: string;
  language: Language;
  /** There is none if the file has no front matter. */
  frontMatter: Data | undefined;
  /** What is in the file's own folder, by name. */
  neighbours: ReadonlyMap<string, unknown>;
}

/** How one site is laid out. Folders are relative to the site's root. */
export interface SiteShape {
  /** The site's address, if its configuration gives one. */
  url?: string;
  /** The path that it is served under, where that is not part of `url`. */
  base?: string;
  sources: string[];
  /** Where a build may be, likeliest first. */
  outputs: string[];
  /** Folders whose robots.txt is copied to the build. */
  statics: string[];
  /** The folder in which the generator looks for the site's own templates, before a theme's. */
  overrides?: string;
  /** Folders of templates that its configuration names. Those with a usual name are found anyway. */
  templates?: string[];
  /** The folders of its themes. A file at the same path under `overrides` takes the place of theirs. */
  themes?: string[];
  /** How its Markdown differs from what the generator's dialect assumes. */
  markdown?: Pick<AnalyzeOptions, 'dialect' | 'rawHtml' | 'mdx'>;
  /** What other files add to a source's front matter. */
  inherited?(file: SourceFile): Promise<Data>;
  /** The addresses that a source may get, likeliest first. With none, it is a page only if the build has its text. */
  routes(file: SourceFile): string[];
  /** Why the generator leaves a source out, as the end of a sentence. */
  whyUnpublished?(file: SourceFile): string | undefined;
}

export interface Generator {
  name: string;
  dialect: DialectName;
  /** Any of these files marks a site's root, and is its configuration. */
  configFiles: string[];
  /** A folder that marks a root too. */
  markerFolder?: string;
  /** Tells this generator's configuration from another tool's file of the same name. */
  recognizes?(path: string, text: string): boolean;
  /** Its root is a folder of sources, and not the repository's root. */
  hasOwnFolder?: boolean;
  buildCommand: string;
  /** Most of its themes print the title as the H1, but some leave that to the page. */
  themeDecidesHeadline?: boolean;
  /** Files in the build that serve the other pages, such as a search form. No author writes them. */
  helperPages?: string[];
  /** Where its usual themes put the content. */
  slotSelectors: string[];
  /** `config` is the path of the configuration, or '' if there is only the marker. */
  shape(files: SiteFiles, config: string): Promise<SiteShape>;
}

export const DRAFT = 'it is a draft';
export const REDIRECT = 'it only redirects to another page';
export const PARTIAL = 'its name or its folder’s starts with an underscore, so it is not published';
export const EXCLUDED = 'the site’s configuration leaves it out';

export const scripts = (name: string): string[] =>
  ['js', 'mjs', 'cjs', 'ts', 'mts'].map((extension) => `${name}.${extension}`);

export function text(value: unknown): string | undefined {
  return (typeof value === 'string' || typeof value === 'number' ? String(value) : '') || undefined;
}

export const texts = (value: unknown): string[] => [value].flat().flatMap((item) => text(item) ?? []);

export const isData = (value: unknown): value is Data =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);

export const entriesOf = (value: unknown): [string, unknown][] => (isData(value) ? Object.entries(value) : []);

/** A value in nested data, whatever the case of its keys. */
export const at = (data: unknown, ...path: string[]): unknown =>
  path.reduce(
    (inner, key) => entriesOf(inner).findLast(([name]) => name.toLowerCase() === key.toLowerCase())?.[1],
    data,
  );

/** The second's values over the first's, at every depth. */
export function merged(base: Data, over: Data): Data {
  const entries = Object.entries(over).map(([key, value]): [string, unknown] => {
    const old = at(base, key);
    return [key, isData(old) && isData(value) ? merged(old, value) : value];
  });
  return { ...base, ...Object.fromEntries(entries) };
}

/** `a/b` and `a/b/index` are both served as `a/b/`. */
export const asFolder = (path: string): string => `${path.replace(/(^|\/)_?index$/i, '')}/`;

/** A path's folder, with its last slash, and its name. */
export function splitName(path: string): [string, string] {
  const cut = path.lastIndexOf('/') + 1;
  return [path.slice(0, cut), path.slice(cut)];
}

export const isUnderscored = (stem: string): boolean => /(^|\/)_/.test(stem);

export const slugOf = (words: string): string =>
  words
    .trim()
    .toLowerCase()
    .replace(/\s+/g, '-')
    .replace(/[^\p{L}\p{N}_./-]/gu, '');

/** Fills `:name` in a permalink pattern. There is no result if a name is not known. */
export function fillPermalink(pattern: string, values: Record<string, string | undefined>): string[] {
  const names = pattern.match(/(?<=:)[a-z_]+/g) ?? [];
  if (names.some((name) => values[name] === undefined)) return [];
  return [pattern.replace(/:([a-z_]+)/g, (_, name: string) => values[name] ?? '').replace(/\/{2,}/g, '/')];
}

export function dateParts(value: unknown): Record<string, string | undefined> {
  const [, year, month, day] =
    /(\d{4})-(\d\d)-(\d\d)/.exec(value instanceof Date ? value.toISOString() : (text(value) ?? '')) ?? [];
  const unpadded = (part: string | undefined): string | undefined => part?.replace(/^0/, '');
  return { year, month, day, i_month: unpadded(month), i_day: unpadded(day), short_year: year?.slice(2) };
}

/** A date's time, or NaN. */
export const timeOf = (value: unknown): number =>
  value instanceof Date ? value.getTime() : Date.parse(text(value) ?? '');

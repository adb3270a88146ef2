import { applyEdits, type JSONPath, modify } from 'jsonc-parser';
import { lineEnding } from '../../core/text';
import { parseSettings } from './parse';
import type { PageSettings, Settings } from './schema';
import { matchesGlobs } from './store';

function set(text: string, path: JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length, eol: lineEnding(text) };
  return applyEdits(text, modify(text, path, value, { formattingOptions }));
}

function current(text: string): Settings {
  const { settings, problems } = parseSettings(text);
  if (!settings) throw new Error(`Mend the settings file first. ${problems[0].message}`);
  return settings;
}

const globOf = (page: string): string => (page.includes('/') ? '' : './') + page.replace(/[*?[\]{}()!+@]/g, '\\$&');

/** The settings text with values set for one page, in an override of its own. Comments and layout stay. */
export function withPageSettings(text: string, page: string, values: PageSettings): string {
  const { overrides = [] } = current(text);
  const glob = globOf(page);
  const index = overrides.findLastIndex(({ files }) => files === glob);
  if (index >= 0)
    return Object.entries(values).reduce((result, [key, value]) => set(result, ['overrides', index, key], value), text);
  return Object.values(values).some((value) => value !== undefined)
    ? set(text.trim() ? text : '{}\n', ['overrides', -1], { files: glob, ...values })
    : text;
}

export function withPageQueries(text: string, page: string, queries: string[]): string {
  const old = current(text).overrides?.findLast(({ files }) => files === globOf(page))?.queries ?? [];
  return withPageSettings(text, page, { queries: [...new Set([...old, ...queries])] });
}

/** The settings text without a query, in every list that gives it to a page. */
export function withoutQuery(text: string, page: string, query: string): string {
  const settings = current(text);
  const lists = [
    { at: [] as JSONPath, queries: settings.queries },
    ...(settings.overrides ?? []).map(({ files, queries }, i) => ({
      at: ['overrides', i],
      queries: matchesGlobs(files, page) ? queries : undefined,
    })),
  ];
  const isOther = (other: string): boolean => other.trim().toLowerCase() !== query.toLowerCase();
  return lists.reduce(
    (result, { at, queries }) =>
      queries && !queries.every(isOther) ? set(result, [...at, 'queries'], queries.filter(isOther)) : result,
    text,
  );
}

import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { afterBom, errorMessage, positionsIn } from '../text';
import { findFrontMatter, type FrontMatter, type FrontMatterBlock } from './front-matter-block';
import { scriptValues } from './script';

const PARSERS: Record<FrontMatterBlock['format'], (text: string) => unknown> = {
  yaml: (text): unknown => parseYaml(text, { logLevel: 'error', uniqueKeys: false }),
  toml: parseToml,
  json: JSON.parse,
  script: (text) =>
    Object.fromEntries(
      scriptValues(text)
        .filter(({ path }) => path.length === 1)
        .map(({ path, value }) => [path[0], value]),
    ),
};

export function parseFrontMatter(text: string, ignoresKeyCase = false): FrontMatter {
  const block = findFrontMatter(text);
  if (!block) return { data: {}, bodyStart: afterBom(text) };
  try {
    const data = PARSERS[block.format](text.slice(block.start, block.end).replace(/\r\n?/g, '\n'));
    const isMap = typeof data === 'object' && data !== null && !Array.isArray(data);
    const entries = Object.entries(isMap ? data : {}).map(([key, value]): [string, unknown] => [
      ignoresKeyCase ? key.toLowerCase() : key,
      value,
    ]);
    return { data: Object.fromEntries(entries), block, bodyStart: block.bodyStart };
  } catch (error) {
    const { linePos, line } = error as { linePos?: { line: number }[]; line?: number };
    const at = positionsIn(text)(block.start).line + (linePos?.[0].line ?? line ?? 1) - 1;
    const cause = errorMessage(error)
      .split('\n')[0]
      .replace(/ at line \d+.*|\.$/, '');
    return {
      data: {},
      block,
      bodyStart: block.bodyStart,
      error: `The front matter is not valid ${block.format.toUpperCase()} at line ${at}: ${cause}.`,
    };
  }
}

import { parseTree } from 'jsonc-parser';
import { type AST, getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import { type Document, isMap, isScalar, isSeq, type ParsedNode, parseDocument } from 'yaml';
import { lastOf } from '../lists';
import { afterBom, errorMessage, positionsIn } from '../text';
import type { Range } from '../types';
import { rangeOfJson } from './bracketed';
import { type Entry, findFrontMatter, type FrontMatter, type FrontMatterBlock } from './front-matter-block';
import { scriptValues } from './script';

/** Offsets in the entries are into the text that was parsed. */
type Parser = (text: string) => { data: unknown; entries: Entry[] };

function yamlShape(node: ParsedNode | null): Entry['shape'] {
  if (isSeq(node)) return node.flow ? 'bracketed' : 'lines';
  return isScalar(node) ? 'scalar' : 'other';
}

const QUOTED_VALUE = /^[\w-]+:[ \t]+(?:'(?:[^']|'')*'|"(?:[^"\\]|\\[^])*")[ \t]*$/gm;

/** The parsers of Ruby, Python and Go let a quoted value go on in the first column. On one line it means the same. */
const withQuotesOnOneLine = (text: string): string =>
  text.replace(QUOTED_VALUE, (entry) => entry.replace(/[\r\n]/g, ' '));

const yamlDocument = (text: string): Document.Parsed => parseDocument(text, { logLevel: 'error', uniqueKeys: false });

function withoutCircles(data: unknown): unknown {
  try {
    JSON.stringify(data);
    return data;
  } catch {
    throw new Error('An alias stands inside its own anchor');
  }
}

const parseYaml: Parser = (text) => {
  const strict = yamlDocument(text);
  const document = strict.errors.length ? yamlDocument(withQuotesOnOneLine(text)) : strict;
  if (document.errors.length) throw strict.errors[0];
  // A block's range runs on to the next key.
  const rangeOf = ({ range: [start, end] }: ParsedNode): Range => ({
    start,
    end: start + text.slice(start, end).trimEnd().length,
  });
  const pairs = isMap(document.contents) ? document.contents.items : [];
  const entries = pairs.flatMap(({ key, value: node }) => {
    if (!isScalar(key)) return [];
    const shape = yamlShape(node);
    const items = isSeq(node) ? node.items.map(rangeOf) : [];
    const value = rangeOf(node ?? key);
    if (shape === 'lines') value.end = lastOf(items).end;
    return { key: String(key.value), start: key.range[0], end: value.end, value, shape, items };
  });
  return { data: withoutCircles(document.toJS()), entries };
};

const TOML_SHAPES = { TOMLValue: 'scalar', TOMLArray: 'bracketed', TOMLInlineTable: 'other' } as const;

const parseToml: Parser = (text) => {
  const program = parseTOML(text);
  const rangeOf = ({ range: [start, end] }: AST.TOMLNode): Range => ({ start, end });
  const entries = program.body[0].body.flatMap((pair): Entry | [] => {
    if (pair.type !== 'TOMLKeyValue') return [];
    const { key, value } = pair;
    return {
      ...rangeOf(pair),
      key: getStaticTOMLValue(key)[0],
      value: rangeOf(value),
      shape: key.keys.length > 1 ? 'other' : TOML_SHAPES[value.type],
      items: value.type === 'TOMLArray' ? value.elements.map(rangeOf) : [],
    };
  });
  return { data: getStaticTOMLValue(program), entries };
};

const JSON_SHAPES: Readonly<Record<string, Entry['shape']>> = { array: 'bracketed', object: 'other' };

const parseJson: Parser = (text) => {
  const data: unknown = JSON.parse(text);
  const entries = (parseTree(text)?.children ?? []).map((property) => {
    const [key, value] = property.children ?? [];
    return {
      ...rangeOfJson(property),
      key: String(key.value),
      value: rangeOfJson(value),
      shape: JSON_SHAPES[value.type] ?? 'scalar',
      items: (value.children ?? []).map(rangeOfJson),
    };
  });
  return { data, entries };
};

const parseScript: Parser = (text) => {
  const values = scriptValues(text).filter(({ path }) => path.length === 1);
  return { data: Object.fromEntries(values.map(({ path, value }) => [path[0], value])), entries: [] };
};

const PARSERS: Record<FrontMatterBlock['format'], Parser> = {
  yaml: parseYaml,
  toml: parseToml,
  json: parseJson,
  script: parseScript,
};

function describeError(error: unknown, text: string, block: FrontMatterBlock): string {
  const { linePos, lineNumber } = error as { linePos?: { line: number }[]; lineNumber?: number };
  const line = positionsIn(text)(block.start).line + (linePos?.[0].line ?? lineNumber ?? 1) - 1;
  const cause = errorMessage(error)
    .split('\n')[0]
    .replace(/ at line \d+.*|\.$/, '');
  return `The front matter is not valid ${block.format.toUpperCase()} at line ${line}: ${cause}.`;
}

export function parseFrontMatter(text: string, ignoresKeyCase = false): FrontMatter {
  const block = findFrontMatter(text);
  if (!block) return { data: {}, entries: [], bodyStart: afterBom(text) };
  const { bodyStart } = block;
  const named = (key: string): string => (ignoresKeyCase ? key.toLowerCase() : key);
  const inFile = ({ start, end }: Range): Range => ({ start: block.start + start, end: block.start + end });
  try {
    const { data, entries } = PARSERS[block.format](text.slice(block.start, block.end).replace(/\r(?!\n)/g, '\n'));
    const hasKeys = typeof data === 'object' && data !== null && !Array.isArray(data);
    return {
      data: Object.fromEntries(Object.entries(hasKeys ? data : {}).map(([key, value]) => [named(key), value])),
      entries: entries.map((entry) => ({
        ...inFile(entry),
        key: named(entry.key),
        value: inFile(entry.value),
        shape: entry.shape,
        items: entry.items.map(inFile),
      })),
      block,
      bodyStart,
    };
  } catch (error) {
    return { data: {}, entries: [], block, bodyStart, error: describeError(error, text, block) };
  }
}

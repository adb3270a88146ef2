import type { FileText, Origin } from '../origin';
import type { Offset, Range } from '../types';

/** The range is the data, without its fences. */
export interface FrontMatterBlock extends Range {
  /** `script` is code, which is never run. */
  format: 'yaml' | 'toml' | 'json' | 'script';
  bodyStart: Offset;
}

export interface FrontMatter {
  data: Record<string, unknown>;
  block?: FrontMatterBlock;
  bodyStart: Offset;
  error?: string;
}

const FENCES = [
  { format: 'yaml', open: /^\ufeff?---[ \t]*(?:\r\n|\n|\r)/, close: /^(?:---|\.\.\.)[ \t]*$(?:\r\n|\n|\r)?/m },
  {
    format: 'script',
    open: /^\ufeff?---(?:js|javascript|node)[ \t]*(?:\r\n|\n|\r)/,
    close: /^---[ \t]*$(?:\r\n|\n|\r)?/m,
  },
  { format: 'toml', open: /^\ufeff?\+\+\+[ \t]*(?:\r\n|\n|\r)/, close: /^\+\+\+[ \t]*$(?:\r\n|\n|\r)?/m },
  { format: 'json', open: /^\ufeff?(?=\{\s*"[^"\n]*"\s*:)/, close: /(?<=^\}|(?<![^])\{.*\})[ \t]*$(?:\r\n|\n|\r)?/m },
] as const;

export function findFrontMatter(text: string): FrontMatterBlock | undefined {
  for (const { format, open, close } of FENCES) {
    const start = open.exec(text)?.[0].length;
    const fence = start !== undefined && close.exec(text.slice(start));
    if (fence) return { format, start, end: start + fence.index, bodyStart: start + fence.index + fence[0].length };
  }
  return undefined;
}

/** A top-level key with all of its value, and the value alone. */
export function findEntry(
  { file, frontMatter: { block } }: { file: FileText; frontMatter: FrontMatter },
  key: string,
): { entry: Origin; value: Origin } | undefined {
  if (!block || block.format === 'script') return undefined;
  const list = String.raw`\[(?:[^\]"']|"(?:[^"\\]|\\.)*"|'[^'\r\n]*'|')*?\](?=[ \t]*(?:[,}#]|$))`;
  const rest = { yaml: String.raw`.*(?:[\r\n]+[ \t-].*)*`, toml: '.*', json: String.raw`"(?:[^"\\]|\\.)*"` }[
    block.format
  ];
  const name = block.format === 'json' ? `"${key}"` : `^["']?${key}["']?`;
  const match = new RegExp(`(${name}[ \\t]*[:=][ \\t]*)(?:${list}|${rest})`, 'im').exec(
    file.text.slice(block.start, block.end),
  );
  if (!match) return undefined;
  const start = block.start + match.index;
  const end = start + match[0].length;
  return { entry: { file, start, end }, value: { file, start: start + match[1].length, end } };
}

export function textValue(value: unknown): string | undefined {
  return (typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '') || undefined;
}

/** A list, or one text with separators. */
export function listValue(value: unknown, separator: RegExp): string[] {
  const items = Array.isArray(value) ? value : (textValue(value)?.split(separator) ?? []);
  return items.map(textValue).filter((item) => item !== undefined);
}

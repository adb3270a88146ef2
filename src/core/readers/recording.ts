import type { ReaderName } from '../types';
import { CHATGPT_SEARCH, DEEP_RESEARCH, LINE_PREFIX } from './openai/facts';

const NUMBER = new RegExp(String.raw`(?<=^|\s)${LINE_PREFIX.before}(\d+):(?: |$)`, 'gm');
/** ChatGPT's own logs write a marker's brackets as characters for private use. */
const PRIVATE_MARKER = /\ue200cite\ue202(\d+†[^\ue201]*)\ue201/g;

/** Numbered lines that a reader really gave. */
export interface Recording {
  firstLine: number;
  lines: string[];
  /** The readers that it may come from, by its header. */
  readers: ReaderName[];
  url?: string;
}

function readersBy(header: string): ReaderName[] {
  if (header.includes('Total lines:')) return [CHATGPT_SEARCH.name];
  return header.includes('viewing lines') ? [DEEP_RESEARCH.name] : [DEEP_RESEARCH.name, CHATGPT_SEARCH.name];
}

export const numberedLine = (text: string, line: number): string =>
  `${LINE_PREFIX.before}${line}${LINE_PREFIX.after}${text}`;

/** One link more or less changes the number of every later one, which is no difference of its own. */
export const withoutCounters = (line: string): string => line.replace(/\d+(?=†)/g, 'n');

/** Reads the first run of numbered lines in a pasted text. A log may have them on one line, or inside a JSON string. */
export function parseRecording(pasted: string): Recording | undefined {
  const isQuoted = new RegExp(String.raw`\\n${LINE_PREFIX.before}\d+:`).test(pasted);
  const text = (isQuoted ? unquoted(pasted) : pasted).replace(/\r\n?/g, '\n').replace(PRIVATE_MARKER, '【$1】');
  const all = [...text.matchAll(NUMBER)];
  const first = all.findIndex((found, i) => Number(all[i + 1]?.[1]) === Number(found[1]) + 1 || found[1] === '0');
  if (first < 0) return undefined;
  const firstLine = Number(all[first][1]);
  const numbers = [all[first]];
  for (const found of all.slice(first + 1)) {
    if (found[1] === '0' && text[found.index - 1] === '\n') break;
    if (Number(found[1]) === firstLine + numbers.length) numbers.push(found);
  }
  const header = text.slice(0, numbers[0].index);
  return {
    firstLine,
    lines: numbers.map(({ index, 0: prefix }, i) =>
      text
        .slice(index + prefix.length, numbers[i + 1]?.index)
        .split('\n', 1)[0]
        .trimEnd(),
    ),
    readers: readersBy(header),
    url: /\((https?:\/\/\S+)\)\s/.exec(header)?.[1],
  };
}

/** The JSON string that holds the lines. */
function unquoted(text: string): string {
  const strings = text.match(/"(?:[^"\\\n]|\\.)*"/g) ?? [];
  const holder = strings.find((string) => string.includes(`\\n${LINE_PREFIX.before}`)) ?? `"${text.trim()}"`;
  try {
    return JSON.parse(holder) as string;
  } catch {
    return text.replaceAll('\\n', '\n');
  }
}

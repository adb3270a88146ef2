import type { Document } from '../../document/document';
import { sum } from '../../lists';
import type { Range } from '../../types';
import { hitsIn } from '../hits';
import { linesOf } from '../lines';
import { plainReading } from '../plain';
import type { Reader, ReaderText, ReadWindow, WindowSize } from '../reader';
import type { Agent } from './agent';
import { traceText } from './trace';

/** A window ends after so many characters, in mid-line or not. So a line is broken there. */
function linesWithin(text: string, size: number): Range<'read'>[] {
  return linesOf(text).flatMap(({ start, end }) => {
    const parts: Range<'read'>[] = [];
    let from = start;
    for (let cut = start - (start % size) + size; cut < end; cut += size) {
      const at = /[\udc00-\udfff]/.test(text[cut]) ? cut - 1 : cut;
      parts.push({ start: from, end: at });
      from = at;
    }
    return [...parts, { start: from, end }];
  });
}

function read(agent: Agent, document: Document): ReaderText {
  const lines = (text: string): Range<'read'>[] => linesWithin(text, agent.window.size);
  if (document.isPlainText) return plainReading(document, '', lines);
  const text = agent.convert(document.html.text);
  return { text, pageStart: 0, lines: lines(text), ...traceText(document, text, agent) };
}

const lengthOf = (lines: string[]): number => sum(lines.map(({ length }) => length + 1));

function windowAt(lines: string[], firstLine: number, { size }: WindowSize): ReadWindow {
  let lastLine = firstLine;
  let used = lines[firstLine].length;
  while (lastLine + 1 < lines.length && used + 1 + lines[lastLine + 1].length <= size)
    used += 1 + lines[++lastLine].length;
  return { firstLine, lastLine };
}

/** These agents do not number lines, and have no find. Ours shows what is in the text that their models get. */
export function agentReader(agent: Agent): Reader {
  return {
    ...agent,
    read: (document) => read(agent, document),
    windowAt,
    shareBefore: (lines, line, { size }) => Math.min(1, lengthOf(lines.slice(0, line)) / size),
    formatWindow({ url }, lines, { firstLine, lastLine }) {
      const next = Math.round(lengthOf(lines.slice(0, lastLine + 1)) / agent.window.size) * agent.window.size;
      const footer = lastLine < lines.length - 1 ? agent.footer?.(next) : undefined;
      return [agent.header?.(url) ?? [], lines.slice(firstLine, lastLine + 1), footer ?? []].flat().join('\n');
    },
    find(_page, lines, pattern) {
      const hits = hitsIn(lines, pattern, (line) => `line ${line}`);
      const miss = hits.length ? undefined : `“${pattern}” is not in the text that ${agent.label} gets.`;
      return {
        hits,
        miss,
        text: miss ?? hits.map(({ label, excerpt }) => [`${label}:`, ...excerpt].join('\n')).join('\n\n'),
      };
    },
  };
}

import type { PageNode } from '../parse/tree';

/** Whitespace as the readers know it: unlike `\s`, with the separator controls and without U+FEFF. */
export const SPACE = String.raw`\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000`;
const INK = new RegExp(`[^${SPACE}]`);

/** Which node each stretch of text came from. What lies between stretches is generated. */
export interface Stretches {
  starts: number[];
  ends: number[];
  nodes: PageNode[];
}

/** The text of a read as it grows: trimmed, with no run of blank lines, and with tabs expanded. */
export class Output {
  readonly stretches: Stretches = { starts: [], ends: [], nodes: [] };
  private readonly parts: string[] = [];
  private length = 0;
  private column = 0;
  /** Whitespace after the last visible character: its fate depends on what follows. */
  private trailing = '';
  private empty = true;
  lastCharacter = '';

  constructor(preamble: string) {
    this.push(preamble);
  }

  write(text: string, node?: PageNode): void {
    if (!text) return;
    this.lastCharacter = text[text.length - 1];
    const first = text.search(INK);
    if (first < 0) {
      this.trailing += text;
      return;
    }
    let last = text.length;
    while (!INK.test(text[last - 1])) last--;
    if (!this.empty) this.push(withoutBlankRuns(this.trailing + text.slice(0, first)));
    this.empty = false;
    this.trailing = text.slice(last);
    const start = this.length;
    this.push(withoutBlankRuns(text.slice(first, last)));
    if (!node) return;
    const { starts, ends, nodes } = this.stretches;
    if (nodes.at(-1) === node) ends[ends.length - 1] = this.length;
    else {
      starts.push(start);
      ends.push(this.length);
      nodes.push(node);
    }
  }

  /** Takes back spaces at the end of the line. */
  trimSpaces(): void {
    if (!this.trailing.includes('\n')) this.trailing = '';
  }

  finish(): string {
    return this.parts.join('');
  }

  private push(text: string): void {
    if (!text) return;
    if (text.includes('\t')) text = expandTabs(text, this.column);
    const newline = text.lastIndexOf('\n');
    this.column = newline < 0 ? this.column + text.length : text.length - newline - 1;
    this.length += text.length;
    this.parts.push(text);
  }
}

const BLANK_RUN = new RegExp(`\\n[${SPACE}]*\\n`, 'g');

const withoutBlankRuns = (text: string): string => (text.includes('\n') ? text.replace(BLANK_RUN, '\n\n') : text);

function expandTabs(text: string, column: number): string {
  return text.replace(/\t|\n|[^\t\n]+/g, (part) => {
    const expanded = part === '\t' ? ' '.repeat(8 - (column % 8)) : part;
    column = part === '\n' ? 0 : column + expanded.length;
    return expanded;
  });
}

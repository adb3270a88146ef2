import { type Output, SPACE, type TextPart } from './output';

export interface ListLevel {
  ordered: boolean;
  number: number;
}

const SPACES = new RegExp(`[${SPACE}]+`, 'g');
const NEEDS_COLLAPSE = new RegExp(`  |[${SPACE.replace(String.raw`\x20`, String.raw`\x1f`)}]`);

export const collapseSpaces = (text: string): string => (NEEDS_COLLAPSE.test(text) ? text.replace(SPACES, ' ') : text);

/** Lays text out in lines and paragraphs. Breaks and spaces are held back until there is more text to show. */
export class Flow {
  readonly lists: ListLevel[] = [];
  readonly abbreviations = new Map<string, string>();
  quoteDepth = 0;
  /** How far the current list item's text is indented. */
  itemIndent = '';
  inPre = false;
  inCode = false;
  /** The last tag seen opened or closed a list. */
  afterList = false;
  /** Struck text is pulled up to its marks, and set off from what follows. */
  strike: 'none' | 'opened' | 'closed' = 'none';
  private heldBreaks = 0;
  private heldSpace = false;
  private rowEnd = '';
  private skipsBreaks = true;
  private preStarts = false;

  constructor(
    readonly output: Output,
    private readonly singleSpaces: boolean,
  ) {}

  paragraph(): void {
    this.heldBreaks = 2;
  }

  line(): void {
    this.heldBreaks ||= 1;
  }

  endRow(): void {
    this.line();
    this.rowEnd = '  ';
  }

  dropHeldSpace(): void {
    this.heldSpace = false;
    this.output.trimSpaces();
  }

  openPre(): void {
    this.inPre = this.preStarts = true;
  }

  /** Writes a bullet or a quote mark, after which a break is skipped. */
  lead(text: string): void {
    this.mark(text);
    this.skipsBreaks = true;
  }

  /** Writes text as it is, after whatever was held back. */
  mark(text: string, from?: TextPart): void {
    let prefix = '>'.repeat(this.quoteDepth);
    if (prefix && !(text === '> ' && !from?.node)) prefix += ' ';
    if (this.inPre) {
      prefix += `${this.lists.length ? this.itemIndent : ''}    `;
      text = text.replaceAll('\n', `\n${prefix}`);
      if (this.preStarts && this.lists.length) text = text.replace(/^\n+/, '');
      this.preStarts = false;
    }
    if (this.skipsBreaks) {
      this.heldSpace = this.skipsBreaks = false;
      this.heldBreaks = 0;
    }
    if (this.heldBreaks) {
      this.output.write(`${this.rowEnd}\n${prefix}`.repeat(this.heldBreaks));
      this.rowEnd = '';
    } else if (this.heldSpace && this.output.lastCharacter !== '\n') {
      if (!this.singleSpaces || this.output.lastCharacter !== ' ') this.output.write(' ');
    }
    this.heldBreaks = 0;
    this.heldSpace = false;
    this.output.write(text, from);
  }

  /** Writes one piece of text: its leading space is held back, and its trailing space stays. */
  piece(parts: TextPart[]): void {
    let started = false;
    let afterSpace = false;
    for (const part of parts) {
      let text = part.text;
      if (!this.inPre) {
        text = collapseSpaces(text);
        if (text.startsWith(' ') && (!started || afterSpace)) {
          text = text.slice(1);
          if (!started) this.heldSpace = true;
        }
      }
      if (!text) continue;
      started = true;
      afterSpace = text.endsWith(' ');
      this.mark(text, part);
    }
  }
}

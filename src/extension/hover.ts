import * as vscode from 'vscode';
import { LIMITS } from '../core/limits';
import { collapse, shorten } from '../core/text';
import type { HoverView } from '../core/view/types';
import { PAGE_SELECTOR, toRange } from './editor';
import type { Services } from './services';

const LONGEST_SHOWN = 400;

function when(read: number | undefined): string {
  if (read === undefined) return `after read ${LIMITS.reads}`;
  return read === 1 ? 'in the first read' : `in read ${read}`;
}

function describe({ text, line, read, reader }: HoverView): vscode.MarkdownString {
  if (text === undefined) return new vscode.MarkdownString(`**${reader}** gets nothing for this.`);

  // One line, indented as code: nothing in it can end the block.
  return new vscode.MarkdownString(
    `**${reader}** gets this on L${line}, ${when(read)}:\n\n    ${shorten(collapse(text), LONGEST_SHOWN)}`,
  );
}

export function registerHover({ context, analyses, pool }: Services): void {
  async function provideHover(
    document: vscode.TextDocument,
    position: vscode.Position,
  ): Promise<vscode.Hover | undefined> {
    const result = analyses.current(document);
    if (!result?.view || result.context?.notAPage) return undefined;
    const hover = await pool.run('hover', [result.job, document.offsetAt(position)]).catch(() => undefined);
    return hover && result.version === document.version
      ? new vscode.Hover(describe(hover), toRange(document, hover))
      : undefined;
  }
  context.subscriptions.push(vscode.languages.registerHoverProvider(PAGE_SELECTOR, { provideHover }));
}

import * as vscode from 'vscode';
import { errorMessage } from '../core/text';
import type { Edit, Language, Range } from '../core/types';
import { languageOf } from '../site/paths';
import type { Services } from './services';

export const READ_ONLY_SCHEME = 'first-read';

const LANGUAGES: Readonly<Record<string, Language>> = {
  html: 'html',
  markdown: 'markdown',
  mdx: 'mdx',
  quarto: 'markdown',
};

export const PAGE_SELECTOR: vscode.DocumentSelector = [
  ...Object.keys(LANGUAGES),
  { pattern: '**/*.{html,htm,xhtml,md,markdown,mdx,qmd}' },
];

export function pageLanguage({ uri, languageId }: vscode.TextDocument): Language | undefined {
  return uri.scheme === READ_ONLY_SCHEME ? undefined : (languageOf(uri.path) ?? LANGUAGES[languageId]);
}

export const fileName = (uri: vscode.Uri): string => uri.path.split('/').at(-1)!;

export const isSame = (a: vscode.Uri | undefined, b: vscode.Uri | undefined): boolean =>
  a?.toString() === b?.toString();

export const toRange = (document: vscode.TextDocument, { start, end }: Range): vscode.Range =>
  new vscode.Range(document.positionAt(start), document.positionAt(end));

export const pointAt = (line: number, column: number): vscode.Range =>
  new vscode.Range(line - 1, column - 1, line - 1, column - 1);

export function toWorkspaceEdit(document: vscode.TextDocument, edits: Edit[]): vscode.WorkspaceEdit {
  const result = new vscode.WorkspaceEdit();
  result.set(
    document.uri,
    edits.map((edit) => vscode.TextEdit.replace(toRange(document, edit), edit.text)),
  );
  return result;
}

export const editorsOf = (document: vscode.TextDocument): vscode.TextEditor[] =>
  vscode.window.visibleTextEditors.filter((editor) => editor.document === document);

/** A notification turns `[words](command:…)` into a link, and a page's text must stay text. */
export const plain = (message: string): string => message.replaceAll('](', '] (');

/** Registers `firstRead.NAME`. A failure is shown, in its own words. */
export function command<Args extends unknown[]>(
  { context, log }: Services,
  name: string,
  run: (...args: Args) => unknown,
): void {
  const guarded = async (...args: Args): Promise<unknown> => {
    try {
      return await run(...args);
    } catch (error) {
      log.error(`${name}: ${errorMessage(error)}`);
      void vscode.window.showErrorMessage(plain(`First Read: ${errorMessage(error)}`));
      return undefined;
    }
  };
  context.subscriptions.push(vscode.commands.registerCommand(`firstRead.${name}`, guarded));
}

import * as vscode from 'vscode';
import type { Range } from '../../core/types';
import { shareTable } from '../../core/words/shares';
import { nearestWithSource } from '../../service/line-places';
import { fileAt } from '../../site/links';
import type { FromPreview, Notice, ToPreview } from '../../webview/messages';
import { editorsOf, FETCHED_SCHEME, toRange } from '../editor';
import { isUndrawn } from '../long-lines';
import type { Result, Services } from '../services';
import { layoutPlace } from './layout-place';
import type { ScrollSync } from './scroll-sync';

type Request = Exclude<FromPreview, { type: 'ready' | 'dispatch' }>;

const runCommand = (name: string, ...args: unknown[]): Thenable<unknown> =>
  vscode.commands.executeCommand(`firstRead.${name}`, ...args);

/** Carries out what is asked for in the preview. */
export class PreviewActions {
  constructor(
    private readonly services: Services,
    private readonly panel: vscode.WebviewPanel,
    private readonly sync: ScrollSync,
    private readonly post: (message: ToPreview) => void,
  ) {}

  async run(request: Request, shown: Result): Promise<unknown> {
    const { pool, viewing, recorded, analyses } = this.services;
    const { view, job, document } = shown;
    const { uri } = document;
    switch (request.type) {
      case 'scrolled':
        return this.sync.followPreview(request.line);
      case 'select': {
        if (!view) return undefined;
        const { sourceStarts, sourceEnds, fromLayout } = view.lines;
        const line = nearestWithSource(view.lines, request.line);
        return (
          line >= 0 &&
          this.select(shown, { start: sourceStarts[line], end: sourceEnds[line], fromLayout: fromLayout[line] === 1 })
        );
      }
      case 'selectPruned':
        return view && this.select(shown, view.pruned[request.index]);
      case 'follow':
        return (
          view && this.follow(shown, view.url, view.lines.linkAddresses.split('\n')[request.link], request.fromLine)
        );
      case 'back':
        return this.goBack(document);
      case 'whoGetsWhat': {
        const shares = await pool.run('whoGetsWhat', [job], { background: true });
        return (
          shares &&
          document === viewing.document &&
          this.post({ type: 'shares', table: shareTable(shares), isCurrent: shown.version === document.version })
        );
      }
      case 'forgetRecording':
        await recorded.forget(view?.url ?? '');
        return analyses.refreshAll();
      case 'copyFind':
        return this.copy((await pool.run('find', [job, viewing.state.pattern]))?.text ?? '', 'the result');
      case 'copyWindow': {
        const window = await pool.run('window', [job, request.line]);
        return window && this.copy(window.text, `L${window.firstLine}–L${window.lastLine}`);
      }
      case 'showWrapped':
        this.sync.expect(document.positionAt(request.start));
        return runCommand('showWrapped', uri, { start: request.start, end: request.end });
      case 'addQueries':
        return runCommand('addQueries', uri, request.queries);
      case 'removeQuery':
        return runCommand('removeQuery', uri, request.query);
      case 'chooseLayout':
      case 'pointAtContent':
        return runCommand(request.type, uri);
      case 'importQueries':
        return runCommand('importQueries');
      case 'readAgain':
        return analyses.refresh(document);
      case 'fetchAgain':
        return runCommand('openUrl', uri.query);
      case 'fetchAnyway':
        return runCommand('openUrl', uri.query, true);
    }
  }

  private toast(text: string, action?: Notice['action']): void {
    this.post({ type: 'toast', notice: { kind: 'info', text, action } });
  }

  private async copy(text: string, what: string): Promise<void> {
    await vscode.env.clipboard.writeText(text);
    this.toast(`Copied ${what}, as the agent gets it.`);
  }

  /** The column of a page's editor, or one that is not the preview's. */
  private columnOf(page: vscode.TextDocument): vscode.ViewColumn {
    return (
      editorsOf(page)[0]?.viewColumn ??
      (this.panel.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One)
    );
  }

  private async select(result: Result, range: Range & { fromLayout: boolean }): Promise<void> {
    const { pool, viewing } = this.services;
    const { document } = result;
    const inLayout = range.fromLayout ? await layoutPlace(pool, result, range) : undefined;
    const selection = inLayout?.range ?? toRange(document, range);
    const editor = inLayout ? undefined : editorsOf(document).at(0);
    if (inLayout) viewing.dispatch({ type: 'visited', key: inLayout.uri.toString() });
    // A tab that is only a preview would be replaced, and that would close the page.
    const options = { viewColumn: this.columnOf(document), selection, preserveFocus: true, preview: false };
    if (editor) this.sync.select(editor, selection);
    else await vscode.window.showTextDocument(inLayout?.uri ?? document.uri, options);
    if (!inLayout && isUndrawn(document, range.start))
      this.toast('This is further along its line than the editor draws.', {
        label: 'Show it with word wrap',
        message: { type: 'showWrapped', start: range.start, end: range.end },
      });
  }

  private async goBack(from: vscode.TextDocument): Promise<void> {
    const { viewing } = this.services;
    const last = viewing.state.history.at(-1);
    if (!last) return;
    const file = await vscode.workspace.openTextDocument(vscode.Uri.parse(last.key)).then(undefined, () => undefined);
    if (!file) {
      viewing.dispatch({ type: 'deleted', key: last.key });
      return this.toast('The page before is no longer there.');
    }
    viewing.dispatch({ type: 'returned', file });
    await vscode.window.showTextDocument(file, {
      viewColumn: this.columnOf(from),
      preserveFocus: true,
      preview: false,
    });
  }

  private async follow(
    { document, place, context }: Result,
    url: string,
    address: string,
    fromLine: number,
  ): Promise<unknown> {
    const path = place && context && (await fileAt(place.project, context.site, { path: place.path, url }, address));
    // On a fetched page, a click on a link to the same server is the user's request for that page.
    const isOnServer =
      document.uri.scheme === FETCHED_SCHEME &&
      URL.canParse(address) &&
      new URL(address).origin === new URL(url).origin;
    if (!path && isOnServer) return runCommand('openUrl', address, false, fromLine);
    if (!path) return this.toast(`${address} is not a page in this workspace. “First Read: Open URL” can fetch it.`);
    if (path === place.path) return this.toast('This link leads to the same page.');
    const file = await vscode.workspace.openTextDocument(place.uriOf(path));
    this.services.viewing.dispatch({ type: 'followed', file, fromLine });
    return vscode.window.showTextDocument(file, {
      viewColumn: this.columnOf(document),
      preserveFocus: true,
      preview: false,
    });
  }
}

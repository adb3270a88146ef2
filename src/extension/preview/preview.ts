import * as vscode from 'vscode';
import { errorMessage } from '../../core/text';
import type { PackedLines } from '../../core/view/types';
import { focusIn } from '../../service/focus';
import { changesBetween } from '../../service/line-changes';
import { lineOfFinding } from '../../service/line-places';
import type { ViewingState } from '../../service/viewing';
import type { Frame, FromPreview, PreviewState, ToPreview } from '../../webview/messages';
import { fileName } from '../editor';
import { isStaleFor } from '../fetched-pages';
import type { Result, Services } from '../services';
import { loadBundle } from '../webview-page';
import { PreviewActions } from './actions';
import { noticesFor } from './notices';
import { ScrollSync } from './scroll-sync';

/** The preview panel. It shows what the viewing state and the page's analysis say, and keeps no choice of its own. */
export class Preview {
  /** The result whose lines are in the webview. */
  private shown?: Result;
  private sentLines?: PackedLines;
  /** A newer result than `shown`, which could not be read. */
  private failed?: Result;
  private isReady = false;
  private focusRequests = 0;
  private readonly sync = new ScrollSync(
    () => this.shown,
    (message) => this.post(message),
  );
  private readonly actions: PreviewActions;

  constructor(
    readonly panel: vscode.WebviewPanel,
    private readonly services: Services,
  ) {
    const { analyses, context, viewing } = services;
    this.actions = new PreviewActions(services, panel, this.sync, (message) => this.post(message));
    const listeners = vscode.Disposable.from(
      this.sync,
      analyses.onDidRead((result) => this.showLines(result)),
      analyses.onDidAnalyze((result) => this.showAll(result)),
      viewing.onDidChange((before) => this.follow(before)),
      panel.webview.onDidReceiveMessage((message: FromPreview) =>
        this.receive(message).catch((error: unknown) =>
          this.post({ type: 'toast', notice: { kind: 'problem', text: errorMessage(error) } }),
        ),
      ),
    );
    panel.onDidDispose(() => {
      this.isReady = false;
      listeners.dispose();
      viewing.dispatch({ type: 'previewClosed' });
    });
    panel.iconPath = vscode.Uri.joinPath(context.extensionUri, 'media/icon.png');
    loadBundle(panel, context.extensionUri, 'preview');
  }

  private post(message: ToPreview): void {
    if (this.isReady) void this.panel.webview.postMessage(message);
  }

  private follow(before: ViewingState<vscode.TextDocument>): void {
    const { state } = this.services.viewing;
    if (state.page !== before.page || state.gone !== before.gone) return this.turnPage();
    if (state.choices !== before.choices || state.history !== before.history || state.isDeleted !== before.isDeleted)
      this.showFrame();
    if (state.window !== before.window || state.pattern !== before.pattern) this.showFocus(true);
  }

  /** The last page's lines go at once, since they must not pass for the next one's. */
  private turnPage(): void {
    const { analyses, viewing } = this.services;
    const { document, state } = viewing;
    this.shown = this.failed = undefined;
    this.panel.title = document ? `First Read: ${fileName(document.uri)}` : 'First Read';
    const known = document && analyses.current(document);
    if (known) this.showAll(known);
    else this.post({ type: 'blank', text: document ? `Reading ${fileName(document.uri)}…` : whyBlank(state) });
    if (document && !known) void analyses.settled(document);
  }

  private showLines(result: Result): void {
    const { viewing } = this.services;
    if (!this.isReady || result.document !== viewing.document) return;
    const isNewPage = !this.shown;
    const keepsOld = result.view?.isFallback === true && this.shown?.view?.isFallback === false;
    this.failed = keepsOld ? result : undefined;
    if (keepsOld) return this.showFrame();
    this.shown = result;
    const { view, version, document } = result;
    if (view) {
      const { lines, ...rest } = view;
      this.post({
        type: 'page',
        view: { ...rest, findings: [] },
        lines: changesBetween(this.sentLines, lines),
        version,
        uri: document.uri.toString(),
        isNewPage,
        frame: this.frame(result),
      });
      this.sentLines = lines;
    } else this.post({ type: 'blank', frame: this.frame(result) });
    const { startLine, window, pattern } = viewing.state;
    if (isNewPage) this.sync.start(document, startLine);
    this.sync.catchUp();
    if (isNewPage || window || pattern) this.showFocus(false);
  }

  private showAll(result: Result): void {
    if (result.document !== this.services.viewing.document) return;
    const { view } = result;
    if (view && view.lines === this.shown?.view?.lines) {
      this.shown = result;
      this.failed = undefined;
      this.showFrame();
    } else this.showLines(result);
    if (!view || this.shown !== result) return;
    const findings = view.findings.map((finding) => ({
      severity: finding.severity,
      message: finding.message,
      line: lineOfFinding(view.lines, finding),
    }));
    this.post({ type: 'findings', findings });
  }

  private frame(result: Result): Frame {
    const { fetched, viewing } = this.services;
    const { choices, history, isDeleted } = viewing.state;
    const response = fetched.get(result.document.uri);
    return {
      notices: noticesFor(result, result === this.failed, response, isDeleted),
      choices,
      canGoBack: history.length > 0,
      isWithheld: response?.withheld === 'robots',
    };
  }

  private showFrame(): void {
    const result = this.failed ?? this.shown;
    if (result) this.post({ type: 'frame', frame: this.frame(result) });
  }

  /** `scrolls`: the author asked for it, as opposed to an edit. */
  private showFocus(scrolls: boolean): void {
    const { pool, viewing, log } = this.services;
    const { shown } = this;
    const request = ++this.focusRequests;
    const { window: choice } = viewing.state;
    if (!shown) return;
    focusIn(pool, shown, viewing.state).then(
      (focus) =>
        request === this.focusRequests &&
        shown.document === viewing.document &&
        this.post({ type: 'focus', focus, choice, scrolls }),
      (error: unknown) => log.warn(errorMessage(error)),
    );
  }

  /** After a reload, the webview brings back what the state was. */
  private async restore({ uri, line, choices, pattern, window }: PreviewState): Promise<void> {
    const { viewing } = this.services;

    this.isReady = false;
    this.sentLines = undefined;
    if (choices && Object.keys(choices).length) viewing.dispatch({ type: 'chose', choices });
    const saved =
      uri && !viewing.document
        ? await vscode.workspace.openTextDocument(vscode.Uri.parse(uri)).then(undefined, () => undefined)
        : undefined;
    if (saved && !viewing.document) viewing.dispatch({ type: 'opened', file: saved });
    const file = viewing.document;
    if (file && file.uri.toString() === uri) {
      viewing.dispatch({ type: 'searched', pattern: pattern ?? '' });
      viewing.dispatch({ type: 'window', window });
      viewing.dispatch({ type: 'opened', file, line });
    }
    this.isReady = true;
    this.turnPage();
  }

  private async receive(message: FromPreview): Promise<unknown> {
    if (message.type === 'ready') return this.restore(message.state);
    if (message.type === 'dispatch') {
      const { viewing, fetched } = this.services;
      const { event } = message;
      viewing.dispatch(event);
      const page = viewing.document && fetched.get(viewing.document.uri);
      const asksAnew = page && event.type === 'chose' && event.choices.reader && isStaleFor(page, event.choices.reader);
      return asksAnew && vscode.commands.executeCommand('firstRead.openUrl', page.address);
    }
    const { shown } = this;
    // A click on lines that an edit has outdated would lead to the wrong place.
    const isOutdated =
      'version' in message && (message.version !== shown?.version || shown.version !== shown.document.version);
    if (shown && !isOutdated) await this.actions.run(message, shown);
    return message.type === 'showWrapped' && this.showFrame();
  }
}

function whyBlank({ gone }: ViewingState<unknown>): string {
  const what = gone ? `${fileName(vscode.Uri.parse(gone.key))} has been ${gone.how}. ` : '';
  return `${what}Open an HTML or Markdown file to see what ChatGPT reads of it.`;
}

import * as vscode from 'vscode';
import { type FetchedPage, type FetchOptions, fetchPage } from '../site/fetch-page';
import type { Runner } from '../worker/runner';
import { FETCHED_SCHEME } from './editor';
import { ReadOnlyDocuments } from './read-only-documents';

/** Pages from a running server. Each is a read-only document, so every feature works on it as on a file. */
export class FetchedPages implements vscode.Disposable {
  private readonly documents = new ReadOnlyDocuments(FETCHED_SCHEME);
  private readonly pages = new Map<string, Omit<FetchedPage, 'text'>>();

  constructor(private readonly runner: Runner) {}

  async fetch(address: string, options: FetchOptions): Promise<vscode.Uri> {
    const userAgent = vscode.workspace.getConfiguration('firstRead').get<string>('userAgent') || undefined;
    const { text, ...page } = await fetchPage(this.runner, address, { ...options, userAgent });
    const name = address.replace(/^https?:\/\/|[?#].*|\/$/gi, '').replace(/(?:\.x?html?)?$/i, '.html');
    this.pages.set(address, page);
    return this.documents.set(name, address, text);
  }

  /** What the response said. After a reload there is none: nothing is fetched unasked. */
  get(uri: vscode.Uri): Omit<FetchedPage, 'text'> | undefined {
    return uri.scheme === FETCHED_SCHEME ? this.pages.get(uri.query) : undefined;
  }

  dispose(): void {
    this.documents.dispose();
  }
}

import * as vscode from 'vscode';
import { type FetchedPage, fetchPage } from '../site/fetch-page';
import { ReadOnlyDocuments } from './read-only-documents';

export const FETCHED_SCHEME = 'first-read-url';

/** Pages from a running server. Each is a read-only document, so every feature works on it as on a file. */
export class FetchedPages implements vscode.Disposable {
  private readonly documents = new ReadOnlyDocuments(FETCHED_SCHEME);
  private readonly pages = new Map<string, Omit<FetchedPage, 'text'>>();

  async fetch(address: string, anyway: boolean, maxPageBytes?: number): Promise<vscode.Uri> {
    const userAgent = vscode.workspace.getConfiguration('firstRead').get<string>('userAgent') || undefined;
    const { text, ...page } = await fetchPage(address, { userAgent, anyway, maxPageBytes });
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

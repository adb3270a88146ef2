import * as vscode from 'vscode';
import { isPlainType } from '../core/readers/access';
import { factsOf } from '../core/readers/catalog';
import type { ReaderName } from '../core/types';
import type { FetchedPage } from '../site/served/fetcher';
import { FETCHED_SCHEME } from './editor';
import { ReadOnlyDocuments } from './read-only-documents';

export interface Fetched extends Omit<FetchedPage, 'text'> {
  address: string;
  /** The reader that it was fetched as. */
  reader: ReaderName;
  /** Why a later fetch of the page failed. */
  failure?: string;
}

/** Whether a reader may get something else. A server may answer by the Accept header, and robots.txt by the bot. */
export function isStaleFor(page: Fetched, reader: ReaderName | undefined): boolean {
  const [then, now] = [page.reader, reader].map(factsOf);
  return then !== now && (then.access.accept !== now.access.accept || page.withheld !== undefined);
}

/** Pages from a running server. Each is a read-only document, so every feature works on it as on a file. */
export class FetchedPages implements vscode.Disposable {
  private readonly documents = new ReadOnlyDocuments(FETCHED_SCHEME);
  /** By their documents, since one address may have been fetched both as HTML and as text. */
  private readonly pages = new Map<string, Fetched>();

  show(address: string, reader: ReaderName, { text, ...page }: FetchedPage): vscode.Uri {
    const extension = isPlainType(page.options.contentType) ? '.txt' : '.html';
    const name = address.replace(/^https?:\/\/|[?#].*|\/$/gi, '').replace(/(?:\.(?:x?html?|txt))?$/i, extension);
    const uri = this.documents.set(name, address, text);
    this.pages.set(uri.toString(), { ...page, address, reader });
    return uri;
  }

  /** The text of an earlier fetch stays open, and must not pass for the page as it is now. */
  markFailed(address: string, why: string): void {
    for (const page of this.pages.values()) if (page.address === address) page.failure = why;
  }

  /** What the response said. After a reload there is none: nothing is fetched unasked. */
  get(uri: vscode.Uri): Fetched | undefined {
    return this.pages.get(uri.toString());
  }

  dispose(): void {
    this.documents.dispose();
  }
}

import type * as vscode from 'vscode';
import { pageKey } from '../core/address';
import type { ImportedQueries } from '../core/types';

const KEY = 'recordedSnippets';

/** The snippets that imported conversations had for the author's own pages, in the editor's storage for the workspace. */
export class RecordedSnippets {
  constructor(private readonly storage: vscode.Memento) {}

  private get all(): Record<string, string | undefined> {
    return this.storage.get(KEY, {});
  }

  of(url: string): string | undefined {
    return this.all[`/${pageKey(url)}`];
  }

  async keep(snippets: NonNullable<ImportedQueries['snippets']>): Promise<void> {
    await this.update(snippets.map(({ url, snippet }) => [url, snippet]));
  }

  async forget(url: string): Promise<void> {
    await this.update([[url, undefined]]);
  }

  private update(changes: [string, string | undefined][]): Thenable<void> {
    const keyed = changes.map(([url, snippet]): [string, string | undefined] => [`/${pageKey(url)}`, snippet]);
    return this.storage.update(KEY, { ...this.all, ...Object.fromEntries(keyed) });
  }
}

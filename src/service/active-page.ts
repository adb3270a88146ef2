import type { OpenFile } from './editor';
import { Emitter } from './emitter';

/** The page that the author is working on. It stays while a preview or a report has the focus. */
export class ActivePage<File extends OpenFile> {
  private readonly changed = new Emitter();
  readonly onDidChange = this.changed.event;
  private last?: File;

  constructor(private readonly isPage: (file: File) => boolean) {}

  get document(): File | undefined {
    return this.last?.isClosed ? undefined : this.last;
  }

  /** The focus has gone to a file, or to something that is none. */
  focused(file: File | undefined): void {
    if (file && this.isPage(file)) this.last = file;
    this.changed.fire();
  }
}

import type { Severity } from '../core/types';
import type { PackedLines, PageView, ShareTable } from '../core/view/types';
import type { Focus } from '../service/focus';
import type { LineChanges } from '../service/line-changes';
import type { Choices, ViewingEvent, WindowChoice } from '../service/viewing';

/** What the preview keeps across a reload. */
export interface PreviewState {
  uri?: string;
  line?: number;
  choices?: Choices;
  pattern?: string;
  window?: WindowChoice;
  open?: Record<string, boolean>;
}

export interface Notice {
  kind: 'info' | 'problem';
  text: string;
  action?: { label: string; message: FromPreview };
}

/** What stands around a page's lines. */
export interface Frame {
  notices: Notice[];
  choices: Choices;
  canGoBack: boolean;
  /** The text was not fetched, so seeing it takes a new request. */
  isWithheld: boolean;
}

export type ShownLines = Omit<PackedLines, 'sourceStarts' | 'sourceEnds'>;

/** Its findings come later, in a message of their own. */
export type ShownView = Omit<PageView, 'lines'> & { lines: ShownLines };

export interface LineFinding {
  line: number;
  severity: Severity;
  message: string;
}

export type ToPreview =
  | {
      type: 'page';
      view: Omit<ShownView, 'lines'>;
      lines: LineChanges;
      uri: string;
      version: number;
      isNewPage: boolean;
      frame: Frame;
    }
  | { type: 'blank'; text?: string; frame?: Frame }
  | { type: 'frame'; frame: Frame }
  | { type: 'findings'; findings: LineFinding[] }
  | { type: 'focus'; focus: Focus; choice: WindowChoice | undefined; scrolls: boolean }
  | { type: 'reveal'; line: number; onlyIfHidden?: boolean }
  | { type: 'shares'; table: ShareTable; isCurrent: boolean }
  | { type: 'toast'; notice: Notice };

export type FromPreview =
  | { type: 'ready'; state: PreviewState }
  | { type: 'dispatch'; event: Extract<ViewingEvent<never>, { type: 'chose' | 'window' | 'searched' }> }
  | { type: 'scrolled'; line: number; version: number }
  | { type: 'select'; line: number; version: number }
  | { type: 'selectPruned'; index: number; version: number }
  | { type: 'follow'; link: number; fromLine: number; version: number }
  | { type: 'showWrapped'; start: number; end: number }
  | { type: 'copyWindow'; line: number }
  | { type: 'addQueries'; queries: string[] }
  | { type: 'removeQuery'; query: string }
  | { type: 'back' | 'chooseLayout' | 'pointAtContent' | 'importQueries' | 'fetchAnyway' | 'copyFind' }
  | { type: 'whoGetsWhat' | 'forgetRecording' | 'fetchAgain' | 'readAgain' };

export interface ToReport {
  /** An `Audit`. As one string, ten thousand pages cross quickly. */
  auditJson: string;
}

export type FromReport =
  | { type: 'ready' | 'save' }
  | { type: 'mend'; rule: string; path: string; start: number }
  | { type: 'open'; path: string; line?: number; column?: number };

import type { Offset } from '../../core/types';
import type { PageContext } from '../project';
import type { Site } from '../site';
import { overrideOf } from './overrides';
import type { Template } from './template-files';

/** A fault in a built page. */
export interface BuiltFault {
  rule: string;
  path: string;
  html: string;
  start: Offset;
  context: PageContext;
}

/** A file's new text. */
export interface FileChange {
  path: string;
  /** Absent if the file is new. */
  old?: string;
  text: string;
  /** The theme's file that a new one starts from. */
  copiedFrom?: { path: string; text: string };
  /** Where the author's words go. */
  cursor?: Offset;
}

/** A change to a site's theme, ready to be shown as a diff. */
export interface ThemeChange {
  title: string;
  /** Paragraphs: what it gains, and what it costs. */
  notes: string[];
  files: FileChange[];
  /** Whether it is known that visitors will see no change. Absent where the notes say all. */
  keepsLook?: boolean;
  /** Why it cannot be applied. Its files then show what to do by hand. */
  obstacle?: string;
  /** Where to make it by hand. */
  place?: { path: string; line: number };
}

/** Why a change cannot be made, and what an author who makes it by hand should know. */
export interface Refused {
  reasons: string[];
  advice: string[];
}

export const refusedFor = (reason: string): Refused => ({ reasons: [reason], advice: [] });

export const isRefused = (result: ThemeChange | Refused): result is Refused => 'reasons' in result;

export function fileChange(site: Site, template: Template, edited: Pick<FileChange, 'text' | 'cursor'>): FileChange {
  const override = overrideOf(site, template.path);
  return override
    ? { ...edited, path: override, copiedFrom: template }
    : { ...edited, path: template.path, old: template.text };
}

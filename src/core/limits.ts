export const LIMITS = {
  htmlBytes: 8_000_000,
  markdownBytes: 1_000_000,
  nesting: 512,
  deadlineMs: 10_000,
  /** An analysis within this time follows every key. A slower one waits for a pause, and is given up at a key. */
  quickMs: 1000,
  secondsPerHtmlMegabyte: 5,
  secondsPerSourceMegabyte: 50,
  workerHeapMb: 2048,
  /** Desktop VS Code gives a process 4 GB of heap in all. Three workers of this size leave the host its share. */
  editorWorkerHeapMb: 1024,
  editorAuditWorkers: 2,
  findingsPerRule: 100,
  /** Each trial of a fix reads the page again, so one request gets only so many, and so much HTML in all. */
  fixTrials: 200,
  fixTrialCharacters: 6_000_000,
  /** Later reads are not counted: tokenizing a huge page would delay every keystroke. */
  reads: 40,
} as const;

export const DEFAULTS = {
  origin: 'https://example.com/',
  snippetLength: 200,
} as const;

/** Input that cannot be analysed. The message is for the author. */
export class Unreadable extends Error {}

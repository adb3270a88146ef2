import { LIMITS } from '../core/limits';
import type { Job } from './tasks';

/** A task that got less of a core than this was kept waiting by other programs, and is not slow itself. */
const STARVED_SHARE = 0.5;
const MOST_TURNS = 4;

/** A large page gets more time, in whole seconds. A small one that is slow does not. */
export function deadlineFor(job: Job | undefined): number {
  const perMegabyte =
    job?.options.language === 'html' ? LIMITS.secondsPerHtmlMegabyte : LIMITS.secondsPerSourceMegabyte;
  return LIMITS.deadlineMs + Math.floor(((job?.text.length ?? 0) / 1e6) * perMegabyte) * 1000;
}

export function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Whether a task that has had its time so often gets it once more. `usedMs` is its part of the process's work. */
export const deservesMoreTime = (deadlineMs: number, turns: number, usedMs: number): boolean =>
  turns < MOST_TURNS && usedMs < deadlineMs * STARVED_SHARE;

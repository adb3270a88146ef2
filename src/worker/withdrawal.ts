import { Withdrawn } from '../core/analyze';
import { LIMITS } from '../core/limits';

// A busy worker gets no messages, so the host withdraws a task through memory that they share.

let current: { flag: Int32Array; began: number } | undefined;

export function beginTask(flag: Int32Array | undefined): void {
  current = flag && { flag, began: performance.now() };
}

/** Ends a slow task that was withdrawn. A quick one goes on, or steady typing would never show. */
export function checkpoint(): void {
  if (current && Atomics.load(current.flag, 0) && performance.now() - current.began > LIMITS.quickMs)
    throw new Withdrawn('The analysis was stopped.');
}

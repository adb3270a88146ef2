import { Withdrawn } from '../core/analyze';
import { LIMITS } from '../core/limits';

// A busy worker gets no messages, so the host withdraws a task through memory that they share.

let current: { flag: Int32Array; endsFrom: number } | undefined;

/** A quick glance is never ended, or steady typing would never show. */
export function beginTask(flag: Int32Array | undefined, isGlance: boolean): void {
  current = flag && { flag, endsFrom: performance.now() + (isGlance ? LIMITS.quickMs : 0) };
}

/** Ends a task that was withdrawn. */
export function checkpoint(): void {
  if (current && Atomics.load(current.flag, 0) && performance.now() >= current.endsFrom)
    throw new Withdrawn('The analysis was stopped.');
}

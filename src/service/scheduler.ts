import { LIMITS } from '../core/limits';

const LONGEST_PAUSE_MS = 600;

/**
 * Decides when one document is analysed. A quick page is read again as soon as the last run is over. On a slow one
 * the first key after a pause starts at once, and the others wait for the next pause; so a burst costs two runs.
 */
export class Scheduler {
  private timer?: ReturnType<typeof setTimeout>;
  private isRunning = false;
  private isDue = false;
  private lastRequest = -Infinity;
  private pauseMs = 0;

  /** `run` must not reject. */
  constructor(private readonly run: () => Promise<void>) {}

  request(): void {
    const followsPause = Date.now() - this.lastRequest >= this.pauseMs;
    this.lastRequest = Date.now();
    this.isDue = true;
    if (followsPause && !this.isRunning) void this.start();
    else this.wait();
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.isDue = false;
  }

  private wait(): void {
    clearTimeout(this.timer);
    if (this.isDue && !this.isRunning)
      this.timer = setTimeout(() => void this.start(), this.lastRequest + this.pauseMs - Date.now());
  }

  private async start(): Promise<void> {
    const started = Date.now();
    clearTimeout(this.timer);
    this.isDue = false;
    this.isRunning = true;
    await this.run();
    this.isRunning = false;
    const took = Date.now() - started;
    this.pauseMs = took <= LIMITS.quickMs ? 0 : Math.min(LONGEST_PAUSE_MS, took);
    this.wait();
  }
}

const SHORTEST_PAUSE_MS = 80;
const LONGEST_PAUSE_MS = 600;

/**
 * Decides when one document is analysed. The first key after a pause starts at once. The keys of a burst wait for
 * the next pause, which is longer on a page that takes longer; so a burst costs two runs.
 */
export class Scheduler {
  private timer?: ReturnType<typeof setTimeout>;
  private isRunning = false;
  private isDue = false;
  private lastRequest = -Infinity;
  private pauseMs = SHORTEST_PAUSE_MS;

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
    this.pauseMs = Math.min(LONGEST_PAUSE_MS, Math.max(SHORTEST_PAUSE_MS, Date.now() - started));
    this.wait();
  }
}

import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { LIMITS } from '../core/limits';
import { deadlineFor, deservesMoreTime, processorMs } from './deadline';
import { changeBetween, isJob } from './held-job';
import type { Reply, Runner, RunOptions, TaskRequest, TaskResult } from './runner';
import type { Job, Tasks } from './tasks';

export interface PoolOptions {
  script: string;
  /** How many workers background work may use. */
  size?: number;
  deadlineMs?: number;
  heapMb?: number;
}

interface Pending extends TaskRequest, RunOptions {
  settle(reply: Reply): void;
}

interface Slot {
  worker: Worker;
  current?: Pending;
  /** The last job that the worker got. */
  held?: Job;
  timer?: NodeJS.Timeout;
}

const MAX_WORKERS = 3;
const IDLE_MS = 30_000;
const YOUNG_HEAP_MB = 48;
const ENDED_EARLY = 'The analysis stopped before it was done.';
const STOPPED: Reply = { error: 'The analysis was stopped.' };

const flags = new WeakMap<AbortSignal, Int32Array>();

/** The signal, in a form that a busy worker can read. */
function flagFor(signal: AbortSignal): Int32Array {
  const known = flags.get(signal);
  if (known) return known;
  const flag = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  signal.addEventListener('abort', () => Atomics.store(flag, 0, 1));
  flags.set(signal, flag);
  return flag;
}

/**
 * Runs tasks off the main thread. A worker that dies, runs out of memory or passes its deadline costs one task and is
 * replaced. The open document has a worker of its own, so it never waits for an audit.
 */
export class Pool implements Runner {
  readonly size: number;
  private readonly lanes = {
    foreground: { slots: [] as Slot[], queue: [] as Pending[] },
    background: { slots: [] as Slot[], queue: [] as Pending[] },
  };
  private disposed = false;

  constructor(private readonly options: PoolOptions) {
    this.size = options.size ?? Math.min(MAX_WORKERS, availableParallelism());
  }

  run<Task extends keyof Tasks>(
    task: Task,
    args: Parameters<Tasks[Task]>,
    options: RunOptions = {},
  ): Promise<TaskResult<Task>> {
    return new Promise((resolve, reject) => {
      const settle = (reply: Reply): void =>
        'error' in reply ? reject(new Error(reply.error)) : resolve(reply.result as TaskResult<Task>);
      if (this.disposed) return settle(STOPPED);
      this.lanes[options.background ? 'background' : 'foreground'].queue.push({ task, args, ...options, settle });
      this.dispatch();
    });
  }

  /** Starts the first worker now, so that it loads while the caller finds its files. */
  warmUp(): void {
    const { slots } = this.lanes.foreground;
    if (!slots.length) this.spawn(slots);
  }

  /** Ends every worker. Tasks in progress fail, and waiting ones go to new workers. */
  restart(): void {
    // A worker takes a while to end, and must get no task meanwhile.
    for (const slot of Object.values(this.lanes).flatMap(({ slots }) => slots)) this.retire(slot, ENDED_EARLY);
  }

  dispose(): void {
    this.disposed = true;
    for (const { queue } of Object.values(this.lanes)) for (const pending of queue.splice(0)) pending.settle(STOPPED);
    this.restart();
  }

  private dispatch(): void {
    for (const { slots, queue } of Object.values(this.lanes)) {
      const limit = slots === this.lanes.background.slots ? this.size : 1;
      while (queue.length) {
        if (queue[0].signal?.aborted) {
          queue.shift()?.settle(STOPPED);
          continue;
        }
        let slot = slots.find(({ current }) => !current);
        if (!slot && slots.length >= limit) break;
        slot ??= this.spawn(slots);
        const [pending] = queue.splice(0, 1);
        this.start(slot, pending);
      }
    }
  }

  private start(slot: Slot, pending: Pending): void {
    const [first, ...rest] = pending.args;
    const job = isJob(first) ? first : undefined;
    slot.current = pending;
    this.watch(slot, pending.deadlineMs ?? this.options.deadlineMs, job);
    const { task, args, transfer, signal } = pending;
    const request: TaskRequest = job ? { task, args: rest, job: changeBetween(slot.held, job) } : { task, args };
    slot.worker.postMessage({ ...request, withdrawn: signal && flagFor(signal) }, transfer);
    // A caller may change its job later.
    if (job) slot.held = { text: job.text, options: { ...job.options } };
  }

  /** A deadline that a caller gives is kept by the clock. Our own allows for a busy machine. */
  private watch(slot: Slot, givenMs: number | undefined, job: Job | undefined): void {
    const deadline = givenMs ?? deadlineFor(job);
    const began = processorMs();
    let turns = 0;
    const check = (): void => {
      const busy = Object.values(this.lanes).flatMap(({ slots }) => slots.filter(({ current }) => current));
      turns++;
      if (givenMs === undefined && deservesMoreTime(deadline, turns, (processorMs() - began) / busy.length))
        slot.timer = setTimeout(check, deadline);
      else this.retire(slot, `The analysis took longer than the limit of ${(deadline * turns) / 1000} seconds.`);
    };
    clearTimeout(slot.timer);
    slot.timer = setTimeout(check, deadline);
  }

  private spawn(slots: Slot[]): Slot {
    const { heapMb = LIMITS.workerHeapMb } = this.options;
    const slot: Slot = {
      worker: new Worker(this.options.script, {
        resourceLimits: { maxOldGenerationSizeMb: heapMb, maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
      }),
    };
    slot.worker.on('message', (reply: Reply) => {
      const { current } = slot;
      clearTimeout(slot.timer);
      slot.current = undefined;
      // An audit's workers give their memory back when it is over.
      if (current?.background) slot.timer = setTimeout(() => this.retire(slot, ''), IDLE_MS).unref();
      current?.settle(reply);
      this.dispatch();
    });
    slot.worker.on('error', (error: NodeJS.ErrnoException) =>
      this.retire(
        slot,
        error.code === 'ERR_WORKER_OUT_OF_MEMORY'
          ? `The analysis needed more than the limit of ${heapMb} MB of memory.`
          : `The analysis stopped: ${error.message}`,
      ),
    );
    slot.worker.on('exit', () => this.retire(slot, ENDED_EARLY));
    slots.push(slot);
    return slot;
  }

  private retire(slot: Slot, why: string): void {
    const lane = Object.values(this.lanes).find(({ slots }) => slots.includes(slot));
    if (!lane) return;
    lane.slots.splice(lane.slots.indexOf(slot), 1);
    clearTimeout(slot.timer);
    void slot.worker.terminate();
    slot.current?.settle({ error: why });
    slot.current = undefined;
    this.dispatch();
  }
}

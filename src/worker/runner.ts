import type { JobChange } from './held-job';
import type { Tasks } from './tasks';

export type TaskResult<Task extends keyof Tasks> = Awaited<ReturnType<Tasks[Task]>>;

export interface RunOptions {
  /** Work for an audit, which waits for the open document's. */
  background?: boolean;
  deadlineMs?: number;
  /** Buffers to hand over rather than copy. */
  transfer?: ArrayBuffer[];
  /** Withdraws the task, if it is still waiting or is a slow analysis. */
  signal?: AbortSignal;
}

/** Where the host sends all work that reads a page. */
export interface Runner {
  run<Task extends keyof Tasks>(
    task: Task,
    args: Parameters<Tasks[Task]>,
    options?: RunOptions,
  ): Promise<TaskResult<Task>>;
}

export interface TaskRequest {
  task: keyof Tasks;
  args: unknown[];
  /** Stands for a first argument that is a job. */
  job?: JobChange;
  /** Shared memory, whose one number is set when the task is withdrawn. */
  withdrawn?: Int32Array;
}

export type Reply = { result: unknown } | { error: string };

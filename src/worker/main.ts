import { parentPort } from 'node:worker_threads';
import { errorMessage } from '../core/text';
import { changed } from './held-job';
import type { Reply, TaskRequest } from './runner';
import { type Job, TASKS } from './tasks';
import { beginTask } from './withdrawal';

let held: Job | undefined;

async function answer({ task, args, job, withdrawn }: TaskRequest): Promise<Reply> {
  beginTask(withdrawn, task === 'glance');
  try {
    if (job) held = changed(held, job);
    return { result: await (TASKS[task] as (...args: unknown[]) => unknown)(...(job ? [held, ...args] : args)) };
  } catch (error) {
    return { error: errorMessage(error) };
  }
}

parentPort?.on(
  'message',
  (request: TaskRequest) => void answer(request).then((reply) => parentPort?.postMessage(reply)),
);

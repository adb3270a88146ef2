import { parentPort } from 'node:worker_threads';
import { errorMessage } from '../core/text';
import type { Reply, TaskRequest } from './runner';
import { TASKS } from './tasks';

async function answer({ task, args }: TaskRequest): Promise<Reply> {
  try {
    return { result: await (TASKS[task] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    return { error: errorMessage(error) };
  }
}

parentPort?.on(
  'message',
  (request: TaskRequest) => void answer(request).then((reply) => parentPort?.postMessage(reply)),
);

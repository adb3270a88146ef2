import { join } from 'node:path';
import { Pool } from '../worker/pool';
import { runCommand } from './commands';

const args = process.argv.slice(2);
const pool = new Pool({ script: join(__dirname, 'worker.js') });
// The commands are a bundle of their own, so the worker loads while they do.
if (args[0] === 'read' || args[0] === 'find') pool.warmUp();

void runCommand(pool, args).then((status) => {
  pool.dispose();
  process.exitCode = status;
});

// Preloaded into a child process, to tell its peak memory in megabytes as it exits.
if (require('node:worker_threads').isMainThread)
  process.on('exit', () => console.error(`peak ${process.resourceUsage().maxRSS / 1024}`));

import { defineConfig } from 'vitest/config';

const MINUTE = 60_000;
const project = (name, include, minutes) => ({
  test: {
    name,
    include: [include],
    // Loading the source anew for each file took a fifth of the unit tests' time.
    isolate: name !== 'unit',
    setupFiles: ['test/support/clean-up.mjs'],
    testTimeout: minutes * MINUTE,
    hookTimeout: 3 * MINUTE,
    expect: { poll: { timeout: 20_000 } },
  },
});

export default defineConfig({
  test: {
    // The default leaves one core idle, which on two cores is half of them.
    maxWorkers: '100%',
    fileParallelism: !process.argv.includes('browser') && !process.argv.includes('sites'),
    projects: [
      project('unit', 'test/unit/**/*.test.mjs', 1),
      project('browser', 'test/browser/*.test.mjs', 2),
      project('install', 'test/install.test.mjs', 6),
      project('sites', 'test/sites/*.test.mjs', 15),
    ],
  },
});

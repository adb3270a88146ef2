import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Scheduler } from '../../src/service/scheduler';
import { deservesMoreTime } from '../../src/worker/deadline';
import { Pool } from '../../src/worker/pool';
import { TASKS } from '../../src/worker/tasks';
import { beginTask } from '../../src/worker/withdrawal';
import { findingsOf, inContent, PROSE, read, tryToRead } from '../support/pages.mjs';
import { ROOT } from '../support/programs.mjs';

test.each([
  ['100,000 nested divs', 'html', '<div>'.repeat(100_000), /512 levels/],
  [
    '3,000 unclosed fonts',
    'html',
    Array.from({ length: 3000 }, (_, i) => `<p><font color=${i}>a`).join(''),
    /512 levels/,
  ],
  ['20,000 quote marks', 'markdown', `${'>'.repeat(20_000)} a`, /512 levels/],
  ['20,000 list marks', 'markdown', `${'- '.repeat(20_000)}a`, /512 levels/],
  ['a binary file', 'html', '\x89PNG\0\0\0\x0d\x01\x02\0\0'.repeat(100), /binary/],
  ['over 1 MB of Markdown', 'markdown', 'é'.repeat(500_001), /limit of 1 MB/],
])('%s is refused, and is never clean', (_, language, text, why) =>
  expect(tryToRead(text, { language })).toMatchObject({ incomplete: expect.stringMatching(why), lines: [] }),
);

test('over 8 MB of HTML gives only page-too-large', () => {
  const { incomplete, findings } = tryToRead(inContent(`<img src="a.png"><script>${'x'.repeat(8_000_000)}</script>`));
  expect(incomplete).toContain('limit of 8 MB');
  expect(findings).toMatchObject([
    { rule: 'page-too-large', message: expect.stringContaining('inline scripts (8.0 MB)') },
  ]);
});

test.each([
  ['a 4 MB line', `<p>${'word '.repeat(800_000)}</p>`],
  ['a 4 MB word', `<p>${'w'.repeat(4_000_000)}</p>`],
  ['a 3 MB data address', `<img src="data:image/png;base64,${'A'.repeat(3_000_000)}">`],
  ['20,000 >', '>'.repeat(20_000)],
  ['500 levels', `${'<div>'.repeat(500)}a`],
])('%s is read', (_, html) =>
  expect(read(inContent(html))).toMatchObject({ incomplete: undefined, title: 'Resting rye bread' }),
);

test('findings of one rule are capped, and the last says so', () => {
  const findings = findingsOf('image-alt-missing', inContent('<img src="a.png">'.repeat(150)));
  expect(findings).toHaveLength(100);
  expect(findings.at(-1).message).toContain('50 more findings');
});

test('wrong options throw', () => expect(() => read('', { reader: 'x' })).toThrow(/deep-research, chatgpt-search/));

test('a withdrawn glance is given up only once it is slow, any other task at once, and nothing is left behind', () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  const view = (title) => TASKS.view({ text: `<title>${title}</title>`, options: { language: 'html' } });
  beginTask(Int32Array.of(1), false);
  expect(() => view('Quick')).toThrow(/was stopped/);
  beginTask(Int32Array.of(1), true);
  expect(view('Quick').title).toBe('Quick');
  vi.advanceTimersByTime(5000);
  expect(() => view('Slow')).toThrow(/was stopped/);
  beginTask(Int32Array.of(0), true);
  vi.advanceTimersByTime(5000);
  expect(view('Slow').title).toBe('Slow');
  vi.useRealTimers();
});

test('only a task that was kept waiting gets more time, and not for ever', () => {
  const cases = [
    [1, 2000],
    [1, 9000],
    [4, 2000],
  ];
  expect(cases.map(([turns, usedMs]) => deservesMoreTime(10_000, turns, usedMs))).toEqual([true, false, false]);
});

describe('the pool', () => {
  const job = (text) => [{ text, options: { language: 'html' } }];
  const slow = job(inContent(PROSE.repeat(40_000)));
  let pool;
  const start = (options) => (pool = new Pool({ script: join(ROOT, 'dist/worker.js'), ...options }));
  afterEach(() => pool.dispose());

  test.each([
    ['passes its deadline', {}, { deadlineMs: 50 }, /longer than the limit/],
    ['runs out of memory', { heapMb: 90 }, {}, /90 MB of memory/],
  ])('a worker that %s costs one page', async (_, options, runOptions, why) => {
    start(options);
    const [failed, next] = [pool.run('analysis', slow, runOptions), pool.run('analysis', job('<title>Next</title>'))];
    await expect(failed).rejects.toThrow(why);
    expect((await next).title).toBe('Next');
  });

  test('a worker that is killed in mid-analysis is replaced', async () => {
    await start().run('analysis', job(''));
    const running = pool.run('analysis', slow);
    pool.restart();
    await expect(running).rejects.toThrow(/stopped before/);
    expect((await pool.run('analysis', job('<title>Next</title>'))).title).toBe('Next');
  });

  test('a task that comes just after an idle worker is ended goes to a new one', async () => {
    await start().run('analysis', job(''));
    pool.restart();
    expect((await pool.run('analysis', job('<title>Next</title>'))).title).toBe('Next');
  });

  test('a task that is withdrawn while it waits is not run', async () => {
    const withdrawal = new AbortController();
    const first = start().run('analysis', job('<title>First</title>'));
    const withdrawn = pool.run('analysis', slow, { signal: withdrawal.signal });
    withdrawal.abort();
    await expect(withdrawn).rejects.toThrow(/was stopped/);
    expect((await first).title).toBe('First');
  });

  test('the open document does not wait behind an audit', async () => {
    start({ size: 1 });
    const order = [];
    const audit = Array.from({ length: 3 }, () =>
      pool.run('fix', slow, { background: true }).then(
        () => order.push('audit'),
        () => {},
      ),
    );
    await pool.run('view', job('<p>a</p>')).then(() => order.push('open'));
    pool.dispose();
    await Promise.all(audit);
    expect(order.indexOf('open')).toBeOneOf([0, 1, 2]);
  });
});

test.each([
  [20, 5, 30],
  [2, 2000, 120],
])(
  'a burst of 20 keys costs %i analyses, if one takes %i ms and keys come every %i ms',
  async (runs, duration, gap) => {
    vi.useFakeTimers();
    const run = vi.fn(() => new Promise((resolve) => setTimeout(resolve, duration)));
    const scheduler = new Scheduler(run);
    for (let key = 0; key < 20; key++) {
      scheduler.request();
      await vi.advanceTimersByTimeAsync(gap);
    }
    await vi.runAllTimersAsync();
    vi.useRealTimers();
    expect(run).toHaveBeenCalledTimes(runs);
  },
);

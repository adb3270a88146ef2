import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { examine } from '../../src/core/analyze';
import { pageView } from '../../src/core/view/page-view';
import { focusIn } from '../../src/service/focus';
import { Viewing } from '../../src/service/viewing';
import { Analyses } from '../../src/service/analyses';
import { actionsAt, fixAllEdits } from '../../src/service/code-actions';
import { disk } from '../../src/site/disk';
import { languageOf } from '../../src/site/paths';
import { Project } from '../../src/site/project';
import { inContent, inThread, menu, wholePage } from '../support/pages.mjs';
import { paragraph } from '../support/posts.mjs';
import { folderWith } from '../support/programs.mjs';

/** The service, with files in memory where an editor's would be. */
function serviceIn(top, runner = inThread) {
  const project = new Project(disk, inThread);
  const editor = {
    languageOf: ({ path }) => languageOf(path),
    placeOf: ({ path }) => ({ project, path, top, defaults: {} }),
    fetchedOptions: () => undefined,
    settings: () => ({}),
    recordedSnippet: () => undefined,
    watch() {},
    warn() {},
  };
  const viewing = new Viewing(
    (file) => editor.languageOf(file) !== undefined,
    ({ path }) => path,
  );
  const analyses = new Analyses(runner, editor, viewing);
  const open = (name, text) => ({
    path: join(top, name),
    version: 1,
    isClosed: false,
    getText: () => text,
    type(newText) {
      text = newText;
      this.version++;
      analyses.edited(this);
    },
  });
  return { viewing, analyses, open };
}

test('a result for an older version is never handed out', async () => {
  const { analyses, open } = serviceIn(folderWith({}));
  const titles = [];
  analyses.onDidAnalyze(({ view }) => titles.push(view.title));
  const file = open('a.html', '<title>Old</title>');
  analyses.refresh(file);
  file.type('<title>New</title>');
  expect(analyses.current(file)).toBeUndefined();
  await analyses.settled(file);
  expect(titles).toEqual(['New']);
});

test('a key’s lines come with the last guess at the content, and its result is exact', async () => {
  const tasks = [];
  const { analyses, open } = serviceIn(folderWith({}), {
    run: (task, ...rest) => (tasks.push(task), inThread.run(task, ...rest)),
  });
  const prose = Array.from({ length: 14 }, (_, i) => `<p>${paragraph(i)}</p>`).join('');
  const pageWith = (words) => wholePage(`${menu(30)}<div><h1>Rye</h1>${prose}</div><div><p>A ${words}</p></div>`);
  const file = open('a.html', pageWith('privacy policy'));
  await analyses.settled(file);
  tasks.length = 0;
  const glanced = [];
  analyses.onDidRead(({ view }) => glanced.push(view.lines.utf8));
  file.type(pageWith(paragraph(20)));
  const { view, job } = await analyses.settled(file);
  const exact = pageView(examine(job.text, job.options));
  expect([tasks, glanced, view]).toEqual([['glance', 'view', 'checks'], [exact.lines.utf8], exact]);
});

test('each key of a burst gets its lines, and only the last gets the rules', async () => {
  const tasks = [];
  const { analyses, open } = serviceIn(folderWith({}), {
    run: (task, ...rest) => (tasks.push(task), inThread.run(task, ...rest)),
  });
  const file = open('a.html', '<title>R</title>');
  await analyses.settled(file);
  tasks.length = 0;
  const titles = ['Ry', 'Rye', 'Ryes'];
  const typeNext = () => titles.length && file.type(`<title>${titles.shift()}</title>`);
  analyses.onDidRead(typeNext);
  // With the clock held, each key comes within the pause however slow the machine is.
  vi.useFakeTimers({ toFake: ['Date'] });
  typeNext();
  const { view } = await analyses.settled(file);
  vi.useRealTimers();
  expect([view.title, tasks]).toEqual(['Ryes', ['glance', 'glance', 'glance', 'checks']]);
});

test('closing a file withdraws its analysis, and frees whoever waits for it', async () => {
  let resolve;
  const asked = new Promise((done) => (resolve = done));
  const { analyses, open } = serviceIn(folderWith({}), {
    run: (_task, _args, { signal }) => new Promise(() => resolve(signal)),
  });
  const file = open('a.html', '');
  const waiting = analyses.settled(file);
  const signal = await asked;
  analyses.closed(file);
  expect([await waiting, signal.aborted]).toEqual([undefined, true]);
});

test('the active page stays while something else has the focus, until it is closed', () => {
  const { viewing, open } = serviceIn(folderWith({}));
  const page = open('a.md', '');
  for (const file of [page, open('a.css', ''), undefined]) viewing.dispatch({ type: 'focused', file });
  expect(viewing.document).toBe(page);
  page.isClosed = true;
  expect(viewing.document).toBeUndefined();
});

test('a vague link is offered its target’s title, written in the page’s language', async () => {
  const { analyses, open } = serviceIn(folderWith({ 'rye.html': '<title>Rye *and* spelt | Bakery</title>' }));
  const text = '# Bread\n\nFor the recipe, [click here](rye.html).\n';
  const result = await analyses.settled(open('a.md', text));
  const at = text.indexOf('click');
  const [{ fix }] = await actionsAt(inThread, result, { start: at, end: at });
  expect(fix.edits).toEqual([{ start: at, end: at + 'click here'.length, text: 'Rye \\*and\\* spelt' }]);
});

test('built output is offered no edits', async () => {
  const text = inContent('<table><tr><td>Rye</td><td>$9</td></tr></table>');
  const { analyses, open } = serviceIn(folderWith({ 'mkdocs.yml': 'site_name: A', 'site/index.html': wholePage('') }));
  const [own, built] = await Promise.all(['a.html', 'site/a.html'].map((name) => analyses.settled(open(name, text))));
  expect(await fixAllEdits(inThread, own)).not.toEqual([]);
  expect(await fixAllEdits(inThread, built)).toEqual([]);
  expect(await actionsAt(inThread, built, { start: 0, end: text.length })).toEqual([]);
});

test('after any sequence of events, all that is shown is of the last page, text and choices', async () => {
  const name = fc.constantFrom('a.html', 'b.html', 'c.md', 'notes.css');
  const step = fc.oneof(
    fc.record({ type: fc.constantFrom('focused', 'followed', 'closed', 'deleted', 'typed'), name }),
    fc.record({ type: fc.constantFrom('back', 'answered', 'previewClosed') }),
    fc.record({
      type: fc.constant('chose'),
      choices: fc.constantFrom(
        { reader: 'chatgpt-search' },
        { reader: 'deep-research' },
        { windowFactor: 2 },
        { windowFactor: 0.5 },
      ),
    }),
    fc.record({ type: fc.constant('searched'), pattern: fc.constantFrom('', 'rye', 'oat') }),
  );
  const top = folderWith({});
  const property = fc.asyncProperty(fc.array(step, { maxLength: 25 }), async (steps) => {
    // The worker answers only when told to, so that events overtake it.
    const held = [];
    let isHolding = true;
    const runner = {
      run: (...args) =>
        isHolding ? new Promise((resolve) => held.push(() => resolve(inThread.run(...args)))) : inThread.run(...args),
    };
    const { viewing, analyses, open } = serviceIn(top, runner);
    const textOf = (file, edits) =>
      file.endsWith('.md') ? `# ${file} ${edits}\n\nRye` : `<title>${file} ${edits}</title><p>Rye`;
    const files = Object.fromEntries(
      ['a.html', 'b.html', 'c.md', 'notes.css'].map((file) => [file, open(file, textOf(file, 1))]),
    );
    const expected = { page: undefined, history: [], choices: {}, pattern: '' };
    for (const { type, name: own, ...rest } of steps) {
      const file = files[own];
      const isPage = own !== 'notes.css';
      if (type === 'typed') file.type(textOf(own, file.version + 1));
      else if (type === 'answered') held.shift()?.();
      else if (type === 'back' && expected.history.length) {
        expected.page = expected.history.pop();
        viewing.dispatch({ type: 'returned', file: files[expected.page] });
      } else if (type === 'focused' || (type === 'followed' && isPage)) {
        if (type === 'followed' && expected.page && expected.page !== own) expected.history.push(expected.page);
        if (isPage) expected.page = own;
        viewing.dispatch({ type, file, fromLine: 0 });
        analyses.refresh(file);
      } else if (type === 'closed' || type === 'deleted') {
        if (type === 'deleted') expected.history = expected.history.filter((other) => other !== own);
        else if (expected.page === own) expected.page = undefined;
        viewing.dispatch({ type, key: file.path });
      } else if (/^(chose|searched|previewClosed)$/.test(type)) {
        Object.assign(
          expected,
          type === 'previewClosed'
            ? { history: [], choices: {}, pattern: '' }
            : { ...rest, choices: { ...expected.choices, ...rest.choices } },
        );
        viewing.dispatch({ type, ...rest });
      }
      await new Promise(setImmediate);
    }
    isHolding = false;
    for (const answer of held) answer();

    const page = files[expected.page];
    expect([viewing.document, viewing.state.history.map(({ key }) => key)]).toEqual([
      page,
      expected.history.map((file) => files[file].path),
    ]);
    const result = page && (await analyses.settled(page));
    analyses.dispose();
    if (!page) return;
    const { reader = 'deep-research', windowFactor = 1 } = expected.choices;
    const tokens = (reader === 'deep-research' ? 2048 : 4096) * windowFactor;
    expect(result.view).toMatchObject({
      title: `${expected.page} ${page.version}`,
      reader,
      windowLabel: `${tokens.toLocaleString('en')} tokens`,
    });
    expect((await focusIn(inThread, result, viewing.state)).found?.hits.length).toBe(
      { rye: 1, oat: 0 }[expected.pattern],
    );
  });
  await fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: 60 * Number(process.env.RUNS ?? 1) });
});

const { deepStrictEqual: same, match, ok } = require('node:assert');
const vscode = require('vscode');
const {
  applyFix,
  diagnostics,
  eventually,
  finding,
  internals,
  open,
  replace,
  rulesOf,
  run,
  untitled,
  uriOf,
  write,
} = require('./helpers.cjs');

const page = (body) =>
  `<!doctype html><title>Rye</title><meta name="description" content="a"><h1>Rye</h1>\n<p>A rye loaf needs a full day of rest.</p>\n${body}`;

module.exports = {
  async 'the four core diagnostics appear, and the status item gives the share'() {
    const document = await open('sample/kettles.html');
    await eventually(() =>
      same(
        rulesOf(document)
          .filter((rule) => !/query-(after|not)/.test(rule))
          .sort(),
        ['heavy-navigation', 'image-alt-missing', 'js-only-content', 'query-missing'],
      ),
    );
    match((await internals()).status.text, /^First read: \d+% content$/);
  },

  async 'a fix places the cursor, and undoes in one step'() {
    const document = await open('sample/kettles.html');
    const before = document.getText();
    await applyFix(document, 'image-alt-missing', 'Type alt text');
    ok(
      document
        .getText()
        .slice(0, document.offsetAt(vscode.window.activeTextEditor.selection.active))
        .endsWith('<img src="boil-times.png" alt="'),
    );
    await run('undo');
    await eventually(() => same(document.getText(), before));
  },

  async 'a move is shown as a diff with its gain, and is applied only when asked'() {
    const document = await open('sample/kettles.html');
    match(await applyFix(document, 'heavy-navigation', 'Move the menu'), /^Content would start at L8, not L\d{3}/);
    ok(vscode.window.tabGroups.activeTabGroup.activeTab.input instanceof vscode.TabInputTextDiff);
    ok(!document.isDirty);
    await run('firstRead.applyMove');
    ok(document.getText().indexOf('<nav') > document.getText().indexOf('</main>'));
    await eventually(() => ok(!rulesOf(document).includes('heavy-navigation')));
  },

  async 'a move is not applied to a file that has changed'() {
    const document = await open('sample/kettles.html');
    await applyFix(document, 'heavy-navigation', 'Move the menu');
    await replace(document, '<body>', '<body class="a">');
    await run('firstRead.applyMove');
    ok(document.getText().indexOf('<nav') < document.getText().indexOf('<main>'));
  },

  async 'fix-all applies the safe fixes only, in an untitled file'() {
    const document = await untitled('html', page('<img src="a.png"><table><tr><td>Rye</td><td>$9</td></tr></table>'));
    await finding(document, 'table-cells-merge');
    const [action] = await run(
      'vscode.executeCodeActionProvider',
      document.uri,
      new vscode.Range(0, 0, 0, 0),
      'source.fixAll.firstRead',
    );
    await vscode.workspace.applyEdit(action.edit);
    same(document.getText(), page('<img src="a.png"><table><tr><td>Rye</td> <td>$9</td></tr></table>'));
  },

  async 'a vague link gets the title of its target, and a finding can be disabled'() {
    const document = await open('sample/guides/descaling.md');
    await applyFix(document, 'link-text-vague', 'Use the page’s title');
    match(document.getText(), /\[The fastest kettles, timed\]\(\/kettles\.html\)/);
    await applyFix(document, 'image-alt-missing', 'Disable image-alt-missing here');
    await eventually(() => same(rulesOf(document), []));
  },

  async 'a hover says what the agent gets, as text'() {
    const document = await untitled('html', page('<img src="a.png" alt="```\n[x](command:a) <b>">'));
    await (await internals()).analyses.settled(document);
    const hovers = await run('vscode.executeHoverProvider', document.uri, new vscode.Position(2, 12));
    const ours = hovers.flatMap(({ contents }) => contents).find(({ value }) => value.includes('Deep Research'));
    same(
      [ours.value, Boolean(ours.isTrusted)],
      ['**Deep Research** gets this on L6, in the first read:\n\n    [Image 0: ``` [x](command:a) <b>]', false],
    );
  },

  async 'target queries are written into the page'() {
    const document = await open('sample/index.html');
    await run('firstRead.setQueries', document.uri, ['descale', 'toaster']);
    match(document.getText(), /<!-- first-read-queries: descale; toaster -->/);
    await applyFix(document, 'query-missing', 'Drop the query');
    match(document.getText(), /<!-- first-read-queries: descale -->/);
  },

  async 'Open as Text has its own language, and follows the page'() {
    const document = await open('sample/index.html');
    await run('firstRead.openAsText');
    const text = vscode.window.activeTextEditor.document;
    same(text.languageId, 'first-read');
    await replace(document, '<h1>Boil', '<h1>Heat');
    await eventually(() => match(text.getText(), /^L\d+: # Heat water/m));
  },

  async 'a page that cannot be analysed says why, and the next edit recovers'() {
    const { status } = await internals();
    const deep = '<div>'.repeat(600);
    const document = await untitled('html', page(deep));
    await eventually(() =>
      match(
        `${status.text} ${status.tooltip} ${diagnostics(document.uri)[0].message}`,
        /not analysed .*512 levels.*Untitled.*512 levels/,
      ),
    );
    await replace(document, deep, '');
    await eventually(() => same([status.text, rulesOf(document)], ['First read: 100% content', []]));
  },

  async 'a worker that is killed in mid-analysis is replaced'() {
    const { analyses, pool } = await internals();
    const document = await untitled('html', page(''));
    await analyses.settled(document);
    const run = pool.run;
    // The worker ends just as it is given the next analysis, however fast the machine is.
    pool.run = (task, ...rest) => {
      const reply = run.call(pool, task, ...rest);
      if (task === 'glance') pool.restart();
      return reply;
    };
    try {
      await replace(document, '<h1>', '<p>Rye</p><h1>');
      await eventually(() => match(analyses.current(document).problem, /stopped before/));
    } finally {
      pool.run = run;
    }
    await replace(document, '<h1>', '<img src="a.png"><h1>');
    await finding(document, 'image-alt-missing');
  },

  async 'a README gets no diagnostics, but can be previewed'() {
    const document = await open('sample/README.md');
    const { view } = await (await internals()).analyses.settled(document);
    same([Buffer.from(view.lines.utf8).toString().includes('[Image 0]'), rulesOf(document)], [true, []]);
  },

  async 'settings take effect at once, and the last good ones outlast a broken file'() {
    const document = await open('sample/kettles.html');
    const original = await vscode.workspace.fs.readFile(uriOf('sample/.first-read.json'));
    const isError = () =>
      eventually(async () =>
        same((await finding(document, 'image-alt-missing')).severity, vscode.DiagnosticSeverity.Error),
      );
    await write(
      'sample/.first-read.json',
      '{ "queries": ["toaster fire"], "rules": { "image-alt-missing": "error" } }',
    );
    await isError();
    await run('firstRead.removeQuery', document.uri, 'toaster fire');
    await eventually(() => ok(!diagnostics(document.uri).some(({ message }) => message.includes('toaster fire'))));
    await write('sample/.first-read.json', '{\n  "rules": {\n    "image-alt-missing": loud\n  }\n}');
    await eventually(() =>
      same(
        diagnostics(uriOf('sample/.first-read.json')).map(({ range }) => range.start.line),
        [2],
      ),
    );
    await replace(document, '<body>', '<body >');
    await (await internals()).analyses.settled(document);
    await isError();
    await write('sample/.first-read.json', original);
    await eventually(() => same(diagnostics(uriOf('sample/.first-read.json')), []));
  },

  async 'the editor’s own settings choose the reader'() {
    const document = await open('sample/index.html');
    const { analyses } = await internals();
    const settings = vscode.workspace.getConfiguration('firstRead');
    await settings.update('reader', 'chatgpt-search', true);
    await eventually(() => same(analyses.current(document).view.reader, 'chatgpt-search'));
    await settings.update('reader', undefined, true);
    await eventually(() => same(analyses.current(document).view.reader, 'deep-research'));
  },
};

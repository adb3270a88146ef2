const { deepStrictEqual: same, match, ok } = require('node:assert');
const vscode = require('vscode');
const { applyFix, diagnostics, eventually, finding, open, run, untitled, uriOf, write } = require('./helpers.cjs');

const CONTENT = '<main><h1>Rye</h1>\n<p>A rye loaf needs a full day of rest before you cut it.</p></main>';
const MENU = `<nav class="side-bar">${Array.from({ length: 80 }, (_, i) => `<a href="/${i}">Loaf ${i}</a>`).join(' ')}</nav>`;
const page = (body) => `<!doctype html><title>Rye</title><meta name="description" content="a">\n${body}\n`;
const activeDiff = () => vscode.window.tabGroups.activeTabGroup.activeTab.input;

async function created(path, text) {
  await write(path, text);
  return open(path);
}

const remove = (path) => vscode.workspace.fs.delete(uriOf(path), { recursive: true });

module.exports = {
  async 'each diff applies its own move'() {
    const text = page(`${MENU}\n${CONTENT}`);
    const first = await untitled('html', text);
    await applyFix(first, 'heavy-navigation', 'Move');
    const { modified } = activeDiff();
    const second = await untitled('html', text);
    await applyFix(second, 'heavy-navigation', 'Move');
    await run('firstRead.applyMove', modified);
    same([first.getText(), second.getText()], [page(`${CONTENT}\n${MENU}`), text]);
  },

  async 'a move out of a condition has no edit to apply'() {
    const document = await untitled('html', page(`{% if member %}${MENU}{% endif %}\n${CONTENT}`));
    const { range } = await finding(document, 'heavy-navigation');
    const actions = await run('vscode.executeCodeActionProvider', document.uri, range);
    ok(actions.some(({ title }) => title.startsWith('Disable')));
    same(
      actions.filter(({ title, edit, command }) => title.startsWith('Move') && (edit || command)),
      [],
    );
  },

  async 'fix-all clears more findings than are shown'() {
    const table = '<table><tr><td>Rye</td><td>$9</td></tr></table>\n';
    const document = await untitled('html', page(CONTENT.replace('</main>', `${table.repeat(130)}</main>`)));
    await finding(document, 'table-cells-merge');
    const [action] = await run(
      'vscode.executeCodeActionProvider',
      document.uri,
      new vscode.Range(0, 0, 0, 0),
      'source.fixAll.firstRead',
    );
    await vscode.workspace.applyEdit(action.edit);
    same(document.getText().match(/<\/td> <td>/g).length, 130);
  },

  async 'a shared query is dropped for one page, with the comments kept, and Undo brings it back'() {
    const settings = '{\n  "queries": [\n    "oat milk", // from the forum\n    "rye"\n  ]\n}\n';
    const lacksOat = ({ uri }) => diagnostics(uri).some(({ message }) => message.includes('oat milk'));
    await write('sample/own/.first-read.json', settings);
    const other = await created('sample/own/b.html', page(CONTENT));
    await eventually(() => ok(lacksOat(other)));
    const document = await created('sample/own/a.html', page(CONTENT));
    await applyFix(document, 'query-missing', 'Drop the query “oat milk” for this page, in .first-read.json');
    await eventually(() => same([lacksOat(document), lacksOat(other)], [false, true]));
    const file = await open('sample/own/.first-read.json');
    match(file.getText(), /\/\/ from the forum/);
    await run('undo');
    await eventually(() => same(file.getText(), settings));
    await run('workbench.action.revertAndCloseActiveEditor');
    await remove('sample/own');
  },

  async 'a robots.txt fix is an edit that opens the one page, and can be undone'() {
    const robots = 'User-agent: *\nDisallow: /shop/\n';
    await write('sample/own/robots.txt', robots);
    const document = await created('sample/own/shop/a.html', page(CONTENT));
    await applyFix(document, 'robots-blocked', 'Allow OAI-SearchBot and bingbot in robots.txt, for only /shop/a.html');
    const file = vscode.window.activeTextEditor.document;
    match(file.getText(), /User-agent: OAI-SearchBot\nAllow: \/shop\/a\.html\$\nDisallow: \/shop\/\n/);
    await run('undo');
    await eventually(() => same(file.getText(), robots));
    await remove('sample/own');
  },

  async 'no fix edits a robots.txt in the build'() {
    await write('sample/themed/hugo.toml', 'baseURL = "https://bakery.example/"\n');
    await write('sample/themed/public/robots.txt', 'User-agent: *\nDisallow: /shop/\n');
    const document = await created('sample/themed/content/shop/a.md', '---\ntitle: Rye\n---\nIt rests for a day.\n');
    const actions = await eventually(async () => {
      const { range } = await finding(document, 'robots-blocked');
      const offered = await run('vscode.executeCodeActionProvider', document.uri, range);
      ok(offered.some(({ title }) => title.startsWith('Disable robots-blocked')));
      return offered;
    });
    const edited = actions.flatMap(({ edit }) => edit?.entries() ?? []).map(([uri]) => uri.path);
    ok(!edited.some((path) => path.endsWith('robots.txt')), edited.join());
    await remove('sample/themed');
  },
};

const { deepStrictEqual: same, match, ok } = require('node:assert');
const vscode = require('vscode');
const { applyFix, diagnostics, eventually, finding, open, replace, run, uriOf, write } = require('./helpers.cjs');

const LINKS = Array.from({ length: 80 }, (_, i) => `<a href="/${i}/">Loaf ${i}</a>`).join(' ');
const TEXT = 'A rye loaf needs a full day of rest before you cut it, or its crumb sticks to the knife.';
const layout = (title, links, content) =>
  `<!doctype html><title>${title}</title>\n<nav class="all-loaves">${links}</nav>\n<main class="page"><h1>${title}</h1>${content}</main>\n`;
const TEMPLATE = layout('{{ .Title }}', '{{ range site.Pages }}{{ .Render "link" }}{{ end }}', '{{ .Content }}');

const read = async (path) => Buffer.from(await vscode.workspace.fs.readFile(uriOf(path))).toString();
const remove = (path) => vscode.workspace.fs.delete(uriOf(path), { recursive: true });

let sites = 0;

/** Runs a test on a built Hugo site, whose theme has its menu first. */
const onSite = (test) =>
  async function () {
    // The editor keeps a closed file's text for a while, so no path is used twice.
    const site = `sample/hugo-${++sites}`;
    const themesOwn = `${site}/themes/crust/layouts/_default/single.html`;
    await write(`${site}/hugo.toml`, 'theme = "crust"\n');
    await write(themesOwn, TEMPLATE);
    for (const name of ['rye', 'spelt']) {
      const text = TEXT.replace('rye', name);
      await write(`${site}/public/${name}/index.html`, layout(name, LINKS, `<p>${text}</p>`));
      await write(`${site}/content/${name}.md`, `---\ntitle: ${name}\n---\n\n${text}\n`);
    }
    try {
      await eventually(async () => {
        const { changes } = await run('firstRead.auditFolder', uriOf(site));
        same([changes[0].example.path, changes[0].pages], [themesOwn, 2]);
      });
      await test({ site, themesOwn, override: `${site}/layouts/_default/single.html` });
    } finally {
      await remove(site);
    }
  };

module.exports = {
  'a theme’s template shows its finding, and its fix is made in a copy': onSite(async ({ themesOwn, override }) => {
    const template = await open(themesOwn);
    const { message, range } = await finding(template, 'heavy-navigation');
    same(range.start.line, 1);
    match(message, /affects 2 pages.*edit a copy at sample\/hugo-\d+\/layouts\/_default\/single\.html/);
    const diff = await applyFix(template, 'heavy-navigation', 'Mend this in the template');
    match(
      (await vscode.workspace.openTextDocument(diff)).getText(),
      /would\sstart\sat\sL\d+[^]*\n\+<nav class="all-loaves">/,
    );
    await run('firstRead.applyThemeChange', diff);
    match(await read(override), /<\/main>\n<nav class="all-loaves">/);
    same(await read(themesOwn), TEMPLATE);
    await eventually(() => same(diagnostics(template.uri), []));
  }),

  'a template’s finding follows its line, and goes when that is edited': onSite(async ({ themesOwn }) => {
    const template = await open(themesOwn);
    await finding(template, 'heavy-navigation');
    await replace(template, '<!doctype html>', '<!doctype html>\n');
    await eventually(async () => same((await finding(template, 'heavy-navigation')).range.start.line, 2));
    await replace(template, 'all-loaves', 'some-loaves');
    await eventually(() => same(diagnostics(template.uri), []));
    await run('workbench.action.revertAndCloseActiveEditor');
  }),

  'a change is not applied to a template that was edited meanwhile': onSite(async ({ site, override }) => {
    await write(override, TEMPLATE);
    const page = await open(`${site}/content/rye.md`);
    await eventually(async () =>
      same((await finding(page, 'heavy-navigation')).relatedInformation[0].location.uri.path, uriOf(override).path),
    );
    const diff = await applyFix(page, 'heavy-navigation', 'Mend this in the template');
    const template = await open(override);
    await replace(template, '<main', '<hr><main');
    await run('firstRead.applyThemeChange', diff);
    same([template.getText(), await read(override)], [TEMPLATE.replace('<main', '<hr><main'), TEMPLATE]);
    await run('workbench.action.revertAndCloseActiveEditor');
  }),

  async 'an audit of another folder keeps these problems, and deleting a file clears its own'() {
    const path = 'built/src/wheat.md';
    const text = await read(path);
    await run('firstRead.auditFolder', uriOf('built'));
    const { isPartial } = await run('firstRead.auditFolder', uriOf('sample/guides'));
    ok(isPartial && diagnostics(uriOf(path)).length > 0);
    await remove(path);
    await eventually(() => same(diagnostics(uriOf(path)), [])).finally(() => write(path, text));
  },

  'an audit says that a broken settings file is not in force': onSite(async ({ site }) => {
    await write(`${site}/.first-read.json`, '{ "queries": [');
    await eventually(async () =>
      match((await run('firstRead.auditFolder', uriOf(site))).notes[0], /\.first-read\.json:1/),
    );
  }),
};

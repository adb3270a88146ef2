const { setTimeout: sleep } = require('node:timers/promises');
const vscode = require('vscode');

const run = vscode.commands.executeCommand;

const internals = () => vscode.extensions.getExtension('first-read.first-read').activate();

/** `sample/index.html`: a workspace folder's name, then a path in it. */
function uriOf(path) {
  const [folder, ...rest] = path.split('/');
  return vscode.Uri.joinPath(vscode.workspace.workspaceFolders.find(({ name }) => name === folder).uri, ...rest);
}

const open = async (path) =>
  (await vscode.window.showTextDocument(typeof path === 'string' ? uriOf(path) : path)).document;

const untitled = async (language, content) => open(await vscode.workspace.openTextDocument({ language, content }));

const write = (path, text) => vscode.workspace.fs.writeFile(uriOf(path), Buffer.from(text));

/** Tries a check until it passes. */
async function eventually(check) {
  for (const deadline = Date.now() + 20_000; ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

const diagnostics = (uri) => vscode.languages.getDiagnostics(uri).filter(({ source }) => source === 'First Read');

const rulesOf = ({ uri }) => diagnostics(uri).map(({ code }) => code?.value);

const finding = (document, rule) =>
  eventually(
    () =>
      diagnostics(document.uri).find(({ code }) => code?.value === rule) ??
      Promise.reject(new Error(`No ${rule} among ${rulesOf(document)}`)),
  );

async function replace(document, old, text) {
  const at = document.getText().indexOf(old);
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(document.positionAt(at), document.positionAt(at + old.length)), text);
  await vscode.workspace.applyEdit(edit);
}

/** Applies a quick fix as the editor does: its edit, then its command. */
async function applyFix(document, rule, title) {
  const action = await eventually(async () => {
    const actions = await run('vscode.executeCodeActionProvider', document.uri, (await finding(document, rule)).range);
    return (
      actions.find((offered) => offered.title.startsWith(title)) ??
      Promise.reject(new Error(`No "${title}" among ${actions.map((offered) => offered.title)}`))
    );
  });
  if (action.edit) await vscode.workspace.applyEdit(action.edit);
  return action.command && run(action.command.command, ...action.command.arguments);
}

async function closeAll() {
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await open(document);
    await run('workbench.action.revertAndCloseActiveEditor');
  }
  await run('workbench.action.closeAllEditors');
}

module.exports = {
  applyFix,
  closeAll,
  diagnostics,
  eventually,
  finding,
  internals,
  open,
  replace,
  rulesOf,
  run,
  sleep,
  untitled,
  uriOf,
  write,
};

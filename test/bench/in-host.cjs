const { monitorEventLoopDelay } = require('node:perf_hooks');
const v8 = require('node:v8');
const { runInNewContext } = require('node:vm');
const vscode = require('vscode');
const { internals, open, run, sleep, uriOf } = require('../host/helpers.cjs');

/** Measures inside the extension host, and leaves its figures in the workspace. */
exports.run = async () => {
  const { analyses, pool } = await internals();
  const type = (document, line) =>
    vscode.window.visibleTextEditors
      .find((editor) => editor.document === document)
      .edit((edit) => edit.insert(new vscode.Position(line, 0), 'a'));

  const large = await open('bench/large.html');
  await run('firstRead.openPreview');
  await analyses.settled(large);
  await sleep(5000);
  const delay = monitorEventLoopDelay({ resolution: 1 });
  const before = analyses.runs;
  delay.enable();
  for (let key = 0; key < 20; key++) await Promise.all([type(large, large.lineCount - 5), sleep(100)]);
  await analyses.settled(large);
  await sleep(1000);
  delay.disable();
  const figures = { stall: delay.max / 1e6, analyses: analyses.runs - before };
  await run('workbench.action.revertAndCloseActiveEditor');

  v8.setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const post = await open('bench/post.md');
  pool.restart();
  await sleep(500);
  const sizes = [];
  for (let edit = 1; edit <= 1100; edit++) {
    await type(post, 4 + (edit % 40) * 2);
    await analyses.settled(post);
    if (edit !== 100 && edit !== 1100) continue;
    collect();
    sizes.push({ heap: process.memoryUsage().heapUsed / 1e6, all: process.memoryUsage().rss / 1e6 });
  }
  await vscode.workspace.fs.writeFile(uriOf('bench/figures.json'), Buffer.from(JSON.stringify({ ...figures, sizes })));
};

import * as vscode from 'vscode';
import { parseRecording, type Recording, withoutCounters } from '../core/readers/recording';
import { decode } from '../site/encoding';
import { command, resultFor } from './commands';
import { fileName, plain } from './editor';
import type { Services } from './services';

const NONE = 'There are no numbered lines in';

async function fromFile(): Promise<Recording | undefined> {
  const [file] =
    (await vscode.window.showOpenDialog({ title: 'A recording of numbered lines', openLabel: 'Compare' })) ?? [];
  if (!file) return undefined;
  const recording = parseRecording(decode(await vscode.workspace.fs.readFile(file)).text);
  if (!recording) throw new Error(`${NONE} ${fileName(file)}.`);
  return recording;
}

async function fromClipboard(): Promise<Recording> {
  const recording = parseRecording(await vscode.env.clipboard.readText());
  if (!recording)
    throw new Error(`${NONE} the clipboard. Copy the lines that ChatGPT got, each with its number, and try again.`);
  return recording;
}

export function registerCompareRecording(services: Services): void {
  const { pool, readOnly } = services;
  let shown = 0;
  command(services, 'compareWithRecording', async (uri?: vscode.Uri, pasted?: string) => {
    const { document, job } = await resultFor(services, uri);
    const sources = [
      {
        label: 'Paste from the clipboard',
        detail: 'The numbered lines that ChatGPT got when it opened this page',
        read: fromClipboard,
      },
      { label: 'Choose a file…', read: fromFile },
    ];
    const title = `Compare ${fileName(document.uri)} with a recording`;
    const recording = pasted
      ? parseRecording(pasted)
      : await (await vscode.window.showQuickPick(sources, { title }))?.read();
    if (!recording) return undefined;
    const { recorded, ours, summary } = await pool.run('againstRecording', [job, recording], { background: true });
    const id = `recording ${++shown}`;
    const sides = [
      readOnly.set('recording.first-read', id, recorded.map(withoutCounters).join('\n')),
      readOnly.set('ours.first-read', id, ours.map(withoutCounters).join('\n')),
    ];
    await vscode.commands.executeCommand(
      'vscode.diff',
      ...sides,
      `The recording ↔ our read of ${fileName(document.uri)}`,
      { preview: false },
    );
    void vscode.window.showInformationMessage(plain(summary));
    return summary;
  });
}

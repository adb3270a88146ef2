import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Range } from '../core/types';
import { actionsAt, findingsAt, fixAllEdits, type ReadyFix } from '../service/code-actions';
import type { Runner, RunOptions } from '../worker/runner';
import { command } from './commands';
import { toDiagnostic } from './diagnostics';
import { editorsOf, isInWorkspace, PAGE_SELECTOR, pageLanguage, plain, toRange, toWorkspaceEdit } from './editor';
import type { Result, Services } from './services';
import { mendAction } from './template-findings';

/** The editor asks for its light bulb after every key. Checking fixes waits until the typing has stopped. */
const LIGHT_BULB_PAUSE_MS = 500;
const FIX_ALL = vscode.CodeActionKind.SourceFixAll.append('firstRead');

/** The edits are for the saved robots.txt, so there is no action if the open one differs. */
async function openRobots({ place, context, job }: Result): Promise<vscode.TextDocument | undefined> {
  if (!place || !context?.robotsPath) return undefined;
  const robots = await vscode.workspace.openTextDocument(place.uriOf(context.robotsPath));
  return robots.getText() === job.options.robotsTxt ? robots : undefined;
}

async function effectOf(result: Result, fix: ReadyFix): Promise<Partial<vscode.CodeAction> | undefined> {
  const { document, version } = result;
  const { title } = fix;
  const run = (name: string, ...args: unknown[]): vscode.Command => ({
    title,
    command: `firstRead.${name}`,
    arguments: [document.uri, ...args],
  });
  switch (fix.kind) {
    case 'edit': {
      const { edits, cursor, isSafe } = fix;
      const command = cursor === undefined ? undefined : run('select', { start: cursor, end: cursor });
      return { edit: toWorkspaceEdit(document, edits), isPreferred: isSafe, command };
    }
    case 'select':
      return { command: run('select', fix.range) };
    case 'move':
      return { title: `${title}…`, command: run('previewMove', version, fix) };
    case 'drop-query':
      return { command: run('removeQuery', fix.query) };
    case 'drop-shared-query':
      return { command: run('removeSharedQuery', fix.query) };
    case 'point-at-content':
      return { command: run('pointAtContent') };
    case 'refused':
      return { disabled: { reason: fix.reason } };
    case 'robots': {
      const robots = await openRobots(result);
      return (
        robots && {
          edit: toWorkspaceEdit(robots, fix.edits),
          command: { title, command: 'vscode.open', arguments: [robots.uri] },
        }
      );
    }
  }
}

async function quickFixes(
  runner: Runner,
  result: Result,
  range: Range,
  options: RunOptions,
): Promise<vscode.CodeAction[]> {
  const { document, place } = result;
  const actions = findingsAt(result, range).flatMap(
    (finding) => (place && mendAction(finding, place.uriOf, document.uri)) ?? [],
  );
  for (const { finding, fix } of await actionsAt(runner, result, range, options)) {
    const effect = await effectOf(result, fix);
    const diagnostics = [toDiagnostic(finding, toRange(document, finding), place?.uriOf)];
    if (effect)
      actions.push(
        Object.assign(new vscode.CodeAction(fix.title, vscode.CodeActionKind.QuickFix), { diagnostics }, effect),
      );
  }
  // The editor hides a quick fix that is disabled, and an author who was told to move a block would look for one.
  const unmoved = actions.find(({ disabled, title }) => disabled && title.startsWith('Move'));
  if (unmoved && !actions.some(({ command }) => command?.command === 'firstRead.previewMove')) {
    const title = 'Why is there no fix that moves this?';
    const reason = `“${unmoved.title}” is not offered. ${unmoved.disabled?.reason}`;
    const explain = { title, command: 'firstRead.explain', arguments: [reason] };
    actions.push(Object.assign(new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix), { command: explain }));
  }
  return actions;
}

async function fixAll(runner: Runner, result: Result): Promise<vscode.CodeAction[]> {
  const edits = await fixAllEdits(runner, result);
  if (!edits.length) return [];
  const action = new vscode.CodeAction('Apply First Read’s safe fixes', FIX_ALL);
  action.edit = toWorkspaceEdit(result.document, edits);
  return [action];
}

export function registerCodeActions(services: Services): void {
  const { context, analyses, pool } = services;
  let lightBulb: Promise<unknown> = Promise.resolve();

  /** The editor may ask twice at once, and each request that overlaps would start a worker. */
  function afterLastLightBulb(work: () => Promise<vscode.CodeAction[]>): Promise<vscode.CodeAction[]> {
    const actions = lightBulb.then(work);
    lightBulb = actions.catch(() => undefined);
    return actions;
  }

  async function provideCodeActions(
    document: vscode.TextDocument,
    range: vscode.Range,
    { only, triggerKind }: vscode.CodeActionContext,
    token: vscode.CancellationToken,
  ): Promise<vscode.CodeAction[]> {
    const { version } = document;
    const result = pageLanguage(document) && isInWorkspace(document) ? await analyses.settled(document) : undefined;
    if (result?.version !== version) return [];
    const offsets = { start: document.offsetAt(range.start), end: document.offsetAt(range.end) };
    const isFixAll = only?.contains(FIX_ALL);
    const background = !isFixAll && triggerKind === vscode.CodeActionTriggerKind.Automatic;
    const work = async (): Promise<vscode.CodeAction[]> => {
      if (token.isCancellationRequested || document.version !== version) return [];
      const actions = await (isFixAll ? fixAll(pool, result) : quickFixes(pool, result, offsets, { background }));
      return document.version === version ? actions : [];
    };
    if (!background || !findingsAt(result, offsets).length) return work();
    await sleep(LIGHT_BULB_PAUSE_MS);
    return afterLastLightBulb(work);
  }
  context.subscriptions.push(
    vscode.languages.registerCodeActionsProvider(
      PAGE_SELECTOR,
      { provideCodeActions },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix, FIX_ALL] },
    ),
  );
  command(services, 'explain', (reason: string) => void vscode.window.showInformationMessage(plain(reason)));
  command(services, 'select', async (uri: vscode.Uri, range: Range) => {
    const document = await vscode.workspace.openTextDocument(uri);
    await vscode.window.showTextDocument(document, {
      selection: toRange(document, range),
      viewColumn: editorsOf(document)[0]?.viewColumn,
    });
  });
}

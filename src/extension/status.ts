import * as vscode from 'vscode';
import { percent } from '../core/text';
import type { Result, Services } from './services';

function describe({ view, problem, context }: Result): { text: string; tooltip: string } {
  if (problem || !view) return { text: '$(warning) First read: not analysed', tooltip: problem ?? '' };
  if (view.refusal) return { text: '$(circle-slash) First read: refused', tooltip: view.refusal.cause };
  if (Object.values(view.notRunBecause ?? {}).includes('fragment'))
    return {
      text: 'First read: part of a page',
      tooltip: 'This file is no whole page, so it has no first read of its own.',
    };
  const layout =
    context?.layout?.kind === 'none'
      ? `Layout not included, so the navigation check is not run. ${context.layout.advice}`
      : '';
  const parts = view.firstRead.blocks.map(({ name, share }) => `${name} ${percent(share)}`).join(', ');
  const tooltip = [
    `What ChatGPT gets when it opens this page: ${parts || 'no text'}.`,
    layout,
    'Click to open the preview.',
  ]
    .filter(Boolean)
    .join('\n');
  return {
    text: `First read: ${view.isContentUnsure ? 'about ' : ''}${percent(view.firstRead.contentShare)} content${layout && ' (no layout)'}`,
    tooltip,
  };
}

export function registerStatus({ context, analyses, viewing }: Services): vscode.StatusBarItem {
  const item = vscode.window.createStatusBarItem('firstRead.status', vscode.StatusBarAlignment.Right, 90);
  item.name = 'First Read';
  item.command = 'firstRead.openPreview';
  function update(): void {
    const { document, state } = viewing;
    const focused = vscode.window.activeTextEditor?.document ?? document;
    const isElsewhere = focused !== document && focused?.uri.toString() !== state.visiting;
    if (!document || state.isDeleted || isElsewhere) return item.hide();
    const result = analyses.current(document);
    if (!result || result.context?.notAPage || !(result.view ?? result.problem)) return item.hide();
    Object.assign(item, describe(result)).show();
  }
  context.subscriptions.push(
    item,
    analyses.onDidAnalyze(({ document }) => document === viewing.document && update()),
    viewing.onDidChange(update),
  );
  return item;
}

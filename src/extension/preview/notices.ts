import * as vscode from 'vscode';
import type { Notice } from '../../webview/messages';
import type { Result } from '../analyses';
import { fileName } from '../editor';

function layoutNotice({ context, place }: Result): Notice | undefined {
  const layout = context?.layout;
  if (!layout) return undefined;
  const action = (label: string): Notice['action'] => ({ label, message: { type: 'chooseLayout' } });
  if (layout.kind === 'none')
    return {
      kind: 'info',
      text: `Layout not included, so the navigation check is not run. ${layout.advice}`,
      action: action('Choose…'),
    };
  const path = vscode.workspace.asRelativePath(place!.uriOf(layout.path), false);
  return {
    kind: 'info',
    text:
      layout.kind === 'borrowed'
        ? `Not built yet, so it is read in the layout of ${path}.`
        : `Read inside ${path}. Shaded lines are the layout’s.`,
    action: action('Change…'),
  };
}

/** What the author should know before trusting the lines. */
export function noticesFor(result: Result, showsOlderRead: boolean, fetchNote: string | undefined): Notice[] {
  const { problem, document, context } = result;
  const notices: (Notice | undefined | '')[] = [
    problem && {
      kind: 'problem',
      text: `${fileName(document.uri)}: ${problem}${showsOlderRead ? ' This is the last read that worked.' : ''}`,
    },
    fetchNote && { kind: 'info', text: fetchNote },
    context?.notAPage && { kind: 'info', text: `This file gets no diagnostics: ${context.notAPage}.` },
    layoutNotice(result),
  ];
  return notices.filter((notice): notice is Notice => Boolean(notice));
}

import * as vscode from 'vscode';
import { DEFAULTS } from '../../core/limits';
import { factsOf } from '../../core/readers/catalog';
import type { PageView } from '../../core/view/types';
import { describeUnshown } from '../../core/words/unshown';
import { shortfallOf } from '../../service/editor';
import { describeShare, describeStart } from '../../site/audit/compare-words';
import type { Notice } from '../../webview/messages';
import { fileName } from '../editor';
import { type Fetched, isStaleFor } from '../fetched-pages';
import { isUndrawn } from '../long-lines';
import type { Result } from '../services';

function layoutNotice({ context, place, view, job }: Result): Notice | undefined {
  const layout = context?.layout;
  if (!layout || !place || (context.notAPage && layout.kind === 'none')) return undefined;
  const action = (label: string): Notice['action'] => ({ label, message: { type: 'chooseLayout' } });
  if (layout.kind === 'none')
    return {
      kind: 'info',
      text: `Layout not included, so the navigation check is not run. ${layout.advice}`,
      action: action('Choose…'),
    };
  const path = vscode.workspace.asRelativePath(place.uriOf(layout.path), false);
  let text = `Read as built, from ${path}. Shaded lines are the layout’s.`;
  if (view?.estimatedLines)
    text = `Edited since ${path} was built. Lines in italics are estimates until the next build.`;
  if (job.options.layout?.borrowed)
    text = `${layout.kind === 'borrowed' ? 'Not built yet, so it is read' : 'Read'} in the layout of ${path}. Dates and tags there are that page’s.`;
  if (view?.unshownEdits) text += ` ${describeUnshown(view.unshownEdits)}`;
  return { kind: 'info', text, action: action('Change…') };
}

/** Under the stand-in address, every absolute link to the page's own site shows its host, and so costs more. */
function addressNotice({ context, view }: Result): Notice | undefined {
  const named = view?.canonicalOrigin;
  const origin = context?.site.hasAddress === false && `${named}/` !== DEFAULTS.origin && named;
  return origin
    ? {
        kind: 'info',
        text: `Links to ${origin} count as leading to another site. If that is this site, set "siteUrl" in .first-read.json.`,
      }
    : undefined;
}

/** Each file's figures as of its last analysis with no unsaved edits. */
const savedViews = new WeakMap<
  vscode.TextDocument,
  Pick<PageView, 'contentLine' | 'firstRead' | 'reader' | 'windowLabel'>
>();

/** A change of a few points comes with any edit. */
const LEAST_SHOWN_GAIN = 0.05;

function gainNotice({ document, view }: Result): Notice | undefined {
  if (!view || view.problem) return undefined;
  const { contentLine, firstRead, reader, windowLabel } = view;
  if (!document.isDirty) savedViews.set(document, { contentLine, firstRead, reader, windowLabel });
  const saved = savedViews.get(document);
  if (saved?.reader !== reader || saved.windowLabel !== windowLabel || saved.contentLine === undefined)
    return undefined;
  const change = {
    contentLine: { old: saved.contentLine, new: contentLine },
    contentShare: { old: saved.firstRead.contentShare, new: firstRead.contentShare },
  };
  if (Math.abs(change.contentShare.new - change.contentShare.old) < LEAST_SHOWN_GAIN) return undefined;
  return {
    kind: 'info',
    text: `With your unsaved edits, content starts at ${describeStart(change)}, and is ${describeShare(change)} of the first read.`,
  };
}

function wrapNotice({ document, version, view }: Result): Notice | undefined {
  if (!view?.cutoff || version !== document.version || !isUndrawn(document, view.cutoff.offset)) return undefined;
  const { offset } = view.cutoff;
  return {
    kind: 'info',
    text: 'The first read ends further along its line than the editor draws.',
    action: { label: 'Show it with word wrap', message: { type: 'showWrapped', start: offset, end: offset } },
  };
}

function otherReaderNotice({ job }: Result, fetched: Fetched): Notice | undefined {
  if (!isStaleFor(fetched, job.options.reader)) return undefined;
  const [then, now] = [fetched.reader, job.options.reader].map(factsOf);
  return {
    kind: 'info',
    text: `This was fetched as ${then.label}. The server may send ${now.label} something else.`,
    action: { label: 'Fetch again', message: { type: 'fetchAgain' } },
  };
}

/** What the author should know before trusting the lines. */
export function noticesFor(
  result: Result,
  showsOlderRead: boolean,
  fetched: Fetched | undefined,
  isDeleted: boolean,
): Notice[] {
  const { document, context } = result;
  const problem = shortfallOf(result);
  const notices: (Notice | undefined | '' | false)[] = [
    isDeleted && {
      kind: 'problem',
      text: `${fileName(document.uri)} has been deleted. This is the text that its editor still holds.`,
    },
    problem && {
      kind: 'problem',
      text: `${fileName(document.uri)}: ${problem}${showsOlderRead ? ' This is the last read that worked.' : ''}`,
      // With no view at all, the worker failed, which on a busy machine may not happen twice.
      action: result.view ? undefined : { label: 'Try again', message: { type: 'readAgain' } },
    },
    fetched?.failure && { kind: 'problem', text: `This is an earlier fetch. The last one failed: ${fetched.failure}` },
    fetched && otherReaderNotice(result, fetched),
    fetched?.note && { kind: 'info', text: fetched.note },
    context?.notAPage && { kind: 'info', text: `This is not a page, and gets no diagnostics: ${context.notAPage}.` },
    layoutNotice(result),
    addressNotice(result),
    gainNotice(result),
    wrapNotice(result),
  ];
  return notices.filter((notice): notice is Notice => Boolean(notice));
}

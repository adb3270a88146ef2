import { fill, h, linkButton, refill } from '../dom';
import type { Frame, Notice, ShownView, ToPreview } from '../messages';
import { Cards } from './cards';
import { Find } from './find';
import { NO_LINES, withChanges } from './held-lines';
import { save, saved, send } from './host';
import { Lines } from './lines';
import { drawNotice, drawOverview, drawPruned, drawRefusal } from './overview';
import { Queries } from './queries';
import { Shares } from './shares';
import { Toolbar } from './toolbar';
import { Windows } from './windows';

const TOAST_MS = 6000;

const lines = new Lines();
const goTo = (line: number): void => lines.goTo(line);
const windows = new Windows((text) => showToast({ kind: 'problem', text }));
const find = new Find(goTo);
const toolbar = new Toolbar(find.input);
const cards = new Cards(goTo);
const shares = new Shares();
const queries = new Queries({ goTo, find: (query) => find.run(query) });
const [problems, notices, overview, pruned, instead] = [
  'problems',
  'notices',
  'overview',
  'pruned-holder',
  'instead',
].map((name) => h('div', { class: name }));
const toast = h('div', { class: 'toast', role: 'status', hidden: true });
const details = h(
  'div',
  {},
  overview,
  cards.element,
  h('div', { class: 'folds' }, queries.element, shares.element, pruned),
);
document.body.append(
  h('div', { class: 'top' }, toolbar.element, find.element),
  h('header', {}, problems, details, notices),
  instead,
  lines.element,
  windows.element,
  toast,
);

let held = NO_LINES;
let shown: { view: ShownView; uri: string } | undefined;
let blankText: string | undefined;
let drawnFrame = '';
let shownAnyway: string | undefined;
let toastTimer = 0;

/** Shows either the lines, or what stands in their place. */
function showFrame(frame: Frame | undefined): void {
  const refusal = shown?.view.refusal;
  const isRefused = refusal !== undefined && (frame?.isWithheld === true || shownAnyway !== shown?.uri);
  const hasLines = shown !== undefined && shown.view.reads.length > 0 && !isRefused;
  if (frame) toolbar.show(frame, shown?.view);
  // Most keys leave all of this as it is.
  const key = JSON.stringify([frame, refusal, hasLines, blankText]);
  if (key === drawnFrame) return;
  drawnFrame = key;
  details.hidden = lines.element.hidden = windows.element.hidden = !hasLines;
  toolbar.element.hidden = !frame;
  if (frame) save({ choices: frame.choices });
  if (!hasLines) find.element.hidden = true;
  const reminder: Notice[] =
    refusal && hasLines ? [{ kind: 'problem', text: `The agent gets none of this. ${refusal.cause}` }] : [];
  const all = [...reminder, ...(frame?.notices ?? [])];
  // A short header may have to scroll, and what merely informs can best be out of sight.
  fill(problems, ...all.filter(({ kind }) => kind === 'problem').map(drawNotice));
  fill(notices, ...all.filter(({ kind }) => kind === 'info').map(drawNotice));
  function seeAnyway(): void {
    shownAnyway = shown?.uri;
    if (frame?.isWithheld) send({ type: 'fetchAnyway' });
    else showFrame(frame);
  }
  fill(
    instead,
    blankText && h('p', { class: 'dim' }, blankText),
    isRefused && shown && drawRefusal(refusal, shown.view.linePrefix, seeAnyway),
  );
}

function showPage({
  view: rest,
  lines: changes,
  uri,
  version,
  isNewPage,
  frame,
}: Extract<ToPreview, { type: 'page' }>): void {
  held = withChanges(held, changes);
  const view = { ...rest, lines: held };
  if (isNewPage) save({ uri });
  shown = { view, uri };
  blankText = undefined;
  showFrame(frame);
  if (!view.reads.length) return;
  refill(overview, ...drawOverview(view, goTo));
  fill(pruned, drawPruned(view, version));
  cards.show(view);
  queries.show(view);
  shares.outdate(!isNewPage);
  windows.show(view);
  lines.show(view, version, !isNewPage);
}

function showFocus({ focus, choice, scrolls }: Extract<ToPreview, { type: 'focus' }>): void {
  const { pattern, found, hit, window } = focus;
  save({ pattern, window: choice });
  find.show(focus);
  windows.choose(window);
  lines.markFocus(found, window);
  if (!scrolls || !window) return;
  lines.scrollTo(window.firstLine);
  if (found && hit !== undefined) goTo(found.hits[hit].line);
}

function showToast({ text, action }: Notice): void {
  fill(toast, `${text} `, action && linkButton(action.label, () => send(action.message)));
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => (toast.hidden = true), action ? TOAST_MS * 2 : TOAST_MS);
}

function receive(message: ToPreview): void {
  switch (message.type) {
    case 'page':
      return showPage(message);
    case 'blank':
      shown = undefined;
      blankText = message.text;
      if (!message.frame) save({ uri: undefined });
      return showFrame(message.frame);
    case 'frame':
      return showFrame(message.frame);
    case 'findings':
      return lines.markFindings(message.findings);
    case 'focus':
      return showFocus(message);
    case 'reveal':
      return lines.reveal(message.line, message.onlyIfHidden);
    case 'shares':
      return shares.show(message.table, message.isCurrent);
    case 'toast':
      return showToast(message.notice);
  }
}

addEventListener('message', ({ data }: MessageEvent<ToPreview>) => receive(data));

addEventListener(
  'keydown',
  (event) => {
    const isFindKey =
      (event.key === 'f' && (event.ctrlKey || event.metaKey)) ||
      (event.key === '/' && !(event.target instanceof HTMLInputElement));
    if (isFindKey) find.input.select();
    else if (event.key === 'ArrowLeft' && event.altKey && !(event.target instanceof HTMLInputElement))
      send({ type: 'back' });
    else return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

showFrame(undefined);
send({ type: 'ready', state: saved() });

import type { Audit } from '../../site/audit/types';
import { counted, fill, h, number, percent } from '../dom';
import type { ToReport } from '../messages';
import { host } from './context';
import { singlePage } from './page-details';
import { PagesTable } from './pages';
import { sitePicture } from './picture';
import { botsSection, changedPagesFold, changesSection, siteLists } from './site';

function figures({ pages, counts }: Audit): HTMLElement {
  const read = pages.filter(({ incomplete }) => !incomplete);
  const built = read.filter(({ notRunBecause = {} }) => !Object.values(notRunBecause).includes('no-layout'));
  const unbuilt = read.length - built.length;
  const late = read.filter(({ contentLine = 0, firstRead }) => contentLine > firstRead.lastLine).length;
  // A page with no layout is all content, and would hide what the theme costs the others.
  const shares = (built.length ? built : read).map(({ firstRead }) => firstRead.contentShare).sort((a, b) => a - b);
  const figure = (value: string, label: string, tone = ''): HTMLElement =>
    h('div', {}, h('strong', { class: tone }, value), label);
  return h(
    'div',
    { class: 'figures' },
    figure(number(counts.pages), 'pages'),
    shares.length > 0 && figure(percent(shares[shares.length >> 1]), 'of a typical first read is content'),
    unbuilt < read.length && figure(number(late), 'with content that starts past the first read', late ? 'error' : ''),
    unbuilt > 0 && figure(number(unbuilt), 'read without their layout: navigation not checked', 'warning'),
    counts.notAnalysed > 0 && figure(number(counts.notAnalysed), 'not analysed', 'error'),
  );
}

function siteReport(audit: Audit): (HTMLElement | undefined)[] {
  const table = new PagesTable(audit);
  return [
    figures(audit),
    sitePicture(audit),
    changesSection(audit, (change) => table.showChange(change)),
    h(
      'section',
      {},
      h('h2', {}, audit.isPartial ? 'The audited pages together' : 'The site as a whole'),
      botsSection(audit),
      ...siteLists(audit),
    ),
    table.element,
  ];
}

const main = document.body.appendChild(h('main'));

function show(audit: Audit): void {
  const only = audit.pages.length === 1 && !audit.cancelled ? audit.pages[0] : undefined;
  fill(
    main,
    h(
      'div',
      { class: 'bar' },
      h('h1', {}, only ? only.path : 'First Read audit'),
      host && h('button', { type: 'button', onclick: () => host?.postMessage({ type: 'save' }) }, 'Save as HTML…'),
    ),
    h(
      'p',
      { class: 'dim' },
      'ChatGPT reads a page as plain text, a window at a time, and decides from the first read whether to go on.',
    ),
    audit.cancelled &&
      h('p', { class: 'warning' }, `The audit was cancelled after ${counted(audit.pages.length, 'page')}.`),
    ...(audit.notes ?? []).map((note) => h('p', { class: 'warning' }, note)),
    audit.sinceLast && h('p', { class: 'since' }, h('strong', {}, 'Since the last audit: '), audit.sinceLast),
    changedPagesFold(audit),
    ...(only ? singlePage(only) : siteReport(audit)),
  );
}

const embedded = document.getElementById('audit')?.textContent;
if (embedded) show(JSON.parse(embedded) as Audit);
else {
  addEventListener('message', ({ data }: MessageEvent<ToReport>) => show(JSON.parse(data.auditJson) as Audit));
  host?.postMessage({ type: 'ready' });
}

import type { Audit, Change } from '../../site/audit/types';
import { counted, h, linkButton, number } from '../dom';
import { host, placeLink, sign } from './context';

const TOP_CHANGES = 4;
const LISTED = 200;

function mending({ rule, recipe, override, built, isUntraced }: Change): HTMLElement | undefined {
  if (isUntraced)
    return h(
      'div',
      {},
      'No template in the project was found for this, so the place is in a built page. The next build overwrites that page, so look in the theme, or in what the page includes.',
    );
  if (host && built) {
    const label = recipe ? `Show the fix for ${recipe.theme}…` : 'Show the fix…';
    return h(
      'div',
      {},
      h('button', { type: 'button', onclick: () => host?.postMessage({ type: 'mend', rule, ...built }) }, label),
      override && h('span', { class: 'dim' }, ' That file is the theme’s, so the change goes in a copy of it.'),
    );
  }
  if (recipe)
    return h(
      'div',
      {},
      `There is a recipe for ${recipe.theme}: `,
      h('code', {}, `first-read recipe --id ${recipe.id}`),
    );
  return override
    ? h('div', {}, 'That file is the theme’s. Edit a copy of it at ', h('code', {}, override))
    : undefined;
}

/** Where to go. A built page is no use beside the templates that may have written it. */
function placeLinks({ twins, example, pages, isShared }: Change): (HTMLElement | string)[] {
  const link = (place: { path: string; line: number }): HTMLElement => placeLink(`${place.path}:${place.line}`, place);
  if (twins) return twins.flatMap((twin, i) => [i ? ' or ' : '', link(twin)]);
  return [pages > 1 && !isShared ? 'Worst: ' : '', link(example)];
}

function changeItem(change: Change, showPages: (change: Change) => void): HTMLElement {
  const { severity, advice, pages, isShared, commonTag, example } = change;
  return h(
    'li',
    {},
    h(
      'div',
      {},
      sign(severity),
      ' ',
      h('strong', {}, advice),
      ' · ',
      linkButton(counted(pages, 'page'), () => showPages(change), 'List these pages'),
      isShared && !change.isUntraced && pages > 1 && h('span', { class: 'chip found' }, 'one cause'),
      commonTag && h('span', {}, ' · all have the same ', h('code', {}, commonTag), ', so look in the template'),
    ),
    h('div', { class: 'dim' }, ...placeLinks(change), ` ${example.message}`),
    mending(change),
  );
}

export function changesSection({ changes, counts }: Audit, showPages: (change: Change) => void): HTMLElement {
  const top = changes.filter(({ severity }) => severity !== 'hint').slice(0, TOP_CHANGES);
  const rest = changes.filter((change) => !top.includes(change));
  const list = (items: Change[]): HTMLElement =>
    h('ol', { class: 'changes' }, ...items.map((change) => changeItem(change, showPages)));
  return h(
    'section',
    {},
    h('h2', {}, 'Changes that would gain most'),
    top.length
      ? list(top)
      : h('p', {}, `Nothing needs changing${counts.notAnalysed ? ' on the pages that could be analysed' : ''}.`),
    rest.length > 0 && h('details', {}, h('summary', {}, counted(rest.length, 'smaller change')), list(rest)),
  );
}

function reach(allowed: number, blocked: number): string {
  if (!blocked) return 'all of them';
  return allowed ? `${number(allowed)} of ${counted(allowed + blocked, 'page')}` : 'no page';
}

export function botsSection({ bots, isPartial }: Audit): HTMLElement {
  const rows = bots.map(({ name, purpose, searches, allowed, blocked, rules }) =>
    h(
      'tr',
      {},
      h('td', {}, name),
      h('td', {}, purpose),
      h('td', { class: blocked && searches ? 'error' : '' }, reach(allowed, blocked)),
      h(
        'td',
        {},
        ...rules
          .slice(0, 5)
          .map((rule) =>
            h(
              'div',
              {},
              placeLink(`${rule.path}:${rule.line}`, rule),
              ` ${rule.text} (${counted(rule.pages, 'page')})`,
            ),
          ),
      ),
    ),
  );
  const shut = bots.filter(({ blocked }) => blocked).map(({ name }) => name);
  return h(
    'details',
    {},
    h(
      'summary',
      {},
      `robots.txt: ${shut.length ? `some pages are closed to ${shut.join(', ')}` : `all ${bots.length} bots may fetch ${isPartial ? 'the audited pages' : 'every page'}`}`,
    ),
    h(
      'table',
      { class: 'bots' },
      h(
        'tr',
        {},
        ...['Bot', 'What it is for', 'May fetch', 'Blocked by'].map((name) => h('th', { scope: 'col' }, name)),
      ),
      ...rows,
    ),
  );
}

function pathList(paths: string[]): HTMLElement {
  return h(
    'ul',
    {},
    ...paths.slice(0, LISTED).map((path) => h('li', {}, placeLink(path, { path }))),
    paths.length > LISTED && h('li', {}, `and ${number(paths.length - LISTED)} more`),
  );
}

function fold(summary: string, draw: () => HTMLElement[]): HTMLElement {
  const details = h('details', {}, h('summary', {}, summary));
  details.addEventListener('toggle', () => details.append(...draw()), { once: true });
  return details;
}

export function changedPagesFold({ changedSinceLast = [] }: Audit): HTMLElement | undefined {
  if (!changedSinceLast.length) return undefined;
  const items = (): HTMLElement[] =>
    changedSinceLast.map(({ path, status, details }) =>
      h(
        'li',
        {},
        status === 'removed' ? path : placeLink(path, { path }),
        status !== 'changed' && ` (${status})`,
        ...details.map((detail) => h('div', { class: 'dim' }, detail)),
      ),
    );
  return fold('What changed, page by page', () => [h('ul', { class: 'changed-pages' }, ...items())]);
}

export function siteLists({ orphans, sharedTitles, sharedSnippets }: Audit): HTMLElement[] {
  const shared = (what: string, groups: Audit['sharedTitles']): HTMLElement[] =>
    groups.length
      ? [
          fold(
            `${counted(
              groups.reduce((sum, { pages }) => sum + pages.length, 0),
              'page',
            )} share a ${what} with another`,
            () =>
              groups
                .slice(0, LISTED)
                .map(({ text, pages }) => h('div', { class: 'group' }, `“${text}”`, pathList(pages))),
          ),
        ]
      : [];
  return [
    ...(orphans?.length
      ? [fold(`No plain link reaches ${counted(orphans.length, 'page')}`, () => [pathList(orphans)])]
      : []),
    ...shared('title', sharedTitles),
    ...shared('snippet', sharedSnippets),
  ];
}

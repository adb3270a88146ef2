import type { QueryResult } from '../../core/types';
import { h, linkButton, refill } from '../dom';
import { queryEvidence } from '../evidence';
import type { ShownView } from '../messages';
import { send } from './host';
import { section } from './section';

const COLUMNS = ['Query', 'On the page', 'Line', 'Read', 'In a heading', 'In the snippet', ''];
const STATUS = { found: '✓ found', 'near-miss': '≈ near miss', missing: '✕ missing' };

/** The table of target queries. */
export class Queries {
  private readonly title = h('span');
  private readonly table = h('table');
  private readonly suggestions = h('div', { class: 'suggestions' });
  private readonly input = h('input', {
    type: 'text',
    placeholder: 'Add queries, parted by ; then Enter',
    'aria-label': 'Add a target query',
    onkeydown: ({ key, isComposing }: KeyboardEvent) => {
      if (key !== 'Enter' || isComposing || !this.input.value.trim()) return;
      send({ type: 'addQueries', queries: this.input.value.split(';') });
      this.input.value = '';
    },
  });
  readonly element = section(
    'queries',
    false,
    this.title,
    this.table,
    h(
      'div',
      { class: 'bar' },
      this.input,
      linkButton('Import…', () => send({ type: 'importQueries' }), 'Import the queries that ChatGPT really ran'),
    ),
    this.suggestions,
  );

  constructor(private readonly actions: { find(query: string): void; goTo(line: number): void }) {}

  show({ queries, suggestedQueries }: ShownView): void {
    const found = queries.filter(({ status }) => status === 'found').length;
    refill(
      this.title,
      'Target queries ',
      h(
        'span',
        { class: found < queries.length ? 'warning' : 'dim' },
        queries.length ? `${found} of ${queries.length} found` : 'none yet',
      ),
    );
    const head = h('tr', {}, ...COLUMNS.map((name) => h('th', { scope: 'col' }, name)));
    refill(
      this.table,
      queries.length > 0 && head,
      ...queries.flatMap((query) => [this.row(query), this.evidenceRow(query)]),
    );
    refill(
      this.suggestions,
      suggestedQueries.length > 0 && h('span', { class: 'dim' }, 'Suggested:'),
      ...suggestedQueries.map((query) =>
        linkButton(`+ ${query}`, () => send({ type: 'addQueries', queries: [query] })),
      ),
    );
  }

  private evidenceRow(query: QueryResult): HTMLElement | undefined {
    const evidence = queryEvidence(query, (line) => linkButton(`L${line}`, () => this.actions.goTo(line)));
    return evidence && h('tr', {}, h('td', { colspan: String(COLUMNS.length) }, evidence));
  }

  private row({ query, status, line, read, inHeading, inSnippet }: QueryResult): HTMLElement {
    const yesOrNo = (value: boolean): string => (value ? 'yes' : 'no');
    const cells = [
      linkButton(query, () => this.actions.find(query.replace(/^"|"$/g, '')), 'Try the agent’s find with these words'),
      h('span', { class: status }, STATUS[status]),
      line !== undefined && linkButton(`L${line}`, () => this.actions.goTo(line)),
      line === undefined ? '' : String(read ?? 'late'),
      line !== undefined && yesOrNo(inHeading),
      line !== undefined && yesOrNo(inSnippet),
      h(
        'button',
        {
          class: 'icon',
          type: 'button',
          title: 'Remove',
          'aria-label': `Remove ${query}`,
          onclick: () => send({ type: 'removeQuery', query }),
        },
        '✕',
      ),
    ];
    return h('tr', {}, ...cells.map((cell) => h('td', {}, cell)));
  }
}

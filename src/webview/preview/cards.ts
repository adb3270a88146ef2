import { fill, h, linkButton, refill } from '../dom';
import type { ShownView } from '../messages';
import { send } from './host';
import { section } from './section';

/** In a shorter window the card starts folded, and leaves the room to the lines, where the snippet is marked too. */
const ROOMY_HEIGHT = 640;
const INSTANT = 'Instant mode';

/** What a search gives ChatGPT of the page, before it opens anything. */
export class Cards {
  private readonly tabs = h('div', { class: 'tabs', role: 'group', 'aria-label': 'Search card' });
  private readonly card = h('div', { class: 'card' });
  readonly element = section(
    'snippet',
    innerHeight >= ROOMY_HEIGHT,
    h('span', {}, 'Search snippet'),
    this.tabs,
    this.card,
  );
  private chosen = INSTANT;

  constructor(private readonly goTo: (line: number) => void) {}

  show(view: ShownView): void {
    if (!this.tabs.childElementCount) {
      const names = [INSTANT, ...view.cards.map(({ engine }) => engine)];
      fill(this.tabs, ...names.map((name) => h('button', { type: 'button', 'data-name': name }, name)));
    }
    this.tabs.onclick = ({ target }): void => {
      this.chosen = (target as HTMLElement).dataset.name ?? this.chosen;
      this.show(view);
    };
    for (const tab of this.tabs.querySelectorAll('button'))
      tab.setAttribute('aria-pressed', String(tab.dataset.name === this.chosen));
    const estimate = view.cards.find(({ engine }) => engine === this.chosen);
    const { parts, label, note } = view.snippet;
    const notes = estimate
      ? [`An estimate. ${estimate.engine} serves ${estimate.usedBy}, and may rewrite both lines.`]
      : [label && `The label “${label}” above the H1 may be included too.`, note];
    const text = estimate
      ? [estimate.text]
      : parts.map(({ kind, text }) =>
          h(
            'span',
            { class: `part ${kind === 'content' || kind === 'headline' ? '' : 'clutter'}`, 'data-kind': kind },
            text,
          ),
        );
    refill(
      this.card,
      h('div', { class: 'card-title' }, (estimate ?? view).title || '(no title)'),
      h('div', { class: 'card-text' }, ...text),
      ...notes.map((text) => text && h('div', { class: 'dim' }, text)),
      !estimate && this.recorded(view),
    );
  }

  private recorded({ recordedSnippet, recordedVerdict }: ShownView): HTMLElement | undefined {
    if (!recordedSnippet) return undefined;
    const { text, status, lines } = recordedSnippet;
    return h(
      'div',
      { class: 'recorded' },
      h('div', { class: 'card-title' }, 'What ChatGPT really got'),
      h('div', {}, text),
      h(
        'div',
        { class: status === 'unchanged' ? 'dim' : 'warning' },
        `${recordedVerdict} `,
        lines && linkButton('Show', () => this.goTo(lines.first), `Go to L${lines.first}`),
        ' ',
        linkButton('Forget', () => send({ type: 'forgetRecording' })),
      ),
    );
  }
}

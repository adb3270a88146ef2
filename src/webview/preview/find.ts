import type { FindView, ReadSummary } from '../../core/view/types';
import { fill, h, linkButton } from '../dom';
import { send } from './host';

const TYPING_MS = 150;

export interface FindActions {
  markHits(result: FindView | undefined): void;
  reread(window: ReadSummary, line: number, scrolls: boolean): void;
  goTo(line: number): void;
}

/** The box for the reader's own `find`, and its result. */
export class Find {
  readonly input = h('input', {
    type: 'search',
    class: 'find',
    placeholder: 'The agent’s find',
    'aria-label': 'Find, as the agent does',
  });
  readonly element = h('div', { class: 'found', role: 'status', hidden: true });
  private result?: FindView;
  private index = 0;
  private timer = 0;

  constructor(private readonly actions: FindActions) {
    this.input.addEventListener('input', () => {
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => this.run(), TYPING_MS);
    });
    this.input.addEventListener('keydown', ({ key, shiftKey }) => {
      if (key === 'Enter' && this.result?.hits.length)
        this.choose((this.index + (shiftKey ? -1 : 1) + this.result.hits.length) % this.result.hits.length, true);
    });
  }

  run(pattern = this.input.value): void {
    this.input.value = pattern;
    if (pattern) send({ type: 'find', pattern });
    else if (this.result) this.show(undefined);
  }

  show(result: FindView | undefined): void {
    if (result && result.pattern !== this.input.value) return;
    // The same search after an edit must not move the page under the author.
    const isNew = result?.pattern !== this.result?.pattern;
    this.result = result;
    this.element.hidden = !result;
    this.actions.markHits(result);
    if (!result) return;
    if (result.hits.length) return this.choose(isNew ? 0 : Math.min(this.index, result.hits.length - 1), isNew);
    const { nearMiss } = result;
    fill(
      this.element,
      h('code', {}, result.miss),
      nearMiss &&
        h(
          'div',
          { class: 'near-miss' },
          `Near miss. ${nearMiss.why} `,
          linkButton('Show', () => this.actions.goTo(nearMiss.line)),
        ),
    );
  }

  private choose(index: number, scrolls: boolean): void {
    const hits = this.result?.hits ?? [];
    const { line, window, excerpt } = hits[index];
    this.index = index;
    const buttons = hits.map((hit, i) =>
      h(
        'button',
        {
          class: 'link',
          type: 'button',
          title: hit.excerpt[0],
          'aria-pressed': String(i === index),
          onclick: () => this.choose(i, true),
        },
        hit.label,
      ),
    );

    const hadFocus = this.element.contains(document.activeElement);
    fill(
      this.element,
      h('div', { class: 'hits' }, ...buttons),
      h('pre', {}, excerpt.join('\n').trimEnd()),
      h(
        'div',
        { class: 'dim' },
        `A re-read at this hit returns L${window.firstLine}–L${window.lastLine}, marked below. `,
        linkButton('Copy the result', () => send({ type: 'copyFind' })),
      ),
    );
    if (hadFocus) buttons[index].focus();
    this.actions.reread(window, line, scrolls);
  }
}

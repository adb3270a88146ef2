import type { ReaderName } from '../../core/types';
import type { Choices } from '../../service/editor';
import { fill, h, number } from '../dom';
import type { PreviewPage } from '../messages';
import { save, send } from './host';

const SIZES = [
  [1024, 'Smaller'],
  [4096, 'Larger'],
  [8192, 'Largest'],
] as const;

export class Toolbar {
  private readonly back = h(
    'button',
    {
      type: 'button',
      hidden: true,
      title: 'Back to the page before (Alt+Left)',
      onclick: () => send({ type: 'back' }),
    },
    '← Back',
  );
  private readonly reader = h('select', {
    'aria-label': 'Reader',
    onchange: () => this.choose({ reader: this.reader.value as ReaderName }),
  });
  private readonly size = h(
    'select',
    {
      'aria-label': 'Window size',
      onchange: () => this.choose({ windowTokens: Number(this.size.value) || undefined }),
    },
    h('option', { value: '' }, 'Usual window'),
    ...SIZES.map(([tokens, name]) =>
      h('option', { value: tokens, title: `${number(tokens)} tokens` }, `${name} window`),
    ),
  );
  readonly element: HTMLElement;
  private choices: Choices = {};

  constructor(findBox: HTMLElement) {
    this.element = h('div', { class: 'bar toolbar' }, this.back, this.reader, this.size, findBox);
  }

  show({ view, choices, canGoBack }: PreviewPage): void {
    this.choices = choices;
    this.back.hidden = !canGoBack;
    this.size.value = String(choices.windowTokens ?? '');
    if (!view) return;
    if (!this.reader.length)
      fill(
        this.reader,
        ...view.readers.map(({ name, label, isApproximate }) =>
          h('option', { value: name }, isApproximate ? `${label} (approximate)` : label),
        ),
      );
    this.reader.value = view.reader;
  }

  private choose(change: Choices): void {
    const choices = { ...this.choices, ...change };
    save({ choices });
    send({ type: 'choose', choices });
  }
}

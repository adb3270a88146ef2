import type { ShareTable } from '../../core/view/types';
import { fill, h } from '../dom';
import { send } from './host';
import { section } from './section';

/** It takes five readings of the page, so it waits until the typing has stopped. */
const PAUSE_MS = 800;

/** “Who gets what”. It is worked out only while it is open. */
export class Shares {
  private readonly body = h('div');
  readonly element = section('shares', false, h('span', {}, 'Who gets what'), this.body);
  private timer = 0;

  constructor() {
    this.element.addEventListener('toggle', () => this.request(0));
  }

  outdate(isSamePage: boolean): void {
    if (!isSamePage || !this.element.open)
      fill(this.body, h('p', { class: 'dim' }, 'Reading the page as each agent does…'));
    this.body.classList.add('outdated');
    this.request(isSamePage ? PAUSE_MS : 0);
  }

  show({ head, rows, notes }: ShareTable, isCurrent: boolean): void {
    const row = ([name, ...cells]: string[]): HTMLElement =>
      h('tr', {}, h('th', { scope: 'row' }, name), ...cells.map((cell) => h('td', {}, cell)));
    const isFirst = !this.body.querySelector('table');
    this.body.classList.toggle('outdated', !isCurrent);
    fill(
      this.body,
      h('table', {}, h('tr', {}, ...head.map((name) => h('th', { scope: 'col' }, name))), ...rows.map(row)),
      ...notes.map((note) => h('p', { class: 'dim' }, note)),
    );
    // It arrives after the click that asked for it, and may reach below the header's end.
    if (isFirst && this.element.contains(document.activeElement)) this.element.scrollIntoView({ block: 'nearest' });
  }

  private request(delay: number): void {
    clearTimeout(this.timer);
    if (this.element.open) this.timer = window.setTimeout(() => send({ type: 'whoGetsWhat' }), delay);
  }
}

import { h } from '../dom';
import { save, saved } from './host';

/** A part of the preview that folds, and remembers whether it was folded. */
export function section(
  name: string,
  isOpen: boolean,
  summary: HTMLElement,
  ...body: HTMLElement[]
): HTMLDetailsElement {
  const details = h(
    'details',
    { class: name, open: saved().open?.[name] ?? isOpen },
    h('summary', {}, summary),
    ...body,
  );
  details.addEventListener('toggle', () => save({ open: { ...saved().open, [name]: details.open } }));
  return details;
}

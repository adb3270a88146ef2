import type { QueryResult, Severity } from '../../core/types';
import { acquireHost, h, linkButton, SEVERITY_SIGNS } from '../dom';
import type { FromReport } from '../messages';

export const host = acquireHost<FromReport, never>();

/** A place that opens in the editor, and is plain text in a saved report. */
export function placeLink(label: string, place: { path: string; line?: number; column?: number }): HTMLElement {
  const { path, line, column } = place;
  return host
    ? linkButton(label, () => host.postMessage({ type: 'open', path, line, column }))
    : h('span', { class: 'path' }, label);
}

export const sign = (severity: Severity): HTMLElement =>
  h('span', { class: severity, title: severity, role: 'img', 'aria-label': severity }, SEVERITY_SIGNS[severity]);

export function queryChip({ query, status, line }: QueryResult): HTMLElement {
  return h(
    'span',
    { class: `chip ${status}`, title: line === undefined ? status : `${status} at L${line}` },
    `${{ found: '✓', 'near-miss': '≈', missing: '✕' }[status]} ${query}`,
  );
}

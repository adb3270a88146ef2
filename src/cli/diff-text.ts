import { characterReference, count, shorten } from '../core/text';
import type { Comparison } from '../site/audit/compare';
import {
  changedPages,
  describeComparison,
  describeFigures,
  describeShare,
  describeStart,
  detailsOf,
  nameOf,
} from '../site/audit/compare-words';
import { oneLine } from './terminal';

/** A comment on a pull request may have 65,536 characters. */
const MOST_ROWS = 50;
const LONGEST_DETAILS = 500;

export function diffText(comparison: Comparison): string {
  const pages = changedPages(comparison).map((page) =>
    [`${nameOf(page)}: ${describeFigures(page)}`, ...detailsOf(page)].map(oneLine).join('\n  '),
  );
  return [...pages, ...(pages.length ? [''] : []), describeComparison(comparison)].join('\n');
}

/** A page's words must not become markup, a link or a mention. */
const asMarkdownText = (text: string): string =>
  text
    .replace(/[\\`*_[\]|~!$]/g, '\\$&')
    .replace(/[<>&]/g, characterReference)
    .replace(/[@#]|:(?=\/\/)|(?<=www)\./g, '$&\u200b');

export function diffMarkdown(comparison: Comparison): string {
  const changed = changedPages(comparison);
  const rows = changed.slice(0, MOST_ROWS).map((page) => {
    const details = shorten(detailsOf(page).map(oneLine).join('\n'), LONGEST_DETAILS)
      .split('\n')
      .map(asMarkdownText)
      .join('<br>');
    return `| ${asMarkdownText(oneLine(nameOf(page)))} | ${describeStart(page)} | ${describeShare(page)} | ${details} |`;
  });
  const table = ['| Page | Content starts | Content in the first read | Also |', '| --- | --- | --- | --- |', ...rows];
  return [
    '### First Read',
    describeComparison(comparison),
    ...(rows.length ? [table.join('\n')] : []),
    ...(changed.length > rows.length ? [`And ${count(changed.length - rows.length, 'more page')}.`] : []),
  ].join('\n\n');
}

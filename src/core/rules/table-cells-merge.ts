import { childElements, closest, type PageElement, tagged } from '../document/tree';
import { editFix } from '../fixes/quick-fix';
import { addTo } from '../lists';
import { inserting } from '../origin';
import { DEFAULT_READER } from '../readers/catalog';
import { opening, startTag } from '../source/tags';
import { count, quote } from '../text';
import type { Range } from '../types';
import type { Rule } from './rule';
import { inContent } from './shared/examples';

const SHOWN_OF_CELL = 25;

interface Merge {
  cell: PageElement;
  /** The two cells' text, in the read. */
  read: Range<'read'>;
}

export const tableCellsMerge: Rule = {
  id: 'table-cells-merge',
  severity: 'information',
  advice: 'Put whitespace between table cells',
  reason: `${DEFAULT_READER.label} parts two cells only at whitespace in the source, or where a letter or digit meets another. Otherwise \`Pro\` and \`$9\` arrive as \`Pro$9\`.`,
  firesOn: 'Cells that run together.',
  fixes: 'Add whitespace between them. This fix is safe.',
  checks: 'reading',
  bad: inContent('<table><tr><td>Rye</td><td>$9</td></tr></table>'),
  good: inContent('<table><tr><td>Rye</td> <td>$9</td></tr></table>'),
  check(page) {
    const { reading } = page;
    const byTable = new Map<PageElement, Merge[]>();
    for (const row of tagged(page.document, 'tr')) {
      let before: Range<'read'> | undefined;
      for (const cell of childElements(row)) {
        const own = reading.rangeOf(cell);
        if (
          own &&
          before &&
          !/\s/.test(reading.text.slice(before.end, own.start)) &&
          page.document.content.isOwn(cell)
        ) {
          const table = closest(row, ({ tag }) => tag === 'table') ?? row;
          addTo(byTable, table, {
            cell,
            read: {
              start: Math.max(before.start, before.end - SHOWN_OF_CELL),
              end: Math.min(own.end, own.start + SHOWN_OF_CELL),
            },
          });
        }
        before = own ?? before;
      }
    }
    return [...byTable.values()].map((merges) => {
      const [{ cell, read }] = merges;
      const isWritten =
        page.source.writer?.keepsSpaceBetweenTags === true && merges.every((merge) => startTag(merge.cell));
      const more = merges.length > 1 ? `, and joins ${count(merges.length - 1, 'more pair')} in this table` : '';
      const advice =
        isWritten || !page.document.layout
          ? 'Put whitespace between them'
          : 'The build leaves no whitespace between them: see its minifier';
      const spaces = merges.map(({ cell: { origin } }) => inserting(origin.file, origin.start, ' '));
      return {
        at: opening(cell),
        message: `${reading.reader.label} reads these cells as ${quote(reading.textIn(read))}${more}. ${advice}.`,
        fixes: [isWritten && editFix('Add whitespace between the cells', spaces, { isSafe: true })],
      };
    });
  },
};

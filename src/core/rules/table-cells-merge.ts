import { childElements, closest, type PageElement, tagged } from '../parse/tree';
import { count, quote } from '../text';
import type { Range } from '../types';
import type { Rule } from './rule';
import { inContent } from './shared/examples';
import { opening, startTag } from './shared/markup';

interface Merge {
  cell: PageElement;
  /** The two cells' text, in the read. */
  read: Range;
}

export const tableCellsMerge: Rule = {
  id: 'table-cells-merge',
  severity: 'information',
  advice: 'Put whitespace between table cells',
  reason:
    'Deep Research parts two cells only at whitespace in the source, or where a letter or digit meets another. Otherwise `Pro` and `$9` arrive as `Pro$9`.',
  firesOn: 'Cells that run together.',
  fixes: 'Add whitespace between them. This fix is safe.',
  bad: inContent('<table><tr><td>Rye</td><td>$9</td></tr></table>'),
  good: inContent('<table><tr><td>Rye</td> <td>$9</td></tr></table>'),
  check(page) {
    const { reading } = page;
    const byTable = new Map<PageElement, Merge[]>();
    for (const row of tagged(page.tree, 'tr')) {
      let before: Range | undefined;
      for (const cell of childElements(row)) {
        const own = reading.rangeOf(cell);
        if (own && before && !/\s/.test(reading.text.slice(before.end, own.start)) && page.isOwn(cell)) {
          const table = closest(row, ({ tag }) => tag === 'table') ?? row;
          if (!byTable.has(table)) byTable.set(table, []);
          byTable.get(table)!.push({
            cell,
            read: { start: Math.max(before.start, before.end - 25), end: Math.min(own.end, own.start + 25) },
          });
        }
        before = own ?? before;
      }
    }
    return [...byTable.values()].map((merges) => {
      const [{ cell, read }] = merges;
      const isWritten = page.language !== 'mdx' && merges.every((merge) => startTag(page, merge.cell));
      return {
        at: opening(page, cell),
        message: `${reading.profile.label} reads these cells as ${quote(reading.text.slice(read.start, read.end))}${merges.length > 1 ? `, and joins ${count(merges.length - 1, 'more pair')} in this table` : ''}. ${isWritten || !page.layout ? 'Put whitespace between them' : 'The build leaves no whitespace between them: see its minifier'}.`,
        fixes: [
          isWritten && {
            title: 'Add whitespace between the cells',
            safe: true,
            edits: merges.map(({ cell: { start } }) => ({ start, end: start, text: ' ' })),
          },
        ],
      };
    });
  },
};

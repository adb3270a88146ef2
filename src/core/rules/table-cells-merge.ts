import { stylesheetLinks } from '../document/styles';
import { childElements, closest, type PageElement, tagged, TEMPLATE_TAG } from '../document/tree';
import { editFix, type Offer } from '../fixes/quick-fix';
import { addTo } from '../lists';
import { inserting, plainRange } from '../origin';
import type { Page } from '../page';
import { DEFAULT_READER } from '../readers/catalog';
import { endTag, opening, startTag } from '../source/tags';
import { count, quote } from '../text';
import type { Range } from '../types';
import type { Rule } from './rule';
import { inContent } from './shared/examples';

const SHOWN_OF_CELL = 25;

interface Merge {
  cell: PageElement;
  previous: PageElement;
  /** The two cells' text, in the read. */
  read: Range<'read'>;
}

/** The whole words on each side of the place where two cells meet. */
function aroundJoin(text: string, before: Range<'read'>, own: Range<'read'>): Range<'read'> {
  const left = text.slice(Math.max(before.start, before.end - SHOWN_OF_CELL), before.end);
  const right = text.slice(own.start, Math.min(own.end, own.start + SHOWN_OF_CELL));
  const isLeftCut = left.length < before.end - before.start;
  const isRightCut = right.length < own.end - own.start;
  return {
    start: before.end - (isLeftCut ? left.replace(/^\S*\s+(?=\S)/, '') : left).length,
    end: own.start + (isRightCut ? right.replace(/(?<=\S)\s+\S*$/, '') : right).length,
  };
}

/** A parser moves a template tag between two cells out of the table, and the whitespace around it too. */
function isPartedInTemplate({ document }: Page, previous: PageElement, cell: PageElement): boolean {
  const between = document.html.text.slice(previous.html.end, cell.html.start);
  return TEMPLATE_TAG.test(between) && /(?:^|[}>])\s|\s(?:$|[{<])/.test(between);
}

/**
 * Whitespace between cells shows if CSS makes them inline blocks, and at a cell's end it does not. So it goes there
 * on a page whose stylesheets may be out of our sight.
 */
function addWhitespace({ document }: Page, table: PageElement, merges: Merge[]): Offer {
  const linksStyles = stylesheetLinks(document).length > 0;
  const title = 'Add whitespace between the cells';
  const spaces = merges.map(({ previous, cell: { origin } }) => {
    const end = linksStyles ? endTag(previous) : undefined;
    return inserting(origin.file, (end ?? origin).start, ' ');
  });
  return editFix(title, spaces, { spaces: plainRange(table.origin) });
}

export const tableCellsMerge: Rule = {
  id: 'table-cells-merge',
  severity: 'information',
  advice: 'Put whitespace between table cells',
  reason: `${DEFAULT_READER.label} parts two cells only at whitespace in the source, or where a letter or digit meets another. Otherwise \`Pro\` and \`$9\` arrive as \`Pro$9\`.`,
  firesOn: 'Cells that run together.',
  fixes: 'Add whitespace between them. This fix is safe, unless CSS makes the cells inline or keeps their whitespace.',
  checks: 'reading',
  bad: inContent('<table><tr><td>Rye</td><td>$9</td></tr></table>'),
  good: inContent('<table><tr><td>Rye</td> <td>$9</td></tr></table>'),
  check(page) {
    const { reading } = page;
    const byTable = new Map<PageElement, Merge[]>();
    for (const row of tagged(page.document, 'tr')) {
      let before: Range<'read'> | undefined;
      let previous = row;
      for (const cell of childElements(row)) {
        const own = reading.rangeOf(cell);
        if (
          own &&
          before &&
          !/\s/.test(reading.text.slice(before.end, own.start)) &&
          page.document.content.isOwn(cell) &&
          !isPartedInTemplate(page, previous, cell)
        ) {
          const table = closest(row, ({ tag }) => tag === 'table') ?? row;
          addTo(byTable, table, {
            cell,
            previous,
            read: aroundJoin(reading.text, before, own),
          });
        }
        before = own ?? before;
        previous = cell;
      }
    }
    return [...byTable].map(([table, merges]) => {
      const [{ cell, read }] = merges;
      const isWritten =
        page.source.writer?.keepsSpaceBetweenTags === true && merges.every((merge) => startTag(merge.cell));
      const more = merges.length > 1 ? `, and joins ${count(merges.length - 1, 'more pair')} in this table` : '';
      const advice =
        isWritten || !page.document.layout
          ? 'Put whitespace between them'
          : 'The build leaves no whitespace between them: see its minifier';

      return {
        at: opening(cell),
        message: `${reading.reader.label} reads these cells as ${quote(reading.textIn(read))}${more}. ${advice}.`,
        fixes: () => [isWritten && addWhitespace(page, table, merges)],
      };
    });
  },
};

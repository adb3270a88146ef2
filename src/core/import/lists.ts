import { dsvFormat } from 'd3-dsv';

const QUERY_COLUMN =
  /^(?:top |search |häufigste )?(?:quer(?:y|ies)|keywords?|search terms?|grounding quer(?:y|ies)|suchanfragen?|requêtes?(?: les plus fréquentes)?|consultas?(?: principales)?|上位のクエリ|热门查询)$/i;
/** A spreadsheet's sum, and the fence around a pasted table. */
const NOT_A_QUERY = /^(?:(?:grand )?totals?:?|```\w*)$/i;
const TITLE_ROWS = 30;
/** With one column, a header further down than this is a query that happens to read like one. */
const LAST_LONE_HEADER_ROW = 5;
const SAMPLE_LENGTH = 20_000;
const LONGEST_QUERY_LINE = 200;
/** A text with a greater share of other lines is no list. */
const MOST_OTHER_LINES = 1 / 3;

/** The query column of a CSV, whatever its separator and however many title rows it has. */
export function csvQueries(text: string): string[] | undefined {
  const tables = [',', ';', '\t'].flatMap((separator) => {
    const format = dsvFormat(separator);
    return format
      .parseRows(text.slice(0, SAMPLE_LENGTH))
      .slice(0, TITLE_ROWS)
      .flatMap((cells, header) => {
        const column = cells.findIndex((cell) => QUERY_COLUMN.test(cell.trim()));
        return column < 0 ? [] : [{ format, header, column, width: cells.filter((cell) => cell.trim()).length }];
      });
  });
  // A title row may say "Queries" too. The header is the widest such row.
  const table = tables.sort((a, b) => b.width - a.width)[0];
  if (!table || (table.width === 1 && table.header > LAST_LONE_HEADER_ROW)) return undefined;
  const rows = table.format.parseRows(text).slice(table.header + 1);
  return rows
    .map((cells) =>
      table.width === 1 && !table.column ? cells.join(',').replace(/,+$/, '') : (cells[table.column] ?? ''),
    )
    .filter((query) => !QUERY_COLUMN.test(query.trim()) && !NOT_A_QUERY.test(query.trim()));
}

/** One query to a line, unless the text is plainly something else: markup, prose, or a table with no query column. */
export function listedQueries(text: string): string[] {
  const lines = text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  const isOther = (line: string): boolean =>
    line.length > LONGEST_QUERY_LINE || /^<|[,;\t]\s*"?[\d.,]+%?"?(?:[,;\t]|$)|[\0\ufffd]/.test(line);
  if (lines.filter(isOther).length > lines.length * MOST_OTHER_LINES) return [];
  return lines
    .filter((line) => !isOther(line) && !line.startsWith('#') && !NOT_A_QUERY.test(line))
    .map((line) => line.replace(/^(?:[-*•]|\d+[.)])\s+/, ''));
}

import { dsvFormat } from 'd3-dsv';
import { sum } from '../lists';

const QUERY_COLUMN =
  /^(?:top |search |häufigste )?(?:quer(?:y|ies)|keywords?|prompts?|search terms?|grounding quer(?:y|ies)|suchanfragen?|requêtes?(?: les plus fréquentes)?|consultas?(?: principales)?|上位のクエリ|热门查询)$/i;
/** A spreadsheet's sum, and the fence around a pasted table. */
const NOT_A_QUERY = /^(?:(?:grand )?totals?:?|```\w*)$/i;
/** A line of JSON, as a log may hold it. */
const IN_JSON = /^(?:[[\]{}]+,?$|"[^"]*":\s*(?:[[{"\d-]|true|false|null))/;
const TITLE_ROWS = 30;
/** With one column, a header further down than this is a query that happens to read like one. */
const LAST_LONE_HEADER_ROW = 5;
const SAMPLE_LENGTH = 20_000;
const LONGEST_QUERY_LINE = 200;
/** A text with a greater share of other lines is no list. */
const MOST_OTHER_LINES = 1 / 3;

const SEPARATORS = [',', ';', '\t'];
const NUMBER_OR_DATE = /^[\s\d.,:/%+<>-]*$/;
const ADDRESS = /^(?:https?:\/\/|\/|www\.)/;
/** A cell of a header is a name, and no sentence. */
const LONGEST_HEADER_WORDS = 4;

interface Table {
  separator: string;
  /** The header's row, or -1 if there is none. */
  header: number;
  column: number;
  width: number;
}

/** Some exports quote every cell, and leave the quotes inside a cell as they are. */
function rowsOf(text: string, separator: string): string[][] {
  const between = `"${separator}"`;
  const mended = text.replace(/^"(.*)"$/gm, (line, inside: string) => {
    const cells = inside.split(between);
    const isBroken = cells.some((cell) => cell.replaceAll('""', '').includes('"'));
    const isAllQuoted =
      cells.length > 1 && !cells.some((cell) => cell.includes(`"${separator}`) || cell.includes(`${separator}"`));
    return isBroken && isAllQuoted ? `"${cells.map((cell) => cell.replaceAll('"', '""')).join(between)}"` : line;
  });
  return dsvFormat(separator).parseRows(mended);
}

function byHeader(rows: string[][], separator: string): Table[] {
  return rows.slice(0, TITLE_ROWS).flatMap((cells, header) => {
    const column = cells.findIndex((cell) => QUERY_COLUMN.test(cell.trim()));
    return column < 0 ? [] : { separator, header, column, width: cells.filter((cell) => cell.trim()).length };
  });
}

/** The column that has the most different words, in a table whose header is not known. */
function byContent(all: string[][], separator: string): Table[] {
  const rows = all.filter((cells) => cells.some((cell) => cell.trim()));
  const width = rows.at(0)?.length ?? 0;
  // The last row of a sample may be cut short. In a list, a comma is followed by a space.
  const isTable =
    width > 1 && rows.length > 1 && rows.slice(0, Math.max(2, rows.length - 1)).every(({ length }) => length === width);
  if (!isTable || (separator === ',' && rows.every((cells) => cells[1]?.startsWith(' ')))) return [];
  const isText = (cell = ''): boolean => !NUMBER_OR_DATE.test(cell) && !ADDRESS.test(cell.trim());
  const hasHeader = rows[0].every((cell) => isText(cell) && cell.trim().split(/\s+/).length <= LONGEST_HEADER_WORDS);
  const body = rows.slice(hasHeader ? 1 : 0);
  const scores = rows[0].map((_, column) => {
    const texts = body.map((cells) => cells[column]).filter(isText);
    const isFit = texts.length * 2 > body.length && texts.every(({ length }) => length <= LONGEST_QUERY_LINE);
    return isFit ? sum([...new Set(texts)].map((cell) => cell.trim().split(/\s+/).length)) : 0;
  });
  const best = Math.max(...scores);
  return best
    ? [{ separator, header: hasHeader ? all.indexOf(rows[0]) : -1, column: scores.indexOf(best), width }]
    : [];
}

/** A log may start with a small table. The lines after that have one cell each. */
function withoutTextAfter(rows: string[][], { width }: Table): string[][] {
  const isText = (cells: string[]): boolean => cells.length === 1 && cells[0].trim() !== '';
  const end = rows.findIndex(isText);
  const isLog = width > 1 && end > 0 && rows.slice(end).some((cells) => IN_JSON.test(cells.join().trim()));
  return isLog ? rows.slice(0, end) : rows;
}

/** The query column of a CSV, whatever its separator and however many title rows it has. */
export function csvQueries(text: string): string[] | undefined {
  const samples = SEPARATORS.map((separator) => rowsOf(text.slice(0, SAMPLE_LENGTH), separator));
  // A title row may say "Queries" too. The header is the widest such row.
  const widest = (find: typeof byHeader): Table | undefined =>
    SEPARATORS.flatMap((separator, i) => find(samples[i], separator))
      .sort((a, b) => b.width - a.width)
      .at(0);
  const table = widest(byHeader) ?? (text.startsWith('<') ? undefined : widest(byContent));
  if (!table || (table.width === 1 && table.header > LAST_LONE_HEADER_ROW)) return undefined;
  return withoutTextAfter(rowsOf(text, table.separator).slice(table.header + 1), table)
    .map((cells) =>
      table.width === 1 && !table.column ? cells.join(',').replace(/,+$/, '') : (cells[table.column] ?? ''),
    )
    .filter((query) => !QUERY_COLUMN.test(query.trim()) && !NOT_A_QUERY.test(query.trim()));
}

/** One query to a line, unless the text is plainly something else: markup, a log, prose, or a table with no query column. */
export function listedQueries(text: string): string[] {
  const lines = text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
  const isOther = (line: string): boolean =>
    line.length > LONGEST_QUERY_LINE ||
    IN_JSON.test(line) ||
    /^<|[,;\t]\s*"?[\d.,]+%?"?(?:[,;\t]|$)|[\0\ufffd]/.test(line);
  if (lines.filter(isOther).length > lines.length * MOST_OTHER_LINES) return [];
  return lines
    .filter((line) => !isOther(line) && !line.startsWith('#') && !NOT_A_QUERY.test(line))
    .map((line) => line.replace(/^(?:[-*•]|\d+[.)])\s+/, ''));
}

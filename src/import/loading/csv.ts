// Tables of numbers as spreadsheets and survey tools save them.
import { CsvError, parse } from 'csv-parse/browser/esm/sync';
import { InputError } from '../../engine/core/input/input-error.ts';
import type { Files } from './files.ts';
import { readSource, type Place } from './source.ts';

const SEPARATORS = [',', ';', '\t', '|'];
/** Rows within which the header must come. */
const PREAMBLE = 30;
const MOST_ROWS = 200_000;
const MISSING = /^(|-|n\/?a|nan|null)$/i;
/** The first cell of a row that a spreadsheet has under the data. The second lot could also name a type of person. */
const TOTAL = /^((grand )?totals?|sum):?$/i;
const STATISTIC = /^(mean|average|median|sd):?$/i;

export interface Row {
  line: number;
  /** By the names of the columns that are read. An empty cell is left out. */
  cells: Map<string, string>;
}

export interface Sheet {
  file: string;
  /** The line of the header. */
  line: number;
  columns: string[];
  rows: Row[];
}

export function refuseLine(file: string, line: number, message: string): never {
  throw new InputError([{ message, path: [], file, line, column: 1 }]);
}

/** Letters and digits alone, in lower case, without a remark in brackets such as a unit. */
const headingKey = (heading: string): string =>
  heading
    .replace(/\(.{0,300}?\)|\[.{0,300}?\]/g, '')
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');

function recordsOf(file: string, text: string, delimiter: string, to: number): { record: string[]; line: number }[] {
  const records: { record: string[]; line: number }[] = [];
  const lenient = { relax_column_count: true, relax_quotes: true, skip_records_with_empty_values: true, trim: true };
  try {
    parse(text, {
      ...lenient,
      delimiter,
      on_record: (record, { lines }) => (records.push({ record, line: lines }), record),
      to,
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (to > PREAMBLE)
      refuseLine(file, (records.at(-1)?.line ?? 0) + 1, 'a quote is opened here and not properly closed');
  }
  return records;
}

/**
 * `columnOf` gives the name of the column that a heading stands for, if it is one to read. The header is the row
 * that names the most, under whichever separator. `expected` says which headings are wanted.
 */
export function readSheet(
  files: Files,
  file: string,
  columnOf: (key: string) => string | undefined,
  expected: string,
  namedAt?: Place,
): Sheet {
  const text = readSource(files, file, namedAt).text.normalize('NFKC');
  const candidates = SEPARATORS.flatMap((separator) =>
    recordsOf(file, text, separator, PREAMBLE).map(({ record, line }) => {
      const names = record.map((heading) => columnOf(headingKey(heading)));
      return { separator, line, names, columns: names.filter((name) => name !== undefined) };
    }),
  );
  const worded = ({ columns }: (typeof candidates)[number]): number => new Set(columns).size;
  const header = candidates.reduce((best, next) => (worded(next) > worded(best) ? next : best), candidates[0]);
  if (!header || header.columns.length === 0) refuseLine(file, 1, `expected a header row with ${expected}`);
  const { separator, line, names, columns } = header;
  const twice = columns.find((name, i) => columns.indexOf(name) !== i);
  if (twice) refuseLine(file, line, `two columns stand for ${twice}`);

  const records = recordsOf(file, text, separator, MOST_ROWS + PREAMBLE).filter((row) => row.line > line);
  if (records.length > MOST_ROWS) refuseLine(file, records[MOST_ROWS].line, `too many rows: the most is ${MOST_ROWS}`);
  const rows = records.flatMap(({ record, line: at }) => {
    if (record.slice(names.length).some(Boolean))
      refuseLine(file, at, 'this row has more cells than the header; put a value that holds the separator in quotes');
    if (TOTAL.test(record[0]) || (!names[0] && STATISTIC.test(record[0]))) return [];
    const cells = new Map(
      names.flatMap((name, i) => (name && !MISSING.test(record[i] ?? '') ? [[name, record[i]]] : [])),
    );
    return cells.size > 0 ? [{ line: at, cells }] : [];
  });
  if (rows.length === 0) refuseLine(file, line, 'there are no rows under the header');
  return { file, line, columns, rows };
}

/** A decimal comma reads too, since none of these numbers reaches a thousand. */
export function numberIn({ file }: Sheet, { line, cells }: Row, column: string, least: number, most: number): number {
  const text = cells.get(column) ?? refuseLine(file, line, `${column} has no value`);
  const value = /^\+?(\d*[.,])?\d+(e[+-]?\d+)?$/i.test(text) ? Number(text.replace(',', '.')) : NaN;
  if (value >= least && value <= most) return value;
  return refuseLine(file, line, `${column} must be a number from ${least} to ${most}, not "${text.slice(0, 40)}"`);
}

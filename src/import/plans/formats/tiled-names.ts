// The names of a Tiled map's tiles, from the tables beside it. Any other CSV in its folder is passed over.
import { parse as parseCsv } from 'csv-parse/browser/esm/sync';
import type { Brief } from '../brief.ts';
import type { PlanFile } from '../plan-file.ts';

const MOST_ROWS = 20_000;
/** Rows that a title, a header and the like may take. */
const SPARE_ROWS = 3;
const [ID, NAME] = [/^(tile.?)?g?id$/i, /^(tile.?)?name$/i];

/** Without a header that says otherwise, a row starts with a tile's id and ends with its name. */
function entriesIn(table: PlanFile, fileName: string): [id: number, name: string][] {
  const options = { delimiter: [',', ';', '\t'], trim: true, quote: false, relax_column_count: true, to: MOST_ROWS };
  const written: string[][] = parseCsv(table.text('utf-8'), options);
  const rows = written.map((row) => row.map((cell) => cell.replace(/^"|"$/g, ''))).filter((row) => row.some(Boolean));
  const top = rows.slice(0, SPARE_ROWS);
  const header = top.find((row) => [ID, NAME].every((heading) => row.some((cell) => heading.test(cell))));
  const columns = header && [ID, NAME].map((heading) => header.findIndex((cell) => heading.test(cell)));
  const entries = rows.flatMap((row): [number, string][] => {
    const [id = '', name = ''] = columns?.map((column) => row[column]) ?? [row.find(Boolean), row.findLast(Boolean)];
    return /^\d+(\.0+)?$/.test(id) && /^\p{L}/u.test(name) ? [[Number(id), name]] : [];
  });
  const isTable = entries.length >= rows.length - SPARE_ROWS && new Map(entries).size === entries.length;
  return isTable && /block|tile|name|object|gid/i.test(fileName + top.join()) ? entries : [];
}

export async function namesBeside(file: PlanFile, brief: Brief): Promise<Map<number, string>> {
  const names = new Map<number, string>();
  for (const fileName of file.folder.filesBeside ?? []) {
    const table = /\.csv$/i.test(fileName) && brief.roleOf(fileName) !== 'ignored' && (await file.beside(fileName));
    const entries = table ? entriesIn(table, fileName) : [];
    for (const [id, name] of entries) names.set(id, name);
    if (entries.length > 0) brief.note('assumed', `${fileName} names the tiles`);
  }
  return names;
}

// The grids of the Moving AI benchmarks: a header, the word "map", and a character for each cell.
import type { Brief } from '../brief.ts';
import { MOST_CELLS, outlineOfCells } from '../cells.ts';
import { newLevel, type Drawing } from '../drawing.ts';
import type { PlanFile } from '../plan-file.ts';
import { frameFor } from '../scale.ts';

/** Ground and swamp are open; what is out of bounds, trees and water are not. */
const [OPEN, UNKNOWN] = ['.GS', /[^.GS@OTW]/];
const MOST_LINES = 1_000_000;

export function read(file: PlanFile, brief: Brief): Drawing {
  const lines = file
    .text()
    .toUpperCase()
    .split('\n', MOST_LINES)
    .map((line) => line.trim());
  const start = lines.indexOf('MAP') + 1;
  const header = lines.slice(0, start).join('\n');
  const [width, height] = [/^WIDTH\W+(\d+)$/m, /^HEIGHT\W+(\d+)$/m].map((key) => Number(key.exec(header)?.[1]));
  if (!(width > 0 && height > 0))
    file.refuse('expected a Moving AI grid, which starts with its type, height and width and the word "map"');
  if (width * height > MOST_CELLS) file.refuse(`a grid may have at most ${MOST_CELLS} cells`);
  const rows = lines.flatMap((row, i) => {
    if (i < start || row === '') return [];
    const odd = row.search(UNKNOWN);
    if (odd >= 0) file.refuse(`"${row[odd]}" is no terrain: expected one of . G S @ O T W`, i + 1, odd + 1);
    return row.length === width
      ? row
      : file.refuse(`this row has ${row.length} cells, and the width is ${width}`, i + 1);
  });
  if (rows.length !== height) file.refuse(`the map has ${rows.length} rows, and its height is ${height}`, start);
  const box = { minX: 0, minY: 0, maxX: width, maxY: height };
  const frame = frameFor(
    { box, unit: 'cell', declared: { metres: 1, because: 'as is usual' }, bottom: height },
    file,
    brief,
  );
  const floor = frame.region(outlineOfCells(width, height, (x, y) => OPEN.includes(rows[y][x]), file));
  return { levels: [newLevel({ floor: [floor] })], things: [], hasAllRooms: true };
}

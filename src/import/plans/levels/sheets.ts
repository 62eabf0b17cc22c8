// Divides ground that lies over itself into sheets, none of which does.
import FlatQueue from 'flatqueue';
import type { Links } from './links.ts';
import { NONE } from './spots.ts';

/** Columns along each side of a block. Sheets part at the edges of blocks, so that they are not frayed. */
const BLOCK = 10;
/** A sheet keeps so many columns clear of itself, since an outline runs on beyond its spots. */
const BERTH = 2;
/** The share of the headroom by which a sheet's height may vary within a block that has ground over ground. */
const RISE = 0.6;

/** Each sheet is connected, and grows from its lowest spot for as long as it stays off itself. */
export function sheetsOf(ground: readonly number[], links: Links): number[][] {
  const { grid, column, z, gait, count } = links.spots;
  const blockOf = (spot: number, east = 0, north = 0): number =>
    Math.floor((column[spot] / grid.width + north) / BLOCK) * grid.width +
    Math.floor(((column[spot] % grid.width) + east) / BLOCK);
  const blocksNear = (spot: number): number[] => [
    blockOf(spot, -BERTH, -BERTH),
    blockOf(spot, -BERTH, BERTH),
    blockOf(spot, BERTH, -BERTH),
    blockOf(spot, BERTH, BERTH),
  ];
  const [isFree, isTaken, stacked] = [new Uint8Array(count), new Uint8Array(grid.size), new Set<number>()];
  for (const spot of ground) {
    isFree[spot] = 1;
    if (isTaken[column[spot]]) for (const block of blocksNear(spot)) stacked.add(block);
    isTaken[column[spot]] = 1;
  }
  if (stacked.size === 0) return [[...ground]];

  const sheets: number[][] = [];
  const queue = new FlatQueue<number>();
  for (const lowest of Int32Array.from(ground).sort((a, b) => z[a] - z[b])) {
    if (!isFree[lowest]) continue;
    const [sheet, spans] = [[] as number[], new Map<number, [number, number]>()];
    for (queue.push(lowest, 0); queue.length > 0;) {
      const spot = queue.pop()!;
      if (!isFree[spot]) continue;
      const own = spans.get(blockOf(spot));
      if (own && Math.max(own[1] - z[spot], z[spot] - own[0]) > RISE * gait.headroom) continue;
      for (const block of blocksNear(spot)) {
        const span = spans.get(block);
        if (span) [span[0], span[1]] = [Math.min(span[0], z[spot]), Math.max(span[1], z[spot])];
        else if (stacked.has(block)) spans.set(block, [z[spot], z[spot]]);
      }
      isFree[spot] = 0;
      sheet.push(spot);
      for (let side = 4 * spot; side < 4 * spot + 4; side++)
        if (links.to[side] !== NONE && isFree[links.to[side]]) queue.push(links.to[side], z[links.to[side]]);
    }
    sheets.push(sheet);
  }
  return sheets;
}

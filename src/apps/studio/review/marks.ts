// What the plan itself draws, and what the import was unsure of.
import { boundsOf, clamp, type Box, type Region } from '../../../geometry.ts';
import { overlap, regionOfRings, viewBox, type Pen } from '../../../render.ts';
import type { Colours } from '../shell/look.ts';
import type { Reading } from './state.ts';

/** A canvas is slow to stroke one path of very many lines. */
const LINES_A_STROKE = 50;

const batched = new WeakMap<Region, { lines: Region; box: Box }[]>();

function batchesOf(all: Region): { lines: Region; box: Box }[] {
  if (!batched.has(all)) {
    const batches = Map.groupBy(all, (_, i) => Math.floor(i / LINES_A_STROKE)).values();
    batched.set(
      all,
      Array.from(batches, (lines) => ({ lines, box: boundsOf(lines) })),
    );
  }
  return batched.get(all)!;
}

const on = <T extends { floor: string }>(parts: T[], floor?: string): T[] =>
  parts.filter((part) => part.floor === floor);

export function paintOriginal(pen: Pen<Colours>, { original, cutOff, leftOut }: Reading, floor?: string): void {
  const { accent, danger, muted } = pen.colours;
  const view = viewBox(pen.camera);
  for (const { shape } of on(cutOff, floor)) pen.outline(regionOfRings(shape)).fill(`${danger}44`);
  for (const { shape } of on(leftOut, floor)) pen.outline(regionOfRings(shape)).stroke(muted, 1, [4, 3]);
  for (const { lines, box } of on(original, floor).flatMap((part) => batchesOf(part.lines)))
    if (overlap(box, view)) pen.outline(lines, false).stroke(`${accent}bb`, 0.75);
}

export function paintDoubts(pen: Pen<Colours>, { doubts }: Reading, floor?: string): void {
  const places = on(doubts, floor).map(({ at }) => at);
  pen.dots(places, clamp(0.8 * pen.camera.scale, 6, 26)).stroke(pen.colours.danger, 2);
}

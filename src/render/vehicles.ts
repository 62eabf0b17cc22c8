import type { Point, Region } from '../engine/core/geometry/region.ts';
import type { Pen } from './pen.ts';

/** A vehicle that stands at a stop. */
export function paintVehicle(pen: Pen, { outline, doors }: { outline: Region; doors: readonly Point[] }): void {
  const { accent, card } = pen.colours;
  pen.outline(outline).fill(`${accent}99`).stroke(accent, 1);
  pen
    .dots(doors, Math.min(Math.max(0.35 * pen.camera.scale, 1), 4))
    .fill(card)
    .stroke(accent, 1);
}

import type { Bodies } from '../avoidance/motion-engine.ts';
import { HOLDING, SETTLED, type Walks } from './walks.ts';

/** Turns each body a little towards where it is going or, at rest, towards what it is using. */
export function turnBodies(
  { facing, restFacing, mode }: Walks,
  { velocity, preferred }: Bodies,
  rows: Int32Array,
): void {
  for (let i = 0; i < rows.length; i++) {
    const slot = rows[i];
    if (mode[slot] <= SETTLED) continue;
    const x = 2 * slot;
    const y = x + 1;
    const resting = mode[slot] === HOLDING;
    const pullX = resting ? restFacing[x] : velocity[x] + 0.3 * preferred[x];
    const pullY = resting ? restFacing[y] : velocity[y] + 0.3 * preferred[y];
    const hasTurned =
      pullX * pullX + pullY * pullY < 0.01 || (resting && facing[x] * pullX + facing[y] * pullY > 0.999);
    if (resting && hasTurned && preferred[x] === 0 && preferred[y] === 0 && velocity[x] === 0 && velocity[y] === 0)
      mode[slot] = SETTLED;
    if (hasTurned) continue;
    // The slight sideways part lets a body turn right round.
    const aside = facing[x] * pullX + facing[y] * pullY < 0 ? 0.1 : 0;
    const turnedX = facing[x] + 0.4 * pullX - aside * facing[y];
    const turnedY = facing[y] + 0.4 * pullY + aside * facing[x];
    const scale = 1 / (Math.sqrt(turnedX * turnedX + turnedY * turnedY) || 1);
    facing[x] = turnedX * scale;
    facing[y] = turnedY * scale;
  }
}

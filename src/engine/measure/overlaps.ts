// People on different floors must never be measured as if they were on one.
import { boundsOf, distanceToBox, type Box } from '../core/geometry/region.ts';
import { regionFrom, type Frame } from './frame.ts';
import type { Measurements } from './results.ts';

/** Metres. Heads at one place differ by less, and storeys by more. */
const STOREY = 2.2;

/** Finds the lines and areas at which a recording has people above one another, in cells of a metre. */
export class Overlaps {
  readonly names = new Set<string>();
  private readonly boxes: [name: string, box: Box][];
  private readonly heights = new Map<string, [low: number, high: number]>();

  constructor({ lines, areas }: Measurements) {
    const shapes = [
      ...Object.entries(lines).map(([name, { from, to }]) => [name, [[from, to]]] as const),
      ...Object.entries(areas).map(([name, { shape }]) => [name, shape] as const),
    ];
    this.boxes = shapes.map(([name, rings]) => [name, boundsOf(regionFrom(rings))]);
  }

  observe({ count, positions }: Frame): void {
    for (let row = 0; row < count; row++) {
      const [x, y, z] = [0, 1, 2].map((axis) => positions[3 * row + axis]);
      const near = this.boxes.find(([, box]) => distanceToBox({ x, y }, box) < 0.5);
      if (!near || Number.isNaN(z)) continue;
      const cell = `${Math.floor(x)} ${Math.floor(y)}`;
      const [low, high] = this.heights.get(cell) ?? [z, z];
      this.heights.set(cell, [Math.min(low, z), Math.max(high, z)]);
      if (Math.max(high - z, z - low) > STOREY) this.names.add(near[0]);
    }
  }
}

// The smoke on a floor, and the doses that people have had of it.
import { boundsOf } from '../../../geometry.ts';
import type { Layout, Simulation } from '../../../index.ts';
import { regionOfRings, type HeatMap } from '../../../render.ts';

/** The extinction in 1/m at the end of the smoke's ramp, at which one sees 1 m far. */
export const THICKEST = 3;
/** Each class of dose, with the dose that it stays below. */
export const DOSES: [label: string, below: number][] = [
  ['No dose', 0.001],
  ['Under 0.1', 0.1],
  ['0.1 to 0.3', 0.3],
  ['0.3 to 1', 1],
  ['Incapacitated', Infinity],
];
const [FINEST, MOST_CELLS] = [0.25, 12_000];

export function smokeOn(simulation: Simulation, layout: Layout, floor: number): HeatMap | undefined {
  const { walkable = [], elevation = 0 } = layout.floors[floor] ?? {};
  if (walkable.length === 0) return undefined;
  const { minX, minY, maxX, maxY } = boundsOf(regionOfRings(walkable));
  const cell = Math.max(FINEST, Math.sqrt(((maxX - minX) * (maxY - minY)) / MOST_CELLS));
  const [columns, rows] = [maxX - minX, maxY - minY].map((metres) => Math.ceil(metres / cell));
  const levels = new Uint8ClampedArray(columns * rows).map((_, i) => {
    const [x, y] = [minX + ((i % columns) + 0.5) * cell, minY + (Math.floor(i / columns) + 0.5) * cell];
    return 255 * Math.sqrt(simulation.smokeAt([x, y, elevation]).extinction / THICKEST);
  });
  return { corner: { x: minX, y: minY }, cell, columns, levels };
}

/** An index into `DOSES`. */
export function doseClassOf(simulation: Simulation, id: number): number {
  const dose = Number(simulation.describe(id).attributes.dose ?? 0);
  return DOSES.findIndex(([, below]) => dose < below);
}

// One whole run of a comparison: its summary, and where its people spent their time.
import { fieldKey } from '../../../format.ts';
import { boundsOf, type Point } from '../../../geometry.ts';
import { createSimulation, STEP, type Scenario } from '../../../index.ts';
import { regionOfRings } from '../../../render.ts';
import { recordRun, type RunSummary } from '../../../report.ts';

const [FINEST, MOST_ACROSS] = [0.5, 120];
/** Milliseconds. */
const TELL_EVERY = 250;

export interface Trial {
  summary: RunSummary;
  /** For each floor and square, row by row from the lower left `corner`: the seconds that people spent on each m² of it. */
  presence: { corner: Point; cell: number; columns: number; floors: Float32Array[] };
}

export async function trial(scenario: Scenario, seed: number, tell: (share: number) => void): Promise<Trial> {
  const unseeded = Object.entries(scenario).filter(([key]) => fieldKey(key) !== 'seed');
  const simulation = await createSimulation({ ...Object.fromEntries(unseeded), seed } as Scenario);
  const [recorder, layout] = [recordRun(simulation), simulation.layout()];
  const { minX, minY, maxX, maxY } = boundsOf(regionOfRings(layout.floors.flatMap(({ walkable }) => walkable)));
  const cell = Math.max(FINEST, Math.max(maxX - minX, maxY - minY) / MOST_ACROSS);
  const [columns, rows] = [maxX - minX, maxY - minY].map((metres) => Math.floor(metres / cell) + 1);
  const floors = layout.floors.map(() => new Float32Array(columns * rows));
  for (let step = 1, told = performance.now(); !simulation.finished; step++) {
    simulation.step();
    recorder.observe();
    if (step % Math.round(1 / STEP) !== 0) continue;
    const { count, positions, origin, floors: floorOf } = simulation.view;
    for (let i = 0; i < count; i++) {
      const [x, y] = [positions[3 * i] + origin[0] - minX, positions[3 * i + 1] + origin[1] - minY];
      floors[floorOf[i]][Math.floor(y / cell) * columns + Math.floor(x / cell)] += 1 / (cell * cell);
    }
    if (performance.now() - told < TELL_EVERY) continue;
    told = performance.now();
    tell(simulation.time / simulation.duration);
  }
  const summary = recorder.summary();
  simulation.dispose();
  return { summary, presence: { corner: { x: minX, y: minY }, cell, columns, floors } };
}

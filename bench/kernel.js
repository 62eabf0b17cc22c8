import { importSource } from '../scripts/import-source.js';
import { FIELD, processorClock, timeSteps, wallClock } from './field.js';

const { createKernelEngine, createBodies } = await importSource('bench', [
  'engine/avoidance/kernel-engine.ts',
  'engine/avoidance/motion-engine.ts',
]);

/** The time includes copying the columns in and out. */
export const kernel = (model, threads) => async (agents, steps) => {
  const table = createBodies();
  table.reserve(agents.length);
  const bodies = table.columns;
  agents.forEach(([x, y, ...preferred], i) => {
    bodies.position.set([x, y], 3 * i);
    bodies.preferred.set(preferred, 2 * i);
  });
  bodies.speed.fill(FIELD.speed);
  bodies.radius.fill(0.15);
  bodies.personalSpace.fill(FIELD.radius);
  bodies.neighbourDistance.fill(FIELD.range);
  bodies.neighbourCount.fill(FIELD.neighbours);
  bodies.timeHorizon.fill(FIELD.horizon);
  const engine = await createKernelEngine({ model, threads });
  const walls = { rings: [], barred: [[]] };
  const clock = threads > 1 ? wallClock : processorClock;
  const milliseconds = timeSteps(() => engine.step(bodies, agents.length, walls, FIELD.seconds), steps, clock);
  engine.dispose();
  return milliseconds;
};

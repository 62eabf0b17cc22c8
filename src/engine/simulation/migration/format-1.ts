// Brings the state in a snapshot of format 1 up to today's `State`. Each area of the engine has a step, in a file of
// its own, which declares the part of the old state that it reads and changes that part in place.
import type { ScenarioSpec } from '../../scenario/schema.ts';
import { stackGoals } from './goals.ts';
import { requireParts } from './parts.ts';

/** `state` is a copy, and `spec` is the snapshot's scenario as the schema reads it. */
type Step = (state: never, spec: ScenarioSpec) => void;

/** In order. A step sees what those before it have made of the state. */
const STEPS: Step[] = [
  // Refuses a state that the steps below could not read.
  requireParts,
  stackGoals,
];

export function migrateFormat1(state: object, spec: ScenarioSpec): void {
  for (const step of STEPS) step(state as never, spec);
}

// Hands the engine the language in which rules and orders are written.
import type { Scenario } from './engine/scenario/schema.ts';
import type { Findings } from './engine/simulation/api.ts';
import { check } from './engine/simulation/check.ts';
import { restore, start, type RestoreOptions, type SimulationOptions } from './engine/simulation/create.ts';
import type { Simulation } from './engine/simulation/simulation.ts';
import type { Snapshot } from './engine/simulation/snapshot.ts';
import { english } from './language/english.ts';

/** Resolves to a `Simulation`. Throws an `InputError` that says where, if the scenario is at fault. */
export const createSimulation = (scenario: Scenario, options: SimulationOptions = {}): Promise<Simulation> =>
  start(english, scenario, options);

/**
 * Resolves to a simulation that goes on from a snapshot. Give it the same engines as the one that was saved.
 * `scenario` takes the place of its own, and `events` join those there.
 */
export const restoreSimulation = (snapshot: Snapshot, options: RestoreOptions = {}): Promise<Simulation> =>
  restore(english, snapshot, options);

/** Gives a scenario's warnings. Throws an `InputError` for whatever `createSimulation` would refuse. */
export const checkScenario = (scenario: Scenario): Findings => check(english, scenario);

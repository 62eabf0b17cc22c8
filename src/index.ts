// The engine, for Node and browsers. It reads no files: see `throngway/node` for that.
export { createSimulation, restoreSimulation, type SimulationOptions } from './simulation/create.ts';
export { checkProfile, checkScenario } from './simulation/check.ts';
export { scenarioFor } from './simulation/visit.ts';
export { see, type Perception, type SeeOptions } from './sight/see.ts';
export { Activity } from './simulation/api.ts';
export { InputError, type Problem } from './input/input-error.ts';

export type { Simulation } from './simulation/simulation.ts';
export type { Snapshot } from './simulation/snapshot.ts';
export type {
  AgentDescription,
  Findings,
  Layout,
  ObjectDescription,
  SimulationEvent,
  Summary,
  View,
} from './simulation/api.ts';
export type { AgentSight, Cones } from './simulation/sights.ts';
export type { Answer, Direction, LogEntry, Receipt } from './direction/api.ts';
export type { Measurements } from './measure/results.ts';
export type { Query, QueryAt } from './simulation/query.ts';
export type { Explanation } from './mind/explanation.ts';
export type { Agent, AgentEngine } from './simulation/agent-engine.ts';
export type { Bodies, MotionEngine, Walls } from './motion/motion-engine.ts';
export type { Scenario } from './scenario/schema.ts';
export type { ObjectInput as WorldObject, WorldInput as World } from './world/schema.ts';
export type { ProfileInput as Profile } from './crowd/schema.ts';

// The engine, for Node and browsers. It reads no files: see `throngway/node` for that.
export { checkScenario, createSimulation, restoreSimulation } from './simulate.ts';
export { checkProfile } from './engine/simulation/check.ts';
export { scenarioFor } from './engine/simulation/visit.ts';
export { see, type Perception, type SeeOptions } from './vision/see.ts';
export type { Air } from './engine/world/smoke-schema.ts';
export { Activity, Posture } from './engine/simulation/api.ts';
export { STEP } from './engine/avoidance/motion-engine.ts';
export { InputError, type Path, type Problem } from './engine/core/input/input-error.ts';

export type { RestoreOptions, SimulationOptions } from './engine/simulation/create.ts';
export type { Simulation } from './engine/simulation/simulation.ts';
export type { Snapshot } from './engine/simulation/snapshot.ts';
export type {
  AgentDescription,
  Command,
  Findings,
  Layout,
  LinkDescription,
  ObjectDescription,
  Polygons,
  Position,
  Position3,
  Restoration,
  Rings,
  SimulationEvent,
  Summary,
  Target,
  View,
} from './engine/simulation/api.ts';
export type { Body, NewAgent, Whereabouts } from './engine/simulation/placing.ts';
export type { Save } from './engine/simulation/save/schema.ts';
export type { AgentSight, Cones } from './engine/simulation/agent-sight.ts';
export type { SurfaceQueries } from './engine/simulation/surface.ts';
export type { Queue, ServiceUse, Slot, Waypoint } from './engine/simulation/under-way.ts';
export type { Answer, Direction, LogEntry, Receipt, Speaker } from './engine/direction/api.ts';
export type { Measurements } from './engine/measure/results.ts';
export type { Query, QueryAt } from './engine/simulation/query.ts';
export type { Explanation } from './engine/decision/explanation.ts';
export type { Agent, AgentEngine } from './engine/simulation/agent-engine.ts';
export type { Bodies, MotionEngine, Walls } from './engine/avoidance/motion-engine.ts';
export type { Value } from './engine/core/expression/vocabulary.ts';
export type { Scenario } from './engine/scenario/schema.ts';
export type { ObjectInput as WorldObject, WorldInput as World } from './engine/world/schema.ts';
export type { ProfileInput as Profile } from './engine/agents/schema.ts';

import type { Agent } from '../crowd/population.ts';
import type { Station } from '../world/entity.ts';
import type { Outcome } from './errand.ts';

/** What decides for the agents of a crowd. */
export interface Control {
  enter(agent: Agent): void;
  /** Called every second or two, and in the step after entering or after an errand or a walk has ended. */
  think(agent: Agent, outcome: Outcome | undefined): void;
  /** The agent has finished a service, its own or a reaction. */
  served?(agent: Agent, station: Station): void;
  /** Whether it uses the same service again before the next in the queue. */
  staysOn?(agent: Agent): boolean;
  leave(agent: Agent): void;
  /** Plain data. */
  save(): unknown;
  restore(saved: unknown): void;
}

import type { Ambition } from '../agents/ambition.ts';
import type { Agent } from '../agents/population.ts';
import type { Station } from '../world/entity.ts';
import type { Outcome } from './errand.ts';

/** What decides for the agents of a crowd. */
export interface Control {
  enter(agent: Agent): void;
  /** Called on entering, when an errand or a walk has ended, and otherwise once a second. */
  think(agent: Agent, outcome: Outcome | undefined): void;
  /** Whole seconds for which an agent that has just had its turn has nothing to decide. */
  restsFor?(agent: Agent): number;
  /** The agent has finished a service, its own or a reaction. */
  served?(agent: Agent, station: Station): void;
  /** Whether it uses the same service again before the next in the queue. */
  staysOn?(agent: Agent): boolean;
  /** The agent has decided to flee, with this ambition. With none, the all-clear has been given. It thinks next. */
  escape?(agent: Agent, ambition: Ambition | undefined): void;
  /** Direction has taken the agent over, so it drops what it was doing. It thinks again once it is released. */
  interrupt?(agent: Agent): void;
  leave(agent: Agent): void;
}

import type { Now } from '../core/expression/scope.ts';
import type { Router } from '../routing/router.ts';
import type { Random } from '../core/random/random.ts';
import type { Station } from '../world/entity.ts';
import type { World } from '../world/world.ts';
import type { Ambitions } from './ambition.ts';
import type { Knowledge } from './knowledge.ts';
import type { Agent, Population } from './population.ts';

// prettier-ignore
export const HAPPENINGS = [
  'enter', 'leave', 'queue', 'renege', 'start', 'finish', 'interrupt', 'unreachable', 'stuck', 'missed', 'escape',
  'fired', 'accepted', 'done', 'failed', 'perform',
] as const;

export type Happening = (typeof HAPPENINGS)[number];

/** What everything that moves or thinks for people works with. */
export interface Stage {
  readonly world: World;
  readonly population: Population;
  readonly ambitions: Ambitions;
  readonly now: Now & { step: number };
  readonly random: Random;
  /** Absent where everyone knows everything. */
  knowledge: Knowledge | undefined;
  report(
    type: Happening,
    agent: Agent,
    station?: Station,
    more?: { ambition?: string; waited?: number; detail?: string },
  ): void;
}

/** The routes for a body of the size of the one in a row. */
export const routerOf = ({ world, population }: Pick<Stage, 'world' | 'population'>, slot: number): Router =>
  world.ground.navigator.routerFor(population.bodies.radius[slot]);

import type { Ambitions } from '../agents/ambition.ts';
import type { Report } from '../agents/happenings.ts';
import type { Knowledge } from '../agents/knowledge.ts';
import type { Population } from '../agents/population.ts';
import type { Now } from '../core/expression/scope.ts';
import type { Random } from '../core/random/random.ts';
import type { Router } from '../routing/router.ts';
import type { World } from '../world/world.ts';
import type { Steering } from './steering.ts';

/** What the systems of this room may be handed. Each room above adds to it. */
export interface Resources {
  readonly world: World;
  readonly population: Population;
  readonly steering: Steering;
  readonly ambitions: Ambitions;
  readonly now: Now & { step: number };
  readonly random: Random;
  /** Absent where everyone knows everything. */
  readonly knowledge: Knowledge | undefined;
  readonly report: Report;
}

/** What a system is handed. It names all that it reads or writes, as in `Deps<'world' | 'now'>`, and sees no more. */
export type Deps<Name extends keyof Resources> = Pick<Resources, Name>;

/** The routes for a body of the size of the one in a row. */
export const routerOf = ({ world, population }: Deps<'world' | 'population'>, slot: number): Router =>
  world.ground.navigator.routerFor(population.bodies.radius[slot]);

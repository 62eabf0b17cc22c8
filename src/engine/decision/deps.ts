import type { Ambitions } from '../agents/ambition.ts';
import type { Knowledge } from '../agents/knowledge.ts';
import type { Agent, Population } from '../agents/population.ts';
import type { Happening } from '../agents/stage.ts';
import type { Now } from '../core/expression/scope.ts';
import type { Random } from '../core/random/random.ts';
import type { Jams } from '../locomotion/jams.ts';
import type { Passes } from '../locomotion/passes.ts';
import type { Station } from '../world/entity.ts';
import type { World } from '../world/world.ts';

interface Resources {
  readonly world: World;
  readonly population: Population;
  readonly ambitions: Ambitions;
  readonly now: Now & { step: number };
  readonly random: Random;
  readonly passes: Passes;
  readonly jams: Jams;
  /** Absent where everyone knows everything. */
  readonly knowledge: Pick<Knowledge, 'isStranger' | 'knows' | 'among' | 'hasJustFound'> | undefined;
  report(
    type: Happening,
    agent: Agent,
    station?: Station,
    more?: { ambition?: string; waited?: number; detail?: string },
  ): void;
}

/** What a system is handed. It names all that it reads or writes, as in `Deps<'world' | 'now'>`, and sees no more. */
export type Deps<Name extends keyof Resources = keyof Resources> = Pick<Resources, Name>;

import type { Goal as Destination } from '../routing/goal.ts';
import type { Station, StationKey } from '../world/entity.ts';

export interface PlanStep {
  /** Unless it is pinned, the choice is made again when its turn comes. */
  station: StationKey;
  /** The entity that was chosen when the plan was made. People are slow to leave that way out, and quick to return. */
  firstChoice: number;
  pinned: boolean;
  times: number;
}

/** `within` is how many metres short of its end will do. */
export interface Walk {
  to: Destination;
  within: number;
}

/** Services to use in order, or else a walk. It may only prepare for its goal, which is then planned for again. */
export interface Plan {
  steps: PlanStep[];
  seconds: number;
  walk?: Walk;
}

export interface NoPlan {
  reason: string;
  /** What would serve, if only there were a way to it. */
  unreachable?: Station;
}

export const walking = (walk: Walk): Plan => ({ steps: [], seconds: 0, walk });

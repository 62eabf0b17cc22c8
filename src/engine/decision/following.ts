// Keeping up with someone who moves.
import type { Agent } from '../agents/population.ts';
import { distance } from '../core/geometry/region.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import { isLevelWith, type Spot } from '../surface/spot.ts';
import type { Deps } from './deps.ts';
import type { Progress } from './mind.ts';

/** The share of its gap at which a follower stops, so that it does not start again with the leader's next step. */
export const CLOSING = 0.6;
/** Metres. A leader who has shifted less than this has not moved. */
const SHIFT = 0.2;
/** Metres by which a follower who has come as near as it can may stay too far off. */
const SHORT = 0.7;

export const hasMoved = ({ seenAt }: Progress, there: Spot, metres = SHIFT): boolean =>
  !seenAt || distance(seenAt, there) > metres;

/** Whether a spot is within so many metres, with no wall between. */
export function isBeside(
  { world, population }: Deps<'world' | 'population'>,
  agent: Agent,
  there: Spot,
  metres: number,
): boolean {
  const here = population.spotOf(agent.slot);
  if (!isLevelWith(there, here) || distance(here, there) >= metres) return false;
  const { navmesh } = world.ground.light();
  const [from, to] = [navmesh.locate(here, 1), navmesh.locate(there, 1)];
  return !from || !to || navmesh.sees(from, to);
}

/** Whether a follower who keeps within `gap` has to head for where the leader now is. */
export function hasToClose(
  deps: Deps<'world' | 'population'>,
  agent: Agent,
  progress: Progress,
  there: Spot,
  { gap, isWalking, hasArrived }: { gap: number; isWalking: boolean; hasArrived: boolean },
): boolean {
  if (!hasMoved(progress, there)) return !isWalking && !isBeside(deps, agent, there, gap + SHORT);
  return !isBeside(deps, agent, there, isWalking || hasArrived ? CLOSING * gap + SHIFT : gap);
}

/** A follower slows down inside its gap, and so falls into step with a slower leader. */
export const paceBehind = (metres: number, gap: number): number =>
  clamp((metres / gap - CLOSING) / (1 - CLOSING), 0.4, 1);

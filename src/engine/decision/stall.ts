// Notices someone who keeps trying to get on and does not, whatever the cause, so that nobody freezes without an event.
import type { Agent } from '../agents/population.ts';
import { distance } from '../core/geometry/region.ts';
import type { Deps } from './deps.ts';
import type { Errand, Outcome } from './errand.ts';
import type { Mind } from './mind.ts';

/** Whoever has not come so many metres in so many seconds is stuck. */
const HEADWAY = { metres: 1, seconds: 120 };

export function watchForStall(
  { population, steering, now, report }: Deps<'population' | 'steering' | 'now' | 'report'>,
  agent: Agent,
  mind: Mind,
  errand: Errand | undefined,
  outcome: Outcome | undefined,
): void {
  const { slot } = agent;
  const { stall } = mind;
  if (!stall && outcome !== 'failed' && !steering.isHeldUp(slot)) return;
  const isOnItsWay = !errand || errand.phase === 'going' || errand.phase === 'approaching';
  const isTrying = outcome === 'failed' || (isOnItsWay && steering.isWalking(slot) && !steering.waitsForRide(slot));
  const here = population.spotOf(slot);
  if (!isTrying || (stall && distance(stall, here) > HEADWAY.metres)) mind.stall = undefined;
  else if (!stall) mind.stall = { x: here.x, y: here.y, since: now.time, isReported: false };
  else if (!stall.isReported && now.time - stall.since >= HEADWAY.seconds) {
    stall.isReported = true;
    report('stuck', agent, errand?.station);
  }
}

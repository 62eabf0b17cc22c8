// People who meet where only one fits, as in a narrow door, would block each other for good. So all but one step back.
import type { Deps } from './deps.ts';
import { boxBetween, BoxIndex } from '../core/geometry/box-index.ts';
import { boxAround, directionTo, distance } from '../core/geometry/region.ts';
import { isSameGoal } from '../routing/goal.ts';
import { isLevelWith, type Spot } from '../surface/spot.ts';

/** Steps without headway after which someone is stuck, and after which they are stuck even with nobody opposing. */
const STUCK = 30;
const LOCKED = 100;
/** Steps after which someone who was let go first, and still could not, loses the turn. */
const HOPELESS = 150;
/** Metres within which two block each other, and within which everyone makes way for the one who goes first. */
const FACE_TO_FACE = 0.8;
const CLEARING = 2.5;
const MAKING_WAY = 25;
/** Metres a second. Those slower are wedged, whereas a dense crowd keeps shuffling. */
const WEDGED = 0.005;

interface Stuck extends Spot {
  slot: number;
  id: number;
}

/** Call it once a second, after steering. Whoever has been in the world longest goes first. */
export function settleStandoffs({ population, steering }: Deps<'population' | 'steering'>): void {
  const { bodies, columns } = population;
  const { position, preferred, velocity } = bodies;
  const { stalled } = steering.walks;
  const stuck: Stuck[] = [];
  for (let slot = 0; slot < population.agents.length; slot++) {
    if (stalled[slot] >= STUCK && steering.isWalking(slot) && !steering.waitsForRide(slot) && !bodies.carried[slot])
      stuck.push({
        x: position[3 * slot],
        y: position[3 * slot + 1],
        z: position[3 * slot + 2],
        slot,
        id: columns.id[slot],
      });
  }
  if (stuck.length < 2) return;

  const index = new BoxIndex(stuck, (one) => boxBetween(one, one));
  const around = (one: Stuck, metres: number): Stuck[] =>
    index
      .touching(boxAround(one, metres))
      .filter((other) => other !== one && isLevelWith(one, other) && distance(one, other) < metres);
  const isWedged = ({ slot }: Stuck): boolean =>
    stalled[slot] >= LOCKED && Math.abs(velocity[2 * slot]) + Math.abs(velocity[2 * slot + 1]) < WEDGED;
  const blocks = (a: Stuck, b: Stuck): boolean => {
    const opposes =
      preferred[2 * a.slot] * preferred[2 * b.slot] + preferred[2 * a.slot + 1] * preferred[2 * b.slot + 1] < 0;
    return isSameGoal(steering.goals[a.slot], steering.goals[b.slot]) ? isWedged(a) && isWedged(b) : opposes;
  };

  const settled = new Set<Stuck>();
  const isHopeless = ({ slot }: Stuck): number => Number(stalled[slot] > HOPELESS);
  for (const first of stuck.toSorted((a, b) => isHopeless(a) - isHopeless(b) || a.id - b.id)) {
    if (settled.has(first) || !around(first, FACE_TO_FACE).some((other) => !settled.has(other) && blocks(first, other)))
      continue;
    for (const other of around(first, 2 * CLEARING)) {
      if (!settled.has(other) && distance(first, other) < CLEARING)
        steering.giveWay(other.slot, directionTo(first, other), MAKING_WAY);
      settled.add(other);
    }
    settled.add(first);
  }
}

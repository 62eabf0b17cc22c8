// Gives each walker the next straight stretch of its route. Routes are looked up now and then, never every step.
import { leftOf } from '../core/geometry/region.ts';
import { STEP, type Bodies } from '../avoidance/motion-engine.ts';
import { clamp, hypot } from '../core/numeric/portable-math.ts';
import type { Spot } from '../surface/spot.ts';
import type { Access } from '../routing/access.ts';
import type { Held } from '../routing/fields.ts';
import type { Goal } from '../routing/goal.ts';
import { COUNTING_STEPS, Lanes } from './lanes.ts';
import type { Router } from '../routing/router.ts';
import type { Link } from '../routing/terrain.ts';
import type { Leg } from '../routing/way.ts';
import { ENTERING, FINISHING, NO_CORNER, PAUSED, WALKING, type Walks } from './walks.ts';

export interface RideCaller {
  /** The walker's route goes on by this link, so many metres away. Returns whether it is to wait where it is. */
  approaches(slot: number, link: Link, metres: number): boolean;
}

/** Steps. In open space a route is looked at less often than near exits, where people get pushed aside. */
const UNREVIEWED = { open: COUNTING_STEPS, tight: COUNTING_STEPS / 2 };

/** Steps without headway after which a walker looks for a better corner than the one that it is bound for. */
const HELD_UP = 8;
/** Metres by which the way on from a corner may be longer than that from the waypoint beside it. */
const SLACK = 1;

const NO_LANE = { x: 0, y: 0 };

/** How long a walker who is so many steps from the end of its stretch goes without looking at its route. */
function stepsUnreviewed({ isLast, bend }: Leg, goal: Goal, keepsLane: boolean, away: number): number {
  if (isLast && !keepsLane)
    return goal.area && away < 4 * UNREVIEWED.open ? clamp(Math.floor(away / 2), 6, UNREVIEWED.tight) : UNREVIEWED.open;
  // Near a door it looks again by halfway, so that it goes through as soon as it can see through.
  return clamp(bend ? Math.floor(away) - 2 : Math.floor(away / 2), 2, UNREVIEWED.open);
}

export class Wayfinding {
  readonly lanes = new Lanes();

  constructor(
    private readonly walks: Walks,
    private readonly bodies: Bodies,
  ) {}

  /** Finds a walker's next stretch, and returns whether there is one. */
  lookAhead(
    slot: number,
    step: number,
    from: Spot,
    goal: Goal,
    router: Router,
    access: Access,
    rides: RideCaller,
  ): boolean {
    const { walks, bodies } = this;
    if (this.isOnCourse(slot, from, router, access)) {
      walks.review[slot] = step + UNREVIEWED.open;
      return true;
    }
    // Someone whom a crowd holds up may have been carried to where another way is better.
    const doubts = walks.stalled[slot] >= HELD_UP && walks.doubtAt[slot] <= step;
    if (doubts) walks.doubtAt[slot] = step + UNREVIEWED.tight;
    const leg = router.leg(from, goal, access, this.heldBy(slot, router, !doubts));
    if (!leg) return false;
    const { corner } = leg;
    walks.corner[3 * slot] = corner ? corner.x : NO_CORNER;
    walks.corner[3 * slot + 1] = corner ? corner.y : 0;
    walks.corner[3 * slot + 2] = corner ? corner.z : 0;
    walks.cornerId[slot] = corner ? corner.id : 0;
    const x = 2 * slot;
    const y = x + 1;
    // Past the corner the route turns at once, but the lane goes on to the middle of the bend.
    const laneLeft = (walks.waypoint[x] - from.x) * walks.lane[x] + (walks.waypoint[y] - from.y) * walks.lane[y];
    const keepsLane =
      laneLeft > 0.5 &&
      leg.metres > 1.5 * laneLeft &&
      router.isClear(from, { x: walks.waypoint[x], y: walks.waypoint[y] }, access);
    const metres = keepsLane ? laneLeft : hypot(leg.x - from.x, leg.y - from.y);
    const steps = stepsUnreviewed(leg, goal, keepsLane, metres / (bodies.speed[slot] * STEP + 1e-6));
    walks.review[slot] = step + steps;
    const lane = leg.bend && this.lanes.laneRound(leg.bend, from, steps);
    if (keepsLane && !lane) return true;

    const waits = leg.link !== undefined && rides.approaches(slot, leg.link, metres);
    const takesLane = lane && router.isClear(from, lane, access);
    const toX = takesLane ? lane.x : leg.x;
    const toY = takesLane ? lane.y : leg.y;
    const across = takesLane ? leftOf(leg.bend!.outwards) : NO_LANE;
    const sign = Math.sign((toX - from.x) * across.x + (toY - from.y) * across.y);
    walks.mode[slot] = waits ? PAUSED : !leg.isLast ? WALKING : goal.area ? ENTERING : FINISHING;
    walks.waypoint[x] = toX;
    walks.waypoint[y] = toY;
    walks.isAtWall[slot] = +(corner?.walls !== undefined && !leg.bend);
    walks.bend[slot] = leg.bend && !takesLane ? leg.bend.key : 0;
    walks.lane[x] = sign * across.x;
    walks.lane[y] = sign * across.y;
    walks.beyond[slot] = leg.isLast ? 0 : Math.max(leg.metres - hypot(toX - from.x, toY - from.y), 0);
    return true;
  }

  heldBy(slot: number, router: Router, isTrusted: boolean): Held | undefined {
    const { corner: places, cornerId, beyond } = this.walks;
    if (places[3 * slot] === NO_CORNER) return undefined;
    const corner = router.graph.cornerAt(places, 3 * slot, cornerId[slot]);
    if (corner) cornerId[slot] = corner.id;
    return corner && { corner, beyond: beyond[slot] + SLACK, isTrusted };
  }

  /** Whether a walker can go straight on to its goal, or to a quiet corner that is still far off. Checking is cheap. */
  private isOnCourse(slot: number, from: Spot, router: Router, access: Access): boolean {
    const { mode, waypoint, bend, isAtWall, stalled } = this.walks;
    const to = { x: waypoint[2 * slot], y: waypoint[2 * slot + 1] };
    if (mode[slot] === FINISHING) return router.isClear(from, to, access);
    const metres = hypot(to.x - from.x, to.y - from.y);
    const steps = metres / (STEP * this.bodies.speed[slot]);
    if (bend[slot] === 0)
      return (
        isAtWall[slot] === 1 &&
        steps > 2 * UNREVIEWED.open &&
        stalled[slot] < HELD_UP &&
        router.isClear(from, to, access)
      );
    if (steps <= UNREVIEWED.open + 2 || this.lanes.isBusy(bend[slot]) || !router.isClear(from, to, access))
      return false;
    this.lanes.count(bend[slot], metres, UNREVIEWED.open);
    return true;
  }
}

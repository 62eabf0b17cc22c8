// From afar, all the spots of one neighbourhood are reached by way of one hub, so they share one field.
import type { Located } from '../surface/navmesh.ts';
import { newStretch, type Stretch } from './corner.ts';
import type { CornerGraph } from './corner-graph.ts';
import { goalAt, type Goal } from './goal.ts';

/** Metres of walking within which a spot's own field is followed. */
export const NEAR = 32;

/** Metres across the squares whose middles are tried as hubs, in order. */
const SQUARES = [12, 6, 3];

export interface Hub {
  goal: Goal;
  /** From the hub to the spot. */
  onward: Stretch;
}

/** A hub in plain view of a spot, on the same level and with no zone between them, if there is one. */
export function hubFor({ navmesh, zones }: CornerGraph, spot: Located): Hub | undefined {
  for (const side of SQUARES) {
    const middle = (at: number): number => side * (Math.floor(at / side) + 0.5);
    const hub = navmesh.reach(spot, { x: middle(spot.x), y: middle(spot.y) });
    if (hub && Math.abs(hub.z - spot.z) < 0.5 && navmesh.sees(hub, spot) && zones.crossed(hub, spot).length === 0)
      return { goal: goalAt(hub), onward: newStretch(hub, spot) };
  }
  return undefined;
}

import type { Deps } from './deps.ts';
import { BoxIndex } from '../core/geometry/box-index.ts';
import {
  along,
  boxAround,
  contains,
  crossing,
  directionTo,
  distanceToBox,
  distanceToSegment,
  edgesOf,
  type Box,
} from '../core/geometry/region.ts';
import { STEP } from '../avoidance/motion-engine.ts';
import { heightFrom, SAME_LEVEL } from '../surface/spot.ts';
import type { Entity } from '../world/entity.ts';

/** Metres from a capped door within which someone may be handed a pass, and beyond which it lapses. */
const REACH = 0.6;
const LAPSE = 1;
/** Up to so many meters each look at everyone, which is quicker than making an index of where people are. */
const FEW = 40;

/** Doors and areas that cap their flow. Each is a wall to all but those whom it hands a pass, one at a time. */
export class Meters {
  /** By entity: when it next has a pass to give. */
  readonly readyAt = new Map<number, number>();

  constructor(private readonly deps: Deps<'world' | 'population' | 'steering' | 'now'>) {}

  /** Call it between steering and moving. */
  update(): void {
    const { world, population } = this.deps;
    const { meters } = world.ground.zoning;
    const boxOf = (slot: number): Box => boxAround(population.spotOf(slot), 2 * LAPSE);
    const people = meters.length > FEW ? new BoxIndex([...population.agents.keys()], boxOf) : undefined;
    for (const meter of meters)
      this.serve(
        meter,
        people?.touching(meter.box).sort((a, b) => a - b),
      );
  }

  /** `near` are the rows to look at, if not all. */
  private serve(meter: Entity, near: readonly number[] | undefined): void {
    const { population, now, steering } = this.deps;
    const { bodies } = population;
    const { id, box, region, nature } = meter;
    const readyAt = this.readyAt.get(id) ?? 0;
    const edges = edgesOf(region);
    let first = { slot: -1, metres: REACH };
    for (let i = 0, { length } = near ?? population.agents; i < length; i++) {
      const slot = near ? near[i] : i;
      const x = bodies.position[3 * slot];
      const isFar =
        x < box.minX - LAPSE ||
        x > box.maxX + LAPSE ||
        heightFrom(meter, bodies.position[3 * slot + 2]) >= SAME_LEVEL ||
        distanceToBox(population.spotOf(slot), box) > LAPSE;
      if (isFar && bodies.pass[slot] === id) bodies.pass[slot] = 0;
      if (isFar || bodies.pass[slot] === id || readyAt > now.time + 1e-6) continue;
      const at = population.spotOf(slot);
      const metres = Math.min(...edges.map(([a, b]) => distanceToSegment(a, b, at))) - bodies.radius[slot];
      if (metres >= first.metres || contains(region, at.x, at.y)) continue;
      const heading = directionTo({ x: 0, y: 0 }, { x: bodies.preferred[2 * slot], y: bodies.preferred[2 * slot + 1] });
      const ahead = along(at, heading, 2 * LAPSE);
      const isBarred = steering.accesses.all[steering.walks.access[slot]].barriers.has(id);
      if (!isBarred && edges.some(([a, b]) => crossing(at, ahead, a, b) >= 0)) first = { slot, metres };
    }
    if (first.slot < 0) return;
    bodies.pass[first.slot] = id;
    // Carrying over what is left of a step keeps the flow at the cap, and not just under it.
    this.readyAt.set(id, Math.max(readyAt, now.time - STEP) + 1 / nature.flow!);
  }
}

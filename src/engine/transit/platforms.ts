// The ground that a stop's passengers wait on, and the outline of its vehicles.
import { inflate, unite } from '../core/geometry/clipping.ts';
import { along, directionTo, leftOf, strip, translate, type Point, type Region } from '../core/geometry/region.ts';
import { circle } from '../core/geometry/shape.ts';
import type { AreaSpec } from '../scenario/measures.ts';
import { thresholdOf, type Stop } from '../world/stops.ts';
import type { World } from '../world/world.ts';

/** Metres from its doors that count as the platform of a stop that has no area. */
const DEPTH = 6;
/** Metres across a vehicle, from the floor's edge to its side, and by which it reaches past its end doors. */
const BODY = { width: 2.8, gap: 0.25, overhang: 4 };

export function regionOf({ platform, doors }: Stop): Region {
  if (platform?.spec.type === 'area') return platform.region;
  const between = doors.slice(1).map(({ at }, i) => strip(doors[i].at, at, 0.1));
  return inflate(unite([...between, ...doors.map(({ at }) => [circle(at, 0.1)])]), DEPTH);
}

/** Each platform is a measuring area, under its stop's name. */
export function platformAreas({ stops, site }: World): Record<string, AreaSpec> {
  const areaOf = (stop: Stop): AreaSpec => ({
    shape: [translate(regionOf(stop), site.origin.x, site.origin.y)],
    ...site.levelOf(stop.entity.at),
  });
  return Object.fromEntries(stops.map((stop) => [stop.spec.name, areaOf(stop)]));
}

export function outlineOf({ ground }: World, { doors }: Stop): Region {
  const ends = doors.flatMap((door) => {
    const threshold = thresholdOf(ground, door);
    return threshold ? { at: along(threshold.goal, threshold.facing!, BODY.gap), out: threshold.facing! } : [];
  });
  if (ends.length === 0) return [];
  const beyond = (
    { at, out }: (typeof ends)[number],
    from: Point | undefined,
    sign: number,
  ): (typeof ends)[number] => ({
    at: along(at, from ? directionTo(from, at) : leftOf(out), (from ? 1 : sign) * BODY.overhang),
    out,
  });
  const side = [beyond(ends[0], ends.at(1)?.at, -1), ...ends, beyond(ends.at(-1)!, ends.at(-2)?.at, 1)];
  return unite([
    [[...side.map(({ at }) => at), ...side.toReversed().map(({ at, out }) => along(at, out, BODY.width))]],
  ]);
}

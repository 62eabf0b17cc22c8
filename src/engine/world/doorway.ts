// The opening that an exit stands for, which decides how many it lets through.
import { contains, grown, crossing, directionTo, distanceToSegment, edgesOf } from '../core/geometry/region.ts';
import { leftOf, type Point, type Region, type Segment } from '../core/geometry/region.ts';
import { SPECIFIC_FLOW } from '../routing/bottlenecks.ts';
import type { Surface } from '../surface/surface.ts';
import type { Entity } from './entity.ts';
import { entranceOf } from './stands.ts';

/** People a second that the narrowest doorway passes. */
const SINGLE_FILE = 1.1;

/** Metres between an exit and a wall within which it is on that wall, since there is no room to come at it from behind. */
const ON_THE_WALL = 0.45;
/** Metres that a wall is looked for on either side. */
const OPEN = 20;

function isOn(wall: Segment, region: Region): boolean {
  const isNear = ([a, b]: Segment, points: Segment): boolean =>
    points.some((point) => distanceToSegment(a, b, point) < ON_THE_WALL);
  return (
    contains(region, wall[0].x, wall[0].y) ||
    edgesOf(region).some((side) => isNear(side, wall) || isNear(wall, side) || crossing(...side, ...wall) >= 0)
  );
}

function extentAlong(region: Region, { x, y }: Point): number {
  const places = region.flat().map((point) => point.x * x + point.y * y);
  return places.reduce((a, b) => Math.max(a, b)) - places.reduce((a, b) => Math.min(a, b));
}

/**
 * Metres from wall to wall through an exit's middle, and no more than its own width along a wall that it is on.
 * One that states its `flow` is as wide as the walls allow.
 */
function doorwayWidth(surface: Surface, exit: Entity): number {
  const { region, box } = entranceOf(exit).area!;
  const [[a, b] = [exit.at, { x: exit.at.x + 1, y: exit.at.y }]] = exit.region;
  const chord = ({ x, y }: Point): number =>
    surface.run(exit.at, { x, y }, OPEN) + surface.run(exit.at, { x: -x, y: -y }, OPEN);
  const between = Math.min(chord(directionTo(a, b)), chord(leftOf(directionTo(a, b))));
  const widths = surface
    .wallsNear(exit.at, grown(box, ON_THE_WALL))
    .map(({ a, b }): Segment => [a, b])
    .filter((wall) => isOn(wall, region))
    .map((wall) => extentAlong(region, directionTo(...wall)));
  if (widths.length === 0 || exit.nature.flow !== undefined) return between;
  const widest = widths.reduce((p, q) => Math.max(p, q));
  // Backed by a wall, it may be wider than the open floor that is looked across.
  return between >= OPEN ? widest : Math.min(between, widest);
}

/**
 * People a second. Those who vanish in an exit leave nobody for the next to walk behind, so an exit in a doorway or on
 * a wall would otherwise pass more than a door can.
 */
export const flowThrough = (surface: Surface, exit: Entity): number =>
  Math.max(SPECIFIC_FLOW * doorwayWidth(surface, exit), SINGLE_FILE);

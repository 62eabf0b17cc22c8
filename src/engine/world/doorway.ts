// The opening that an exit stands for, which decides how many it lets through.
import type { Outline } from '../core/geometry/outline.ts';
import { boundsOf, contains, crossing, directionTo, distanceToSegment, edgesOf } from '../core/geometry/region.ts';
import { leftOf, type Point, type Region, type Segment } from '../core/geometry/region.ts';
import type { Entity } from './entity.ts';
import { entranceOf } from './stands.ts';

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
export function doorwayWidth(walls: Outline, exit: Entity): number {
  const region = entranceOf(exit).region!;
  const [[a, b] = [exit.at, { x: exit.at.x + 1, y: exit.at.y }]] = exit.region;
  const chord = ({ x, y }: Point): number =>
    walls.run(exit.at, { x, y }, OPEN) + walls.run(exit.at, { x: -x, y: -y }, OPEN);
  const between = Math.min(chord(directionTo(a, b)), chord(leftOf(directionTo(a, b))));
  const { minX, minY, maxX, maxY } = boundsOf(region);
  const box = {
    minX: minX - ON_THE_WALL,
    minY: minY - ON_THE_WALL,
    maxX: maxX + ON_THE_WALL,
    maxY: maxY + ON_THE_WALL,
  };
  const widths = walls.edges
    .touching(box)
    .filter((wall) => isOn(wall, region))
    .map((wall) => extentAlong(region, directionTo(...wall)));
  if (widths.length === 0 || exit.nature.flow !== undefined) return between;
  const widest = widths.reduce((p, q) => Math.max(p, q));
  // Backed by a wall, it may be wider than the open floor that is looked across.
  return between >= OPEN ? widest : Math.min(between, widest);
}

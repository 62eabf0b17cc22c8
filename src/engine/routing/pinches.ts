import { Outline } from '../core/geometry/outline.ts';
import {
  along,
  boundsOf,
  boxAround,
  directionTo,
  distance,
  juttingCorners,
  nearestOnSegment,
  side,
  strip,
  type Box,
  type Point,
  type Region,
} from '../core/geometry/region.ts';
import { addTo } from '../core/numeric/maps.ts';

/** A narrow place, such as a doorway, where a crowd may jam. */
export interface Pinch {
  deck: number;
  middle: Point;
  width: number;
  /** A thin strip from wall to wall. */
  region: Region;
  box: Box;
}

/** Metres. Nobody passes a narrower gap, and a wider one seldom jams. */
const NARROWEST = 0.25;
const WIDEST = 5;

/** The nearest point of a wall that faces a corner across open floor. */
function pointAcross(outline: Outline, corner: Point, walls: readonly Point[]): Point | undefined {
  let across: Point | undefined;
  for (const [a, b] of outline.edges.touching(boxAround(corner, WIDEST))) {
    const point = nearestOnSegment(a, b, corner);
    const width = distance(corner, point);
    if (width < NARROWEST || width >= (across ? distance(corner, across) : WIDEST) || side(a, b, corner) <= 0) continue;
    const way = directionTo(corner, point);
    const isOpposite = walls.every((wall) => wall.x * way.x + wall.y * way.y < 0.05);
    if (isOpposite && outline.run(along(corner, way, 0.01), way, width) > width - 0.02) across = point;
  }
  return across;
}

/** Of pinches close together, the narrowest. */
function thinned(pinches: Pinch[]): Pinch[] {
  const kept = new Map<string, Pinch[]>();
  const cellOf = ({ x, y }: Point, dx = 0, dy = 0): string =>
    `${Math.floor(x / WIDEST) + dx} ${Math.floor(y / WIDEST) + dy}`;
  for (const pinch of pinches.sort((a, b) => a.width - b.width)) {
    const nearby = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].flatMap((dy) => kept.get(cellOf(pinch.middle, dx, dy)) ?? []));
    if (nearby.every((other) => distance(other.middle, pinch.middle) >= Math.max(0.5 * pinch.width, 0.45)))
      addTo(kept, cellOf(pinch.middle), pinch);
  }
  return [...kept.values()].flat();
}

/** Each jutting corner of a deck makes a pinch with the nearest wall across from it, unless a narrower one is close. */
export function findPinches(region: Region, deck: number): Pinch[] {
  const outline = new Outline(region);
  const pinches = juttingCorners(region).flatMap(({ corner, walls }) => {
    const across = pointAcross(outline, corner, walls);
    if (!across) return [];
    const width = distance(corner, across);
    const gap = strip(corner, across, 0.02);
    return {
      deck,
      width,
      middle: along(corner, directionTo(corner, across), width / 2),
      region: gap,
      box: boundsOf(gap),
    };
  });
  return thinned(pinches);
}

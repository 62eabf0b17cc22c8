// How far the view reaches in each direction of a cone.
import { along, type Point, type Segment } from '../core/geometry/region.ts';
import { atan2, cos, sin } from '../core/numeric/portable-math.ts';
import { DEGREE, type Cone } from './cone.ts';
import type { Scenery } from './scenery.ts';

export interface Rays {
  /** Metres, from the left edge of the cone to its right. */
  depths: Float64Array;
  /** The side of a wall or a door that stops each, if one does within the cone. */
  stops: ({ edge: Segment; isDoor: boolean } | undefined)[];
}

/** Radians to the right of the cone's direction. */
export const bearingOf = ({ x, y, dx, dy }: Cone, to: Point): number =>
  atan2((to.x - x) * dy - (to.y - y) * dx, (to.x - x) * dx + (to.y - y) * dy);

export function directionAt({ dx, dy }: Cone, bearing: number): Point {
  const [c, s] = [cos(bearing), sin(bearing)];
  return { x: c * dx + s * dy, y: c * dy - s * dx };
}

/** Ray `i` runs through the middle of the `i`th of so many equal parts of the cone's angle. */
export function castRays(scenery: Scenery, cone: Cone, count: number): Rays {
  const step = cone.angle / count;
  const rays: Rays = { depths: new Float64Array(count).fill(cone.length), stops: new Array(count).fill(undefined) };
  const directions = Array.from({ length: count }, (_, i) => directionAt(cone, (i + 0.5) * step - cone.angle / 2));
  const rayAt = (point: Point): number => (bearingOf(cone, point) + cone.angle / 2) / step - 0.5;
  const stop = (edge: Segment, isDoor: boolean): void => {
    const [[a, b], by] = [edge, { edge, isDoor }];
    const [alongX, alongY] = [b.x - a.x, b.y - a.y];
    const reach = (a.x - cone.x) * alongY - (a.y - cone.y) * alongX;
    const [first, last] = [rayAt(a), rayAt(b)].sort((p, q) => p - q);
    // A segment that passes behind the eye covers the rays beyond its two ends, and not those between.
    const spans = (last - first) * step > Math.PI ? [0, first, last, count] : [first, last];
    for (let span = 0; span < spans.length; span += 2) {
      for (let i = Math.max(Math.ceil(spans[span]), 0); i <= Math.min(spans[span + 1], count - 1); i++) {
        const metres = reach / (directions[i].x * alongY - directions[i].y * alongX);
        if (metres >= 0 && metres < rays.depths[i]) [rays.depths[i], rays.stops[i]] = [metres, by];
      }
    }
  };
  for (const wall of scenery.wallsAround(cone, cone.length)) stop(wall, false);
  for (const { edges } of scenery.shutAmong(scenery.around(cone).doors)) for (const edge of edges) stop(edge, true);
  return rays;
}

export function outlineOf(scenery: Scenery, cone: Cone): Point[] {
  if (cone.length === 0) return [];
  const count = Math.ceil((2 * cone.angle) / DEGREE);
  const rim = Array.from(castRays(scenery, cone, count).depths, (metres, i) =>
    along(cone, directionAt(cone, ((i + 0.5) / count - 0.5) * cone.angle), metres),
  );
  return [{ x: cone.x, y: cone.y }, ...rim];
}

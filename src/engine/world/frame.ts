// From the coordinates that a world is written in to those that it runs in.
import { subtract, unite } from '../core/geometry/clipping.ts';
import { boundsOf, centreOf, distance, translate, type Box, type Point, type Region } from '../core/geometry/region.ts';
import { regionOf, type Shape } from '../core/geometry/shape.ts';
import { thinWallsOf } from '../core/geometry/thin-walls.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import { LIMITS } from '../core/input/limits.ts';

/** Positions are 32-bit, so a world that reaches past this many metres is measured from its own middle. */
const NEAR_ORIGIN = 256;

export class Frame {
  readonly origin: Point;

  /** The box holds all the ground. */
  constructor(box: Box) {
    if (Math.max(box.maxX - box.minX, box.maxY - box.minY) > LIMITS.extent)
      refuse(['world'], `a world may be at most ${LIMITS.extent} m across`);
    const { x, y } = Object.values(box).every((bound) => Math.abs(bound) <= NEAR_ORIGIN)
      ? { x: 0, y: 0 }
      : centreOf(box);
    this.origin = { x: Math.round(x), y: Math.round(y) };
  }

  local({ x, y }: Point): Point {
    return { x: x - this.origin.x, y: y - this.origin.y };
  }

  /** Like `local`, for a point that must lie near the ground. */
  point(point: Point, path: Path, what = 'point'): Point {
    if (distance(point, this.origin) > 3 * LIMITS.extent) refuse(path, `this ${what} lies far from the floor`);
    return this.local(point);
  }

  /** Walls of no thickness stay in a shape that is `ground` or a `wall`. */
  region(shape: Shape, path: Path, role?: 'ground' | 'wall'): Region {
    const { minX, minY } = boundsOf(shape.flat());
    this.point({ x: minX, y: minY }, path, 'shape');
    const thin = role ? thinWallsOf(shape.map((rings) => translate(rings, -this.origin.x, -this.origin.y))) : [];
    const plain = regionOf(shape, this.origin);
    const region = role === 'wall' && thin.length > 0 ? unite([plain, ...thin]) : subtract(plain, thin);
    return region.length > 0 ? region : refuse(path, 'this shape has no area');
  }
}

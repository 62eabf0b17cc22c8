// `throngway/geometry`: points and regions of the plane, as the engine works with them. It runs in browsers and in Node.
export { inflate, intersect, subtract, unite } from './engine/core/geometry/clipping.ts';
export {
  along,
  areaOf,
  boundsOf,
  centreOf,
  contains,
  directionTo,
  distance,
  distanceToBox,
  distanceToSegment,
  edgesOf,
  leftOf,
  nearestOnSegment,
  strip,
  translate,
} from './engine/core/geometry/region.ts';
export type { Box, Point, Region, Ring, Segment } from './engine/core/geometry/region.ts';
export { regionOf, type Shape } from './engine/core/geometry/shape.ts';
export { clamp } from './engine/core/numeric/portable-math.ts';
export { midpoint, piecesOf, simplified, withoutHoles } from './import/plans/shapes.ts';

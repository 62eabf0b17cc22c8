// Which part of a plan is in view.
import type { Box, Point } from '../engine/core/geometry/region.ts';

/** The world's (x, y) is in the middle of a box of pixels, at `scale` pixels a metre. */
export interface Camera extends Point {
  scale: number;
  width: number;
  height: number;
}

export const toScreen = ({ x, y, scale, width, height }: Camera, point: Point): Point => ({
  x: width / 2 + scale * (point.x - x),
  y: height / 2 - scale * (point.y - y),
});

export const toWorld = ({ x, y, scale, width, height }: Camera, pixel: Point): Point => ({
  x: x + (pixel.x - width / 2) / scale,
  y: y - (pixel.y - height / 2) / scale,
});

/** In metres. */
export function viewBox(camera: Camera): Box {
  const [low, high] = [toWorld(camera, { x: 0, y: camera.height }), toWorld(camera, { x: camera.width, y: 0 })];
  return { minX: low.x, minY: low.y, maxX: high.x, maxY: high.y };
}

export const overlap = (a: Box, b: Box): boolean =>
  a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;

/** The finest round length, in metres, that is at least so many pixels. */
export const roundLength = ({ scale }: Camera, pixels: number): number =>
  [0.05, 0.1, 0.5, 1, 5, 10, 50, 100, 500, 1000].find((metres) => metres * scale >= pixels) ?? 5000;

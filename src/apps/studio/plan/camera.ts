// Which part of the plan is on the screen.
import { create } from 'zustand';
import { centreOf, type Box, type Point } from '../../../engine/core/geometry/region.ts';
import { clamp } from '../../../engine/core/numeric/portable-math.ts';

/** The world's (x, y) is in the middle of a box of pixels, at `scale` pixels a metre. */
export interface Camera extends Point {
  scale: number;
  width: number;
  height: number;
  /** What it keeps in view as the box changes size, until the user pans or zooms. */
  fitted?: Box;
}

const [FARTHEST, CLOSEST] = [0.02, 400];
/** Pixels left clear for the controls that float over the plan. */
const MARGIN = { x: 64, y: 64 };
const BLANK_SHEET = { minX: -1, minY: -1, maxX: 21, maxY: 13 };

export const useCamera = create<Camera>(() => ({ x: 0, y: 0, scale: 20, width: 800, height: 600 }));

export const toScreen = ({ x, y, scale, width, height }: Camera, point: Point): Point => ({
  x: width / 2 + scale * (point.x - x),
  y: height / 2 - scale * (point.y - y),
});

export const toWorld = ({ x, y, scale, width, height }: Camera, pixel: Point): Point => ({
  x: x + (pixel.x - width / 2) / scale,
  y: y - (pixel.y - height / 2) / scale,
});

export function viewBox(camera: Camera): Box {
  const [low, high] = [toWorld(camera, { x: 0, y: camera.height }), toWorld(camera, { x: camera.width, y: 0 })];
  return { minX: low.x, minY: low.y, maxX: high.x, maxY: high.y };
}

export const overlap = (a: Box, b: Box): boolean =>
  a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;

export function fit(box: Box): void {
  const fitted = box.maxX > box.minX ? box : BLANK_SHEET;
  const { width, height } = useCamera.getState();
  const across = Math.max(width - 2 * MARGIN.x, width / 2) / (fitted.maxX - fitted.minX);
  const down = Math.max(height - 2 * MARGIN.y, 0.75 * height) / (fitted.maxY - fitted.minY);
  useCamera.setState({ ...centreOf(fitted), scale: clamp(Math.min(across, down), FARTHEST, 80), fitted });
}

export function resize(width: number, height: number): void {
  useCamera.setState({ width, height });
  const { fitted } = useCamera.getState();
  if (fitted) fit(fitted);
}

export function panBy(dx: number, dy: number): void {
  useCamera.setState(({ x, y, scale }) => ({ x: x - dx / scale, y: y + dy / scale, fitted: undefined }));
}

/** The point `about` stays where it is on the screen. */
export function zoomBy(factor: number, about: Point = useCamera.getState()): void {
  const { x, y, scale: before } = useCamera.getState();
  const scale = clamp(before * factor, FARTHEST, CLOSEST);
  const kept = before / scale;
  useCamera.setState({
    scale,
    x: about.x + (x - about.x) * kept,
    y: about.y + (y - about.y) * kept,
    fitted: undefined,
  });
}

/** The finest round length that is at least so many pixels. */
export const roundLength = ({ scale }: Camera, pixels: number): number =>
  [0.05, 0.1, 0.5, 1, 5, 10, 50, 100, 500, 1000].find((metres) => metres * scale >= pixels) ?? 5000;

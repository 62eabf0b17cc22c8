// Which part of the plan is on the screen.
import { create } from 'zustand';
import { centreOf, clamp, type Box, type Point } from '../../../geometry.ts';
import type { Camera } from '../../../render.ts';

interface FittingCamera extends Camera {
  /** What it keeps in view as the box changes size, until the user pans or zooms. */
  fitted?: Box;
}

const [FARTHEST, CLOSEST] = [0.02, 400];
/** Pixels left clear for the controls that float over the plan. */
const MARGIN = { x: 64, y: 64 };
const BLANK_SHEET = { minX: -1, minY: -1, maxX: 21, maxY: 13 };

export const useCamera = create<FittingCamera>(() => ({ x: 0, y: 0, scale: 20, width: 800, height: 600 }));

export function fit(box: Box): void {
  const fitted = box.maxX > box.minX ? box : BLANK_SHEET;
  const { width, height } = useCamera.getState();
  const across = Math.max(width - 2 * MARGIN.x, width / 2) / (fitted.maxX - fitted.minX);
  const down = Math.max(height - 2 * MARGIN.y, 0.75 * height) / (fitted.maxY - fitted.minY);
  useCamera.setState({ ...centreOf(fitted), scale: clamp(Math.min(across, down), FARTHEST, 80), fitted });
}

/** Metres round a point that come into view. */
const AROUND = 6;

export function lookAt({ x, y }: Point): void {
  fit({ minX: x - AROUND, minY: y - AROUND, maxX: x + AROUND, maxY: y + AROUND });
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

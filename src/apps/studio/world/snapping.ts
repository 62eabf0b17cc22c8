// Where the pointer means: a corner, an edge or the grid.
import { distance, distanceToBox, edgesOf, nearestOnSegment, type Point } from '../../../geometry.ts';
import { roundLength, type Thing } from '../../../render.ts';
import { useCamera } from '../plan/camera.ts';
import type { Pointer } from '../plan/hand.ts';
import { millimetres } from './shapes.ts';

/** Pixels. */
const PULL = 7;

export const gridStep = (): number => roundLength(useCamera.getState(), 6);

export function onGrid({ x, y }: Point, step = gridStep()): Point {
  return { x: millimetres(Math.round(x / step) * step), y: millimetres(Math.round(y / step) * step) };
}

/** Alt turns snapping off. */
export function snapped(at: Pointer, things: Thing[]): Point {
  if (at.altKey) return onGrid(at, 0.01);
  const reach = PULL / useCamera.getState().scale;
  const near = things.filter(({ box, role }) => role !== 'entrance' && distanceToBox(at, box) <= reach);
  const edges = near.flatMap(({ region }) => edgesOf(region));
  const nearest = (points: Point[]): Point | undefined =>
    points.filter((point) => distance(point, at) <= reach).sort((a, b) => distance(a, at) - distance(b, at))[0];
  const grid = onGrid(at);
  // Walls are drawn about their middles, so a grid point on a wall comes before the wall's own corners.
  const isOnWall = near.some(({ role, box }) => role === 'wall' && distanceToBox(grid, box) === 0);
  if (isOnWall && distance(grid, at) <= reach / 2) return grid;
  return (
    nearest(edges.map(([corner]) => corner)) ?? nearest(edges.map(([a, b]) => nearestOnSegment(a, b, grid))) ?? grid
  );
}

/** With Shift, a line keeps to the nearer axis. */
export const straightened = (from: Point, to: Point): Point =>
  Math.abs(to.x - from.x) > Math.abs(to.y - from.y) ? { x: to.x, y: from.y } : { x: from.x, y: to.y };

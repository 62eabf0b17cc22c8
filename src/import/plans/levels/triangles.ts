// A level's triangles, in metres, with x east, y north and z up.
import { side, type Point } from '../../../engine/core/geometry/region.ts';

export interface Vertex extends Point {
  z: number;
}

/** Anticlockwise when seen from outside. */
export type Triangle = [Vertex, Vertex, Vertex];

/** What someone on foot can manage, in metres. */
export interface Gait {
  /** The highest step. */
  step: number;
  /** Whether taller steps are taken where they are plainly the way on. */
  isBold: boolean;
  /** The lowest ceiling. */
  headroom: number;
  /** The cosine of the steepest slope. */
  steepest: number;
  /** The widest crack. */
  crack: number;
}

export interface Face {
  corners: Triangle;
  /** The index of the piece that it belongs to. */
  piece: number;
  upwardness: number;
  /** It is drawn from behind as well, so its author may not know which way it faces. */
  isTwoSided: boolean;
  /** A `wall` is never stood on or stepped over, and an `obstacle` is never stood on. `ground` may be, however steep. */
  use?: 'wall' | 'obstacle' | 'ground';
}

export const heightOf = ([a, b, c]: Triangle): number => (a.z + b.z + c.z) / 3;
export const planArea = (triangle: Triangle): number => Math.abs(side(...triangle)) / 2;

export function normalOf([a, b, c]: Triangle): Vertex {
  const [ux, uy, uz, vx, vy, vz] = [b.x - a.x, b.y - a.y, b.z - a.z, c.x - a.x, c.y - a.y, c.z - a.z];
  const [x, y, z] = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
  const length = Math.sqrt(x * x + y * y + z * z) || 1;
  return { x: x / length, y: y / length, z: z / length };
}

/** 1 for a triangle that faces straight up, and -1 for one that faces down. */
export const upwardness = (triangle: Triangle): number => normalOf(triangle).z;

/** The rise of a triangle's plane for each metre along x and along y. It must not be upright. */
export function gradientOf(triangle: Triangle): Point {
  const { x, y, z } = normalOf(triangle);
  return { x: -x / z, y: -y / z };
}

export function spanOf(triangles: readonly Triangle[]): { low: number; high: number } {
  let [low, high] = [Infinity, -Infinity];
  for (const triangle of triangles) for (const { z } of triangle) [low, high] = [Math.min(low, z), Math.max(high, z)];
  return { low, high };
}

/** Whether it lies flat enough to stand on, whichever way it faces. */
export const isGentle = ({ use, upwardness: up }: Face, { steepest }: Gait): boolean =>
  use ? use === 'ground' && Math.abs(up) > 0.1 : Math.abs(up) >= steepest;

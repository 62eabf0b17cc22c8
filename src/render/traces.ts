// The paths that people took.
import type { Point } from '../engine/core/geometry/region.ts';
import type { Pen } from './pen.ts';

export interface Trace {
  /** An index into `AGES`. */
  age: number;
  /** x and y in turn. */
  points: ArrayLike<number>;
}

/** The more there are, the fainter each is. Their points are measured from `origin`. */
export function paintTraces(pen: Pen, traces: readonly Trace[], origin: Point = { x: 0, y: 0 }): void {
  const { context, camera, colours } = pen;
  const { x, y } = pen.pixelOf(origin);
  context.globalAlpha = Math.min(0.85, Math.max(0.35, 7 / Math.sqrt(traces.length)));
  for (const { age, points } of traces) {
    context.beginPath();
    for (let i = 0; i < points.length; i += 2)
      context[i === 0 ? 'moveTo' : 'lineTo'](x + camera.scale * points[i], y - camera.scale * points[i + 1]);
    pen.stroke(colours.ages[age], traces.length > 60 ? 1 : 1.5);
  }
  context.globalAlpha = 1;
}

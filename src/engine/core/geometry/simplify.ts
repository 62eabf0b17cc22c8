import { distanceToSegment, type Point } from './region.ts';

/** The indices of the points at which a line bends by more than `within`, and of its ends (Douglas and Peucker). */
export function bendsOf<P extends Point>(
  points: readonly P[],
  within: number,
  offChord: (from: P, to: P, point: P) => number = distanceToSegment,
): number[] {
  const bends = [0];
  const ahead = [points.length - 1];
  while (ahead.length > 0) {
    const [from, to] = [bends.at(-1)!, ahead.at(-1)!];
    let [farthest, most] = [from, within];
    for (let i = from + 1; i < to; i++) {
      const off = offChord(points[from], points[to], points[i]);
      if (off > most) [farthest, most] = [i, off];
    }
    if (farthest === from) bends.push(ahead.pop()!);
    else ahead.push(farthest);
  }
  return bends;
}

import type { Point } from '../core/geometry/region.ts';
import type { Goal } from '../routing/goal.ts';
import { hypot } from '../core/numeric/portable-math.ts';

/** Goals to choose among, with their coordinates side by side in memory. */
export class GoalList {
  readonly goals: Goal[];
  private readonly coordinates: number[];

  constructor(goals: readonly Goal[]) {
    // Copies have no room to spare.
    this.goals = goals.slice();
    const coordinates: number[] = [];
    for (const { x, y } of goals) coordinates.push(x, y);
    this.coordinates = coordinates.slice();
  }

  metresTo(index: number, from: Point): number {
    return hypot(this.coordinates[2 * index] - from.x, this.coordinates[2 * index + 1] - from.y);
  }
}

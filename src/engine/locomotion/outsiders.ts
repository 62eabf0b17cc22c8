import type { Stage } from '../agents/stage.ts';
import type { Point } from '../core/geometry/region.ts';
import type { Spot } from '../routing/terrain.ts';
import { hypot } from '../core/numeric/portable-math.ts';

export interface Outsider extends Spot {
  radius: number;
  velocity: Point;
  /** Where it was when its velocity was last worked out, and when. */
  last: Point & { time: number };
}

/** Seconds without news after which a body counts as standing. */
const STALE = 0.35;
/** Metres a second. Anything faster is a jump, and says nothing of where the body goes next. */
const FASTEST = 12;

/** Bodies that a program moves, such as a player's. People avoid them, and cannot push them. */
export class Outsiders {
  bodies = new Map<string, Outsider>();

  constructor(private readonly stage: Stage) {}

  place(name: string, spot: Spot, radius: number): void {
    const { time } = this.stage.now;
    const { last, velocity } = this.bodies.get(name) ?? {
      last: { x: spot.x, y: spot.y, time },
      velocity: { x: 0, y: 0 },
    };
    this.bodies.set(name, { ...spot, radius, last, velocity });
  }

  /** Writes them into the rows from `count` on, and returns the new count. */
  addBodies(count: number): number {
    const { population, now } = this.stage;
    const { bodies, bodyTable } = population;
    for (const body of this.bodies.values()) {
      const seconds = now.time - body.last.time;
      const moved = { x: body.x - body.last.x, y: body.y - body.last.y };
      const metres = hypot(moved.x, moved.y);
      if (seconds > 0 && (metres > 0 || seconds > STALE)) {
        const scale = metres / seconds > FASTEST ? 0 : 1 / seconds;
        body.velocity = { x: moved.x * scale, y: moved.y * scale };
        body.last = { x: body.x, y: body.y, time: now.time };
      }
      const { x, y } = body.velocity;
      bodyTable.clearRow(count);
      bodies.position.set([body.x, body.y], 3 * count);
      bodies.velocity.set([x, y], 2 * count);
      bodies.preferred.set([x, y], 2 * count);
      bodies.speed[count] = hypot(x, y);
      bodies.radius[count] = body.radius;
      bodies.personalSpace[count] = body.radius + 0.1;
      bodies.timeHorizon[count] = 1;
      bodies.deck[count] = body.deck;
      bodies.driven[count++] = 1;
    }
    return count;
  }
}

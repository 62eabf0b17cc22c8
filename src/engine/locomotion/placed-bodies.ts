import type { Deps } from './deps.ts';
import { distance, type Point } from '../core/geometry/region.ts';
import { cos, hypot, sin } from '../core/numeric/portable-math.ts';
import { levelFootprint, type Spot } from '../surface/spot.ts';

export interface PlacedBody extends Spot {
  radius: number;
  velocity: Point;
  /** Where it was when its velocity was last worked out, and when. */
  last: Point & { time: number };
  /** Where it has stayed, give or take a shuffle, and since which step. */
  stay: Spot & { step: number };
  /** Its id among the obstacles, which is negative. */
  id: number;
}

/** Seconds without news after which a body's velocity is zero. */
const STALE = 0.35;
/** Metres a second. Anything faster is a jump, and says nothing of where the body goes next. */
const FASTEST = 12;
/** A body that keeps within so many metres for so many steps stands, and routes go round it. */
const SHUFFLE = 0.1;
const STANDING = 5;

/** Bodies that a program moves, such as a player's. People avoid them, and cannot push them. */
export class PlacedBodies {
  readonly bodies = new Map<string, PlacedBody>();

  constructor(private readonly deps: Deps<'world' | 'population' | 'now'>) {}

  place(name: string, { x, y, z }: Spot, radius: number): void {
    const { time, step } = this.deps.now;
    const old = this.bodies.get(name);
    const id = old?.id ?? [...this.bodies.values()].reduce((least, body) => Math.min(least, body.id), 0) - 1;
    const stays = old?.radius === radius && hypot(distance(old.stay, { x, y }), old.stay.z - z) <= SHUFFLE;
    if (!stays) this.clear(id);
    const { last, velocity } = old ?? { last: { x, y, time }, velocity: { x: 0, y: 0 } };
    this.bodies.set(name, { x, y, z, radius, velocity, last, stay: stays ? old.stay : { x, y, z, step }, id });
  }

  remove(name: string): void {
    this.clear(this.bodies.get(name)?.id ?? 0);
    this.bodies.delete(name);
  }

  /** Makes obstacles of those that stand. */
  noteStanding(step: number): void {
    const { world } = this.deps;
    for (const { id, stay, radius } of this.bodies.values()) {
      if (step - stay.step < STANDING || world.ground.obstacles.get(id)) continue;
      const corners = Array.from({ length: 8 }, (_, i) => ((i + 0.5) * Math.PI) / 4);
      const ring = corners.map((angle) => ({
        x: stay.x + 1.1 * radius * cos(angle),
        y: stay.y + 1.1 * radius * sin(angle),
      }));
      const obstacle = { ...levelFootprint([ring], stay.z), id, isOpaque: false };
      world.ground.obstacles.put(obstacle, { since: stay.step + STANDING, isMoving: false });
    }
  }

  /** Writes them into the rows from `count` on, and returns the new count. */
  addBodies(count: number): number {
    const { population, now } = this.deps;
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
      bodies.position.set([body.x, body.y, body.z], 3 * count);
      bodies.velocity.set([x, y], 2 * count);
      bodies.preferred.set([x, y], 2 * count);
      bodies.speed[count] = hypot(x, y);
      bodies.radius[count] = body.radius;
      bodies.personalSpace[count] = body.radius + 0.1;
      bodies.timeHorizon[count] = 1;
      bodies.driven[count++] = 1;
    }
    return count;
  }

  /** A way that it stood in may be open again, which is a reason to try what was set aside. */
  private clear(id: number): void {
    const { world } = this.deps;
    if (id < 0 && world.ground.obstacles.get(id)) world.version++;
    if (id < 0) world.ground.obstacles.remove(id);
  }
}

import type { Agent } from '../agents/population.ts';
import type { Deps } from './deps.ts';
import { BoxIndex } from '../core/geometry/box-index.ts';
import { boxAround, distance, distanceToSegment, type Point } from '../core/geometry/region.ts';
import { cos, hypot, sin } from '../core/numeric/portable-math.ts';
import { isLevelWith, levelFootprint, type Spot } from '../surface/spot.ts';
import type { Surface } from '../surface/surface.ts';

export interface PlacedBody extends Spot {
  radius: number;
  velocity: Point;
  /** Where it was when its velocity was last worked out, and when. */
  last: Point & { time: number };
  /** Where it has stayed, give or take a shuffle, and since which step. */
  stay: Spot & { step: number };
  /** Its id among the obstacles, which is negative. */
  id: number;
  /** The id of the person whose body it is, if it is anyone's. */
  person?: number;
  /** The way that it faces, as a unit vector. Without one, a person faces the way that they move. */
  facing?: Point;
}

/** Seconds without news after which a body's velocity is zero. */
const STALE = 0.35;
/** Metres a second. Anything faster is a jump, and says nothing of where the body goes next. */
const FASTEST = 12;
/** Metres a second above which a person turns the way that their body moves. */
const TURNING = 0.2;
/** A body that keeps within so many metres for so many steps stands, and routes go round it. */
const SHUFFLE = 0.1;
const STANDING = 5;
/** Routes go round no more than this many, since a search grows with the cube of their number. */
const MOST_IN_THE_WAY = 32;
/** Metres beside a body within which walls and other bodies are looked for. */
const BESIDE = 2;

/** Those that leave least room to pass, towards a wall or another. People get past the rest as they do past each other. */
function mostInTheWay(standing: readonly PlacedBody[], surface: Surface): readonly PlacedBody[] {
  if (standing.length <= MOST_IN_THE_WAY) return standing;
  const index = new BoxIndex(standing, ({ stay, radius }) => boxAround(stay, radius));
  const roomBeside = ({ id, stay, radius }: PlacedBody): number => {
    const box = boxAround(stay, radius + BESIDE);
    const others = index.touching(box).filter((other) => other.id !== id && isLevelWith(other.stay, stay));
    return (
      Math.min(
        BESIDE,
        ...others.map((other) => distance(other.stay, stay) - other.radius),
        ...surface.wallsNear(stay, box).map(({ a, b }) => distanceToSegment(a, b, stay)),
      ) - radius
    );
  };
  return standing
    .map((body) => ({ body, room: roomBeside(body) }))
    .sort((a, b) => a.room - b.room || b.body.id - a.body.id)
    .slice(0, MOST_IN_THE_WAY)
    .map(({ body }) => body);
}

/** Bodies that a program moves, such as a player's. People avoid them, and cannot push them. */
export class PlacedBodies {
  readonly bodies = new Map<string, PlacedBody>();
  /** Of those that stood when it was last looked. */
  private stays: Spot[] = [];

  constructor(private readonly deps: Deps<'world' | 'population' | 'steering' | 'now'>) {}

  /** Those whose bodies these are. */
  get people(): Agent[] {
    return [...this.bodies.values()].flatMap((body) => this.personOf(body) ?? []);
  }

  place(name: string, { x, y, z }: Spot, radius: number, own: Pick<PlacedBody, 'person' | 'facing'> = {}): void {
    const { time, step } = this.deps.now;
    const old = this.bodies.get(name);
    const id = old?.id ?? [...this.bodies.values()].reduce((least, body) => Math.min(least, body.id), 0) - 1;
    const stays = old?.radius === radius && hypot(distance(old.stay, { x, y }), old.stay.z - z) <= SHUFFLE;
    if (!stays) this.clear(id);
    const { last, velocity } = old ?? { last: { x, y, time }, velocity: { x: 0, y: 0 } };
    const body = { x, y, z, radius, velocity, last, stay: stays ? old.stay : { x, y, z, step }, id, ...own };
    this.bodies.set(name, body);
    this.hold(body);
  }

  /** Puts people back where the program has them, whatever has moved them. */
  holdPeople(): void {
    for (const body of this.bodies.values()) this.hold(body);
  }

  /** The body goes with its person. */
  leave({ id }: Agent): void {
    for (const [name, { person }] of this.bodies) if (person === id) this.remove(name);
  }

  remove(name: string): void {
    this.clear(this.bodies.get(name)?.id ?? 0);
    this.bodies.delete(name);
  }

  /** Makes obstacles of those that stand. */
  noteStanding(step: number): void {
    const { world } = this.deps;
    const standing = [...this.bodies.values()].filter(({ stay }) => step - stay.step >= STANDING);
    if (standing.length === this.stays.length && standing.every(({ stay }, i) => stay === this.stays[i])) return;
    this.stays = standing.map(({ stay }) => stay);
    const inTheWay = new Set(mostInTheWay(standing, world.site.surface));
    for (const body of standing) if (!inTheWay.has(body)) world.ground.obstacles.remove(body.id);
    for (const { id, stay, radius } of inTheWay) {
      if (world.ground.obstacles.get(id)) continue;
      const corners = Array.from({ length: 8 }, (_, i) => ((i + 0.5) * Math.PI) / 4);
      const ring = corners.map((angle) => ({
        x: stay.x + 1.1 * radius * cos(angle),
        y: stay.y + 1.1 * radius * sin(angle),
      }));
      const obstacle = { ...levelFootprint([ring], stay.z), id, isOpaque: false };
      world.ground.obstacles.put(obstacle, { since: stay.step + STANDING, isMoving: false });
    }
  }

  /** Writes them into their people's rows or those from `count` on, and returns the new count. */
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
      const row = this.personOf(body)?.slot ?? count;
      if (row === count) bodyTable.clearRow(count++);
      bodies.position.set([body.x, body.y, body.z], 3 * row);
      bodies.velocity.set([x, y], 2 * row);
      bodies.preferred.set([x, y], 2 * row);
      bodies.speed[row] = hypot(x, y);
      bodies.radius[row] = body.radius;
      bodies.personalSpace[row] = body.radius + 0.1;
      bodies.timeHorizon[row] = 1;
      bodies.driven[row] = 1;
    }
    return count;
  }

  private personOf({ person }: PlacedBody): Agent | undefined {
    return person === undefined ? undefined : this.deps.population.byId.get(person);
  }

  private hold(body: PlacedBody): void {
    const slot = this.personOf(body)?.slot;
    if (slot === undefined) return;
    const [{ bodies }, { walks }] = [this.deps.population, this.deps.steering];
    const { x, y } = body.velocity;
    const speed = hypot(x, y);
    const facing = body.facing ?? (speed > TURNING ? { x: x / speed, y: y / speed } : undefined);
    bodies.position.set([body.x, body.y, body.z], 3 * slot);
    bodies.velocity.set([x, y], 2 * slot);
    bodies.driven[slot] = 1;
    if (facing) walks.facing.set([facing.x, facing.y], 2 * slot);
    // Someone who has a route and does not follow it is not stuck.
    walks.stalled[slot] = 0;
  }

  /** A way that it stood in may be open again, which is a reason to try what was set aside. */
  private clear(id: number): void {
    const { world } = this.deps;
    if (id < 0 && world.ground.obstacles.get(id)) world.version++;
    if (id < 0) world.ground.obstacles.remove(id);
  }
}

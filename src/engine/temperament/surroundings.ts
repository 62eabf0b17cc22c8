// Whom and what a person can see around them.
import type { Deps } from '../locomotion/deps.ts';
import type { Permissions } from '../locomotion/permissions.ts';
import type { Located } from '../surface/navmesh.ts';
import type { Spot } from '../surface/spot.ts';

/** Metres across a cell of the grid that people are sorted into. */
const CELL = 2;

const cellOf = (metres: number): number => Math.floor(metres / CELL);
const hash = (column: number, row: number): number => column + Math.imul(row, 1013);

export class Surroundings {
  /** The first slot in each bucket of cells, and the next after each slot, or -1. */
  private first = new Int32Array();
  private next = new Int32Array();
  private sorted = { step: -1, people: 0 };

  constructor(
    private readonly deps: Deps<'world' | 'population' | 'now'>,
    private readonly permissions: Permissions,
  ) {}

  /** A test of what someone can see, through whatever smoke there is. */
  sightOf(slot: number): (to: Spot) => boolean {
    const { world, population } = this.deps;
    const [isInLine, spot] = [this.lineOfSightOf(slot), population.spotOf(slot)];
    return world.smoke.isAnywhere ? (to) => isInLine(to) && !world.smoke.hides(spot, to) : isInLine;
  }

  /** Walls, opaque things and shut doors hide what is behind them. */
  lineOfSightOf(slot: number): (to: Spot) => boolean {
    const { world, population } = this.deps;
    const spot = population.spotOf(slot);
    if (population.bodies.carried[slot]) return () => false;
    const light = world.ground.light();
    const eye = light.locate(spot, 0.5);
    const { shut } = this.permissions;
    const { router } = world.ground;
    const feet = shut.length > 0 ? router.navmesh.locate(spot, 0.5) : undefined;
    const isShutOff = (from: Located, to: Spot): boolean =>
      router.graph.zones
        .passage(from, to)
        .entered.some((id) => shut.includes(id) && world.entities.get(id)?.nature.opaque !== false);
    return (to) => eye !== undefined && light.sees(eye, to) && !(feet && isShutOff(feet, to));
  }

  /** The slots of the nearest people in sight, at most so many and within so many metres. */
  nearest(slot: number, count: number, within: number): number[] {
    const found: number[] = [];
    if (count === 0) return found;
    this.sort();
    const { first, next } = this;
    const { position } = this.deps.population.bodies;
    const [x, y, z] = [position[3 * slot], position[3 * slot + 1], position[3 * slot + 2]];
    const rise = this.deps.world.site.surface.riseOver(within);
    const [column, row] = [cellOf(x), cellOf(y)];
    const sees = this.sightOf(slot);
    const squares: number[] = [];
    let farthest = within * within;
    const consider = (i: number, j: number): void => {
      for (let other = first[hash(i, j) & (first.length - 1)]; other >= 0; other = next[other]) {
        if (Math.abs(position[3 * other + 2] - z) >= rise) continue;
        const there = { x: position[3 * other], y: position[3 * other + 1], z: position[3 * other + 2] };
        const square = (there.x - x) * (there.x - x) + (there.y - y) * (there.y - y);
        if (square >= farthest || other === slot) continue;
        // Other cells may share the bucket.
        if (cellOf(there.x) !== i || cellOf(there.y) !== j || !sees(there)) continue;
        let place = Math.min(found.length, count - 1);
        for (; place > 0 && squares[place - 1] > square; place--) {
          squares[place] = squares[place - 1];
          found[place] = found[place - 1];
        }
        squares[place] = square;
        found[place] = other;
        if (found.length === count) farthest = squares[count - 1];
      }
    };
    for (let ring = 0; (ring - 1) * CELL < Math.sqrt(farthest); ring++) {
      for (let j = -ring; j <= ring; j++)
        for (let i = -ring; i <= ring; i += Math.abs(j) === ring ? 1 : 2 * ring) consider(column + i, row + j);
    }
    return found;
  }

  /** Once a step, and only in a step in which someone looks. */
  private sort(): void {
    const { population, now } = this.deps;
    const { length } = population.agents;
    if (this.sorted.step === now.step && this.sorted.people === length) return;
    this.sorted = { step: now.step, people: length };
    const { position } = population.bodies;
    if (this.next.length < length) {
      const size = 1 << (32 - Math.clz32(length + 255));
      [this.first, this.next] = [new Int32Array(size), new Int32Array(size)];
    }
    const { first, next } = this;
    first.fill(-1);
    for (let slot = 0; slot < length; slot++) {
      const bucket = hash(cellOf(position[3 * slot]), cellOf(position[3 * slot + 1])) & (first.length - 1);
      next[slot] = first[bucket];
      first[bucket] = slot;
    }
  }
}

// Whom and what a person can see around them.
import type { Stage } from '../agents/stage.ts';
import type { Located, Mesh } from '../core/geometry/mesh.ts';
import type { Point } from '../core/geometry/region.ts';
import type { Passes } from '../locomotion/passes.ts';
import type { Ground } from '../world/ground.ts';
import { litMeshOf } from '../world/light.ts';

/** Metres across a cell of the grid that people are sorted into. */
const CELL = 2;

const cellOf = (metres: number): number => Math.floor(metres / CELL);
const hash = (column: number, row: number, deck: number): number =>
  column + Math.imul(row, 1013) + Math.imul(deck, 0x9e3779b1);

export class Surroundings {
  private lit: { ground?: Ground; meshes: Mesh[] } = { meshes: [] };
  /** The first slot in each bucket of cells, and the next after each slot, or -1. */
  private first = new Int32Array();
  private next = new Int32Array();
  private sortedAt = -1;

  constructor(
    private readonly stage: Stage,
    private readonly passes: Passes,
  ) {}

  /** A test of what someone can see. Walls, opaque things and shut doors hide what is behind them. */
  sightOf(slot: number): (to: Point) => boolean {
    const { world, population } = this.stage;
    const spot = population.steering.spotOf(slot);
    if (spot.deck < 0) return () => false;
    const mesh = this.meshOf(spot.deck);
    const eye = mesh.locate(spot, 0.5);
    const { shut } = this.passes;
    const isShutOff = (from: Located, to: Point): boolean =>
      world.ground.router.graph.decks[spot.deck].zones
        .passage(from, to)
        .entered.some((id) => shut.includes(id) && world.entities.get(id)?.nature.opaque !== false);
    return (to) => eye !== undefined && mesh.sees(eye, to) && (shut.length === 0 || !isShutOff(eye, to));
  }

  /** The slots of the nearest people in sight, at most so many and within so many metres. */
  nearest(slot: number, count: number, within: number): number[] {
    const found: number[] = [];
    if (count === 0) return found;
    this.sort();
    const { first, next } = this;
    const { position, deck } = this.stage.population.bodies;
    const [x, y] = [position[3 * slot], position[3 * slot + 1]];
    const [column, row] = [cellOf(x), cellOf(y)];
    const sees = this.sightOf(slot);
    const squares: number[] = [];
    let farthest = within * within;
    const consider = (i: number, j: number): void => {
      for (let other = first[hash(i, j, deck[slot]) & (first.length - 1)]; other >= 0; other = next[other]) {
        const there = { x: position[3 * other], y: position[3 * other + 1] };
        const square = (there.x - x) * (there.x - x) + (there.y - y) * (there.y - y);
        if (square >= farthest || other === slot || deck[other] !== deck[slot]) continue;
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
    const { population, now } = this.stage;
    if (this.sortedAt === now.step) return;
    this.sortedAt = now.step;
    const { position, deck } = population.bodies;
    const { length } = population.agents;
    if (this.next.length < length) {
      const size = 1 << (32 - Math.clz32(length + 255));
      [this.first, this.next] = [new Int32Array(size), new Int32Array(size)];
    }
    const { first, next } = this;
    first.fill(-1);
    for (let slot = 0; slot < length; slot++) {
      const bucket = hash(cellOf(position[3 * slot]), cellOf(position[3 * slot + 1]), deck[slot]) & (first.length - 1);
      next[slot] = first[bucket];
      first[bucket] = slot;
    }
  }

  private meshOf(deck: number): Mesh {
    const { world } = this.stage;
    if (this.lit.ground !== world.ground) this.lit = { ground: world.ground, meshes: [] };
    return (this.lit.meshes[deck] ??= litMeshOf(world, deck));
  }
}

// What stands on the ground and may come, go or move. Obstacles that stay are settled: they are cut out of their
// tiles. The rest are loose: they lie over the tiles as outlines, so that moving one rebuilds nothing.
import type { Footprint } from './spot.ts';
import { TileContents, type Tiles } from './tiles.ts';

export interface Obstacle extends Footprint {
  /** An entity's id, or a negative number for a placed body. */
  id: number;
  isOpaque: boolean;
}

/** When a loose obstacle was put where it is, and whether it is still on the move. */
export interface Unrest {
  since: number;
  isMoving: boolean;
}

export interface LooseObstacle extends Obstacle, Unrest {}

/** Steps without a move after which an obstacle has stopped, and after which it may settle. */
const STOPPED = 10;
const AT_REST = 30;
/** Steps between the moments at which obstacles settle, since each costs the routes that pass near. */
const SETTLING = 50;
/** More than this many that have stopped settle at once. */
const MOST_LOOSE = 64;

export const isBody = ({ id }: Obstacle): boolean => id < 0;

export class Obstacles {
  readonly settled: TileContents<Obstacle>;
  private readonly unsettled = new Map<number, LooseObstacle>();
  private list: readonly LooseObstacle[] | undefined;

  constructor(tiles: Tiles) {
    this.settled = new TileContents(tiles);
  }

  /** In the order of their ids. It is the same array until they change. */
  get loose(): readonly LooseObstacle[] {
    return (this.list ??= [...this.unsettled.values()].sort((a, b) => a.id - b.id));
  }

  get(id: number): Obstacle | undefined {
    return this.unsettled.get(id) ?? this.settled.all.get(id);
  }

  /** It takes the place of any with the same id, and is settled unless it has unrest. */
  put(obstacle: Obstacle, unrest?: Unrest): void {
    this.remove(obstacle.id);
    if (!unrest) return this.settled.add(obstacle);
    this.unsettled.set(obstacle.id, { ...obstacle, since: unrest.since, isMoving: unrest.isMoving });
    this.list = undefined;
  }

  remove(id: number): void {
    this.settled.remove(id);
    if (this.unsettled.delete(id)) this.list = undefined;
  }

  /** Notes those that have stopped, and settles those at rest. Bodies never settle. Returns the newly settled. */
  settle(step: number, atOnce = step === 0): Obstacle[] {
    for (const obstacle of this.loose)
      if (obstacle.isMoving && (atOnce || step - obstacle.since >= STOPPED))
        this.put(obstacle, { ...obstacle, isMoving: false });
    const stopped = this.loose.filter((obstacle) => !obstacle.isMoving && !isBody(obstacle));
    const isPressing = atOnce || stopped.length > MOST_LOOSE;
    if (!isPressing && step % SETTLING !== 0) return [];
    const settling = stopped.filter(({ since }) => isPressing || step - since >= AT_REST);
    for (const obstacle of settling) this.put(obstacle);
    return settling;
  }
}

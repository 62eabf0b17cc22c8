import { boxAround, distanceToBox, type Box } from '../core/geometry/region.ts';
import { addTo } from '../core/numeric/maps.ts';
import { heightFrom, SAME_LEVEL, type Spot } from '../surface/spot.ts';
import type { Entity } from './entity.ts';

/** Metres across a cell of the finest grid. Each coarser one has cells four times as wide. */
const FINEST = 8;
const GRIDS = 7;

const widthOf = (grid: number): number => FINEST * (1 << (2 * grid));

function cellsOf({ minX, minY, maxX, maxY }: Box, grid: number): number[] {
  const width = widthOf(grid);
  const cells = [];
  for (let column = Math.floor(minX / width); column * width <= maxX; column++) {
    for (let row = Math.floor(minY / width); row * width <= maxY; row++) cells.push((column * 8192 + row) * 8 + grid);
  }
  return cells;
}

function gridFor({ minX, minY, maxX, maxY }: Box): number {
  let grid = 0;
  while (grid < GRIDS - 1 && Math.max(maxX - minX, maxY - minY) > widthOf(grid)) grid++;
  return grid;
}

/** Finds the entities near a spot, in a time that depends on how many are near and not on the size of the world. */
export class Vicinity {
  private readonly cells = new Map<number, Entity[]>();
  private readonly grids = new Set<number>();

  constructor(private readonly entities: ReadonlyMap<number, Entity>) {
    for (const entity of entities.values()) this.add(entity);
  }

  add(entity: Entity): void {
    const grid = gridFor(entity.box);
    this.grids.add(grid);
    for (const cell of cellsOf(entity.box, grid)) addTo(this.cells, cell, entity);
  }

  remove(entity: Entity): void {
    for (const cell of cellsOf(entity.box, gridFor(entity.box))) {
      const others = this.cells.get(cell)!.filter((other) => other !== entity);
      if (others.length > 0) this.cells.set(cell, others);
      else this.cells.delete(cell);
    }
  }

  /** Those whose bounding box comes within so many metres on the plan, and within `rise` in height. Nearest first. */
  around(spot: Spot, metres: number, rise = SAME_LEVEL): Entity[] {
    const away = (entity: Entity): number => distanceToBox(spot, entity.box);
    const found = new Set<Entity>();
    const look = (candidates: Iterable<Entity> = []): void => {
      for (const entity of candidates)
        if (heightFrom(entity, spot.z) < rise && away(entity) <= metres) found.add(entity);
    };
    if ((metres * metres) / (FINEST * FINEST) > this.entities.size) look(this.entities.values());
    else
      for (const grid of this.grids)
        for (const cell of cellsOf(boxAround(spot, metres), grid)) look(this.cells.get(cell));
    return [...found].sort((a, b) => away(a) - away(b) || a.id - b.id);
  }
}

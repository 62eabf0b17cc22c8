import { boxAround, distanceToBox, type Box } from '../core/geometry/region.ts';
import type { Spot } from '../routing/terrain.ts';
import { addTo } from '../core/numeric/maps.ts';
import type { Entity } from './entity.ts';

/** Metres across a cell of the finest grid. Each coarser one has cells four times as wide. */
const FINEST = 8;
const GRIDS = 7;

const widthOf = (grid: number): number => FINEST * (1 << (2 * grid));

function* cellsOf({ minX, minY, maxX, maxY }: Box, deck: number, grid: number): Generator<string> {
  const width = widthOf(grid);
  for (let column = Math.floor(minX / width); column * width <= maxX; column++) {
    for (let row = Math.floor(minY / width); row * width <= maxY; row++) yield `${grid} ${deck} ${column} ${row}`;
  }
}

function gridFor({ minX, minY, maxX, maxY }: Box): number {
  let grid = 0;
  while (grid < GRIDS - 1 && Math.max(maxX - minX, maxY - minY) > widthOf(grid)) grid++;
  return grid;
}

/** Finds the entities near a spot, in a time that depends on how many are near and not on the size of the world. */
export class Vicinity {
  private readonly cells = new Map<string, Entity[]>();
  private readonly grids = new Set<number>();

  constructor(private readonly entities: ReadonlyMap<number, Entity>) {
    for (const entity of entities.values()) this.add(entity);
  }

  add(entity: Entity): void {
    const grid = gridFor(entity.box);
    this.grids.add(grid);
    for (const cell of cellsOf(entity.box, entity.deck, grid)) addTo(this.cells, cell, entity);
  }

  remove(entity: Entity): void {
    for (const cell of cellsOf(entity.box, entity.deck, gridFor(entity.box))) {
      this.cells.set(
        cell,
        this.cells.get(cell)!.filter((other) => other !== entity),
      );
    }
  }

  /** Those whose bounding box comes within so many metres, nearest first. */
  around(spot: Spot, metres: number): Entity[] {
    const box = boxAround(spot, metres);
    const coversWorld = (metres * metres) / (FINEST * FINEST) > this.entities.size;
    const cells = coversWorld ? [] : [...this.grids].flatMap((grid) => [...cellsOf(box, spot.deck, grid)]);
    const candidates = coversWorld
      ? this.entities.values()
      : new Set(cells.flatMap((cell) => this.cells.get(cell) ?? []));
    const away = (entity: Entity): number => distanceToBox(spot, entity.box);
    return [...candidates]
      .filter((entity) => entity.deck === spot.deck && away(entity) <= metres)
      .sort((a, b) => away(a) - away(b) || a.id - b.id);
  }
}

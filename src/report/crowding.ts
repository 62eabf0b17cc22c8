// Fruin's levels of service at one moment, on the squares and flights that the report maps.
import { ringAround, type Region } from '../engine/core/geometry/region.ts';
import { levelAt, LEVELS } from '../engine/measure/level-of-service.ts';
import type { Layout } from '../engine/simulation/api.ts';
import type { People } from '../render/people.ts';
import { CellGrid } from './cell-grid.ts';
import { extentOf } from './scene.ts';

/** From A to F, as pedestrian planners colour them. */
export const LEVEL_COLOURS: readonly string[] = ['#4a7fd6', '#5cc5dd', '#5fbf6b', '#f4dc4a', '#f39234', '#d7302a'];

export class Crowding {
  readonly #grid: CellGrid;

  constructor(layout: Layout) {
    this.#grid = new CellGrid(layout, extentOf(layout));
  }

  /** For each level from A to F, the places of a floor that are at it. Those with nobody on or beside them are left out. */
  on(floor: number, people: People): { squares: Region; flights: Region[] }[] {
    const grid = this.#grid;
    const { columns, rows, side } = grid;
    const counts = new Map<number, number>();
    for (let row = 0; row < people.count; row++) {
      const place = grid.placeOf(people, row);
      counts.set(place, (counts.get(place) ?? 0) + 1);
    }
    const near = new Set<number>();
    for (const place of counts.keys())
      for (const line of [place - columns, place, place + columns])
        for (const other of [line - 1, line, line + 1])
          if (place < grid.squares && Math.floor(other / columns / rows) === floor && grid.walkable[other] > 0)
            near.add(other);
    const levels = LEVELS.map(() => ({ squares: [] as Region[number][], flights: [] as Region[] }));
    for (const place of near) {
      const [[x, y], density] = [grid.middleOf(place), grid.densityAt(place, counts)];
      const square = ringAround({ minX: x - side / 2, minY: y - side / 2, maxX: x + side / 2, maxY: y + side / 2 });
      if (density > 0) levels[LEVELS.indexOf(levelAt(density, 'walkway'))].squares.push(square);
    }
    for (const { place, region, floors } of grid.flights)
      if (floors.includes(floor) && counts.has(place))
        levels[LEVELS.indexOf(levelAt(grid.densityAt(place, counts), 'stairs'))].flights.push(region);
    return levels;
  }
}

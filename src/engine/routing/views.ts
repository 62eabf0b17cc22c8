// The corners in view from each few square metres of ground, which spare a search the spreading of its own view.
import type { Located } from '../surface/navmesh.ts';
import type { NavmeshTile } from '../surface/navmesh-tile.ts';
import type { CornerGraph } from './corner-graph.ts';

/** Metres across a cell, and the points in it that are looked from, in the order in which they are tried. */
const CELL = 4;
const VIEWPOINTS = [0.5, 0.25, 0.75].flatMap((x) => (x === 0.5 ? [[x, x]] : [0.25, 0.75].map((y) => [x, y])));

/** All views are dropped when they hold more ids than this, of 4 bytes each. */
const MOST_IDS = 4_000_000;

interface Viewpoint {
  at: Located;
  ids: Int32Array | undefined;
}

export class Views {
  private readonly cells = new Map<number, Viewpoint[]>();
  private held = 0;

  constructor(private readonly graph: CornerGraph) {}

  /** Call it when the graph has changed. */
  forget(): void {
    this.cells.clear();
    this.held = 0;
  }

  /** The ids of the corners that are seen from a point near the eye, which it sees. Nothing if it sees no such point. */
  near(eye: Located): Int32Array | undefined {
    const { navmesh } = this.graph;
    if (this.held > MOST_IDS) this.forget();
    const part = navmesh.tileHolding(eye.triangle);
    const { tile } = part;
    const column = Math.floor((eye.x - tile.box.minX) / CELL);
    const row = Math.floor((eye.y - tile.box.minY) / CELL);
    const key = (tile.id * 128 + column) * 128 + row;
    for (const viewpoint of this.cells.get(key) ?? this.lay(key, part, column, row))
      if (navmesh.follow(eye, viewpoint.at) >= 0) return viewpoint.ids ?? this.look(viewpoint);
    return undefined;
  }

  private lay(key: number, { tile, mesh, first }: NavmeshTile, column: number, row: number): Viewpoint[] {
    const viewpoints = VIEWPOINTS.flatMap(([east, north]) => {
      const point = { x: tile.box.minX + CELL * (column + east), y: tile.box.minY + CELL * (row + north) };
      const triangle = mesh.triangleAt(point.x, point.y);
      return triangle < 0 ? [] : { at: this.graph.navmesh.locatedIn(first + triangle, point), ids: undefined };
    });
    this.cells.set(key, viewpoints);
    this.held += 100;
    return viewpoints;
  }

  private look(viewpoint: Viewpoint): Int32Array {
    viewpoint.ids = new Int32Array(this.graph.cornersSeenFrom(viewpoint.at, Infinity).map(({ id }) => id)).sort();
    this.held += viewpoint.ids.length;
    return viewpoint.ids;
  }
}

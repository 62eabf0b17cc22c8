// The corners in view from each few square metres of ground, which spare a search the spreading of its own view.
import type { Located } from '../surface/navmesh.ts';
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
    const { graph } = this;
    const { navmesh } = graph;
    if (this.held > MOST_IDS) this.forget();
    const { tile, mesh, first } = navmesh.tileHolding(eye.triangle);
    const column = Math.floor((eye.x - tile.box.minX) / CELL);
    const row = Math.floor((eye.y - tile.box.minY) / CELL);
    const key = (tile.id * 128 + column) * 128 + row;
    let viewpoints = this.cells.get(key);
    if (!viewpoints) {
      viewpoints = VIEWPOINTS.flatMap(([east, north]) => {
        const point = { x: tile.box.minX + CELL * (column + east), y: tile.box.minY + CELL * (row + north) };
        const triangle = mesh.triangleAt(point.x, point.y);
        return triangle < 0 ? [] : { at: navmesh.locatedIn(first + triangle, point), ids: undefined };
      });
      this.cells.set(key, viewpoints);
      this.held += 100;
    }
    for (const viewpoint of viewpoints) {
      if (navmesh.follow(eye, viewpoint.at) < 0) continue;
      if (viewpoint.ids) return viewpoint.ids;
      viewpoint.ids = Int32Array.from(graph.cornersSeenFrom(viewpoint.at, Infinity), ({ id }) => id).sort();
      this.held += viewpoint.ids.length;
      return viewpoint.ids;
    }
    return undefined;
  }
}

// The edges of the corner graph. They lie side by side in memory, since a search does little else but read them.
import { distance } from '../core/geometry/region.ts';
import type { Located, Navmesh } from '../surface/navmesh.ts';
import { isTangent, type Corner } from './corner.ts';

/** What is needed of the graph. */
interface Corners {
  readonly corners: readonly Corner[];
  readonly navmesh: Navmesh;
  readonly span: number;
  cornersSeenFrom(eye: Located, metres: number, tiles?: number[]): Corner[];
}

/** Metres. A field that has outgrown this is likely to grow much farther. */
const FAR = 64;

/** A corner that a shortest route could come from, and the metres to it. */
type SightLine = [id: number, metres: number];

/** Numbers to a line in `SightLines.table`: the corner's id, the metres, and what stairs and zones add, or -1 until needed. */
export const LINE = 3;
/** Numbers to a corner in `SightLines.spans`: where its lines begin and end in the table, and how far they were looked for. */
export const SPAN = 3;

function grown(numbers: Float64Array<ArrayBuffer>, length: number): Float64Array<ArrayBuffer> {
  if (length <= numbers.length) return numbers;
  const longer = new Float64Array(2 * length);
  longer.set(numbers);
  return longer;
}

export class SightLines {
  table = new Float64Array();
  spans = new Float64Array();
  /** By corner: the ids of the tiles that were looked into. */
  private tiles: (number[] | undefined)[] = [];
  /** How much of the table has been written, and how much of that is still in use. */
  private used = 0;
  private live = 0;
  private loose = new WeakMap<Corner, { range: number; lines: SightLine[] }>();

  constructor(private readonly graph: Corners) {}

  /** Makes sure that the table has a corner's lines out to `range` metres, nearest first. It may replace both arrays. */
  find(id: number, range: number): void {
    const had = this.spans[SPAN * id + 2] ?? 0;
    if (had >= range) return;
    const { corners, navmesh, span } = this.graph;
    const wanted = Math.max(range > FAR ? 4 * range : range, 2 * had);
    const reach = wanted >= span ? Infinity : wanted;
    const tiles = [navmesh.tileOf[corners[id].triangle]];
    const lines = this.from(corners[id], reach, tiles);
    this.forget(id);
    if (this.used > 4 * this.live + 100_000) this.compact();
    this.spans = grown(this.spans, SPAN * corners.length);
    const table = (this.table = grown(this.table, this.used + LINE * lines.length));
    this.spans.set([this.used, this.used + LINE * lines.length, reach], SPAN * id);
    for (const [other, metres] of lines) {
      table[this.used++] = other;
      table[this.used++] = metres;
      table[this.used++] = -1;
    }
    this.live += LINE * lines.length;
    this.tiles[id] = tiles.slice();
  }

  /** At least those of a loose obstacle's corner within `range`. */
  ofLoose(corner: Corner, range: number): SightLine[] {
    let known = this.loose.get(corner);
    if (!known || known.range < range) {
      const reach = Math.max(range, 2 * (known?.range ?? 0));
      this.loose.set(corner, (known = { range: reach, lines: this.from(corner, reach) }));
    }
    return known.lines;
  }

  /** Drops the lines of the corners that looked into any of these tiles. */
  forgetInto(tiles: ReadonlySet<number>): void {
    this.loose = new WeakMap();
    this.tiles.forEach((seen, id) => seen?.some((tile) => tiles.has(tile)) && this.forget(id));
  }

  private forget(id: number): void {
    if (!this.tiles[id]) return;
    this.live -= this.spans[SPAN * id + 1] - this.spans[SPAN * id];
    this.spans.fill(0, SPAN * id, SPAN * (id + 1));
    this.tiles[id] = undefined;
  }

  private compact(): void {
    const { table, spans } = this;
    this.table = new Float64Array(2 * this.live);
    this.used = 0;
    for (let at = 0; at < spans.length; at += SPAN) {
      const lines = table.subarray(spans[at], spans[at + 1]);
      this.table.set(lines, this.used);
      spans[at] = this.used;
      spans[at + 1] = this.used += lines.length;
    }
  }

  private from(eye: Corner, reach: number, tiles?: number[]): SightLine[] {
    const lines: SightLine[] = [];
    for (const corner of this.graph.cornersSeenFrom(eye, reach, tiles)) {
      const metres = distance(eye, corner);
      const isUseful = corner !== eye && isTangent(eye, corner, metres) && isTangent(corner, eye, metres);
      if (isUseful && metres <= reach) lines.push([corner.id, metres]);
    }
    return lines.sort((a, b) => a[1] - b[1]);
  }
}

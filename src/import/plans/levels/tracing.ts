// The outlines of sets of spots, by dual contouring: they pass through each stop, and turn where two walls meet.
import { along, distance, side as sideOf, type Point } from '../../../engine/core/geometry/region.ts';
import { clamp } from '../../../engine/core/numeric/portable-math.ts';
import { dot, midpoint } from '../shapes.ts';
import { DIRECTIONS } from './grid.ts';
import type { Links, Stop } from './links.ts';
import { NONE } from './spots.ts';
import type { Vertex } from './triangles.ts';

/** On a millimetre grid. Outlines that meet share these objects. */
export interface Corner extends Vertex {
  /** Where it can go in turn, should its outline cross another. The last place is within its spots' own share of the grid. */
  retreats?: Vertex[];
}

/** `beyond` is the label of the set on the other side of the edge that starts at this corner, or `NONE`. */
export type Trace = { corner: Corner; beyond: number }[];

/** Metres: the thickness that a wall or a brink is given if it has none, and the least from a spot to its outline. */
const [THINNEST, NEAREST] = [0.01, 0.003];
/** The share of the way to the next column within which no other outline can be. */
const OWN = 0.4;
/** Metres by which a corner may lie outside its square of the grid. */
const OVERSHOOT = 0.07;

const millimetres = (metres: number): number => Math.round(metres * 1000) / 1000 + 0;
export const onGrid = ({ x, y }: Point, z: number): Vertex => ({ x: millimetres(x), y: millimetres(y), z: millimetres(z) }); // prettier-ignore

const ORIGIN = { x: 0, y: 0 };
const cross = (a: Point, b: Point): number => sideOf(ORIGIN, a, b);
const turned = (side: number, quarters: number): number => (side & ~3) | ((side + quarters) & 3);

type End = Stop & { at: Point; corner: Corner };

export class Tracer {
  private readonly ends = new Map<number, End>();
  private readonly corners = new Map<number, Corner>();
  private readonly middles = new Map<number, Corner>();

  /** No two spots with one label may share a column. */
  constructor(
    private readonly links: Links,
    private readonly labelOf: (spot: number) => number,
    private readonly heightOf: (spot: number) => number,
  ) {}

  /** The rings round all the spots of one label, which have the spots on their left. */
  trace(spots: readonly number[]): Trace[] {
    const { to } = this.links;
    const label = this.labelOf(spots[0]);
    const isOpen = (side: number): boolean => to[side] !== NONE && this.labelOf(to[side]) === label;
    const [rings, seen] = [[] as Trace[], new Set<number>()];
    for (const spot of spots) {
      for (let first = 4 * spot; first < 4 * spot + 4; first++) {
        if (isOpen(first) || seen.has(first)) continue;
        const ring: Trace = [];
        for (let side = first; !seen.has(side);) {
          seen.add(side);
          const isStop = to[side] === NONE;
          const beyond = isStop ? NONE : this.labelOf(to[side]);
          ring.push(
            { corner: this.cornerAfter(turned(side, 3)), beyond },
            { corner: isStop ? this.endOf(side).corner : this.middleOf(side), beyond },
          );
          for (side = turned(side, 1); isOpen(side);) side = this.across(side, 3);
        }
        rings.push(ring);
      }
    }
    return rings;
  }

  /** A side of the spot that a link leads to, so many quarter turns from the link's direction. */
  private across(side: number, quarters: number): number {
    return 4 * this.links.to[side] + ((side + quarters) & 3);
  }

  private pointOf(side: number): Point {
    return this.links.spots.grid.pointOf(this.links.spots.column[side >> 2]);
  }

  private middleOf(given: number): Corner {
    const back = this.across(given, 2);
    const side = Math.min(given, back);
    const z = (this.heightOf(given >> 2) + this.heightOf(back >> 2)) / 2;
    if (!this.middles.has(side)) this.middles.set(side, onGrid(midpoint(this.pointOf(given), this.pointOf(back)), z));
    return this.middles.get(side)!;
  }

  /** Where the ground goes on beyond a thin wall or a brink, the two outlines are kept apart. The lower gives way. */
  private endOf(side: number): End {
    if (this.ends.has(side)) return this.ends.get(side)!;
    const { spots, stops } = this.links;
    const [spot, direction] = [side >> 2, side & 3];
    const spacing = spots.grid.spacing(spots.column[spot], direction);
    const within = (reach: number): number => clamp(reach, NEAREST, spacing - 2 * NEAREST);
    let stop = stops.get(side)!;
    let reach = clamp(stop.reach, NEAREST, spacing - NEAREST);
    const other = spots
      .in(spots.column[spot] + spots.grid.strides[direction])
      .find((each) => this.labelOf(each) === this.labelOf(spot));
    const facing = other === undefined ? undefined : stops.get(4 * other + ((direction + 2) & 3));
    if (facing) {
      const isLower = spots.z[spot] < spots.z[other!] || (spots.z[spot] === spots.z[other!] && spot < other!);
      const upper = isLower ? facing : stop;
      const gap = THINNEST / Math.max(Math.abs(cross(upper.runs, DIRECTIONS[direction])), 0.2);
      const left = spacing - within(upper.reach) - gap;
      if (!isLower) reach = within(reach);
      else if (reach > left) [stop, reach] = [upper, Math.max(left, NEAREST)];
    }
    const at = along(this.pointOf(side), DIRECTIONS[direction], reach);
    const z = this.heightOf(spot) + reach * spots.slope(spot, direction);
    const retreat = onGrid(along(this.pointOf(side), DIRECTIONS[direction], Math.min(reach, OWN * spacing)), z);
    const end = { ...stop, at, corner: { ...onGrid(at, z), retreats: [retreat] } };
    this.ends.set(side, end);
    return end;
  }

  /** The corner in the square between a side and the next one anticlockwise. All spots linked round that square share it. */
  private cornerAfter(given: number): Corner {
    const { to, spots } = this.links;
    const round = [given];
    while (round.length <= 4 && to[round.at(-1)!] !== NONE) round.push(this.across(round.at(-1)!, 1));
    const isWhole = round.length > 4;
    const key = isWhole ? Math.min(...round) : round.at(-1)!;
    if (this.corners.has(key)) return this.corners.get(key)!;
    const { grid } = spots;
    const [column, from] = [spots.column[given >> 2], this.pointOf(given)];
    const opposite = grid.pointOf(column + grid.strides[given & 3] + grid.strides[(given + 1) & 3]);
    let corner: Corner;
    if (isWhole)
      corner = onGrid(
        midpoint(from, opposite),
        round.slice(1).reduce((sum, side) => sum + this.heightOf(side >> 2), 0) / 4,
      );
    else {
      const chain = [turned(key, 1)];
      while (to[chain.at(-1)!] !== NONE) chain.push(this.across(chain.at(-1)!, 3));
      const [first, ...retreats] = meetings(this.endOf(key), this.endOf(chain.at(-1)!), from, opposite);
      const centre = midpoint(from, opposite);
      const [x, y] = (['x', 'y'] as const).map((axis) => {
        const leaning = Math.sign(
          chain.reduce((sum, side) => sum + Math.sign(this.pointOf(side)[axis] - centre[axis]), 0),
        );
        return centre[axis] + leaning * (0.5 - OWN) * Math.abs(from[axis] - opposite[axis]);
      });
      corner = { ...first, retreats: [...retreats, onGrid({ x, y }, first.z)] };
    }
    this.corners.set(key, corner);
    return corner;
  }
}

/** Where the outline may turn between two ends, best first, in the square with the opposite corners `a` and `b`. */
function meetings(p: End, q: End, a: Point, b: Point): Vertex[] {
  const [middle, centre, z] = [midpoint(p.at, q.at), midpoint(a, b), (p.corner.z + q.corner.z) / 2];
  const isWithin = ({ x, y }: Point, margin: number): boolean =>
    Math.abs(x - centre.x) <= Math.abs(a.x - b.x) / 2 + margin &&
    Math.abs(y - centre.y) <= Math.abs(a.y - b.y) / 2 + margin;
  const isTip = !isWithin(middle, -1e-6);
  const safe = onGrid(isTip ? along(middle, { x: centre.x - middle.x, y: centre.y - middle.y }, 0.1) : middle, z);
  const turn = cross(p.runs, q.runs);
  if (Math.abs(turn) > 0.05) {
    const met = along(p.at, p.runs, cross({ x: q.at.x - p.at.x, y: q.at.y - p.at.y }, q.runs) / turn);
    const isNew = distance(met, p.at) > 0.002 && distance(met, q.at) > 0.002;
    if (isNew && isWithin(met, OVERSHOOT)) return [onGrid(met, z), safe];
  } else if (isTip) {
    // A thin wall ends somewhere in this square, which is where its face does.
    const sign = isWithin(along(middle, p.runs, 1e-3), 0) ? 1 : -1;
    const length = Math.max(
      ...p.face.corners.map(({ x, y }) => sign * dot({ x: x - middle.x, y: y - middle.y }, p.runs)),
    );
    const tip = along(middle, p.runs, sign * length);
    if (length > 0.002 && isWithin(tip, 0)) return [onGrid(tip, z), safe];
  }
  return [safe];
}

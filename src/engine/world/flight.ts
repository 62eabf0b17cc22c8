// The shape of a flight of stairs: runs that slope, and a level landing at each turn.
import { unite } from '../core/geometry/clipping.ts';
import { strokeOf, turnAt, type Edge } from '../core/geometry/offset.ts';
import { along, directionTo, distance, leftOf, strip, type Point, type Region } from '../core/geometry/region.ts';
import type { Path } from '../core/input/input-error.ts';
import type { Polygons } from '../surface/layers.ts';
import { spotAt, type Spot } from '../surface/spot.ts';

/** Stairs, a ramp or an escalator. */
export interface Flight {
  name: string;
  /** Where it was written. */
  path: Path;
  /** The middles of its two ends, the floors that they are on, and its turns. */
  from: Spot;
  to: Spot;
  floors: [from: number, to: number];
  via: readonly Point[];
  width: number;
  /** An escalator's speed from `from` to `to`, or 0 for stairs. */
  belt: number;
  isRamp?: boolean;
  /** Stairs that have no room to be ground carry people instead, at the speed of `belt` and both ways. */
  isCrossed?: boolean;
  /** Of an escalator, as its riders face. */
  walkingSide?: 'left' | 'right' | undefined;
}

export interface Steps extends Polygons {
  /** By polygon: the way from `from` towards `to`. */
  onward: Point[];
  /** The first corners of its two open ends. */
  mouths: [Spot, Spot];
}

/** Metres. A shorter run between two turns is part of their landing, unless the flight would be much steeper for it. */
const SHORTEST_RUN = 0.5;

function edgesAlong(line: readonly Point[]): Edge[] {
  const directions = line.slice(1).map((b, i) => directionTo(line[i], b));
  return directions.map((direction, i) => ({
    a: line[i],
    b: line[i + 1],
    direction,
    onward: directions[i + 1] ?? direction,
  }));
}

export const legsOf = ({ from, via, to }: Flight): Edge[] => edgesAlong([from, ...via, to]);

/** What it covers on the plan, with a margin on either side. */
export function shapeOf({ from, via, to, width }: Flight, margin = 0): Region {
  if (via.length === 0) return strip(from, to, width + 2 * margin);
  const line = [from, ...via, to];
  return unite([line, line.toReversed()].map((points) => [strokeOf(edgesAlong(points), width / 2 + margin)]));
}

/** Metres before the end of a leg at which its inner side meets that of the next. */
function setbackOf({ direction, onward }: Edge, width: number): number {
  const sine = direction.x * onward.y - direction.y * onward.x;
  return ((width / 2) * Math.abs(sine)) / Math.max(1 + direction.x * onward.x + direction.y * onward.y, 1e-9);
}

const lengthOf = (runs: readonly [number, number][]): number =>
  runs.reduce((metres, [start, end]) => metres + end - start, 0);

/** Of each leg, the metres from its start at which it begins and ceases to slope. Nothing if a turn has no room. */
function runsOf(legs: readonly Edge[], width: number): [number, number][] | undefined {
  const setbacks = [0, ...legs.map((leg) => setbackOf(leg, width))];
  const lengths = legs.map(({ a, b }) => distance(a, b));
  if (lengths.some((length, i) => length < 0.01 || setbacks[i] + setbacks[i + 1] > length + 0.002)) return undefined;
  const runs = lengths.map((length, i): [number, number] => {
    const landing = (turn: number): number =>
      turn === 0 || turn === legs.length ? 0 : Math.max(setbacks[turn], Math.min(width / 2, length / 4));
    return [landing(i), length - landing(i + 1)];
  });
  const atLeast = (metres: number): [number, number][] =>
    runs.map(([start, end]) => (end - start >= metres ? [start, end] : [start, start]));
  const [long, all] = [atLeast(SHORTEST_RUN), atLeast(0.02)];
  if (lengthOf(all) < 0.05) return undefined;
  return lengthOf(long) > 0.75 * lengthOf(all) ? long : all;
}

/** Nothing if it turns too tightly for its width. */
export function stepsOf(flight: Flight): Steps | undefined {
  const { from, to, width } = flight;
  const legs = legsOf(flight);
  const runs = runsOf(legs, width);
  if (!runs) return undefined;
  const vertices: Spot[] = [];
  const number = (point: Point, z: number): number => {
    const spot = spotAt({ x: Math.round(1000 * point.x) / 1000, y: Math.round(1000 * point.y) / 1000 }, z);
    const same = vertices.findIndex((other) => distance(other, spot) < 0.005 && other.z === z);
    return same < 0 ? vertices.push(spot) - 1 : same;
  };
  const sections: { left: number; right: number; onward: Point }[] = [];
  const total = lengthOf(runs);
  let climbed = 0;
  const section = (left: Point, right: Point, onward: Point): void => {
    const z = climbed > total - 1e-9 ? to.z : from.z + ((to.z - from.z) * climbed) / total;
    sections.push({ left: number(left, z), right: number(right, z), onward });
  };
  legs.forEach((leg, i) => {
    const { a, b, direction, onward } = leg;
    const across = (middle: Point): void =>
      section(along(middle, leftOf(direction), width / 2), along(middle, leftOf(direction), -width / 2), direction);
    const [start, end] = runs[i];
    if (end > start || i === 0) across(along(a, direction, start));
    climbed += end - start;
    if (end > start) across(along(a, direction, end));
    if (i === legs.length - 1) return across(b);
    const turnsLeft = direction.x * onward.y > direction.y * onward.x;
    const inner = along(
      along(b, direction, -setbackOf(leg, width)),
      leftOf(direction),
      turnsLeft ? width / 2 : -width / 2,
    );
    const back = { a: b, b, direction: { x: -onward.x, y: -onward.y }, onward: { x: -direction.x, y: -direction.y } };
    if (turnsLeft) for (const outer of turnAt(back, width / 2).reverse()) section(inner, outer, onward);
    else for (const outer of turnAt(leg, width / 2)) section(outer, inner, onward);
  });
  const pieces = sections
    .slice(1)
    .map(({ left, right }, i) => ({
      ...sections[i],
      polygon: [...new Set([sections[i].left, sections[i].right, right, left])],
    }))
    .filter(({ polygon }) => polygon.length > 2);
  return {
    vertices,
    polygons: pieces.map(({ polygon }) => polygon),
    onward: pieces.map(({ onward }) => onward),
    mouths: [vertices[sections[0].left], vertices[sections.at(-1)!.right]],
  };
}

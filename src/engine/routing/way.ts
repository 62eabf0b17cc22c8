// A route as a search leaves it, and its stretches read from that.
import { distance, type Point } from '../core/geometry/region.ts';
import type { Located } from '../surface/navmesh.ts';
import type { Spot } from '../surface/spot.ts';
import { aimAt, bendAt, type Bend, type Corner } from './corner.ts';
import type { CornerGraph } from './corner-graph.ts';
import type { Costs } from './costs.ts';
import type { Destination, Finish } from './destination.ts';
import { HOME, type Field } from './field.ts';
import type { Link } from './terrain.ts';

/** The best way found so far: by a field's entry or, with `HOME`, straight to the finish. */
export interface Way {
  eye: Located;
  costs: Costs;
  metres: number;
  finish: Finish | undefined;
  /** A way to a spot in plain view has neither. */
  destination: Destination | undefined;
  field: Field | undefined;
  entry: number;
}

/** A straight walk, or a ride. */
export interface Stretch {
  from: Located;
  to: Spot;
  link: Link | undefined;
}

/** The first straight stretch of a route, as a walker takes it. */
export interface Leg extends Point {
  /** Of the whole route. Slow zones, stairs and rides count as the walk that would take as long. */
  metres: number;
  /** Whether the stretch ends at the goal. */
  isLast: boolean;
  /** The bend that it ends at, if it does. */
  bend: Bend | null;
  /** The ride to take at its end. */
  link: Link | undefined;
}

/** Metres from a corner's aim at which the corner counts as passed. */
const PASSED = 0.3;

function linkFrom(graph: CornerGraph, corner: Corner, field: Field, next: number): Link | undefined {
  if (corner.walls || next === HOME) return undefined;
  return field.cornerAt(next).arrivals.find(({ from }) => graph.landings.get(from) === corner);
}

/** The stretch that begins at the corner of an entry. */
function stretchAt(graph: CornerGraph, { field, destination, costs }: Way, entry: number): Stretch {
  const [from, next] = [field!.cornerAt(entry), field!.after(entry)];
  const to = next === HOME ? (destination!.finishFrom(from, costs) ?? from) : field!.cornerAt(next);
  return { from, to, link: linkFrom(graph, from, field!, next) };
}

const firstStretch = ({ eye, field, entry, finish }: Way): Stretch => ({
  from: eye,
  to: entry === HOME ? finish! : field!.cornerAt(entry),
  link: undefined,
});

export function stretchesOf(graph: CornerGraph, way: Way): Stretch[] {
  const stretches = [firstStretch(way)];
  for (let { entry } = way; entry !== HOME; entry = way.field!.after(entry))
    stretches.push(stretchAt(graph, way, entry));
  return stretches;
}

export const zonesEntered = ({ zones }: CornerGraph, { from, to, link }: Stretch): number[] =>
  link ? zones.barriersAt(to) : zones.passage(from, to).entered;

/** Whether a way goes into any zone that some costs forbid. */
export function isBarred(graph: CornerGraph, way: Way, costs: Costs): boolean {
  const { field } = way;
  const zonesAhead = (entry: number): readonly number[] => {
    if (entry === HOME) return [];
    if (field!.zonesAhead[entry]) return field!.zonesAhead[entry];
    const [own, rest] = [zonesEntered(graph, stretchAt(graph, way, entry)), zonesAhead(field!.after(entry))];
    return (field!.zonesAhead[entry] = own.length > 0 ? [...own, ...rest] : rest);
  };
  return costs.bars(zonesAhead(way.entry)) || costs.bars(zonesEntered(graph, firstStretch(way)));
}

export function legOf(graph: CornerGraph, way: Way): Leg | undefined {
  const { eye, metres, field } = way;
  let { entry, finish } = way;
  while (entry !== HOME && field) {
    const corner = field.cornerAt(entry);
    const aim = aimAt(graph.navmesh, corner);
    entry = field.after(entry);
    const link = linkFrom(graph, corner, field, entry);
    if (link || distance(eye, aim) > PASSED)
      return { x: aim.x, y: aim.y, metres, isLast: false, bend: bendAt(graph.navmesh, corner), link };
    if (entry === HOME) finish = way.destination!.finishFrom(corner, way.costs);
  }
  return finish && { x: finish.x, y: finish.y, metres, isLast: true, bend: null, link: undefined };
}

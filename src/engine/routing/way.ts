// A route as a search leaves it, and its stretches read from that.
import { distance, type Point } from '../core/geometry/region.ts';
import type { Located } from '../surface/navmesh.ts';
import { aimAt, bendAt, newStretch, stretchBetween, type Bend, type Corner, type Stretch } from './corner.ts';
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
  /** If the destination is only a hub: the stretch from there to the goal. */
  onward: Stretch | undefined;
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
  /** The corner that it ends at, unless it is the last. */
  corner: Corner | undefined;
}

/** Metres from a corner's aim at which the corner counts as passed. */
const PASSED = 0.3;

/** The stretch that begins at the corner of an entry. */
function stretchAt(graph: CornerGraph, { field, destination, costs }: Way, entry: number): Stretch {
  const from = field!.cornerAt(entry);
  if (field!.next[entry] !== HOME) return stretchBetween(from, field!.cornerAt(field!.next[entry]), graph.landings);
  const finishes = (field!.finishes ??= new Map<number, Stretch>());
  let last = finishes.get(entry);
  if (!last) finishes.set(entry, (last = newStretch(from, destination!.finishFrom(from, costs) ?? from)));
  return last;
}

/** Those that begin within so many metres. */
export function stretchesOf(graph: CornerGraph, way: Way, within = Infinity): Stretch[] {
  const { eye, field, finish } = way;
  const stretches = [newStretch(eye, way.entry === HOME ? finish! : field!.cornerAt(way.entry))];
  let walked = stretches[0].length;
  for (let { entry } = way; entry !== HOME && walked <= within; entry = field!.next[entry]) {
    const stretch = stretchAt(graph, way, entry);
    stretches.push(stretch);
    walked += stretch.length;
  }
  if (way.onward && walked <= within) stretches.push(way.onward);
  return stretches;
}

export const zonesEntered = ({ zones }: CornerGraph, stretch: Stretch): readonly number[] =>
  (stretch.zones ??= stretch.link ? zones.barriersAt(stretch.to) : zones.passage(stretch.from, stretch.to).entered);

export function legOf(graph: CornerGraph, way: Way): Leg {
  const { eye, metres, field } = way;
  let end: Point = way.finish!;
  for (let { entry } = way; entry !== HOME; entry = field!.next[entry]) {
    const corner = field!.cornerAt(entry);
    const aim = aimAt(graph.navmesh, corner);
    const link = corner.walls ? undefined : stretchAt(graph, way, entry).link;
    if (link || distance(eye, aim) > PASSED)
      return { x: aim.x, y: aim.y, metres, isLast: false, bend: bendAt(graph.navmesh, corner), link, corner };
    end = stretchAt(graph, way, entry).to;
  }
  return { x: end.x, y: end.y, metres, isLast: !way.onward, bend: null, link: undefined, corner: undefined };
}

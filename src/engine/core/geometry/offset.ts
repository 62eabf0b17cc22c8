// The line that runs at a distance to the left of some edges, and the corners at which it juts out.
import { along, directionTo, leftOf, type Point } from './region.ts';

/** A straight piece of an outline, with unit vectors along it and along the piece after it. */
export interface Edge {
  a: Point;
  b: Point;
  direction: Point;
  onward: Point;
}

/** A corner of an offset line that juts to its left. */
export interface Jut extends Point {
  /** The end of the edge that it goes round. */
  vertex: Point;
  /** Unit vectors along the offset line, away from the corner. */
  walls: [Point, Point];
}

/** The cosine of the sharpest turn that runs out to a point, about 96°. A sharper one is cut square. */
const MITRED = -1 / 9;
/** The cosine of a hollow turn so slight that rounding could not tell its two sides apart. */
const SLIGHT = 0.99;
/** The cosine of a turn so sharp that rounding may have changed the side to which it goes. */
const REVERSED = -0.999;
const STRAIGHT = 1e-6;

const opposite = ({ x, y }: Point): Point => ({ x: -x, y: -y });

export function edgesRound<P extends Point>(ring: readonly P[]): (Edge & { a: P; b: P })[] {
  const directions = ring.map((a, i) => directionTo(a, ring[(i + 1) % ring.length]));
  return ring.map((a, i) => {
    const next = (i + 1) % ring.length;
    return { a, b: ring[next], direction: directions[i], onward: directions[next] };
  });
}

/** The points by which the offset line goes round the end of an edge. Those that jut are added to `juts`. */
export function turnAt({ b: vertex, direction, onward }: Edge, metres: number, juts: Jut[] = []): Point[] {
  const sine = direction.x * onward.y - direction.y * onward.x;
  const cosine = direction.x * onward.x + direction.y * onward.y;
  const [before, after] = [along(vertex, leftOf(direction), metres), along(vertex, leftOf(onward), metres)];
  const mitre = (): Point => along(before, direction, (-metres * sine) / (1 + cosine));
  if (Math.abs(sine) < STRAIGHT && cosine > 0) return [];
  if (sine >= STRAIGHT) return cosine > SLIGHT ? [mitre()] : [before, vertex, after];
  const jut = ({ x, y }: Point, back: Point, on: Point): Point => {
    juts.push({ x, y, vertex, walls: [opposite(back), on] });
    return { x, y };
  };
  if (cosine > MITRED) return [jut(mitre(), direction, onward)];
  const overrun = (metres * Math.sqrt((1 - cosine) / 2)) / (1 + Math.sqrt(Math.max(1 + cosine, 0) / 2));
  const [first, second] = [along(before, direction, overrun), along(after, onward, -overrun)];
  const across = directionTo(first, second);
  return [jut(first, direction, across), jut(second, across, onward)];
}

/** The offset line of edges that follow each other. It crosses itself in hollows. */
export const offsetLine = (edges: readonly Edge[], metres: number, juts?: Jut[]): Point[] =>
  edges.flatMap((edge) => turnAt(edge, metres, juts));

/** The offset line of a whole ring. It loops in the slightest hollow, so a ring that is shrunk away winds round nothing. */
export const offsetRing = (ring: readonly Point[], metres: number): Point[] =>
  edgesRound(ring).flatMap((edge) => {
    const { b, direction, onward } = edge;
    if (direction.x * onward.x + direction.y * onward.y < REVERSED)
      return turnAt({ ...edge, onward: opposite(direction) }, metres);
    const isHollow = direction.x * onward.y > direction.y * onward.x;
    return isHollow ? [along(b, leftOf(direction), metres), b, along(b, leftOf(onward), metres)] : turnAt(edge, metres);
  });

/** A ring that winds once or more round all that lies up to so many metres to the left of the edges. */
export function strokeOf(edges: readonly Edge[], metres: number, juts?: Jut[]): Point[] {
  const [first, last] = [edges[0], edges.at(-1)!];
  const outer = [
    along(first.a, leftOf(first.direction), metres),
    ...offsetLine(edges, metres, juts),
    along(last.b, leftOf(last.onward), metres),
  ];
  return [first.a, ...edges.map(({ b }) => b), ...outer.reverse()];
}

// Follows the outer boundary of each region, to a fraction of a pixel.
import {
  areaOf,
  boundsOf,
  directionTo,
  distanceToSegment,
  type Box,
  type Point,
} from '../../engine/core/geometry/region.ts';
import { difference, mix, shareIn, type Regions } from './pixels.ts';
import { FRAME, LINE } from './regions.ts';

/** One for each side of a pixel on the boundary. */
export interface EdgePoint extends Point {
  /** The region on the other side. */
  beside: number;
  /** The corner of the grid at which that side starts, counted along the rows. */
  corner: number;
}

export interface Boundary {
  label: number;
  color: number;
  /** Clockwise on the screen. */
  points: EdgePoint[];
  /** The indices of the points at which another region comes beside it: its junctions. */
  changes: number[];
  /** Holes included. */
  area: number;
  box: Box;
  /** How many points lie beside each other region. */
  contacts: Map<number, number>;
}

/** East, south, west and north: a step, and the pixel to the right of it as seen from the corner where it starts. */
const [STEP_X, STEP_Y] = [
  [1, 0, -1, 0],
  [0, 1, 0, -1],
];
const [RIGHT_X, RIGHT_Y] = [
  [0, -1, -1, 0],
  [0, 0, -1, -1],
];

function follow({ width, height, labels, colors, tones, noise }: Regions, first: number): EdgePoint[] {
  const label = labels[first];
  const [startX, startY] = [first % width, Math.floor(first / width)];
  let [x, y, way] = [startX, startY, 0];
  const rightOf = (heading: number): number => {
    const column = x + RIGHT_X[heading & 3];
    const row = y + RIGHT_Y[heading & 3];
    return column < 0 || row < 0 || column >= width || row >= height ? FRAME : row * width + column;
  };
  const isOwn = (i: number): boolean => i !== FRAME && labels[i] === label;
  /** A pixel of an outline is no blend, and says nothing of where the edge runs. */
  const shareAt = (i: number, inner: number, outer: number): number => {
    if (colors[i] === tones[i]) return Number(i === inner);
    const share = shareIn(colors[i], tones[outer], tones[inner]);
    return difference(colors[i], mix(tones[outer], tones[inner], share)) > LINE + 2 * noise
      ? Number(i === inner)
      : share;
  };
  const points: EdgePoint[] = [];
  do {
    const inner = rightOf(way);
    const outer = rightOf(way + 3);
    // The shares of the inner colour in the two pixels add up to where the edge runs between them.
    const outwards = outer === FRAME ? 0 : shareAt(inner, inner, outer) + shareAt(outer, inner, outer) - 1;
    points.push({
      x: x + STEP_X[way] / 2 + outwards * STEP_Y[way],
      y: y + STEP_Y[way] / 2 - outwards * STEP_X[way],
      beside: outer === FRAME ? FRAME : labels[outer],
      corner: y * (width + 1) + x,
    });
    x += STEP_X[way];
    y += STEP_Y[way];
    way = (!isOwn(rightOf(way)) ? way + 1 : isOwn(rightOf(way + 3)) ? way + 3 : way) & 3;
  } while (x !== startX || y !== startY || way !== 0);
  return points;
}

export function contactsOf(points: readonly EdgePoint[]): Map<number, number> {
  const contacts = new Map<number, number>();
  for (let i = 0, start = 0; i < points.length; i++) {
    const { beside } = points[i];
    if (i + 1 < points.length && points[i + 1].beside === beside) continue;
    contacts.set(beside, (contacts.get(beside) ?? 0) + i + 1 - start);
    start = i + 1;
  }
  return contacts;
}

/** Points to either side of a junction over which a boundary is judged, and the least cosine of a straight run. */
const RUN = 9;
const STRAIGHT = 0.95;

/**
 * For each junction with another region, whether a boundary runs straight on through it. Where one thing goes behind
 * another, the edge of the one in front does.
 */
export function straightsAt({ points, changes }: Boundary, label: number): boolean[] {
  return changes
    .filter((i) => points[i].beside === label || points.at(i - 1)!.beside === label)
    .map((i) => {
      const [a, b, c, d] = [-RUN - 1, -3, 2, RUN].map((step) => points.at((i + step) % points.length)!);
      const [before, after] = [directionTo(a, b), directionTo(c, d)];
      return before.x * after.x + before.y * after.y > STRAIGHT && distanceToSegment(a, d, points[i]) < 1.5;
    });
}

function boundaryFrom(regions: Regions, first: number): Boundary {
  const label = regions.labels[first];
  const points = follow(regions, first);
  const changes = [...points.keys()].filter((i) => points[i].beside !== points[(i || points.length) - 1].beside);
  const [area, box] = [areaOf([points]), boundsOf([points])];
  return { label, color: regions.means[label], points, changes, area, box, contacts: contactsOf(points) };
}

/** By label. */
export function findBoundaries(regions: Regions): Map<number, Boundary> {
  const { labels } = regions;
  const firsts = new Int32Array(regions.means.length).fill(-1);
  for (let i = 0; i < labels.length; i++) if (firsts[labels[i]] < 0) firsts[labels[i]] = i;
  return new Map(
    [...firsts].filter((first) => first >= 0).map((first) => [labels[first], boundaryFrom(regions, first)]),
  );
}

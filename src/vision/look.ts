// A look laid out: each part's place follows from its relation to an earlier one.
import { along, boundsOf, centreOf, contains, type Point } from '../engine/core/geometry/region.ts';
import { nameKey } from '../engine/core/input/names.ts';
import { cos, sin } from '../engine/core/numeric/portable-math.ts';
import type { Color, LookSpec, ShapeType } from './look-schema.ts';
import { areaOfPose, FIGURES, outlineOfPose, type Pose } from './shapes/figures.ts';

/** In metres from the middle of the look, with y down. */
export interface Part extends Pose {
  type: ShapeType;
  color: Color;
  /** The side of a square of its area. */
  extent: number;
  /** The index of the part that it is placed by, or -1, and how it lies to that. */
  of: number;
  hour: number;
  isInside: boolean;
}

export interface Look {
  parts: Part[];
  /** Metres across, the longer way. */
  size: number;
  /** Equal for looks that differ in nothing but their scale. */
  signature: string;
}

/** Metres across a first part that has no size. A later one is this share of the part that it is placed by. */
export const USUAL_SIZE = 1;
const USUAL_SHARE = { inside: 0.4, outside: 0.7 };
/** The share of the way to where it would just touch that a part is moved: one inside keeps clear, one outside overlaps. */
const MOVED = { inside: 0.8, outside: 0.94 };

function poseOf({ shape, size, rotation = 0 }: LookSpec[string], usual: number): Pose {
  const [width, height = width / 2] = [size ?? usual].flat();
  const isEven = !Array.isArray(size);
  const figure = shape === 'triangle' && !isEven ? FIGURES.anyTriangle : FIGURES[shape];
  const { minX, maxX } = boundsOf([figure.outline([1, 1, 0])]);
  const sizes = [width / (maxX - minX), figure === FIGURES.anyTriangle ? height : height / 2, 0];
  return { x: 0, y: 0, figure, rotation: rotation * (Math.PI / 180), sizes };
}

/** How far a pose at the centre of another can go in a direction before it sticks out of it or, from `outside`, is clear of it. */
function travel(pose: Pose, base: Pose, direction: Point, outside: boolean): number {
  const fixed = outlineOfPose(base);
  const rim = (corners: Point[]): Point[] =>
    corners.flatMap((a, i) => {
      const b = corners[(i + 1) % corners.length];
      return [a, { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }];
    });
  let [near, far] = [0, 4 * (Math.max(...pose.sizes) + Math.max(...base.sizes))];
  for (let halving = 0; halving < 16; halving++) {
    const moved = outlineOfPose({ ...pose, ...along(base, direction, (near + far) / 2) });
    const within = rim(moved).map(({ x, y }) => contains([fixed], x, y));
    const goesOn = outside
      ? within.includes(true) || rim(fixed).some(({ x, y }) => contains([moved], x, y))
      : !within.includes(false);
    if (goesOn) near = (near + far) / 2;
    else far = (near + far) / 2;
  }
  return near;
}

function layOut(spec: LookSpec): Look {
  const names = Object.keys(spec).map(nameKey);
  const parts: Part[] = [];
  for (const written of Object.values(spec)) {
    const { hour = 0, isInside = false, of: name = '' } = written.is ?? {};
    const [of, where] = [names.indexOf(name), isInside ? 'inside' : 'outside'] as const;
    const base = parts[of] as Part | undefined;
    const pose = poseOf(written, base ? USUAL_SHARE[where] * 2 * base.sizes[0] : USUAL_SIZE);
    const direction = { x: sin((hour * Math.PI) / 6), y: -cos((hour * Math.PI) / 6) };
    const at = base && along(base, direction, hour === 0 ? 0 : MOVED[where] * travel(pose, base, direction, !isInside));
    const { shape: type, color } = written;
    parts.push({ ...pose, ...at, type, color, extent: Math.sqrt(areaOfPose(pose)), of, hour, isInside });
  }
  const box = boundsOf(parts.map(outlineOfPose));
  const middle = centreOf(box);
  for (const part of parts) Object.assign(part, { x: part.x - middle.x, y: part.y - middle.y });
  const size = Math.max(box.maxX - box.minX, box.maxY - box.minY);
  const marks = parts.map(({ type, color, x, y, extent }) => [
    type,
    color,
    ...[x, y, extent].map((value) => Math.round((20 * value) / size)),
  ]);
  return { parts, size, signature: marks.sort().join() };
}

const laidOut = new WeakMap<LookSpec, Look>();

export function lookOf(spec: LookSpec): Look {
  if (!laidOut.has(spec)) laidOut.set(spec, layOut(spec));
  return laidOut.get(spec)!;
}

// Which figure, if any, explains a patch of a picture.
import {
  along,
  directionTo,
  distance,
  distanceToSegment,
  edgesOf,
  leftOf,
  type Point,
} from '../../engine/core/geometry/region.ts';
import { log } from '../../engine/core/numeric/portable-math.ts';
import type { EdgePoint } from './boundaries.ts';
import { areaOfPose, FIGURES, outlineOfPose, type Pose } from './figures.ts';
import { CUT, EITHER, fit, meanMiss, missesOf, MOST_POINTS, OWN, type Evidence } from './fitting.ts';
import { hiddenGuesses, momentsOf, wholeGuesses, type Moments } from './guesses.ts';
import { FRAME, labelAt } from './regions.ts';
import type { Regions } from './pixels.ts';

/** What may be one shape: a region, a part of one, or several pieces that something lies across. */
export interface Patch {
  labels: number[];
  rings: EdgePoint[][];
}

/** What is known of the regions beside a patch. */
export interface Depths {
  isBehind(label: number): boolean;
  isInFront(label: number): boolean;
}

/** A point of a figure's outline, with the region that hides it there, or the frame. */
export interface OutlinePoint extends Point {
  hiddenBy: number | undefined;
}

export interface Reading {
  pose: Pose;
  /** The lower, the likelier. */
  score: number;
  /** The typical miss of the boundary, over the slack. */
  error: number;
  /** The share of the figure's area that shows. */
  shown: number;
  trace: OutlinePoint[];
  /** Whether all of the boundary lies on the figure. */
  isWhole: boolean;
  /** Whether enough of it shows to rule out others. */
  isSure: boolean;
}

/** The least share of a shape that is completed. */
const ENOUGH = 0.33;
/** The share of an outline that may run where there is plainly nothing. */
const MOST_EXPOSED = 0.06;
/** A smaller patch, across in slacks, would fit anything. */
const FEWEST = 15;
const TRACED = 64;

/** Pixels by which a point typically lies off the line through its near neighbours. */
function roughnessOf(ring: readonly Point[]): number {
  const offs = Float32Array.from({ length: Math.min(ring.length, MOST_POINTS) }, (_, k) => {
    const i = Math.floor(k * Math.max(ring.length / MOST_POINTS, 1));
    return distanceToSegment(ring.at(i - 2)!, ring[(i + 2) % ring.length], ring[i]);
  });
  return Math.min(offs.sort()[Math.floor(0.6 * offs.length)], 0.5);
}

export class Judge {
  private readonly moments: Moments;
  private readonly points: EdgePoint[];
  private readonly slack: number;
  private readonly isFramed: boolean;

  constructor(
    private readonly regions: Regions,
    private readonly patch: Patch,
  ) {
    this.moments = momentsOf(patch.rings);
    const total = patch.rings.reduce((sum, { length }) => sum + length, 0);
    const stride = Math.max(total / MOST_POINTS, 1);
    // Taking each point with its neighbours smooths the steps of a picture that is not anti-aliased.
    this.points = patch.rings.flatMap((ring) =>
      Array.from({ length: Math.floor(ring.length / stride) }, (_, k) => {
        const i = Math.floor(k * stride);
        const [before, { x, y, beside, corner }, after] = [ring.at(i - 1)!, ring[i], ring[(i + 1) % ring.length]];
        return { x: (before.x + 4 * x + after.x) / 6, y: (before.y + 4 * y + after.y) / 6, beside, corner };
      }),
    );
    this.isFramed = this.points.some(({ beside }) => beside === FRAME);
    const across = Math.sqrt(this.moments.area);
    // In a small shape, roughness is its corners.
    const rough = Math.min(0.2 + 1.5 * roughnessOf(patch.rings[0]), 0.02 * across);
    this.slack = Math.max(regions.noise > 0 ? 0.45 : 0.3, rough) + 0.01 * across;
  }

  /** Whether it could look regular by chance, were it a scrap of something behind. */
  get isSmall(): boolean {
    return Math.sqrt(this.moments.area) < 2 * FEWEST * this.slack;
  }

  /** The figure that all of the boundary lies on. */
  whole(): Reading | undefined {
    if (this.isFramed) return undefined;
    const depths = { isBehind: () => true, isInFront: () => false };
    const evidence = this.evidenceFor(depths);
    const near = 2 * this.slack + 0.03 * Math.sqrt(this.moments.area);
    const guesses = wholeGuesses(evidence, this.moments).filter((pose) => meanMiss(pose, evidence) < near);
    const [best] = this.readings(guesses, evidence, depths);
    return best?.isWhole ? best : undefined;
  }

  /** The figure that the patch is a part of. */
  completed(depths: Depths): Reading | undefined {
    const evidence = this.evidenceFor(depths);
    const guesses = wholeGuesses(evidence, this.moments);
    if (evidence.roles.some((role) => role !== OWN)) guesses.push(...hiddenGuesses(evidence, this.moments));
    const [best] = this.readings(guesses, evidence, depths);
    if (!best) return undefined;
    const cut = evidence.roles.filter((role) => role === CUT).length / evidence.roles.length;
    if (best.isWhole) return { ...best, isSure: !this.isSmall || cut < 0.2 };
    const across = Math.sqrt(this.moments.area) / this.slack;
    // No other figure has the corner of a triangle.
    const isPlain = best.pose.figure === FIGURES.triangle && !this.isSmall;
    const isSure = best.shown >= ENOUGH && across >= FEWEST && (isPlain || this.isBounded(best, evidence, depths));
    return { ...best, isSure };
  }

  private evidenceFor({ isBehind, isInFront }: Depths): Evidence {
    const roleOf = ({ beside }: EdgePoint): number =>
      beside === FRAME || this.patch.labels.includes(beside)
        ? CUT
        : isBehind(beside)
          ? OWN
          : isInFront(beside)
            ? CUT
            : EITHER;
    return { points: this.points, roles: this.points.map(roleOf), slack: this.slack };
  }

  /** Those that fit, the likeliest first. */
  private readings(guesses: Pose[], evidence: Evidence, depths: Depths): Reading[] {
    const isLike = (a: Pose, b: Pose): boolean =>
      a.figure === b.figure && distance(a, b) + Math.abs(a.sizes[0] - b.sizes[0]) < this.slack / 2;
    return guesses
      .filter((pose) => fit(pose, evidence))
      .filter((pose, i, fitted) => fitted.findIndex((other) => isLike(other, pose)) === i)
      .flatMap((pose) => this.read(pose, evidence, depths) ?? [])
      .sort((a, b) => a.score - b.score);
  }

  /** A corner or a gentle curve could belong to a figure of any size, of which too little shows. */
  private isBounded(reading: Reading, evidence: Evidence, depths: Depths): boolean {
    const { pose, shown, error } = reading;
    const larger = { ...pose, sizes: pose.sizes.map((size) => size * Math.max(Math.sqrt(shown / 0.2), 1.4)) };
    const rival = fit(larger, evidence, 0) && this.read(larger, evidence, depths);
    return !rival || rival.error > 1.15 * error + 0.1;
  }

  private read(pose: Pose, { points, roles, slack }: Evidence, depths: Depths): Reading | undefined {
    const misses = missesOf(pose, points);
    let [squares, met, either, cut] = [0, 0, 0, 0];
    roles.forEach((role, i) => {
      if (role !== OWN && misses[i] < -2 * slack) cut++;
      else if (role !== CUT || misses[i] > slack) {
        squares += Math.min(misses[i] * misses[i], 16 * slack * slack);
        met++;
        either += role === EITHER ? 1 : 0;
      }
    });
    const error = Math.sqrt(squares / met) / slack;
    if (!(error < 1) || met < Math.max(8, ENOUGH * points.length)) return undefined;
    const trace = this.trace(pose);
    const hidden = trace.flatMap(({ hiddenBy }) => hiddenBy ?? []);
    const exposed =
      hidden.filter((label) => label !== FRAME && !this.patch.labels.includes(label) && depths.isBehind(label)).length /
      trace.length;
    const shown = this.moments.area / areaOfPose(pose);
    if (exposed > MOST_EXPOSED || shown > 1.2) return undefined;
    const isWhole = cut <= 1 && !this.isFramed && hidden.length <= 0.08 * trace.length && shown > 0.9;
    // Whatever explains more of the boundary is likelier, and it would be chance for a cut to leave a regular shape.
    const score =
      log(error * error + 0.05) +
      pose.figure.rarity +
      10 * exposed -
      (1.5 * either) / points.length +
      0.3 * Math.max(0.6 - shown, 0) -
      (isWhole && !isLeftByCuts(pose) ? 0.6 : 0);
    return { pose, score, error, shown, trace, isWhole, isSure: isWhole };
  }

  /** The outline shows where the patch lies just inside it, and does not go on outside it. */
  private trace(pose: Pose): OutlinePoint[] {
    const { regions } = this;
    const sides = edgesOf([outlineOfPose(pose)]);
    const spacing = sides.reduce((sum, [a, b]) => sum + distance(a, b), 0) / TRACED;
    const depth = 0.6 + this.slack;
    const trace: OutlinePoint[] = [];
    let next = spacing / 2;
    for (const [a, b] of sides) {
      const [length, direction] = [distance(a, b), directionTo(a, b)];
      for (; next < length; next += spacing) {
        const { x, y } = along(a, direction, next);
        // At a corner, a step straight in would leave the figure again by its other side.
        const isCorner = sides.length < 20 && Math.min(next, length - next) < 2 * depth;
        const inwards = isCorner ? directionTo({ x, y }, pose) : leftOf(direction);
        const isOff = labelAt(regions, along({ x, y }, inwards, this.slack)) === FRAME;
        const inner = isOff ? FRAME : labelAt(regions, along({ x, y }, inwards, isCorner ? 2 * depth : depth));
        const shows =
          this.patch.labels.includes(inner) &&
          labelAt(regions, along({ x, y }, leftOf(direction), -2 * depth)) !== inner;
        trace.push({ x, y, hiddenBy: shows ? undefined : inner });
      }
      next -= length;
    }
    return trace;
  }
}

/** A straight edge across a circle leaves a semicircle, and across any corner a triangle. */
export const isLeftByCuts = ({ figure }: Pose): boolean =>
  figure === FIGURES.semicircle || figure === FIGURES.anyTriangle;

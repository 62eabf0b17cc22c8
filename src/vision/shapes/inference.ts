// From regions to shapes: those that show whole first, and then those behind them.
import { areaOf, centreOf, distanceToBox } from '../../engine/core/geometry/region.ts';
import { findBackground, isAlike } from './background.ts';
import { contactsOf, straightsAt, type Boundary } from './boundaries.ts';
import { divisionsOf } from './dividing.ts';
import { isLeftByCuts, Judge, type Patch, type Reading } from './judging.ts';
import { FRAME } from './regions.ts';
import type { Regions } from './pixels.ts';

/** A shape. One with no reading is irregular. */
export interface Finding extends Patch {
  reading: Reading | undefined;
}

/** Square pixels, and the least area for each point of a boundary. Anything less is a speck or a stroke. */
const SMALLEST = 14;
const THINNEST = 0.6;
/** Only the largest so many regions are made out, with so many tries at completing, which bounds the work on a photograph. */
const MOST_TRIES = 3000;
const MOST_REGIONS = 1000;
const MOST_PIECES = 4;
const MOST_PARTS = 4;

const findingOf = (patch: Patch, reading?: Reading): Finding => ({
  ...patch,
  reading: reading?.isSure ? reading : undefined,
});

class Inference {
  readonly findings: Finding[] = [];
  private readonly ground: Set<number>;
  /** The regions that show all of a regular shape, and so lie in front of their neighbours. */
  private readonly wholes = new Map<number, Reading>();
  private readonly open: Set<Boundary>;
  private tries = 0;

  constructor(
    private readonly regions: Regions,
    private readonly boundaries: ReadonlyMap<number, Boundary>,
    private readonly isWall: (color: number) => boolean,
  ) {
    const all = [...boundaries.values()];
    const { labels, doubtful } = findBackground(regions, all);
    this.ground = labels;
    const candidates = all
      .filter(({ label, color }) => !isWall(color) && (!labels.has(label) || doubtful.has(label)))
      .filter(({ area, points }) => area >= Math.max(SMALLEST, THINNEST * points.length));
    this.open = new Set(candidates.sort((a, b) => b.area - a.area).slice(0, MOST_REGIONS));
  }

  run(): Finding[] {
    for (const boundary of this.open) {
      const judge = new Judge(this.regions, this.patchOf([boundary]));
      const reading = judge.whole();
      const isGround = this.ground.has(boundary.label);
      const isScreened = (): boolean =>
        [...boundary.contacts.keys()].some((label) => this.straightsOf(label, [boundary.label]).includes(true));
      // What has the colour of the background is a gap between shapes, unless it is plainly one itself.
      if (reading && !((isLeftByCuts(reading.pose) || judge.isSmall) && (isGround || isScreened()))) {
        this.wholes.set(boundary.label, reading);
        this.ground.delete(boundary.label);
      } else if (isGround) this.open.delete(boundary);
    }
    for (const boundary of this.open) {
      const patch = this.patchOf([boundary]);
      const whole = this.wholes.get(boundary.label);
      if (this.join(boundary)) continue;
      this.open.delete(boundary);
      this.findings.push(
        ...(whole
          ? [{ ...patch, reading: whole }]
          : (this.explain(patch, MOST_PARTS) ?? [{ ...patch, reading: undefined }])),
      );
    }
    return this.findings;
  }

  /** A wall that lies in front cuts a shape as the frame does: what it leaves is no whole, however regular. */
  private patchOf(pieces: readonly Boundary[]): Patch {
    const labels = pieces.map(({ label }) => label);
    const rings = pieces.map(({ points, contacts }) => {
      const walls = [...contacts.keys()].filter(
        (label) => label !== FRAME && this.isWall(this.regions.means[label]) && this.screens(label, labels),
      );
      return walls.length === 0
        ? points
        : points.map((point) => (walls.includes(point.beside) ? { ...point, beside: FRAME } : point));
    });
    return { labels, rings };
  }

  /** A neighbour whose own outer boundary does not touch a patch lies all round it. */
  private encloses(label: number, labels: readonly number[]): boolean {
    return (
      label !== FRAME &&
      labels.some(
        (own) => this.boundaries.get(own)!.contacts.has(label) && !this.boundaries.get(label)!.contacts.has(own),
      )
    );
  }

  private liesBehind(label: number, labels: readonly number[]): boolean {
    return (this.ground.has(label) && !this.screens(label, labels)) || this.encloses(label, labels);
  }

  private screens(label: number, labels: readonly number[]): boolean {
    const straights = this.straightsOf(label, labels);
    return straights.length > 0 && !straights.includes(false);
  }

  private straightsOf(label: number, labels: readonly number[]): boolean[] {
    return label === FRAME ? [] : labels.flatMap((own) => straightsAt(this.boundaries.get(label)!, own));
  }

  /** It is taken to lie on the background or, failing that, on one of its two chief neighbours. */
  private complete(patch: Patch): Reading | undefined {
    const { labels, rings } = patch;
    if (areaOf(rings) < SMALLEST || this.tries++ > MOST_TRIES) return undefined;
    const judge = new Judge(this.regions, patch);
    const points = rings.flat();
    const contacts = [...contactsOf(points)].filter(([label]) => label !== FRAME && !labels.includes(label));
    const behind = contacts.filter(([label]) => this.liesBehind(label, labels));
    const inFront = contacts.flatMap(([label]) => (this.wholes.has(label) || this.screens(label, labels) ? label : []));
    const isInFront = (label: number): boolean => inFront.includes(label);
    const isBehind = (label: number): boolean =>
      behind.some(([other]) => other === label) || (this.ground.has(label) && !this.screens(label, labels));
    const isOnGround = behind.reduce((sum, [, count]) => sum + count, 0) > 0.15 * points.length;
    const onGround = isOnGround ? judge.completed({ isBehind, isInFront }) : undefined;
    if (onGround?.isSure) return onGround;
    const others = contacts
      .filter(
        ([label, count]) =>
          count > 0.25 * points.length && !isInFront(label) && (behind.length > 1 || !isBehind(label)),
      )
      .flatMap(([backdrop]) => judge.completed({ isBehind: (label) => label === backdrop, isInFront }) ?? [])
      .sort((a, b) => a.score - b.score);
    return others.find(({ isSure }) => isSure) ?? onGround;
  }

  /** One shape, or several of one colour. */
  private explain(patch: Patch, mostParts: number): Finding[] | undefined {
    const reading = this.complete(patch);
    return reading ? [findingOf(patch, reading)] : this.divide(patch, mostParts);
  }

  /** Into two if that will do, and otherwise into more. */
  private divide(patch: Patch, mostParts: number): Finding[] | undefined {
    const begun: [Finding, Patch][] = [];
    for (const parts of mostParts > 1 ? divisionsOf(patch) : []) {
      const [small, large] = parts.sort((a, b) => a.rings[0].length - b.rings[0].length);
      const first = findingOf(small, this.complete(small));
      const reading = first.reading && this.complete(large);
      if (reading?.isSure) return [{ ...large, reading }, first];
      if (first.reading) begun.push([first, large]);
    }
    for (const [first, large] of begun.slice(0, 2)) {
      const rest = this.divide(large, mostParts - 1);
      if (rest) return [...rest, first];
    }
    return undefined;
  }

  /** Pieces of one colour on either side of something may be one shape behind it. */
  private join(piece: Boundary): boolean {
    const screens = [...piece.contacts.keys()].filter(
      (label) => label !== FRAME && !this.liesBehind(label, [piece.label]),
    );
    const away = ({ box }: Boundary): number => distanceToBox(centreOf(box), piece.box);
    const mates = [...new Set(screens.flatMap((screen) => [...this.boundaries.get(screen)!.contacts.keys()]))]
      .flatMap((label) => this.boundaries.get(label) ?? [])
      .filter((other) => other !== piece && this.open.has(other) && isAlike(this.regions, other, piece))
      .filter((other) => !this.wholes.has(other.label) || !this.wholes.has(piece.label))
      .sort((a, b) => away(a) - away(b))
      .slice(0, MOST_PIECES - 1);
    for (const others of mates.length > 1 ? [mates, ...mates.map((mate) => [mate])] : mates.map((mate) => [mate])) {
      const patch = this.patchOf([piece, ...others]);
      const reading = this.complete(patch);
      if (!reading) continue;
      for (const joined of [piece, ...others]) this.open.delete(joined);
      this.findings.push(findingOf(patch, reading));
      return true;
    }
    return false;
  }
}

/** A region with the colour of a wall is never a shape. */
export const findShapes = (
  regions: Regions,
  boundaries: ReadonlyMap<number, Boundary>,
  isWall: (color: number) => boolean,
): Finding[] => new Inference(regions, boundaries, isWall).run();

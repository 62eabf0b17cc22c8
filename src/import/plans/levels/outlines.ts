// Thins traced outlines to their true corners, so that none crosses another and sheets agree along their seams.
import { boxBetween, BoxIndex } from '../../../engine/core/geometry/box-index.ts';
import {
  areaOf,
  boundsOf,
  contains,
  crossing,
  distance,
  distanceToSegment,
  nearestOnSegment,
} from '../../../engine/core/geometry/region.ts';
import { bendsOf } from '../../../engine/core/geometry/simplify.ts';
import { best } from '../shapes.ts';
import { NONE } from './spots.ts';
import type { Corner, Trace } from './tracing.ts';

/** Metres by which an outline may stray from a wall, from a seam between sheets, and from the ground's height. */
const STRAY = { wall: 0.025, seam: 0.12, height: 0.07 };
const MOST_REPAIRS = 40;

/** Where a wire or the tip of a leaf crosses a single link. */
const isPinhole = (ring: Trace): boolean =>
  ring.length <= 4 && Math.abs(areaOf([ring.map(({ corner }) => corner)])) < 0.002;

/** The stretches of a ring from each kept corner to the next, both included. */
function stretchesOf(ring: Trace, kept: Set<Corner>): Trace[] {
  const starts = ring.flatMap(({ corner }, i) => (kept.has(corner) ? i : []));
  return starts.map((start, k) =>
    k + 1 < starts.length
      ? ring.slice(start, starts[k + 1] + 1)
      : [...ring.slice(start), ...ring.slice(0, starts[0] + 1)],
  );
}

function bendsIn(stretch: Trace): Corner[] {
  const corners = stretch.map(({ corner }) => corner);
  const within = stretch[0].beyond === NONE ? STRAY.wall : STRAY.seam;
  const off = (a: Corner, b: Corner, corner: Corner): number => {
    const foot = nearestOnSegment(a, b, corner);
    const z = a.z + ((b.z - a.z) * distance(a, foot)) / (distance(a, b) || 1);
    return Math.max(distance(foot, corner) / within, Math.abs(z - corner.z) / STRAY.height);
  };
  return bendsOf(corners, 1, off).map((i) => corners[i]);
}

/** The stretches whose chords cross, touch or leap over another, anywhere but at a corner that they share. */
function clashing(stretches: Trace[]): Trace[] {
  const chords = stretches.map((stretch) => ({ stretch, a: stretch[0].corner, b: stretch.at(-1)!.corner }));
  const index = new BoxIndex(chords, ({ a, b }) => boxBetween(a, b));
  type Chord = (typeof chords)[number];
  const touches = ({ a, b }: Chord, corner: Corner): boolean =>
    corner !== a && corner !== b && distanceToSegment(a, b, corner) < 1e-4;
  const clash = (one: Chord, other: Chord): boolean => {
    const shared = [other.a, other.b].filter((corner) => corner === one.a || corner === one.b).length;
    if (shared === 2 || touches(one, other.a) || touches(one, other.b)) return true;
    return (
      touches(other, one.a) || touches(other, one.b) || (shared === 0 && crossing(one.a, one.b, other.a, other.b) >= 0)
    );
  };
  const isAmiss = (chord: Chord): boolean => {
    const bypassed = [chord.stretch.map(({ corner }) => corner)];
    const leapsOver = ({ a }: Chord): boolean => a !== chord.a && a !== chord.b && contains(bypassed, a.x, a.y);
    return index
      .touching(boundsOf(bypassed))
      .some((other) => other !== chord && (clash(chord, other) || leapsOver(other)));
  };
  return chords.filter(isAmiss).map(({ stretch }) => stretch);
}

/** Takes the rings of each sheet, and gives them thinned. */
export function outlinesOf(traced: Trace[][]): Corner[][][] {
  const sheets = traced.map((sheet) => sheet.filter((ring) => !isPinhole(ring)));
  const kept = new Set<Corner>();
  const rings = sheets.flat();
  for (const ring of rings)
    ring.forEach(({ corner, beyond }, i) => beyond !== ring.at(i - 1)!.beyond && kept.add(corner));
  for (const ring of rings) {
    if (!ring.some(({ corner }) => kept.has(corner)))
      kept.add(best(ring, ({ corner }) => corner.x + 0.618 * corner.y)!.corner);
    const [only, ...others] = ring.filter(({ corner }) => kept.has(corner));
    if (others.length === 0) kept.add(best(ring, ({ corner }) => distance(corner, only.corner))!.corner);
    for (const stretch of stretchesOf(ring, kept)) for (const corner of bendsIn(stretch)) kept.add(corner);
  }
  // Where thinning has made outlines clash, corners are put back. Where there are none left, they retreat.
  for (let repair = 0; repair < MOST_REPAIRS; repair++) {
    const clashes = sheets.flatMap((sheet) => clashing(sheet.flatMap((ring) => stretchesOf(ring, kept))));
    if (clashes.length === 0) break;
    for (const stretch of clashes) {
      const [a, b] = [stretch[0].corner, stretch.at(-1)!.corner];
      const farthest = best(
        stretch.slice(1, -1),
        ({ corner }) => distanceToSegment(a, b, corner) + 1e-6 * Math.min(distance(a, corner), distance(b, corner)),
      );
      if (farthest) kept.add(farthest.corner);
      if (!farthest || repair > MOST_REPAIRS / 2)
        for (const corner of [a, b]) Object.assign(corner, corner.retreats?.shift());
    }
  }
  return sheets.map((sheet) => sheet.map((ring) => ring.flatMap(({ corner }) => (kept.has(corner) ? corner : []))));
}

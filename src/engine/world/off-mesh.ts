// Ways between two points with no ground between them: a ladder, a jump or a teleporter.
import { distance } from '../core/geometry/region.ts';
import { refuse } from '../core/input/input-error.ts';
import type { Link } from '../routing/terrain.ts';
import { SAME_LEVEL, spotAt, type Spot } from '../surface/spot.ts';
import type { Surface } from '../surface/surface.ts';
import type { Frame } from './frame.ts';
import { HUMAN } from './kinds.ts';
import type { WorldSpec } from './schema.ts';

/** One direction of what a world writes. Both directions have the same `spec`. */
export interface OffMeshLink extends Link {
  name: string;
  spec: WorldSpec['links'][number];
}

type Ground = Frame & { surface: Surface; floors: { elevation: number }[] };

/** Metres by which an end may miss the ground. */
const BESIDE = 0.3;

/** Their ids follow those of the `others`. */
export function offMeshLinksOf(written: WorldSpec['links'], site: Ground, others: readonly Link[]): OffMeshLink[] {
  const first = others.reduce((least, { id }) => Math.min(least, id), 0) - 1;
  const ways = written.flatMap((spec, i) => {
    const [from, to] = (['from', 'to'] as const).map((end): Spot => {
      const { z } = spec[end];
      const spot = spotAt(site.local(spec[end]), z ?? site.floors[0].elevation);
      const ground = site.surface.nearest(spot, BESIDE);
      if (!ground || Math.abs(ground.z - (z ?? ground.z)) > SAME_LEVEL)
        refuse(['world', 'links', i, end], 'this end of the link is not on the ground');
      return spotAt(spot, ground.z);
    });
    // A search takes no way to be shorter than the straight line.
    const metres = Math.max(HUMAN.speed * spec.takes, distance(from, to), 0.1);
    const both = { name: spec.name ?? `link ${i + 1}`, spec, metres, flow: spec.capacity / Math.max(spec.takes, 0.5) };
    return [{ ...both, from, to }, ...(spec.oneWay ? [] : [{ ...both, from: to, to: from }])];
  });
  return ways.map((way, index) => ({ ...way, id: first - index, by: 'link', index }));
}

type Triple = [x: number, y: number, z: number];

export function describeLink(
  { origin }: Frame,
  { name, from, to, spec }: OffMeshLink,
): { name: string; from: Triple; to: Triple; manual: boolean } {
  const triple = ({ x, y, z }: Spot): Triple => [x + origin.x, y + origin.y, z];
  return { name, from: triple(from), to: triple(to), manual: spec.manual };
}

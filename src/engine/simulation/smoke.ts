// Smoke, for programs, and what is doubtful about a fire model's slices.
import { problemAt, refuse, type Problem } from '../core/input/input-error.ts';
import { spotAt } from '../surface/spot.ts';
import type { Air } from '../world/smoke-schema.ts';
import type { World } from '../world/world.ts';
import type { Position, Position3 } from './api.ts';
import type { Setting } from './setting.ts';

/** A point with no z is on the floor written first. */
export function smokeAt({ site, smoke }: World, point: Position | Position3): Air {
  if (!Array.isArray(point) || point.length < 2 || !point.every(Number.isFinite))
    refuse([], 'expected [x, y] or [x, y, z]');
  const local = site.local({ x: point[0], y: point[1] });
  return smoke.airAt(point[2] === undefined ? site.spotOn(local, {}, []) : spotAt(local, point[2]));
}

export function smokeWarnings({ world, spec }: Setting): Problem[] {
  const path = ['smoke', spec.smoke.findIndex((entry) => !('area' in entry))];
  const slices = world.smoke.slices.flat();
  if (slices.length === 0) return [];
  const clear = world.site.floors.filter((_, floor) => world.smoke.slices[floor].length === 0);
  const gases = { co: 'CARBON MONOXIDE', co2: 'CARBON DIOXIDE', o2: 'OXYGEN' };
  const lacking = Object.entries(gases).flatMap(([key, gas]) =>
    slices.some(({ quantity }) => quantity === key) ? [] : gas,
  );
  return [
    ...clear.map(({ name }) => `the fire has no slice above the floor "${name}", so its air stays fresh`),
    ...(lacking.length > 0
      ? [`the fire has no VOLUME FRACTION of ${lacking.join(' or ')}, so doses leave that out`]
      : []),
  ].map((text) => problemAt(path, text));
}

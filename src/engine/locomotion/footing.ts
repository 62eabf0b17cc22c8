// Keeps people's feet on the ground, and slows them on stairs, on slopes and in slow zones.
import type { Spot } from '../surface/spot.ts';
import type { Ground } from '../surface/surface.ts';
import { hypot } from '../core/numeric/portable-math.ts';
import type { Deps } from './deps.ts';

/** Metres that stairs add to the radius of personal space, since people keep a tread or two apart. */
const TREAD = 0.08;

const spot: Spot = { x: 0, y: 0, z: 0 };
const ground: Ground = { z: 0, face: undefined };

/** Call it after moving. With `everyone` it sees to those who stand too, as it must when the slow zones have changed. */
export function keepFooting({ world, population }: Deps<'world' | 'population'>, everyone = false): void {
  const [{ surface }, { zoning }] = [world.site, world.ground];
  const hasZones = zoning.slowZones.items.length > 0;
  if (surface.isFlat && !hasZones && !everyone) return;
  const { bodies, columns, known } = population;
  const { position, velocity, preferred } = bodies;
  for (let slot = 0; slot < population.agents.length; slot++) {
    const isPlain = !hasZones && columns.footing[slot] === 1 && columns.tread[slot] === 0 && !bodies.driven[slot];
    if (isPlain && !everyone && !surface.relief.isUnevenAt(position[3 * slot], position[3 * slot + 1])) continue;
    if (bodies.carried[slot] || (velocity[2 * slot] === 0 && velocity[2 * slot + 1] === 0 && !everyone)) continue;
    spot.x = position[3 * slot];
    spot.y = position[3 * slot + 1];
    spot.z = ground.z = position[3 * slot + 2];
    ground.face = undefined;
    if (!surface.isFlat) surface.follow(spot, ground);
    position[3 * slot + 2] = spot.z = ground.z;
    let footing = hasZones ? zoning.paceAt(spot) : 1;
    const uphill = (ground as Ground).face?.uphill;
    if (uphill) {
      const climbs = preferred[2 * slot] * uphill.x + preferred[2 * slot + 1] * uphill.y > 0;
      const onStairs = population.valueOf(slot, climbs ? known.upstairs : known.downstairs);
      footing *= 1 + hypot(uphill.x, uphill.y) * (onStairs - 1);
    }
    const tread = uphill && uphill.x * uphill.x + uphill.y * uphill.y > 0.99 ? Math.fround(TREAD) : 0;
    if (Math.fround(footing) === columns.footing[slot] && tread === columns.tread[slot]) continue;
    columns.tread[slot] = tread;
    columns.footing[slot] = footing;
    population.embody(slot);
  }
}

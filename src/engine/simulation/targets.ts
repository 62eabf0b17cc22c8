// Whom or what a program means by a name or an id, and where that is.
import type { Agent } from '../agents/population.ts';
import { distance } from '../core/geometry/region.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import { nameKey, unknownName } from '../core/input/names.ts';
import { clamp, cos } from '../core/numeric/portable-math.ts';
import { nearestFirst } from '../decision/destinations.ts';
import type { Who } from '../decision/goal.ts';
import { entitiesAt } from '../decision/place.ts';
import { Eyes } from '../perception/cone.ts';
import type { Spot } from '../surface/spot.ts';
import { Surroundings } from '../temperament/surroundings.ts';
import type { Uses } from './resources.ts';

type Locating = Uses<'world' | 'population' | 'placed' | 'leavers' | 'direction'>;

/** A number is a person's id. A name is that of a placed body, of a thing or a kind, or of a crowd, in that order. */
export function targetOf(
  { world, population, placed, crowds }: Uses<'world' | 'population' | 'placed' | 'crowds'>,
  given: string | number,
  path: Path,
): Who {
  if (typeof given === 'number')
    return population.byId.has(given)
      ? { name: `person ${given}`, id: given }
      : refuse(path, `nobody with the id ${given} is present`);
  const key = nameKey(given);
  const [bodies, names] = [[...placed.bodies.keys()], crowds.map(({ spec }) => spec.name)];
  const body = placed.bodies.has(given) ? given : bodies.find((name) => nameKey(name) === key);
  if (body !== undefined) return { name: given, body };
  if (world.directory.matching(key).length > 0) return { name: given, place: [key] };
  if (names.some((name) => nameKey(name) === key)) return { name: given, crowds: [given] };
  const things = Array.from(world.entities.values(), ({ spec }) => spec.name);
  return refuse(path, unknownName('body, object or crowd', given, [...bodies, ...names, ...things]));
}

/** Of a thing, the point that is nearest to the one who asks, unless they are within it. */
export function locate(deps: Locating, who: Who, asker: Agent): Spot | undefined {
  const { world, population } = deps;
  if (who.body !== undefined) return deps.placed.bodies.get(who.body);
  if (who.place) {
    const here = population.spotOf(asker.slot);
    const [thing] = nearestFirst(here, entitiesAt(world, who.place), (entity) => entity);
    if (!thing) return undefined;
    const { box, at } = thing;
    const side = { x: clamp(here.x, box.minX, box.maxX), y: clamp(here.y, box.minY, box.maxY), z: at.z };
    return thing.solid && distance(side, here) > 0 ? side : at;
  }
  if (who.id === undefined || who.only) return deps.direction.open().locate(who, asker);
  const agent = population.byId.get(who.id);
  return agent && agent !== asker && !deps.leavers.has(agent) ? population.spotOf(agent.slot) : undefined;
}

/** Whether a target is within someone's vision cone, with nothing between that hides it. */
export function sees(deps: Locating & Uses<'steering' | 'permissions' | 'now'>, agent: Agent, who: Who): boolean {
  const there = locate(deps, who, agent);
  if (!there) return false;
  const cone = new Eyes(deps.population, deps.steering).coneOf(agent);
  const [metres, ahead] = [distance(cone, there), (there.x - cone.x) * cone.dx + (there.y - cone.y) * cone.dy];
  if (metres >= cone.length || ahead < cos(cone.angle / 2) * metres) return false;
  return new Surroundings(deps, deps.permissions).sightOf(agent.slot)(
    deps.world.ground.light().locate(there, 1) ?? there,
  );
}

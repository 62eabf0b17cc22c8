// What people see and believe, for programs. Asking changes nothing.
import type { WayOfKnowing } from '../agents/knowledge.ts';
import type { Agent } from '../agents/population.ts';
import { atan2 } from '../core/numeric/portable-math.ts';
import { Eyes, type Cone } from '../perception/cone.ts';
import { impressionOf, type Impression } from '../perception/impression.ts';
import { readPicture } from '../perception/perceiving.ts';
import { outlineOf } from '../perception/rays.ts';
import { thingOf } from '../../vision/recognition.ts';
import { Scenery } from '../perception/scenery.ts';
import type { Perception } from '../../vision/see.ts';
import { pictureOf } from '../../vision/shapes/pixels.ts';
import { View } from '../perception/view.ts';
import { BoxIndex } from '../core/geometry/box-index.ts';
import { boxAround } from '../core/geometry/region.ts';
import type { Lookout } from '../perception/lookouts.ts';
import type { World } from '../world/world.ts';
import type { Position } from './api.ts';
import type { Uses } from './resources.ts';

/** A row for each row of the view. Walls do not shorten them. */
export interface Cones {
  /** Radians anticlockwise from the x axis. */
  directions: Float32Array;
  /** Radians from edge to edge, and metres. Both are 0 with closed eyes. */
  angles: Float32Array;
  lengths: Float32Array;
}

/** The shapes, relations and things are those of the picture. */
export interface AgentSight extends Pick<Perception, 'shapes' | 'relations' | 'things'> {
  knows: WayOfKnowing;
  /** Its cone, as walls and shut doors cut it. */
  outline: Position[];
  /** Its view, as for a canvas's `ImageData`. It has no pixels with closed eyes, or on a ride. */
  picture: { width: number; height: number; data: Uint8ClampedArray<ArrayBuffer> };
  /**
   * The things that it knows of, where it believes them to be. A stale one has changed, moved or gone since it was
   * seen or, with the handle 0, was never there. The all-knowing have none.
   */
  beliefs: { handle: number; name: string; at: Position; floor: number; stale: boolean }[];
}

export function conesOf({ population, steering }: Uses<'population' | 'steering'>): Cones {
  const eyes = new Eyes(population, steering);
  const cones = population.agents.map((agent) => eyes.coneOf(agent));
  return {
    directions: Float32Array.from(cones, ({ dx, dy }) => atan2(dy, dx)),
    angles: Float32Array.from(cones, ({ angle }) => angle),
    lengths: Float32Array.from(cones, ({ length }) => length),
  };
}

/** Where everyone knows everything, nothing is kept up to date for seeing. */
function sceneryOf(world: World): Scenery {
  const doors = world.ground.zoning.barriers.map((door) => [door.id, impressionOf(world, door)] as const);
  return new Scenery(world, new BoxIndex<Lookout>([], (lookout) => boxAround(lookout, 0)), new Map(doors));
}

function viewIn(scenery: Scenery, cone: Cone): Omit<AgentSight, 'knows' | 'outline' | 'beliefs'> {
  if (cone.length === 0)
    return { picture: { width: 0, height: 0, data: new Uint8ClampedArray() }, shapes: [], relations: [], things: [] };
  const pixels = new View(scenery, cone).draw();
  const { percept, matches } = readPicture(pixels, scenery);
  const { shapes, relations } = percept;
  return { picture: pictureOf(pixels), shapes, relations, things: matches.flat().map(thingOf) };
}

export function sightOf(
  { world, population, steering, crowds, sight }: Uses<'world' | 'population' | 'steering' | 'crowds' | 'sight'>,
  agent: Agent,
): AgentSight {
  const { origin } = world.site;
  const { knows } = crowds[agent.crowd].profile;
  const own = new Eyes(population, steering).coneOf(agent);
  const cone = population.bodies.carried[agent.slot] ? { ...own, length: 0 } : own;
  const scenery = sight?.scenery ?? sceneryOf(world);
  const { known = [], stale = [] } = sight?.beliefs.memories.of(agent) ?? {};
  const describe = ({ entity, name, x, y, z }: Impression, isStale: boolean): AgentSight['beliefs'][number] => ({
    handle: entity,
    name,
    at: [x + origin.x, y + origin.y],
    floor: world.site.floorAt({ x, y, z }),
    stale: isStale,
  });
  return {
    knows,
    outline: outlineOf(scenery, cone).map(({ x, y }) => [x + origin.x, y + origin.y]),
    ...viewIn(scenery, cone),
    beliefs: [
      ...known.map((id) => describe(sight!.beliefs.impressions.get(id)!, false)),
      ...stale.filter(({ entity, gains }) => entity > 0 || gains.length > 0).map((belief) => describe(belief, true)),
    ],
  };
}

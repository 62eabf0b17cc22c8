// A scenario for a world that comes without one.
import type { Mesh } from '../geometry/mesh.ts';
import { distance, type Point } from '../geometry/region.ts';
import { fieldKey, parse } from '../input/fields.ts';
import { clamp } from '../numeric/portable-math.ts';
import { scenario as scenarioSchema, type Scenario } from '../scenario/schema.ts';
import { isExit, type Entity } from '../world/entity.ts';
import type { WorldInput } from '../world/schema.ts';
import { compileSetting } from './setting.ts';

const MINUTES = 15;

/** Two points far apart in the largest part of a floor. */
function farEnds(mesh: Mesh): Point[] {
  const largest = mesh.partAreas.indexOf(Math.max(...mesh.partAreas));
  const corners = [...mesh.parts.keys()]
    .filter((triangle) => mesh.parts[triangle] === largest)
    .flatMap((triangle) => mesh.cornersOf(triangle));
  const farthest = (from: Point): Point => corners.reduce((a, b) => (distance(b, from) > distance(a, from) ? b : a));
  return corners.length === 0 ? [] : [farthest(corners[0]), farthest(farthest(corners[0]))];
}

/**
 * `visitors` in the world for a quarter of an hour, in numbers that suit its size. They come in at the areas and
 * objects called "entrance", or else at the exits. A world with no way out gets two, at its far ends.
 */
export function scenarioFor(written: WorldInput): Scenario {
  const { world, population } = compileSetting(parse(scenarioSchema, { world: written }));
  const { site, ground } = world;
  const inWorld = ({ x, y }: Point): [number, number] => [x + site.origin.x, y + site.origin.y];
  const entities = [...world.entities.values()];
  const hasWayOut = world.catalogue.changing(population.known.gone).length > 0;
  const named = entities.filter(({ spec }) => /\b(entrance|entry)/i.test(`${spec.name} ${spec.kind ?? ''}`));
  const doors: Entity[] = named.length > 0 ? named : entities.filter(({ stations }) => stations.some(isExit));
  const ends = farEnds(ground.meshOf(0));

  const around = (at: Point, radius: number): { circle: [number, number, number] } => ({
    circle: [...inWorld(at), radius],
  });
  const usable = doors.flatMap(({ at, deck, box }) => {
    const radius = clamp(distance(at, { x: box.minX, y: box.minY }), 1.5, 6);
    return ground.meshOf(deck).locate(at, radius - 0.3)
      ? [{ area: around(at, radius), floor: site.floors[deck].name }]
      : [];
  });
  const ways = usable.length > 0 ? usable : ends.map((at) => ({ area: around(at, 2) }));
  const perMinute = clamp(site.walkableArea / 40, 4, 120);
  const spawn = ways.map((way) => ({
    ...way,
    rate: perMinute / 60 / ways.length,
    arrivals: 'poisson' as const,
    until: 60 * (MINUTES - 3),
  }));
  const exits = ends.map((at, i) => ({ name: `way out ${i + 1}`, kind: 'exit', shape: around(at, 0.8) }));
  return {
    format: 1,
    duration: 60 * MINUTES,
    world: hasWayOut ? written : withObjects(written, exits),
    crowds: [{ name: 'visitors', profile: 'visitors', socket: { spawn } }],
  };
}

function withObjects(world: WorldInput, more: readonly object[]): WorldInput {
  const [key = 'objects', objects = []] =
    Object.entries(world).find(([written]) => fieldKey(written) === 'objects') ?? [];
  return { ...world, [key]: [...[objects ?? []].flat(), ...more] };
}

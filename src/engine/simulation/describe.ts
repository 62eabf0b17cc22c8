// The simulation's insides, in the terms and the coordinates that programs use.
import type { Agent } from '../agents/population.ts';
import { along, strip, type Region } from '../core/geometry/region.ts';
import { nameKey } from '../core/input/names.ts';
import { carWidth } from '../locomotion/lifts.ts';
import type { Polygons as Slopes } from '../surface/layers.ts';
import { isExit, type Entity } from '../world/entity.ts';
import { shapeOf, stepsOf } from '../world/flight.ts';
import { describeLink } from '../world/off-mesh.ts';
import type { Site } from '../world/site.ts';
import type { World } from '../world/world.ts';
import type { AgentDescription, ObjectDescription, Layout, Polygons, Rings } from './api.ts';
import { attributesOfAgent, attributesOfEntity } from './attributes.ts';
import type { Setting } from './setting.ts';
import { describeStop } from './vehicles.ts';

const ringsOf = ({ origin }: Site, region: Region): Rings =>
  region.map((ring) => ring.map(({ x, y }) => [x + origin.x, y + origin.y]));

const polygonsOf = ({ origin }: Site, { vertices, polygons }: Slopes): Polygons => ({
  vertices: vertices.map(({ x, y, z }) => [x + origin.x, y + origin.y, z]),
  polygons: polygons.map((polygon) => [...polygon]),
});

export function describeObject({ site, vocabulary }: World, entity: Entity): ObjectDescription {
  const { id, spec, floor, at, region, solid, stations } = entity;
  return {
    handle: id,
    type: spec.type,
    name: spec.name,
    id: spec.id,
    kind: spec.kind,
    floor,
    at: [at.x + site.origin.x, at.y + site.origin.y],
    elevation: at.z,
    shape: ringsOf(site, region),
    solid,
    exit: stations.some(isExit),
    kinds: [...entity.nature.lineage],
    services: stations.map(({ service }) => service.name),
    properties: [...entity.nature.properties],
    actions: [...entity.nature.actions],
    container: entity.container || undefined,
    owner: entity.owner || undefined,
    attributes: attributesOfEntity(vocabulary, entity),
  };
}

export function describeLayout(world: World): Layout {
  const { site } = world;
  const handles = new Map(world.connections.map(({ name, entity }) => [nameKey(name), entity.id]));
  const flights = site.flights.map((flight) => ({
    name: flight.name,
    handle: handles.get(nameKey(flight.name))!,
    type:
      flight.belt && !flight.isCrossed
        ? ('escalator' as const)
        : flight.isRamp
          ? ('ramp' as const)
          : ('stairs' as const),
    floors: [...flight.floors],
    shape: ringsOf(site, shapeOf(flight)),
    slopes: polygonsOf(site, stepsOf(flight)!),
  }));
  const lifts = site.lifts.map((lift) => {
    const [west, east] = [-0.5, 0.5].map((share) => along(lift.at, { x: share, y: 0 }, carWidth(lift)));
    return {
      name: lift.name,
      handle: handles.get(nameKey(lift.name))!,
      type: 'lift' as const,
      floors: [...lift.floors],
      shape: ringsOf(site, strip(west, east, carWidth(lift))),
    };
  });
  return {
    floors: site.floors.map(({ name, elevation }, floor) => ({
      name,
      elevation,
      walkable: ringsOf(site, site.planOf(floor)),
    })),
    connections: [...flights, ...lifts],
    ...(site.uneven && { navmesh: polygonsOf(site, site.uneven) }),
    ...(world.stops.length > 0 && { stops: world.stops.map((stop) => describeStop(world, stop)) }),
    ...(site.offMesh.length > 0 && { links: site.offMesh.map((link) => describeLink(site, link)) }),
    objects: [...world.entities.values()]
      .filter(({ spec }) => spec.type !== 'connection')
      .map((entity) => describeObject(world, entity)),
  };
}

export function describeAgent({ population, crowds, world }: Setting, agent: Agent): AgentDescription {
  const [x, y, z] = population.bodies.position.subarray(3 * agent.slot, 3 * agent.slot + 3);
  return {
    id: agent.id,
    crowd: crowds[agent.crowd].spec.name,
    demographics: [...population.personas[agent.persona].demographics],
    group: agent.group || undefined,
    attributes: attributesOfAgent(population, agent),
    position: [x + world.site.origin.x, y + world.site.origin.y, z],
    floor: world.site.floorAt({ x, y, z }),
  };
}

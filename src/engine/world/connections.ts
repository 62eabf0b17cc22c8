// Stairs, escalators and lifts as things with a name, which can be closed, kept to one way, or kept for some people.
import type { Condition } from '../core/expression/compiler.ts';
import { intersect } from '../core/geometry/clipping.ts';
import { boundsOf, boxesTouch, grown, type Region } from '../core/geometry/region.ts';
import type { Path } from '../core/input/input-error.ts';
import { nameKey } from '../core/input/names.ts';
import { addTo } from '../core/numeric/maps.ts';
import { waysOf } from '../routing/access.ts';
import { heightOn } from '../surface/faces.ts';
import { heightFrom, SAME_LEVEL, type Footprint, type Heights } from '../surface/spot.ts';
import type { Entity } from './entity.ts';
import type { Flight } from './flight.ts';
import type { EntitySpec, WorldSpec } from './schema.ts';
import type { Site } from './site.ts';
import { facesOf } from './stairwells.ts';

/** All the flights and lifts of one name, as the flights of a staircase are. */
export interface Connection {
  name: string;
  entity: Entity;
  /** What an `Access` bars in order to keep people from going up it, and down it. */
  up: number[];
  down: number[];
  /** What using it takes of a person. */
  admits: Condition[];
}

export interface WrittenConnection extends Pick<Connection, 'name' | 'up' | 'down'> {
  spec: EntitySpec;
  path: Path;
  admits: string[];
}

/** The ids by which an `Access` bars a flight, whether it is walked or ridden. */
export function waysOver({ flights, escalators, links }: Site, flight: Flight): { up: number[]; down: number[] } {
  if (flight.belt === 0) {
    const { up, down } = waysOf(flights.indexOf(flight));
    return { up: [up], down: [down] };
  }
  const rides = links.filter(({ by, index }) => by === 'escalator' && escalators[index].path === flight.path);
  const going = (isUp: boolean): number[] => rides.flatMap(({ id, from, to }) => (to.z > from.z === isUp ? id : []));
  return { up: going(true), down: going(false) };
}

/** One whose name `isTaken` by an object, an area or a kind goes by that name with "(stairs)" or "(lift)" after it. */
export function connectionsIn(site: Site, world: WorldSpec, isTaken: (name: string) => boolean): WrittenConnection[] {
  const flights = site.flights.map((flight) => {
    const written = world.stairs[flight.path[2] as number];
    const where = { at: written.from.at, floor: written.from.floor };
    return { name: flight.name, what: 'stairs', path: flight.path, written, where, ...waysOver(site, flight) };
  });
  const lifts = site.lifts.map(({ name, floors }, i) => {
    const ids = [...new Set(site.links.flatMap(({ by, index, id }) => (by === 'lift' && index === i ? id : [])))];
    const written = { ...world.lifts[i], oneWay: undefined };
    const where = { at: written.at, floor: site.floors[floors[0]].name };
    return { name, what: 'lift', path: ['world', 'lifts', i], written, where, up: ids, down: ids };
  });
  const byName = new Map<string, ((typeof flights)[number] | (typeof lifts)[number])[]>();
  for (const one of [...flights, ...lifts]) addTo(byName, nameKey(one.name), one);
  return Array.from(byName.values(), (all) => {
    const [{ name, what, path, where }] = all;
    const written = all.map((one) => one.written);
    const attributes = {
      open: written.every(({ open }) => open),
      locked: false,
      ...(what === 'stairs' && { oneWay: written.find(({ oneWay }) => oneWay)?.oneWay ?? false }),
    };
    return {
      name,
      path,
      spec: { type: 'connection', name: isTaken(name) ? `${name} (${what})` : name, ...where, attributes },
      admits: [...new Set(written.flatMap(({ admits = [] }) => admits))],
      up: all.flatMap(({ up }) => up),
      down: all.flatMap(({ down }) => down),
    };
  });
}

/** The heights of the part of a flight that a shape covers on the plan, if it covers any. */
export function heightsUnder(flight: Flight, region: Region): Heights | undefined {
  const box = boundsOf(region);
  const heights = facesOf(flight)
    .filter((face) => boxesTouch(face.box, box))
    .flatMap((face) =>
      intersect([face.corners], region).flatMap((ring) => ring.map((at) => heightOn(face, at.x, at.y))),
    );
  return heights.length > 0 ? { low: Math.min(...heights), high: Math.max(...heights) } : undefined;
}

/**
 * What is drawn over a flight of its floor lies on that flight too, though never on the floor at its other end. Where
 * flights are stacked it lies on the one nearest to `z` or, if it `spreads` as fire does, on both.
 */
export function heightsWithFlights(site: Site, own: Footprint, floor: number, z: number, spreads: boolean): Heights {
  const under = site.flights
    .filter(
      ({ floors, from, via, to, width }) =>
        floors.includes(floor) && boxesTouch(grown(boundsOf([[from, ...via, to]]), width), own.box),
    )
    .flatMap((flight) => {
      const heights = heightsUnder(flight, own.region);
      return heights ? { ...heights, far: (flight.floors[0] === floor ? flight.to : flight.from).z } : [];
    })
    .sort((a, b) => heightFrom(a, z) - heightFrom(b, z));
  let { low, high } = own;
  for (const part of spreads ? under : under.slice(0, 1)) {
    if (part.far < own.low) low = Math.min(low, Math.max(part.low, part.far + SAME_LEVEL + 0.01));
    else high = Math.max(high, Math.min(part.high, part.far - SAME_LEVEL - 0.01));
  }
  return { low, high };
}

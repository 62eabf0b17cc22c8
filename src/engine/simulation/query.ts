import { point } from '../core/geometry/shape.ts';
import { amount, fields, name, optional, readAs } from '../core/input/fields.ts';
import { nameKey } from '../core/input/names.ts';
import { parse } from '../core/input/parse.ts';
import type { Spot } from '../surface/spot.ts';
import { height } from '../world/schema.ts';
import type { World } from '../world/world.ts';
import type { FloorGiven, ObjectDescription, Position } from './api.ts';
import { describeObject } from './describe.ts';
import { withFloorNamed } from './floors.ts';

/** What to look for. Everything given must fit. */
export interface Query {
  /** Metres, as the crow flies. */
  within: number;
  property?: string;
  /** One of its `actions`, or the name of one of its services. */
  action?: string;
  /** A kind or a module that it has, itself or by inheritance. */
  kind?: string;
}

export interface QueryAt extends Query {
  at: Position;
  floor?: FloorGiven;
  /** In place of a floor: the ground nearest this height. */
  elevation?: number;
}

const key = optional(readAs(name, nameKey));
const terms = { within: amount('length', 0), property: key, action: key, kind: key };
const querySchema = fields(terms);
const placedSchema = fields({ ...terms, at: point, floor: optional(name), elevation: optional(height) });

export function findAround(world: World, spot: Spot, query: Query): ObjectDescription[] {
  const { within, property, action, kind } = parse(querySchema, query);
  const fitting = world.directory.vicinity
    .around(spot, within, world.site.surface.riseOver(within))
    .filter(
      ({ nature, spec }) =>
        spec.type !== 'connection' &&
        (property === undefined || nature.properties.has(property)) &&
        (action === undefined || nature.actions.has(action) || nature.services.has(action)) &&
        (kind === undefined || nature.lineage.has(kind)),
    );
  return fitting.map((entity) => describeObject(world, entity));
}

export function findAt(world: World, query: QueryAt): ObjectDescription[] {
  const { at, floor, elevation, ...rest } = parse(placedSchema, withFloorNamed(world.site, query));
  return findAround(world, world.site.spotOn(world.site.local(at), { floor, elevation }, []), rest);
}

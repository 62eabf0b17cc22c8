// From what is written of an entity's place to its geometry, and to the places of its sites.
import { along, boundsOf, centreOf, leftOf, translate } from '../core/geometry/region.ts';
import { circle } from '../core/geometry/shape.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import { spotAt } from '../surface/spot.ts';
import { heightsWithFlights } from './connections.ts';
import type { Entity } from './entity.ts';
import type { Nature } from './kinds.ts';
import type { EntitySpec, Placement } from './schema.ts';
import type { Site } from './site.ts';
import { RECESS } from './place.ts';

export type Geometry = Pick<Entity, 'floor' | 'at' | 'region' | 'box' | 'low' | 'high' | 'solid'>;

export function geometryOf(site: Site, spec: EntitySpec, nature: Nature, path: Path): Geometry {
  if (!spec.at === !spec.shape) refuse(path, `give "${spec.name}" either a point, with at, or a shape`);
  const spreads = nature.lineage.has('hazard') || nature.lineage.has('smoke');
  const zoned =
    nature.lineage.has('door') || spreads || (nature.admits ?? nature.pace ?? nature.flow ?? spec.oneWay) !== undefined;
  if (zoned && !spec.shape)
    refuse([...path, 'at'], `people walk through "${spec.name}", so it needs a shape and not a point`);
  const solid = spec.shape !== undefined && (nature.solid ?? (spec.type === 'object' && !zoned));
  const isWall = solid || nature.lineage.has('door');
  const region = spec.shape ? site.region(spec.shape, [...path, 'shape'], isWall ? 'wall' : undefined) : [];
  const middle = spec.at ? site.local(spec.at) : centreOf(boundsOf(region));
  const { z, box, low, high } = site.footprintOf(region, middle, spec, path);
  if (nature.lineage.has('exit') && !site.touches({ region, box, low, high }, RECESS))
    refuse([...path, spec.shape ? 'shape' : 'at'], { code: 'off-the-ground', data: { name: spec.name } });
  const at = spotAt(middle, z);
  const isNamed = spec.elevation === undefined && (spec.floor !== undefined || !site.uneven);
  const floor = isNamed ? site.floorNamed(spec.floor, [...path, 'floor']) : site.floorAt(at);
  const own = { region, box, low, high };
  const heights = zoned && !solid ? heightsWithFlights(site, own, floor, spec.elevation ?? z, spreads) : own;
  return { floor, at, region, box, low: heights.low, high: heights.high, solid };
}

/** An entity with a shape that is moved to a point has its middle put there. */
export function movedSpec(site: Site, entity: Entity, { at, shape, facing, floor, elevation }: Placement): EntitySpec {
  const old = entity.spec;
  // On uneven ground it stays on the ground that it was on, unless it is told otherwise.
  const kept = site.uneven || old.elevation !== undefined ? entity.at.z : undefined;
  const level = (floor ?? elevation) === undefined ? { floor: old.floor, elevation: kept } : { floor, elevation };
  const spec = { ...old, facing: facing ?? old.facing, ...level };
  if (at && old.shape && !shape) {
    const to = site.local(at);
    spec.shape = old.shape.map((rings) => translate(rings, to.x - entity.at.x, to.y - entity.at.y));
  } else if (at ?? shape) Object.assign(spec, { at, shape });
  // A drawn queue belongs to the old position.
  if ((at ?? shape) && typeof spec.queue === 'object') spec.queue = 'line';
  return spec;
}

/** The sites of an entity, such as a bench's seats, as entities of their own that lie where it does. */
export function sitesOf({ origin }: Site, { id, at, spec, nature }: Entity): { spec: EntitySpec; path: Path }[] {
  const ahead = spec.facing ?? { x: 1, y: 0 };
  return [...nature.sites.values()].map(({ name, path, spec: { at: offset, radius, ...features } }) => {
    const middle = along(along({ x: at.x + origin.x, y: at.y + origin.y }, ahead, offset.x), leftOf(ahead), offset.y);
    const place = radius === undefined ? { at: middle } : { shape: [[circle(middle, radius)]] };
    const { floor, elevation, facing, requires } = spec;
    return {
      path,
      spec: {
        ...features,
        ...place,
        type: 'site',
        siteOf: id,
        name: `${spec.name} ${name}`,
        floor,
        elevation,
        facing,
        requires,
      },
    };
  });
}

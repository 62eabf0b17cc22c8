// From what is written of an entity's place to its geometry, and to the places of its sites.
import { along, boundsOf, centreOf, leftOf, translate } from '../core/geometry/region.ts';
import { circle } from '../core/geometry/shape.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import type { Entity } from './entity.ts';
import type { Nature } from './kinds.ts';
import type { EntitySpec, Placement } from './schema.ts';
import type { Site } from './site.ts';

export type Geometry = Pick<Entity, 'deck' | 'at' | 'region' | 'box' | 'solid'>;

export function geometryOf(site: Site, spec: EntitySpec, nature: Nature, path: Path): Geometry {
  if (!spec.at === !spec.shape) refuse(path, `give "${spec.name}" either a point, with at, or a shape`);
  const zoned =
    nature.lineage.has('door') ||
    nature.lineage.has('hazard') ||
    (nature.admits ?? nature.pace ?? nature.flow ?? spec.oneWay) !== undefined;
  if (zoned && !spec.shape)
    refuse([...path, 'at'], `people walk through "${spec.name}", so it needs a shape and not a point`);
  const region = spec.shape ? site.region(spec.shape, [...path, 'shape']) : [];
  const box = boundsOf(spec.at ? [[site.local(spec.at)]] : region);
  const solid = region.length > 0 && (nature.solid ?? (spec.type === 'object' && !zoned));
  return {
    deck: site.floorNamed(spec.floor, [...path, 'floor']),
    at: centreOf(box),
    region,
    box,
    solid,
  };
}

/** An entity with a shape that is moved to a point has its middle put there. */
export function movedSpec(site: Site, entity: Entity, { at, shape, facing, floor }: Placement): EntitySpec {
  const old = entity.spec;
  const spec = { ...old, facing: facing ?? old.facing, floor: floor ?? old.floor };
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
    const { floor, facing, requires } = spec;
    return {
      path,
      spec: { ...features, ...place, type: 'site', siteOf: id, name: `${spec.name} ${name}`, floor, facing, requires },
    };
  });
}

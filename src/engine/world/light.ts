// What stands still and blocks the view: walls, obstacles and opaque objects.
import { subtract } from '../core/geometry/clipping.ts';
import { Mesh } from '../core/geometry/mesh.ts';
import type { Entity } from './entity.ts';
import type { World } from './world.ts';

/** Unless it says, what people use or look at is furniture and is seen over, and any other solid is not. */
export const isOpaque = ({ solid, nature }: Entity): boolean =>
  solid && (nature.opaque ?? nature.services.size + nature.sites.size === 0);

/** The part of a deck that light crosses. It holds until the ground changes. */
export function litMeshOf({ entities, site }: World, deck: number): Mesh {
  const screens = [...entities.values()].filter((entity) => entity.deck === deck && isOpaque(entity));
  const regions = screens.map(({ region }) => region);
  return new Mesh(subtract(site.decks[deck], regions));
}

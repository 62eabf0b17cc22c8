// What stands still and blocks the view: walls, obstacles and opaque objects. It is a cache, and is never saved.
import { BoxIndex } from '../core/geometry/box-index.ts';
import type { Mesh } from '../core/geometry/mesh.ts';
import { boxAround } from '../core/geometry/region.ts';
import { litMeshOf } from '../world/light.ts';
import type { World } from '../world/world.ts';
import { findLookouts, type Lookout } from './lookouts.ts';

export class Screens {
  private readonly meshes: Mesh[] = [];
  private index: BoxIndex<Lookout> | undefined;

  constructor(private readonly world: World) {}

  get lookouts(): BoxIndex<Lookout> {
    this.index ??= new BoxIndex(findLookouts(this.world.site.floors.map((_, deck) => this.meshOf(deck))), (lookout) =>
      boxAround(lookout, 0),
    );
    return this.index;
  }

  /** The part of a deck that light crosses. */
  meshOf(deck: number): Mesh {
    return (this.meshes[deck] ??= litMeshOf(this.world, deck));
  }
}

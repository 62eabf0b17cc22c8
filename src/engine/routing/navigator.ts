import { Navmesh } from '../surface/navmesh.ts';
import { Bottlenecks } from './bottlenecks.ts';
import { Router } from './router.ts';
import type { Terrain } from './terrain.ts';

/** Bodies share routes in sizes this many metres of radius apart. */
const SIZE_STEP = 0.025;

const sizeOf = (radius: number): number => Math.max(Math.ceil(radius / SIZE_STEP - 1e-4), 2);

/** Routes over one terrain for bodies of every size. */
export class Navigator {
  readonly bottlenecks: Bottlenecks;
  private readonly navmeshes: (Navmesh | undefined)[] = [];
  private readonly routers: (Router | undefined)[] = [];

  /** Bottlenecks are found for a body of the `usual` radius. */
  constructor(
    private readonly terrain: Terrain,
    usual: number,
  ) {
    this.bottlenecks = new Bottlenecks(this.navmeshFor(usual));
  }

  /** It is up to date until the terrain next changes. */
  routerFor(radius: number): Router {
    return (this.routers[sizeOf(radius)] ??= new Router(
      this.terrain,
      this.navmeshFor(radius),
      this.bottlenecks,
    )).update();
  }

  /** It has no triangles until it is updated. */
  navmeshFor(radius: number): Navmesh {
    const { surface, obstacles } = this.terrain;
    return (this.navmeshes[sizeOf(radius)] ??= new Navmesh(surface, obstacles, sizeOf(radius) * SIZE_STEP));
  }
}

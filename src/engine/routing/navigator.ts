import { Router } from './router.ts';
import type { Terrain } from './terrain.ts';

/** Bodies share routes in sizes this many metres of radius apart. */
const SIZE_STEP = 0.025;

/** Routes over one terrain for bodies of every size. A changed terrain gets a new navigator. */
export class Navigator {
  private readonly routers: (Router | undefined)[] = [];

  constructor(private readonly terrain: Terrain) {}

  routerFor(radius: number): Router {
    const size = Math.max(Math.ceil(radius / SIZE_STEP - 1e-4), 2);
    return (this.routers[size] ??= new Router(this.terrain, size * SIZE_STEP));
  }
}

import type { Path } from '../input/input-error.ts';
import type { Errands } from '../mind/errands.ts';
import type { Entity } from '../world/entity.ts';
import type { Placement } from '../world/schema.ts';
import type { World } from '../world/world.ts';

/** Changes the world under people's feet: those who were using a thing let go of it, and plan again. */
export class Stagehand {
  constructor(
    private readonly world: World,
    private readonly errands: Errands,
  ) {}

  /** What an object contains goes with it. */
  remove(entity: Entity): void {
    this.errands.evict(entity);
    this.world.remove(entity);
    for (const content of this.contentsOf(entity)) this.remove(content);
  }

  move(entity: Entity, placement: Placement, path: Path, moved = new Set<Entity>()): void {
    const { world } = this;
    const placed = world.placed(entity, placement, path);
    const before = entity.at;
    this.errands.evict(entity);
    world.move(entity, placed);
    moved.add(entity);
    const { origin } = world.site;
    for (const content of this.contentsOf(entity).filter((other) => !moved.has(other))) {
      const at = {
        x: origin.x + content.at.x + entity.at.x - before.x,
        y: origin.y + content.at.y + entity.at.y - before.y,
      };
      this.move(content, { at, floor: entity.spec.floor }, path, moved);
    }
  }

  /** Call it after setting an entity's attributes from outside. */
  changed(entity: Entity): void {
    this.world.refile(entity);
    this.world.version++;
  }

  private contentsOf({ id, spec }: Entity): Entity[] {
    return (spec.contains ?? [])
      .flatMap((name) => this.world.directory.named(name))
      .filter(({ container }) => container === id);
  }
}

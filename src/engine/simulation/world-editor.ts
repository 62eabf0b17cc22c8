import type { Path } from '../core/input/input-error.ts';
import { nameKey } from '../core/input/names.ts';
import type { Errands } from '../decision/errands.ts';
import type { Entity } from '../world/entity.ts';
import { movedSpec, sitesOf } from '../world/placing.ts';
import type { EntitySpec, Placement } from '../world/schema.ts';
import type { World } from '../world/world.ts';

/** Changes the world under people's feet: those who were using a thing let go of it, and plan again. */
export class WorldEditor {
  constructor(
    private readonly world: World,
    private readonly errands: Errands,
  ) {}

  /** Its sites, and what it is said to contain, go with it. */
  remove(entity: Entity): void {
    this.errands.evict(entity);
    this.world.remove(entity);
    for (const part of [...this.world.directory.sitesOf(entity), ...this.contentsOf(entity)])
      if (this.world.entities.has(part.id)) this.remove(part);
  }

  move(entity: Entity, placement: Placement, path: Path, moved = new Set<Entity>()): void {
    const { site } = this.world;
    const before = entity.at;
    this.revise(entity, movedSpec(site, entity, placement), path);
    moved.add(entity);
    for (const content of this.contentsOf(entity).filter((other) => !moved.has(other))) {
      const at = {
        x: site.origin.x + content.at.x + entity.at.x - before.x,
        y: site.origin.y + content.at.y + entity.at.y - before.y,
      };
      this.move(content, { at, floor: entity.spec.floor, elevation: entity.spec.elevation }, path, moved);
    }
  }

  /** Gives one entity a module, or takes one from it, even one that its kind has. */
  setModule(entity: Entity, module: string, attached: boolean, path: Path): void {
    this.world.kinds.module(module, path);
    if (entity.nature.lineage.has(nameKey(module)) === attached) return;
    const others = (names: string[] = []): string[] => names.filter((name) => nameKey(name) !== nameKey(module));
    const [modules, without] = [others(entity.spec.modules), others(entity.spec.without)];
    (attached ? modules : without).push(module);
    this.revise(entity, { ...entity.spec, modules, without }, entity.path);
  }

  /** Call it after setting an entity's attributes from outside. */
  changed(entity: Entity): void {
    this.world.refile(entity);
    this.world.version++;
  }

  /** Describes an entity anew, and fits its sites to that. */
  revise(entity: Entity, spec: EntitySpec, path: Path): void {
    const { world } = this;
    const revision = world.revisionOf(entity, spec, path);
    this.errands.evict(entity);
    world.revise(entity, revision);
    if (spec.type === 'site') return;
    const old = new Map(world.directory.sitesOf(entity).map((site) => [site.spec.name, site]));
    for (const fresh of sitesOf(world.site, entity)) {
      const site = old.get(fresh.spec.name);
      old.delete(fresh.spec.name);
      if (site)
        this.revise(site, { ...fresh.spec, modules: site.spec.modules, without: site.spec.without }, fresh.path);
      else world.add(fresh.spec, fresh.path);
    }
    for (const site of old.values()) this.remove(site);
  }

  private contentsOf({ id, spec }: Entity): Entity[] {
    return (spec.contains ?? [])
      .flatMap((name) => this.world.directory.named(name))
      .filter(({ container }) => container === id);
  }
}

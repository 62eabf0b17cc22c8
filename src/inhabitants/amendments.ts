// Changes to the things of a world, kept until it is written out again.
import { isBareShape } from '../engine/core/geometry/shape.ts';
import { fieldKey, isRecord } from '../engine/core/input/fields.ts';
import { nameKey } from '../engine/core/input/names.ts';
import { overridden, rowsUnder, withRows } from '../engine/scenario/overrides.ts';
import type { Entity } from '../engine/world/entity.ts';
import type { WorldInput } from '../engine/world/schema.ts';
import { LIBRARY } from '../lexicon/meaning/library.generated.ts';
import type { Attributes, WrittenService } from './library.ts';

interface Amendment {
  modules: string[];
  requires: string[];
  attributes: Attributes;
  services: Record<string, WrittenService | false>;
}

type Entries = Record<string, unknown>;

function entriesUnder(written: object, key: string, isKey = fieldKey): Entries {
  const found = Object.entries(written).find(([spelling]) => isKey(spelling) === key)?.[1];
  return isRecord(found) ? found : {};
}

function amended(written: object, { modules, requires, attributes, services }: Amendment): object {
  const own = entriesUnder(written, 'services');
  const keys = Object.keys(services).map(nameKey);
  const merged = [
    ...Object.entries(own).filter(([name]) => !keys.includes(nameKey(name))),
    ...Object.entries(services).map(([name, change]) => [
      name,
      change && overridden(entriesUnder(own, nameKey(name), nameKey), change),
    ]),
  ];
  const listed = Object.entries({ modules, requires })
    .filter(([, rows]) => rows.length > 0)
    .reduce((thing, [key, rows]) => withRows(thing, key, rows), written);
  return overridden(listed, {
    attributes:
      Object.keys(attributes).length > 0 ? { ...entriesUnder(written, 'attributes'), ...attributes } : undefined,
    services: keys.length > 0 ? Object.fromEntries(merged) : undefined,
  });
}

/** Some of the library's modules, and all that they mix in. */
export const withIncluded = (names: readonly string[]): string[] =>
  names.flatMap((name) => [name, ...withIncluded(LIBRARY.services[name].modules ?? [])]);

export class Amendments {
  private readonly all = new Map<Entity, Amendment>();
  /** By row. */
  private readonly removed = new Set<number>();

  of(entity: Entity): Amendment {
    if (!this.all.has(entity)) this.all.set(entity, { modules: [], requires: [], attributes: {}, services: {} });
    return this.all.get(entity)!;
  }

  /** For an object. */
  remove(entity: Entity): void {
    this.removed.add(Number(entity.path[2]));
  }

  removes({ path, spec }: Entity): boolean {
    return spec.type === 'object' && this.removed.has(Number(path[2]));
  }

  /** Keeps a thing for those who have the same number under this name. */
  reserve(entity: Entity, name: string, number: number): void {
    this.of(entity).attributes[name] = number;
    this.of(entity).requires.push(`self.${name} == ${name}`);
  }

  /** The world that the entities were compiled from, with the changes. Its own modules win over the library's. */
  applyTo(world: WorldInput): WorldInput {
    const [objects, areas] = [rowsUnder(world, 'objects') as object[], { ...entriesUnder(world, 'areas') }];
    const areaKeys = new Map(Object.keys(areas).map((name) => [nameKey(name), name]));
    const modules = { ...entriesUnder(world, 'modules') };
    const defined = new Set(Object.keys(modules).map(nameKey));
    for (const [{ path, spec }, amendment] of this.all) {
      for (const name of withIncluded(amendment.modules))
        if (!defined.has(name)) modules[name] = LIBRARY.services[name];
      const [row, key] = [Number(path[2]), areaKeys.get(nameKey(spec.name))!];
      if (spec.type === 'object') objects[row] = amended(objects[row], amendment);
      else areas[key] = amended(isBareShape(areas[key]) ? { shape: areas[key] } : areas[key]!, amendment);
    }
    const parts = Object.entries({
      modules,
      areas,
      objects: objects.filter((_, row) => !this.removed.has(row)),
    }).filter(([, part]) => Object.keys(part).length > 0);
    return overridden(world, Object.fromEntries(parts));
  }
}

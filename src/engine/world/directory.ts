import type { Names, Setting } from '../core/expression/compiler.ts';
import type { Scope, Subject, Whereabouts } from '../core/expression/scope.ts';
import { BoxIndex } from '../core/geometry/box-index.ts';
import { boxAround, distance } from '../core/geometry/region.ts';
import { problemAt, refuse, type Path, type Problem } from '../core/input/input-error.ts';
import { nameKey, unknownName } from '../core/input/names.ts';
import type { Cause } from '../core/input/causes.ts';
import { listIn } from '../core/numeric/maps.ts';
import { covers } from '../surface/spot.ts';
import type { Entity } from './entity.ts';
import type { Kinds } from './kinds.ts';
import { Vicinity } from './vicinity.ts';

const keysOf = ({ spec }: Entity): string[] =>
  spec.id === undefined ? [nameKey(spec.name)] : [...new Set([spec.name, spec.id].map(nameKey))];

/** Of those that a name key finds, the one whose id it is. */
const withId = (named: readonly Entity[], key: string): Entity | undefined =>
  named.find(({ spec }) => spec.id !== undefined && nameKey(spec.id) === key);

/** Up to so many shapes are tried one by one. */
const FEW = 16;

const NONE: readonly Entity[] = [];

/** The entities by id, by name and by kind. Names are looked up afresh, so they follow objects that come and go. */
export class Directory implements Names {
  readonly entities = new Map<number, Entity>();
  readonly areas: Entity[] = [];
  /** What profiles mention although a profile should suit any world. */
  readonly warnings: Problem[] = [];
  /** While false, a name that the world lacks is let through: it may have been there when it was first compiled. */
  isStrict = true;
  /** The name keys of objects that events will add. */
  readonly expected = new Set<string>();
  private readonly byName = new Map<string, Entity[]>();
  private readonly byKind = new Map<string, Entity[]>();
  private readonly sites = new Map<number, Entity[]>();
  /** For those of the lists above that have been searched by position, until they change. */
  private readonly indices = new Map<readonly Entity[], BoxIndex<Entity>>();
  private grid: Vicinity | undefined;

  constructor(private readonly kinds: Kinds) {}

  get vicinity(): Vicinity {
    return (this.grid ??= new Vicinity(this.entities));
  }

  add(entity: Entity): void {
    const { id } = entity.spec;
    if (id !== undefined && withId(this.named(id), nameKey(id)))
      refuse([...entity.path, 'id'], `the id "${id}" is given twice`);
    this.entities.set(entity.id, entity);
    for (const list of this.listsToChange(entity)) list.push(entity);
    this.grid?.add(entity);
  }

  remove(entity: Entity): void {
    this.entities.delete(entity.id);
    for (const list of this.listsToChange(entity)) list.splice(list.lastIndexOf(entity), 1);
    this.grid?.remove(entity);
  }

  sitesOf({ id }: Entity): readonly Entity[] {
    return [...(this.sites.get(id) ?? [])];
  }

  /** Whether something that the world lacks now is a kind, or will be added by an event. */
  mayCome(name: string): boolean {
    return this.kinds.has(name) || this.expected.has(nameKey(name));
  }

  /** Those with this id or name. */
  named(name: string): readonly Entity[] {
    return this.byName.get(nameKey(name)) ?? [];
  }

  /** By the kind's name key. */
  ofKind(key: string): readonly Entity[] {
    return this.byKind.get(key) ?? NONE;
  }

  /** Those with this id or name or else of this kind, by its name key. */
  matching(key: string): readonly Entity[] {
    const named = this.byName.get(key);
    return named?.length ? named : (this.byKind.get(key) ?? []);
  }

  /** The one entity that a name stands for. */
  only(name: string, path: Path): Entity {
    const named = this.named(name);
    if (named.length === 0) refuse(path, this.unknown('object or area', name));
    const entity = named.length === 1 ? named[0] : withId(named, nameKey(name));
    return entity ?? refuse(path, `${named.length} things are called "${name}"; give the one you mean an id`);
  }

  /** All that a name stands for: those that match it, or else those whose names begin so, as `entrance 1` does. */
  every(name: string, path: Path): readonly Entity[] {
    const key = nameKey(name);
    const identified = withId(this.named(key), key);
    const matching = identified ? [identified] : this.matching(key);
    if (matching.length > 0) return matching;
    const beginsSo = (other: string): boolean => other.startsWith(key) && /^[^\p{L}]/u.test(other.slice(key.length));
    const family = [...this.entities.values()].filter(
      ({ spec }) => spec.type !== 'site' && beginsSo(nameKey(spec.name)),
    );
    if (family.length > 0) return family;
    return refuse(
      path,
      this.kinds.has(name) ? `nothing is of the kind "${name}"` : this.unknown('area, object or kind', name, true),
    );
  }

  /** Those whose shape holds a spot, out of `areas` or a list that `matching` gave. */
  covering(list: readonly Entity[], spot: Whereabouts): Entity[] {
    if (list.length > FEW && !this.indices.has(list)) this.indices.set(list, new BoxIndex(list, ({ box }) => box));
    const near = list.length > FEW ? this.indices.get(list)!.touching(boxAround(spot, 0)) : list;
    return near.filter((entity) => covers(entity, spot));
  }

  /** Of several that match, one related to `to`, or else the nearest. */
  closest(candidates: readonly Entity[], to: Entity): Entity | undefined {
    let best: Entity | undefined;
    let least = Infinity;
    for (const other of candidates) {
      const isRelated =
        other.container === to.id || other.owner === to.id || to.container === other.id || to.owner === other.id;
      const cost = distance(other.at, to.at) + (isRelated ? 0 : 1e6) + (other.floor === to.floor ? 0 : 1e5);
      if (cost < least) [best, least] = [other, cost];
    }
    return best;
  }

  unknown(what: string, name: string, withKinds = false): Cause<'unknown-name'> {
    const names = [...this.entities.values()].map(({ spec }) => spec.id ?? spec.name);
    return unknownName(what, name, withKinds ? [...names, ...this.kinds.names] : names);
  }

  subject(name: string, path: Path, { self: hasSelf, portable }: Setting): (scope: Scope) => Subject | undefined {
    const key = nameKey(name);
    if (hasSelf && (key === 'owner' || key === 'container'))
      return ({ self }) => this.entities.get((self as Entity | undefined)?.[key] ?? 0);
    if (portable) this.warnings.push(problemAt(path, { code: 'profile-names-object', data: { name } }));
    else if (this.isStrict && !this.expected.has(key)) this.only(name, path);
    return () => {
      const named = this.byName.get(key);
      return named && named.length > 1 ? (withId(named, key) ?? named[0]) : named?.[0];
    };
  }

  place(name: string, path: Path, portable: boolean): (at: Whereabouts) => boolean {
    const key = nameKey(name);
    if (this.isStrict && this.matching(key).length === 0 && !this.mayCome(name)) {
      const cause = this.unknown('area or kind', name, true);
      if (portable) this.warnings.push(problemAt(path, cause));
      else refuse(path, cause);
    }
    return (at) => this.covering(this.matching(key), at).length > 0;
  }

  private listsToChange(entity: Entity): Entity[][] {
    const { type, siteOf } = entity.spec;
    const lists = keysOf(entity).map((key) => listIn(this.byName, key));
    for (const key of entity.nature.lineage) lists.push(listIn(this.byKind, key));
    if (type === 'area') lists.push(this.areas);
    if (siteOf !== undefined) lists.push(listIn(this.sites, siteOf));
    for (const list of lists) this.indices.delete(list);
    return lists;
  }
}

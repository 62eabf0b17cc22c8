// Objects, areas and sites. A save holds what has happened to them, and a scenario says the rest.
import type { Value } from '../../core/expression/vocabulary.ts';
import { boundsOf, centreOf, distance } from '../../core/geometry/region.ts';
import { fields } from '../../core/input/fields.ts';
import { InputError, type Path } from '../../core/input/input-error.ts';
import { nameKey } from '../../core/input/names.ts';
import { parse } from '../../core/input/parse.ts';
import { addTo } from '../../core/numeric/maps.ts';
import type { ScenarioSpec } from '../../scenario/schema.ts';
import type { Entity } from '../../world/entity.ts';
import type { Nature } from '../../world/kinds.ts';
import { movedSpec } from '../../world/placing.ts';
import { object as objectSchema, placement, type EntitySpec } from '../../world/schema.ts';
import { smokeAreasIn } from '../../world/smoke.ts';
import type { Numbering, World } from '../../world/world.ts';
import type { Position } from '../api.ts';
import { setEntityAttributes } from '../attributes.ts';
import { checksumOf } from '../checksum.ts';
import type { WorldEditor } from '../world-editor.ts';
import { asWritten, tidied } from './as-written.ts';
import { attempt } from './reopening.ts';
import type { Save, SavedThing } from './schema.ts';

const placementSchema = fields(placement);

/** Metres by which an edit may move a thing while its users stay at it. */
const UNMOVED = 0.5;

function middleOf({ at, shape = [] }: Pick<EntitySpec, 'at' | 'shape'>): Position {
  const { x, y } = at ?? centreOf(boundsOf(shape.flat()));
  return [x, y];
}

const placeOf = ({ at, shape, facing, floor, elevation }: EntitySpec): object => ({
  at,
  shape,
  facing,
  floor,
  elevation,
});
const modulesOf = ({ modules, without }: EntitySpec): SavedThing['modules'] => ({ modules, without });

/** A thing that is as `spec` says now, or has been removed, and was as `written` says at the start, or was added. */
export function savedThing(handle: number, spec: EntitySpec | undefined, written: EntitySpec | undefined): SavedThing {
  const { type, siteOf, ...object } = spec ?? written!;
  const changed = <T>(part: (spec: EntitySpec) => T): T | undefined =>
    spec && written && spec !== written && checksumOf(part(spec)) !== checksumOf(part(written))
      ? asWritten(part(spec))
      : undefined;
  const isSite = type === 'site';
  return tidied({
    handle,
    type,
    name: object.name,
    id: object.id,
    siteOf,
    writtenAt: written && !isSite ? middleOf(written) : undefined,
    isRemoved: !spec,
    added: written || isSite ? undefined : asWritten(object),
    moved: changed(placeOf),
    modules: changed(modulesOf),
  });
}

/** Those of a thing's values that are not what its nature gives. */
export function changedAttributes(nature: Nature, values: [name: string, Value][]): SavedThing['attributes'] {
  const plain = (value: Value): Value => (typeof value === 'string' ? nameKey(value) : Number(value));
  const changed = values.filter(
    ([name, value]) => plain(value) !== plain(nature.attributes.get(nameKey(name))?.value ?? 0),
  );
  return changed.length > 0 ? Object.fromEntries(changed) : undefined;
}

export function saveThings({ entities, asWritten: written, vocabulary }: World): SavedThing[] {
  const present = Array.from(entities.values(), ({ id, spec, nature, values, stations, queue }) => {
    const held = vocabulary.attributes.entity.flatMap((attribute): [string, Value][] =>
      values[attribute.index] === undefined
        ? []
        : [[attribute.name, vocabulary.decode(attribute, values[attribute.index])]],
    );
    return tidied({
      ...savedThing(id, spec, written.get(id)),
      attributes: changedAttributes(nature, held),
      services: useOf({ stations }),
      queue: [...queue],
    });
  });
  const removed = [...written].flatMap(([id, spec]) => (entities.has(id) ? [] : savedThing(id, undefined, spec)));
  return [...present, ...removed];
}

const ADDED = 'saved things';

type Identity = Pick<SavedThing, 'type' | 'name' | 'id' | 'writtenAt'>;

/** What makes a written thing a saved one, the surest first. */
const IDENTITIES = [
  ({ id }: Identity) => id && nameKey(id),
  ({ type, name, writtenAt }: Identity) => `${type} ${nameKey(name)} ${writtenAt}`,
  ({ type, name }: Identity) => `${type} ${nameKey(name)}`,
];

/** Pairs what a world writes with what was saved. Those that nothing tells apart are paired in order. */
function matched({ world, smoke }: ScenarioSpec, things: SavedThing[]): Map<Identity & { path: string }, SavedThing> {
  const { areas, objects, stops } = world;
  const written = [
    ...smokeAreasIn(smoke, world).map(({ spec, path }) => ({ spec, path: path.join() })),
    ...Object.entries(areas).map(([name, area]) => ({
      spec: { type: 'area', name, ...area } as EntitySpec,
      path: `world,areas,${name}`,
    })),
    ...objects.map((object, i) => ({ spec: { type: 'object', ...object } as EntitySpec, path: `world,objects,${i}` })),
    ...stops.map(({ name }, i) => ({
      spec: { type: 'object', name, id: name } as EntitySpec,
      path: `world,stops,${i}`,
    })),
  ].map(({ spec, path }) => ({ type: spec.type, name: spec.name, id: spec.id, writtenAt: middleOf(spec), path }));
  const free = new Set(things.filter(({ writtenAt }) => writtenAt).sort((a, b) => b.handle - a.handle));
  const pairs = new Map<Identity & { path: string }, SavedThing>();
  for (const keyOf of IDENTITIES) {
    const candidates = new Map<string | undefined, SavedThing[]>();
    for (const thing of free) if (keyOf(thing)) addTo(candidates, keyOf(thing), thing);
    for (const entry of written) {
      const thing = pairs.has(entry) ? undefined : candidates.get(keyOf(entry))?.pop();
      if (thing && free.delete(thing)) pairs.set(entry, thing);
    }
  }
  return pairs;
}

/** Finds each saved thing in a world that may have been edited, and does to it again what had been done. */
export class Things implements Numbering {
  readonly next: number;
  /** The names of the objects that were added while running. */
  readonly added: string[];
  /** The handles of those that an edit has put elsewhere. */
  readonly displaced = new Set<number>();
  private readonly handles = new Map<string, number>();
  private readonly byHandle: Map<number, SavedThing>;

  constructor(
    private readonly save: Save,
    scenario: ScenarioSpec,
  ) {
    const { things } = save;
    this.next = save.totals.nextHandle;
    this.byHandle = new Map(things.map((thing) => [thing.handle, thing]));
    this.added = things.flatMap(({ added, name, id }) => (added ? [name, id ?? name] : []));
    for (const { handle, name, siteOf, added } of things)
      if (siteOf ?? added) this.handles.set(siteOf ? `${siteOf} ${nameKey(name)}` : `${ADDED},${handle}`, handle);
    for (const { handle, name, type } of things)
      if (type === 'connection') this.handles.set(`${type} ${nameKey(name)}`, handle);
    for (const [{ path, writtenAt }, thing] of matched(scenario, things)) {
      this.handles.set(path, thing.handle);
      const [[x, y], [oldX, oldY]] = [writtenAt!, thing.writtenAt!];
      if (!thing.moved && !path.startsWith('world,stops') && distance({ x, y }, { x: oldX, y: oldY }) > UNMOVED)
        this.displaced.add(thing.handle);
    }
  }

  handleOf({ siteOf, name, type }: EntitySpec, path: Path): number | undefined {
    const key = siteOf || type === 'connection' ? `${siteOf ?? type} ${nameKey(name)}` : path.join();
    const handle = this.handles.get(key);
    this.handles.delete(key);
    if (siteOf && handle && this.displaced.has(siteOf)) this.displaced.add(handle);
    return handle;
  }

  get queues(): number[][] {
    return this.save.things.flatMap(({ queue }) => (queue ? [queue] : []));
  }

  /** Whether it was gone before the save was made. */
  wasRemoved(handle: number): boolean {
    return this.byHandle.get(handle)?.isRemoved ?? !this.byHandle.has(handle);
  }

  nameOf(handle: number): string {
    return this.byHandle.get(handle)?.name ?? String(handle);
  }

  /** Adds, moves and gives modules. What the world now refuses stays as the scenario has it. */
  rearrange(world: World, editor: WorldEditor): void {
    for (const { handle, added, moved, modules } of this.save.things) {
      if (added) attempt(() => world.add({ type: 'object', ...parse(objectSchema, added) }, [ADDED, handle]));
      const entity = world.entities.get(handle);
      if (!entity || !(moved ?? modules)) continue;
      const result = attempt(() => {
        const spec = moved ? movedSpec(world.site, entity, parse(placementSchema, moved)) : entity.spec;
        editor.revise(
          entity,
          { ...spec, ...(modules && { modules: modules.modules, without: modules.without }) },
          entity.path,
        );
      });
      if (result instanceof InputError) this.displaced.add(handle);
    }
  }

  /** Removes, and sets attributes and the counts of use. Returns the things that the world no longer has. */
  finish(world: World, editor: WorldEditor): SavedThing[] {
    const { things, retired } = this.save;
    const entities = world.directory.entities;
    for (const { handle, isRemoved } of things)
      if (isRemoved && entities.has(handle)) editor.remove(entities.get(handle)!);
    // An added object comes back with all the sites of its kind, and some may have been removed.
    for (const { id, spec } of [...entities.values()])
      if (!this.byHandle.has(id) && this.byHandle.get(spec.siteOf ?? 0)?.added) editor.remove(entities.get(id)!);
    world.retired = [...retired];
    for (const thing of things) {
      const entity = entities.get(thing.handle);
      if (entity && thing.attributes) {
        setEntityAttributes(world.vocabulary, entity, thing.attributes);
        world.refile(entity);
      }
      countUses(world, thing, entity);
      // They are listed in the order that they had, after any that are new.
      if (entity && entities.delete(entity.id)) entities.set(entity.id, entity);
    }
    world.version++;
    return things.filter(({ handle, isRemoved }) => !isRemoved && !entities.has(handle));
  }
}

export function useOf({ stations }: Pick<Entity, 'stations'>): SavedThing['services'] {
  const used = stations
    .filter(({ uses }) => uses > 0)
    .map(({ service, uses, left, waited, longestWait }) => [service.name, { uses, left, waited, longestWait }]);
  return used.length > 0 ? Object.fromEntries(used) : undefined;
}

export function countUses(
  world: World,
  { name, handle, services = {} }: Pick<SavedThing, 'name' | 'handle' | 'services'>,
  entity: Entity | undefined,
): void {
  for (const [service, { uses, left, waited, longestWait }] of Object.entries(services)) {
    const station = entity?.stations.find((other) => other.service.key === nameKey(service));
    if (station)
      Object.assign(station, { uses, left: left ?? (station.service.leaves ? uses : 0), waited, longestWait });
    else
      world.retired.push({
        object: name,
        handle,
        service,
        uses,
        left: left ?? 0,
        meanWait: waited / uses,
        longestWait,
      });
  }
}

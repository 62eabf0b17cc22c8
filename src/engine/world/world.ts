import { Compiler, SETTINGS } from '../core/expression/compiler.ts';
import type { Vocabulary } from '../core/expression/vocabulary.ts';
import type { Calendar } from '../core/input/fields.ts';
import type { Path } from '../core/input/input-error.ts';
import { nameKey } from '../core/input/names.ts';
import { Catalogue } from './catalogue.ts';
import { connectionsIn, type Connection } from './connections.ts';
import { Directory } from './directory.ts';
import {
  recordOf,
  stateOf,
  newStation,
  type Entity,
  type ServiceRecord,
  type Station,
  type StationState,
} from './entity.ts';
import { Ground, type SavedGround } from './ground.ts';
import { UNSHUT, Kinds, type Nature } from './kinds.ts';
import { Places } from './places.ts';
import { geometryOf, sitesOf, type Geometry } from './placing.ts';
import { findContainer, reactionsTo, relate } from './relations.ts';
import type { EntitySpec, WorldSpec } from './schema.ts';
import { Services, type WrittenEffects } from './services.ts';
import { Site } from './site.ts';
import { Smoke, smokeAreasIn } from './smoke.ts';
import type { SmokeSpec } from './smoke-schema.ts';
import { objectFor, platformOf, type Stop } from './stops.ts';
import { isZone } from './zoning.ts';
import type { Unrest } from '../surface/obstacles.ts';

interface SavedEntity extends Pick<
  Entity,
  'id' | 'values' | 'pending' | 'container' | 'owner' | 'queue' | 'queuePlaces'
> {
  /** Only for one that has been added, moved or given other modules. The rest are as the scenario writes them. */
  altered?: Pick<Entity, 'spec' | 'path'>;
  stations: StationState[];
}

export interface SavedWorld {
  /** The ids of those that the scenario writes, in the order in which they are made. */
  written: number[];
  nextId: number;
  version: number;
  entities: SavedEntity[];
  retired: ServiceRecord[];
  loose: SavedGround;
}

/** Gives things the ids that they had in a save. */
export interface Numbering {
  /** The first id that nothing has had. */
  next: number;
  /** Asked once for each entity that is made. */
  handleOf(spec: EntitySpec, path: Path): number | undefined;
}

/** What an entity becomes when it is described anew. */
export type Revision = Geometry & Pick<Entity, 'spec' | 'nature' | 'admits' | 'stations'>;

/**
 * The place and the things in it. It is set up in two stages, because what a bare word means depends on everything
 * that the scenario declares: the constructor declares, and `open` compiles.
 */
export class World {
  readonly site: Site;
  readonly kinds: Kinds;
  readonly directory: Directory;
  readonly compiler: Compiler;
  readonly services: Services;
  readonly stops: Stop[];
  readonly connections: Connection[];
  readonly smoke: Smoke;
  readonly catalogue = new Catalogue();
  /** Rises whenever the world is changed from outside, which is a reason to try set-aside ambitions again. */
  version = 0;
  /** Rises whenever an entity comes, goes or is described anew. Only its changes mean anything. */
  rearrangements = 0;
  /** Rises whenever a barrier may have opened, shut, come or gone. Only its changes mean anything. */
  barrierChanges = 0;
  /** The use that was made of services since removed. */
  retired: ServiceRecord[] = [];
  /** Told of each entity that may have changed, come or gone. */
  watcher: ((entity: Entity) => void) | undefined;
  /** Gives the entity that a person with this id stands as, while they are present. */
  personWith: ((id: number) => Entity | undefined) | undefined;
  nextId = 1;
  /** By id, what the scenario says of each entity that it writes. */
  readonly asWritten = new Map<number, EntitySpec>();
  /** Those that are compiled at the start although nothing may have them yet, so that a fault shows then. */
  private readonly expected: Nature[] = [];
  /** Those that the scenario writes, and those that are no longer as it writes them. */
  private readonly written: Entity[] = [];
  private readonly altered = new WeakSet<Entity>();
  private readonly reactions = new Map<Station, Station[]>();
  private readonly compileConnections: () => void;
  private firstDirectory: Directory | undefined;
  private firstGround: Ground | undefined;
  private currentGround: Ground | undefined;
  private currentPlaces: Places | undefined;

  constructor(
    scenario: Calendar & { world: WorldSpec; smoke: SmokeSpec },
    readonly vocabulary: Vocabulary,
    private readonly now: { step: number; time: number },
    private readonly saved?: SavedWorld,
    private numbering?: Numbering,
  ) {
    const spec = scenario.world;
    const ids = saved?.written.values();
    if (ids) this.numbering = { next: 0, handleOf: () => ids.next().value };
    this.nextId = numbering?.next ?? 1;
    this.site = new Site(spec);
    this.kinds = new Kinds(spec);
    this.directory = new Directory(this.kinds);
    this.compiler = new Compiler(vocabulary, this.directory);
    this.services = new Services(this.compiler);
    for (const name of this.kinds.names) this.expect(this.kinds.kind(name, ['world', 'kinds', name]));
    for (const [name, area] of Object.entries(spec.areas))
      this.write({ type: 'area', name, ...area }, ['world', 'areas', name]);
    for (const [i, object] of spec.objects.entries())
      this.write({ type: 'object', ...object }, ['world', 'objects', i]);
    const things = this.written.filter(({ spec: { type } }) => type !== 'site');
    const stops = spec.stops.map((stop, i) => {
      const [path, first] = [['world', 'stops', i], this.written.length];
      const platform = platformOf(stop, things, path);
      this.write(objectFor(this.site, stop, platform, path), path);
      const [entity, ...doors] = this.written.slice(first);
      return { spec: stop, entity, doors, platform };
    });
    for (const name of stops.length > 0 ? ['boardsAt', 'gotOffAt'] : [])
      vocabulary.declare('agent', name, stops[0].spec.name);
    if (stops.length > 0) vocabulary.declare('agent', 'departs', 0);
    for (const area of smokeAreasIn(scenario.smoke, spec)) this.write(area.spec, area.path);
    const names = new Set(this.written.flatMap(({ spec: { name, id = name } }) => [nameKey(name), nameKey(id)]));
    const connections = connectionsIn(this.site, spec, (name) => names.has(nameKey(name)) || this.kinds.has(name));
    for (const connection of connections) this.write(connection.spec, connection.path);
    const connecting = this.written.slice(this.written.length - connections.length);
    if (spec.stairs.length > 0) for (const way of ['up', 'down']) vocabulary.declare('entity', 'oneWay', way);
    const byId = new Map(saved && this.written.map((entity) => [entity.id, entity]));
    for (const entity of saved?.entities.map((one) => this.remake(one, byId)) ?? this.written)
      this.directory.add(entity);
    const live = (entity: Entity): Entity => this.entities.get(entity.id) ?? entity;
    this.stops = stops.map((stop) => ({ ...stop, entity: live(stop.entity), doors: stop.doors.map(live) }));
    this.connections = connections.map(({ name, up, down }, i) => ({
      name,
      up,
      down,
      entity: live(connecting[i]),
      admits: [],
    }));
    this.compileConnections = () =>
      connections.forEach(({ admits, path }, i) => {
        this.connections[i].admits = this.compiler.conditions(admits, SETTINGS.service, [...path, 'admits']);
      });
    this.smoke = new Smoke(this, now, scenario);
    if (saved) ({ nextId: this.nextId, version: this.version, retired: this.retired } = saved);
  }

  /** The entities as the scenario writes them, even in a restored world. Ask before the run goes on. */
  get atStart(): Directory {
    if (!this.saved) return this.directory;
    if (!this.firstDirectory) {
      this.firstDirectory = new Directory(this.kinds);
      for (const entity of this.written) this.firstDirectory.add(entity);
    }
    return this.firstDirectory;
  }

  /** Likewise the ground, as far as walls and solid objects make it. */
  get groundAtStart(): Ground {
    return this.saved ? (this.firstGround ??= new Ground(this.site, this.written)) : this.ground;
  }

  get entities(): ReadonlyMap<number, Entity> {
    return this.directory.entities;
  }

  get ground(): Ground {
    return (this.currentGround ??= new Ground(this.site, this.entities.values(), this.saved?.loose));
  }

  get places(): Places {
    return (this.currentPlaces ??= new Places(this.site, this.ground, this.directory)).update();
  }

  /** Declares a nature that something may take on later. */
  expect(nature: Nature): void {
    this.services.declare(nature);
    this.expected.push(nature);
  }

  /** Declares an object that an event will add. */
  expectObject(spec: EntitySpec, path: Path): void {
    const nature = this.kinds.natureOf(spec, path);
    geometryOf(this.site, spec, nature, path);
    this.expect(nature);
    this.directory.expected.add(nameKey(spec.name)).add(nameKey(spec.id ?? spec.name));
  }

  /** `effects` are those written outside the world, in events and the like. */
  open(effects: readonly WrittenEffects[]): void {
    this.services.declareEffects(effects);
    for (const { services } of this.expected) for (const definition of services.values()) this.services.of(definition);
    this.compileConnections();
    const entities = [...this.entities.values()];
    for (const entity of entities) this.equip(entity);
    if (!this.saved) return relate(this.directory, entities);
    for (const { id, values, pending, container, owner, queue, queuePlaces, stations } of this.saved.entities) {
      const entity = Object.assign(this.entities.get(id)!, { values, pending, container, owner, queue, queuePlaces });
      entity.stations.forEach((station, i) => Object.assign(station, stations[i]));
      this.refile(entity);
    }
  }

  /** Adds an entity and its sites to a running world. If it is refused, the world stays as it was. */
  add(spec: EntitySpec, path: Path): Entity {
    const added: Entity[] = [];
    try {
      for (const entity of this.makeWithSites(spec, path)) {
        this.directory.add(entity);
        added.push(entity);
      }
      this.services.declareEffects();
      for (const entity of added) this.equip(entity);
      relate(this.directory, added);
    } catch (error) {
      for (const entity of added) this.remove(entity);
      throw error;
    }
    for (const entity of added) this.rearranged(entity, { since: this.now.step, isMoving: false });
    return added[0];
  }

  remove(entity: Entity): void {
    this.withdraw(entity, entity.stations);
    this.rearranged(entity);
    this.currentGround?.remove(entity);
  }

  /** Works out what an entity would be under another description, or refuses it. Nothing changes until `revise`. */
  revisionOf(entity: Entity, spec: EntitySpec, path: Path): Revision {
    const nature = this.kinds.natureOf(spec, path);
    this.services.declare(nature);
    this.services.declareEffects();
    return { spec, nature, ...geometryOf(this.site, spec, nature, path), ...this.equipmentOf(entity, spec, nature) };
  }

  /** Attributes that the revision brings or changes take their written values, and the rest keep their present ones. */
  revise(entity: Entity, revision: Revision): void {
    const wasSolid = entity.solid;
    const before = entity.nature.attributes;
    const after = revision.nature.attributes;
    for (const [key, { name }] of [...before, ...after]) {
      const value = after.get(key)?.value;
      if (value !== before.get(key)?.value)
        entity.values[this.vocabulary.attribute('entity', name).index] = this.vocabulary.encode(value ?? 0);
    }
    const successor = ({ service }: Station): Station | undefined =>
      revision.stations.find((station) => station.service.key === service.key);
    for (const station of entity.stations) Object.assign(successor(station) ?? {}, stateOf(station));
    this.withdraw(
      entity,
      entity.stations.filter((station) => !successor(station)),
    );
    this.rearranged(entity);
    this.directory.add(Object.assign(entity, revision));
    findContainer(this.directory, entity);
    this.refile(entity);
    this.rearranged(entity, { since: this.now.step, isMoving: wasSolid });
  }

  /** Call after changing an entity's values, since a new price is a new offer. */
  refile(entity: Entity): void {
    for (const station of entity.stations) this.catalogue.file(station);
    if (entity.admits.length > 0 || entity.spec.type === 'connection') this.barrierChanges++;
    this.watcher?.(entity);
  }

  /** The stations that a station's service sets off, in order. */
  triggeredBy(station: Station): readonly Station[] {
    if (station.service.reactions.length === 0) return [];
    if (!this.reactions.has(station)) this.reactions.set(station, reactionsTo(this.directory, station));
    return this.reactions.get(station)!;
  }

  save(): SavedWorld {
    const entities = Array.from(this.entities.values(), (entity): SavedEntity => {
      const { id, spec, path, pending, container, owner, queue, queuePlaces } = entity;
      const [values, stations] = [Array.from(entity.values, (value) => value ?? 0), entity.stations.map(stateOf)];
      const state = { id, values, pending, container, owner, queue, queuePlaces, stations };
      return this.altered.has(entity) ? { ...state, altered: { spec, path } } : state;
    });
    return {
      written: [...this.asWritten.keys()],
      nextId: this.nextId,
      version: this.version,
      retired: this.retired,
      entities,
      loose: this.ground.save(),
    };
  }

  /** With `unrest` the entity has just come to be where it is, and without it is about to go from there. */
  private rearranged(entity: Entity, unrest?: Unrest): void {
    this.version++;
    this.rearrangements++;
    if (isZone(entity) || entity.spec.type === 'connection') this.barrierChanges++;
    this.altered.add(entity);
    this.reactions.clear();
    this.currentPlaces?.forgetNear(entity);
    if (unrest) this.currentGround?.put(entity, unrest);
  }

  private withdraw(entity: Entity, retiring: readonly Station[]): void {
    for (const station of entity.stations) this.catalogue.withdraw(station);
    this.directory.remove(entity);
    this.watcher?.(entity);
    this.retired.push(...retiring.filter(({ uses }) => uses > 0).map(recordOf));
  }

  private write(spec: EntitySpec, path: Path): void {
    for (const entity of this.makeWithSites(spec, path)) {
      this.written.push(entity);
      this.asWritten.set(entity.id, entity.spec);
    }
  }

  private makeWithSites(spec: EntitySpec, path: Path): Entity[] {
    const entity = this.make(spec, path);
    if (spec.type === 'site' || entity.nature.sites.size === 0) return [entity];
    return [entity, ...sitesOf(this.site, entity).map((site) => this.make(site.spec, site.path))];
  }

  private remake({ id, altered }: SavedEntity, written: Map<number, Entity>): Entity {
    if (!altered) return written.get(id)!;
    const entity = this.make(altered.spec, altered.path, id);
    this.altered.add(entity);
    return entity;
  }

  private make(spec: EntitySpec, path: Path, id = this.numbering?.handleOf(spec, path) ?? this.nextId++): Entity {
    const nature = this.kinds.natureOf(spec, path);
    this.services.declare(nature);
    const values: number[] = [];
    for (const { name, value } of nature.attributes.values())
      values[this.vocabulary.attribute('entity', name).index] = this.vocabulary.encode(value);
    const { floor, at, region, box, low, high, solid } = geometryOf(this.site, spec, nature, path);
    return {
      id,
      spec,
      path,
      nature,
      floor,
      at,
      region,
      box,
      low,
      high,
      solid,
      values,
      pending: [],
      admits: [],
      stations: [],
      container: spec.siteOf ?? 0,
      owner: 0,
      queue: [],
      queuePlaces: [],
    };
  }

  private equipmentOf(
    entity: Entity,
    spec: EntitySpec,
    { lineage, admits, services }: Nature,
  ): Pick<Entity, 'admits' | 'stations'> {
    const { path } = entity;
    const conditions = lineage.has('door') ? this.compiler.conditions(UNSHUT, SETTINGS.service, path) : [];
    if (lineage.has('hazard'))
      conditions.push(...this.compiler.conditions(['not self.active'], SETTINGS.service, path));
    if (admits) conditions.push(...this.compiler.conditions(admits.texts, SETTINGS.service, admits.path));
    const stations = Array.from(services.values(), (definition, index) =>
      newStation(entity, this.services.of(definition, spec.requires, path), index),
    );
    return { admits: conditions, stations };
  }

  private equip(entity: Entity): void {
    this.refile(Object.assign(entity, this.equipmentOf(entity, entity.spec, entity.nature)));
  }
}

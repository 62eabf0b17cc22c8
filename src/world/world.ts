import { Compiler, SETTINGS } from '../expression/compiler.ts';
import type { Vocabulary } from '../expression/vocabulary.ts';
import { boundsOf, centreOf, areaOf, translate } from '../geometry/region.ts';
import { refuse, type Path } from '../input/input-error.ts';
import { nameKey, unknownName } from '../input/names.ts';
import { Catalogue } from './catalogue.ts';
import { Directory } from './directory.ts';
import {
  covers,
  recordOf,
  unusedStation,
  type Entity,
  type ServiceRecord,
  type Station,
  type StationState,
} from './entity.ts';
import { Ground, shapesGround } from './ground.ts';
import { Kinds, type Nature, type ServiceDefinition } from './kinds.ts';
import { Places } from './places.ts';
import type { EntitySpec, Placement, WorldSpec } from './schema.ts';
import { Service } from './service.ts';
import { Site } from './site.ts';

type SavedEntity = Pick<Entity, 'id' | 'spec' | 'path' | 'values' | 'pending' | 'container' | 'owner' | 'queue'> & {
  stations: StationState[];
};

export interface SavedWorld {
  nextId: number;
  version: number;
  entities: SavedEntity[];
  retired: ServiceRecord[];
}

const DOOR_ADMITS = ['self.open', 'not self.locked'];

/**
 * The place and the things in it. It is set up in two stages, because what a bare word means depends on everything
 * that the scenario declares: the constructor declares, and `open` compiles.
 */
export class World {
  readonly site: Site;
  readonly kinds: Kinds;
  readonly directory: Directory;
  readonly compiler: Compiler;
  readonly catalogue = new Catalogue();
  /** Rises whenever the world is changed from outside, which is a reason to try set-aside ambitions again. */
  version = 0;
  /** The use that was made of entities since removed. */
  retired: ServiceRecord[] = [];
  private nextId = 1;
  private readonly services = new Map<string, Service>();
  private readonly serviceKeys = new WeakMap<ServiceDefinition, string>();
  private readonly declared = new WeakSet<object>();
  private readonly undeclaredEffects: { texts: readonly string[]; path: Path }[] = [];
  private readonly expectedNatures: Nature[] = [];
  private currentGround: Ground | undefined;
  private currentPlaces: Places | undefined;

  constructor(
    spec: WorldSpec,
    readonly vocabulary: Vocabulary,
    private readonly saved?: SavedWorld,
  ) {
    this.site = new Site(spec);
    this.kinds = new Kinds(spec);
    this.directory = new Directory(this.kinds);
    this.compiler = new Compiler(vocabulary, this.directory);
    for (const nature of this.definedKinds()) this.declare(nature);
    if (saved) {
      for (const { id, spec: written, path } of saved.entities) this.enter(id, written, path);
      ({ nextId: this.nextId, version: this.version, retired: this.retired } = saved);
      return;
    }
    for (const [name, area] of Object.entries(spec.areas))
      this.enter(this.nextId++, { type: 'area', name, ...area }, ['world', 'areas', name]);
    spec.objects.forEach((object, i) =>
      this.enter(this.nextId++, { type: 'object', ...object }, ['world', 'objects', i]),
    );
  }

  get entities(): ReadonlyMap<number, Entity> {
    return this.directory.entities;
  }

  /** Every service that is compiled, whether or not anything offers it now. */
  get allServices(): Service[] {
    return [...this.services.values()];
  }

  get ground(): Ground {
    return (this.currentGround ??= new Ground(this.site, [...this.entities.values()]));
  }

  get places(): Places {
    return (this.currentPlaces ??= new Places(this.site, this.ground, this.entities));
  }

  /** Declares what an object that is added later will bring. */
  expect(spec: EntitySpec, path: Path): void {
    const nature = this.kinds.natureOf(spec, path);
    this.declare(nature);
    this.geometryOf(spec, nature, path);
    this.directory.expected.add(nameKey(spec.name)).add(nameKey(spec.id ?? spec.name));
    this.expectedNatures.push(nature);
  }

  /** `effects` are those written outside the world, in events and the like. */
  open(effects: readonly { texts: readonly string[]; path: Path }[]): void {
    this.compiler.words.declareEffects([...this.undeclaredEffects.splice(0), ...effects]);
    const entities = [...this.entities.values()];
    for (const nature of [...this.definedKinds(), ...this.expectedNatures])
      for (const definition of nature.services.values()) this.service(definition, [], []);
    for (const entity of entities) this.compile(entity);
    if (!this.saved) return this.connect(entities);
    for (const { id, stations, ...state } of this.saved.entities) {
      const entity = Object.assign(this.entities.get(id)!, state);
      entity.stations.forEach((station, i) => Object.assign(station, stations[i]));
      this.refile(entity);
    }
  }

  /** Adds an object to a running world. If it is refused, the world stays as it was. */
  add(spec: EntitySpec, path: Path): Entity {
    const entity = this.enter(this.nextId, spec, path);
    try {
      this.compiler.words.declareEffects(this.undeclaredEffects.splice(0));
      this.compile(entity);
      this.connect([entity]);
    } catch (error) {
      this.remove(entity);
      throw error;
    }
    this.nextId++;
    this.rearranged(entity);
    return entity;
  }

  remove(entity: Entity): void {
    for (const station of entity.stations) this.catalogue.withdraw(station);
    this.directory.remove(entity);
    this.retired.push(...entity.stations.filter(({ uses }) => uses > 0).map(recordOf));
    this.rearranged(entity);
  }

  /** Where an entity would be after a move. One with a shape that is given a point has its middle moved there. */
  placed(entity: Entity, { at, shape, facing, floor }: Placement, path: Path): Partial<Entity> {
    const old = entity.spec;
    const spec = { ...old, facing: facing ?? old.facing, floor: floor ?? old.floor };
    if (at && old.shape && !shape) {
      const to = this.site.local(at);
      const by = { x: to.x - entity.at.x, y: to.y - entity.at.y };
      spec.shape = old.shape.map((rings) => translate(rings, by.x, by.y));
    } else if (at ?? shape) Object.assign(spec, { at, shape });
    // A drawn queue belongs to the old position.
    if ((at ?? shape) && typeof spec.queue === 'object') spec.queue = 'line';
    return { spec, ...this.geometryOf(spec, entity.nature, path) };
  }

  /** `placed` is what the method of that name gives. */
  move(entity: Entity, placed: Partial<Entity>): void {
    this.rearranged(entity);
    Object.assign(entity, placed);
    for (const station of entity.stations) this.catalogue.withdraw(station);
    this.refile(entity);
    this.rearranged(entity);
  }

  /** Call after changing an entity's values, since a new price is a new offer. */
  refile(entity: Entity): void {
    for (const station of entity.stations) this.catalogue.file(station);
  }

  /** The stations that a station's service sets off, in order. */
  triggeredBy({ entity, service }: Station): Station[] {
    return service.triggers.flatMap(({ object }, i) => {
      const offering = (other: Entity): Station | undefined =>
        other.stations.find((station) => station.service.key === service.triggerKeys[i]);
      const target =
        object === undefined
          ? entity
          : this.directory.closest(this.directory.matching(nameKey(object)).filter(offering), entity);
      return (target && offering(target)) ?? [];
    });
  }

  save(): SavedWorld {
    const entities = [...this.entities.values()].map(
      ({ id, spec, path, values, pending, container, owner, queue, stations }) => ({
        ...{ id, spec, path, pending, container, owner, queue },
        values: Array.from(values, (value) => value ?? 0),
        stations: stations.map(({ claims, users, uses, waited, longestWait }) => ({
          claims,
          users,
          uses,
          waited,
          longestWait,
        })),
      }),
    );
    return { nextId: this.nextId, version: this.version, retired: this.retired, entities };
  }

  private definedKinds(): Nature[] {
    return this.kinds.names.map((name) => this.kinds.kind(name, ['world', 'kinds', name]));
  }

  private rearranged(entity: Entity): void {
    this.version++;
    this.currentPlaces = undefined;
    if (shapesGround(entity)) this.currentGround = undefined;
  }

  private declare(nature: Nature): void {
    if (this.declared.has(nature)) return;
    this.declared.add(nature);
    for (const { name, value } of nature.attributes.values()) this.vocabulary.declare('entity', name, value);
    for (const definition of nature.services.values()) {
      if (!this.declared.has(definition))
        this.undeclaredEffects.push({ texts: definition.spec.effects ?? [], path: definition.paths.effects ?? [] });
      this.declared.add(definition);
    }
  }

  private geometryOf(
    spec: EntitySpec,
    nature: Nature,
    path: Path,
  ): Pick<Entity, 'deck' | 'at' | 'region' | 'box' | 'solid'> {
    if (!spec.at === !spec.shape) refuse(path, `give "${spec.name}" either a point, with at, or a shape`);
    const zoned =
      nature.lineage.has('door') || (nature.admits ?? nature.pace ?? nature.flow ?? spec.oneWay) !== undefined;
    if (zoned && !spec.shape)
      refuse([...path, 'at'], `people walk through "${spec.name}", so it needs a shape and not a point`);
    const region = spec.shape ? this.site.region(spec.shape, [...path, 'shape']) : [];
    const box = boundsOf(spec.at ? [[this.site.local(spec.at)]] : region);
    const solid = region.length > 0 && (nature.solid ?? (spec.type === 'object' && !zoned));
    return { deck: this.site.floorNamed(spec.floor, [...path, 'floor']), at: centreOf(box), region, box, solid };
  }

  private enter(id: number, spec: EntitySpec, path: Path): Entity {
    const nature = this.kinds.natureOf(spec, path);
    this.declare(nature);
    const values: number[] = [];
    for (const { name, value } of nature.attributes.values())
      values[this.vocabulary.attribute('entity', name).index] = this.vocabulary.encode(value);
    const geometry = this.geometryOf(spec, nature, path);
    const entity: Entity = {
      id,
      spec,
      path,
      nature,
      ...geometry,
      values,
      pending: [],
      admits: [],
      stations: [],
      container: 0,
      owner: 0,
      queue: [],
    };
    this.directory.add(entity);
    return entity;
  }

  private service(definition: ServiceDefinition, requires: string[], path: Path): Service {
    if (!this.serviceKeys.has(definition))
      this.serviceKeys.set(definition, JSON.stringify([definition.name, definition.spec]));
    const key = this.serviceKeys.get(definition) + requires.join('\n');
    if (!this.services.has(key))
      this.services.set(key, new Service(definition, { texts: requires, path }, this.compiler));
    return this.services.get(key)!;
  }

  private compile(entity: Entity): void {
    const { nature, spec, path } = entity;
    entity.admits = [
      ...this.compiler.conditions(nature.lineage.has('door') ? DOOR_ADMITS : [], SETTINGS.service, path),
      ...this.compiler.conditions(nature.admits?.texts ?? [], SETTINGS.service, nature.admits?.path ?? path),
    ];
    entity.stations = [...nature.services.values()].map((definition, index) => {
      const service = this.service(definition, spec.requires ?? [], [...path, 'requires']);
      return { entity, service, index, ...unusedStation() };
    });
    this.refile(entity);
  }

  /** Ties entities to the others that they name. An object that nothing is said to contain is in the smallest area round it. */
  private connect(entities: readonly Entity[]): void {
    const areas = [...this.entities.values()]
      .filter(({ spec }) => spec.type === 'area')
      .sort((a, b) => areaOf(a.region) - areaOf(b.region));
    for (const entity of entities) {
      for (const station of entity.stations) this.checkTriggers(station);
      if (entity.spec.type === 'object')
        entity.container ||= areas.find((area) => covers(area, { ...entity.at, deck: entity.deck }))?.id ?? 0;
    }
    for (const entity of entities) {
      for (const [verb, relation] of [
        ['contains', 'container'],
        ['owns', 'owner'],
      ] as const) {
        entity.spec[verb]?.forEach((name, i) => {
          const others = this.directory.named(name).filter((other) => other !== entity);
          if (others.length === 0) refuse([...entity.path, verb, i], this.directory.unknown('object or area', name));
          for (const other of others) other[relation] = entity.id;
        });
      }
    }
  }

  private checkTriggers({ entity, service }: Station): void {
    service.triggers.forEach(({ object, service: name }, i) => {
      const path = [...service.paths.triggers!, i];
      const targets = object === undefined ? [entity] : this.directory.matching(nameKey(object));
      if (targets.length === 0 && !this.kinds.has(object!))
        refuse([...path, 'object'], this.directory.unknown('object or kind', object!, true));
      const offered = targets.flatMap(({ stations }) => stations.map((station) => station.service.name));
      if (targets.length > 0 && !offered.map(nameKey).includes(nameKey(name)))
        refuse([...path, 'service'], unknownName('service', name, offered));
    });
  }
}

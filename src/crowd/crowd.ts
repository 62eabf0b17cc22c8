import { allHold, SETTINGS, type Condition } from '../expression/compiler.ts';
import { Scope, type Now } from '../expression/scope.ts';
import { bounded, type Attribute, type Value } from '../expression/vocabulary.ts';
import { refuse, type Path } from '../input/input-error.ts';
import { LIMITS } from '../input/limits.ts';
import { nameKey } from '../input/names.ts';
import type { Spot } from '../navigation/terrain.ts';
import { clamp } from '../numeric/portable-math.ts';
import { Random } from '../random/random.ts';
import { covers } from '../world/entity.ts';
import type { World } from '../world/world.ts';
import type { Ambitions } from './ambition.ts';
import type { Agent, Population } from './population.ts';
import { drawTrait, Profile, type Persona } from './profile.ts';
import type { CrowdSpec } from './schema.ts';
import { Spawn, type SavedSpawn } from './spawn.ts';

/** Someone who has been drawn, and is not yet in. */
interface Newcomer {
  persona: Persona;
  values: number[];
}

export interface SavedCrowd {
  present: number;
  random: number[][];
  spawns: SavedSpawn[];
  newcomers: Newcomer[][];
}

/** A profile in its socket. The constructor declares its attributes, and `open` compiles it. */
export class Crowd {
  readonly profile: Profile;
  readonly path: Path;
  readonly spawns: Spawn[] = [];
  present = 0;
  /** For each spawn, the next party to come in. */
  private newcomers: Newcomer[][] = [];
  /** Who comes, when and where are separate streams, so that changing one leaves the others alone. */
  private readonly random: Record<'who' | 'when' | 'where', Random>;
  private readonly inborn: [Attribute, number][];
  private readonly owner: Attribute | undefined;
  private when: Condition[] = [];

  constructor(
    readonly spec: CrowdSpec,
    readonly index: number,
    seed: number,
    private readonly world: World,
    private readonly population: Population,
  ) {
    const { vocabulary, kinds } = world;
    this.path = ['crowds', index];
    const [who, when, where] = [1, 2, 3].map((stream) => new Random(seed, 3 * index + stream));
    this.random = { who, when, where };
    const natures = ['human', spec.socket.entity].map((kind) => kinds.kind(kind, [...this.path, 'socket', 'entity']));
    this.inborn = natures.flatMap(({ attributes }) =>
      [...attributes.values()].flatMap(({ name, value }) => this.declare({ [name]: value })),
    );
    this.owner = spec.socket.owns.length > 0 ? vocabulary.declare('entity', 'owner', 0) : undefined;
    spec.socket.spawn.forEach(({ attributes }, i) => {
      for (const [name, value] of Object.entries(attributes))
        vocabulary.check(name, value, [...this.path, 'socket', 'spawn', i, 'attributes', name]);
      this.declare(attributes);
    });
    this.profile = new Profile(spec.profile, [...this.path, 'profile'], vocabulary);
  }

  get isSpent(): boolean {
    return this.spec.socket.cap === 0 || this.spawns.every((spawn) => spawn.isSpent);
  }

  /** Of its entity kind, before the profile has its say. */
  get radius(): number {
    return bounded(...this.inborn.findLast(([attribute]) => attribute === this.population.known.radius)!);
  }

  open(ambitions: Ambitions, starts: number | undefined): void {
    const { world, spec } = this;
    const socket = [...this.path, 'socket'];
    this.profile.open(world.compiler, ambitions);
    this.when = world.compiler.conditions(spec.socket.when, SETTINGS.world, [...socket, 'when']);
    spec.socket.spawn.forEach((spawn, i) =>
      this.spawns.push(new Spawn(spawn, [...socket, 'spawn', i], world, starts, this.random)),
    );
    this.newcomers = this.spawns.map(() => []);
    spec.socket.owns.forEach((kind, i) => {
      if (world.directory.named(kind).length > 0 || world.kinds.has(kind) || !world.directory.isStrict) return;
      refuse([...socket, 'owns', i], world.directory.unknown('kind', kind, true));
    });
  }

  /** Lets in those who are due and have room, and returns them. The spawns take turns to be first. */
  admit(now: Now, step: number, isShut: (spawn: Spawn) => boolean): Agent[] {
    const admitted: Agent[] = [];
    const scope = new Scope(now);
    const isOpen = allHold(this.when, scope);
    const underCap = (): number =>
      Math.min((this.spec.socket.cap ?? Infinity) - this.present, LIMITS.agents - now.population);
    const first = Math.imul(step, 0x9e3779b1) >>> 16;
    for (let turn = 0; turn < this.spawns.length; turn++) {
      const i = (first + turn) % this.spawns.length;
      const spawn = this.spawns[i];
      const isFree = !isShut(spawn);
      spawn.update(scope, isOpen && isFree, underCap());
      while (isFree && spawn.waiting > 0 && underCap() > 0) {
        if (this.newcomers[i].length === 0) this.newcomers[i] = this.drawParty(spawn, now);
        const party = this.letIn(spawn, this.newcomers[i], now, underCap());
        if (!party) break;
        this.newcomers[i] = [];
        for (const agent of party) agent.spawn = i;
        admitted.push(...party);
      }
    }
    return admitted;
  }

  /** Takes back what a leaving agent owned. */
  release(agent: Agent): void {
    this.present--;
    for (const id of agent.owns) this.setOwner(id, 0);
  }

  save(): SavedCrowd {
    const random = Object.values(this.random).map((stream) => stream.save());
    return {
      present: this.present,
      random,
      spawns: this.spawns.map((spawn) => spawn.save()),
      newcomers: this.newcomers,
    };
  }

  restore(saved: SavedCrowd): void {
    ({ present: this.present, newcomers: this.newcomers } = saved);
    Object.values(this.random).forEach((stream, i) => stream.restore(saved.random[i]));
    this.spawns.forEach((spawn, i) => spawn.restore(saved.spawns[i]));
  }

  private declare(attributes: Record<string, Value>): [Attribute, number][] {
    const { vocabulary } = this.world;
    return Object.entries(attributes).map(([name, value]) => [
      vocabulary.declare('agent', name, value),
      vocabulary.encode(value),
    ]);
  }

  private scopeFor(values: number[], now: Now): Scope {
    return Object.assign(new Scope(now), { values, entered: now.time, deck: -1 });
  }

  private drawParty(spawn: Spawn, now: Now): Newcomer[] {
    const most = Math.min(100, spawn.waiting + spawn.timetable.toCome, this.spec.socket.cap ?? Infinity);
    const size = clamp(Math.round(Number(drawTrait(this.profile.groupSize, this.random.who))), 1, most);
    return Array.from({ length: size }, () => {
      const values = this.world.vocabulary.attributes.agent.map(({ usual = 0 }) => usual);
      for (const [attribute, value] of this.inborn) values[attribute.index] = bounded(attribute, value);
      const persona = this.profile.draw(this.scopeFor(values, now), this.random.who);
      for (const [attribute, value] of this.declare(spawn.spec.attributes))
        values[attribute.index] = bounded(attribute, value);
      return { persona, values };
    });
  }

  /** All of a party come in together, or none. */
  private letIn(spawn: Spawn, party: Newcomer[], now: Now, underCap: number): Agent[] | undefined {
    if (party.length > underCap || (party.length > spawn.waiting && !spawn.timetable.isOver)) return undefined;
    const { population, world } = this;
    const spots: Spot[] = [];
    for (const { values } of party.slice(0, spawn.waiting)) {
      const scope = this.scopeFor(values, now).suppose(world.vocabulary.attributes.agent.length);
      const admits = (spot: Spot): boolean =>
        world.ground.barriers.every(
          (barrier) => !covers(barrier, spot) || allHold(barrier.admits, Object.assign(scope, spot, { self: barrier })),
        );
      const spot = spawn.findRoom(population, values[population.known.radius.index], admits, spots[0]);
      if (!spot) return undefined;
      spots.push(spot);
    }
    const agents = spots.map((spot, i) =>
      population.add(this.index, party[i].persona, party[i].values, {
        ...spot,
        z: world.site.floors[spot.deck].elevation,
      }),
    );
    for (const agent of agents) {
      agent.group = agents.length > 1 ? agents[0].id : 0;
      this.endow(agent);
    }
    this.present += agents.length;
    spawn.waiting -= agents.length;
    return agents;
  }

  private endow(agent: Agent): void {
    for (const kind of this.spec.socket.owns) {
      const free = this.world.directory.matching(nameKey(kind)).find(({ values }) => !values[this.owner!.index]);
      if (!free) continue;
      this.setOwner(free.id, agent.id);
      agent.owns = [...agent.owns, free.id];
    }
  }

  private setOwner(id: number, agent: number): void {
    const entity = this.world.entities.get(id);
    if (!entity) return;
    entity.values[this.owner!.index] = agent;
    this.world.refile(entity);
  }
}

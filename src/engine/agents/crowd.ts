import type { Calendar } from '../core/input/fields.ts';
import { allHold, SETTINGS, type Condition } from '../core/expression/compiler.ts';
import { Scope, type Now } from '../core/expression/scope.ts';
import { bounded, type Attribute, type Value } from '../core/expression/vocabulary.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import { LIMITS } from '../core/input/limits.ts';
import { nameKey } from '../core/input/names.ts';
import type { Spot } from '../surface/spot.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import { Random } from '../core/random/random.ts';
import type { Service } from '../world/service.ts';
import type { World } from '../world/world.ts';
import type { Ambitions } from './ambition.ts';
import { Intake, type Newcomer, type SavedIntake } from './intake.ts';
import type { Agent, Population } from './population.ts';
import { LARGEST_GROUP, Profile } from './profile.ts';
import type { CrowdSpec } from './schema.ts';
import type { Spawn } from './spawn.ts';
import { declareTrait, drawTrait } from './traits.ts';

/** Who comes, when and where are separate streams, so that changing one leaves the others alone. */
const STREAMS = ['who', 'when', 'where'] as const;

type Stream = (typeof STREAMS)[number];

/** Attributes, each with the value that it is given. */
type Given = [Attribute, number][];

/** What decides whether those who are due come in. */
export interface Gatekeeper {
  isShut(spawn: Spawn): boolean;
  /** Whether someone who would stand at a spot is out for now, and has been taken care of. */
  keepsOut(crowd: Crowd, newcomer: Newcomer, spawn: number, at: Spot): boolean;
}

export interface SavedCrowd {
  random: Record<Stream, number[]>;
  /** One for each written spawn. */
  intakes: SavedIntake[];
}

/** A profile in its socket. The constructor declares its attributes, and `open` compiles it. */
export class Crowd {
  readonly profile: Profile;
  readonly path: Path;
  /** Those of all its intakes. */
  spawns: readonly Spawn[] = [];
  private spawnNumbers = new Map<Spawn, number>();
  /** One for each written spawn. */
  intakes: Intake[] = [];
  /** What its people offer to others. */
  services: readonly Service[] = [];
  readonly random: Record<Stream, Random>;
  /** By its entity kind, and by each written spawn. */
  private readonly inborn: Given;
  private readonly givenAt: Given[];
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
    const { entity, owns, spawn } = spec.socket;
    this.path = ['crowds', index];
    const socket = [...this.path, 'socket'];
    const [who, when, where] = STREAMS.map((_, i) => new Random(seed, 3 * index + i + 1));
    this.random = { who, when, where };
    const give = (name: string, value: Value, path: Path): Given[number] => [
      declareTrait(vocabulary, name, value, [...socket, ...path]),
      vocabulary.encode(value),
    ];
    this.inborn = ['human', entity]
      .flatMap((kind) => [...kinds.kind(kind, [...socket, 'entity']).attributes.values()])
      .map(({ name, value }) => give(name, value, ['entity']));
    this.owner = owns.length > 0 ? vocabulary.declare('entity', 'owner', 0) : undefined;
    this.givenAt = spawn.map(({ attributes }, i) =>
      Object.entries(attributes).map(([name, value]) => give(name, value, ['spawn', i, 'attributes', name])),
    );
    this.profile = new Profile(spec.profile, [...this.path, 'profile'], vocabulary);
  }

  get present(): number {
    return this.population.presentOf(this.index);
  }

  get isSpent(): boolean {
    return this.spec.socket.cap === 0 || this.intakes.every(({ isSpent }) => isSpent);
  }

  /** Of its entity kind, before the profile has its say. */
  get radius(): number {
    return this.inborn.findLast(([attribute]) => attribute === this.population.known.radius)![1];
  }

  open(ambitions: Ambitions, calendar: Calendar): void {
    const { world, spec } = this;
    const socket = [...this.path, 'socket'];
    this.profile.open(world.compiler, ambitions);
    this.services = Array.from(this.profile.services.values(), (one) => world.services.of(one, [], [], true));
    this.when = world.compiler.conditions(spec.socket.when, SETTINGS.world, [...socket, 'when']);
    this.intakes = spec.socket.spawn.map(
      (spawn, i) => new Intake(spawn, [...socket, 'spawn', i], world, calendar, this.random),
    );
    this.spawns = this.intakes.flatMap(({ spawns }) => spawns);
    this.spawnNumbers = new Map(this.spawns.map((spawn, i) => [spawn, i]));
    if (!world.directory.isStrict) return;
    for (const intake of this.intakes) intake.check(this.radius);
    spec.socket.owns.forEach((kind, i) => {
      if (world.directory.named(kind).length === 0 && !world.directory.mayCome(kind))
        refuse([...socket, 'owns', i], world.directory.unknown('kind', kind, true));
    });
  }

  /** Lets in those who are due and have room, and returns them. The written spawns take turns to be first. */
  admit(now: Now, step: number, gatekeeper: Gatekeeper): Agent[] {
    const admitted: Agent[] = [];
    const scope = new Scope(now);
    const isOpen = allHold(this.when, scope);
    const underCap = (): number =>
      Math.min((this.spec.socket.cap ?? Infinity) - this.present, LIMITS.agents - now.population);
    const first = Math.imul(step, 0x9e3779b1) >>> 16;
    for (let turn = 0; turn < this.intakes.length; turn++) {
      const i = (first + turn) % this.intakes.length;
      const intake = this.intakes[i];
      if (intake.isSpent) continue;
      intake.update(scope, isOpen, gatekeeper.isShut, underCap());
      while (intake.hasSomeoneToLetIn && underCap() > 0) {
        if (intake.party.length === 0) intake.party = this.drawParty(intake, this.givenAt[i], now);
        const party = intake.party.length <= underCap() && this.letIn(intake, now, gatekeeper);
        if (!party) break;
        admitted.push(...party);
      }
      intake.endTurn();
    }
    return admitted;
  }

  /** Whether the socket and one of its spawns let people in now, for a vehicle of that time. */
  isOpenAt({ when, timetable }: Intake, scope: Scope, time: number): boolean {
    return time >= timetable.from && time <= timetable.until && allHold([...this.when, ...when], scope);
  }

  /** Puts one person of a written spawn on a spot. */
  bringIn(written: number, at: Spot, now: Now): Agent {
    const { persona, values } = this.drawFor(this.givenAt[written], now);
    const agent = this.population.add(this.index, persona, values, at);
    agent.spawn = this.spawnNumbers.get(this.intakes[written].spawns[0])!;
    this.endow(agent);
    return agent;
  }

  /** Puts someone on a spot who comes of none of its spawns. */
  putIn(at: Spot, now: Now): Agent {
    const { persona, values } = this.drawFor([], now);
    const agent = this.population.add(this.index, persona, values, at);
    agent.spawn = this.spawns.length;
    this.endow(agent);
    return agent;
  }

  /** With `demographics`, it is someone of those. */
  drawNewcomer(now: Now, random: Random, demographics?: readonly string[]): Newcomer {
    const values = this.world.vocabulary.attributes.agent.map(({ usual = 0 }) => usual);
    for (const [attribute, value] of this.inborn) values[attribute.index] = bounded(attribute, value);
    return { persona: this.profile.draw(this.scopeFor(values, now), random, demographics), values };
  }

  /** Takes back what a leaving agent owned. */
  release(agent: Agent): void {
    for (const id of agent.owns) this.setOwner(id, 0);
  }

  save(): SavedCrowd {
    const { who, when, where } = this.random;
    return {
      random: { who: who.save(), when: when.save(), where: where.save() },
      intakes: this.intakes.map((intake) => intake.save()),
    };
  }

  restore({ random, intakes }: SavedCrowd): void {
    for (const stream of STREAMS) this.random[stream].restore(random[stream]);
    this.intakes.forEach((intake, i) => intake.restore(intakes[i]));
  }

  private scopeFor(values: number[], now: Now): Scope {
    return Object.assign(new Scope(now), { values, entered: now.time, z: Infinity });
  }

  private drawParty({ waiting, timetable }: Intake, given: Given, now: Now): Newcomer[] {
    const most = Math.min(LARGEST_GROUP, waiting + timetable.toCome, this.spec.socket.cap ?? Infinity);
    const size = clamp(Math.round(Number(drawTrait(this.profile.groupSize, this.random.who))), 1, most);
    return Array.from({ length: size }, () => this.drawFor(given, now));
  }

  private drawFor(given: Given, now: Now): Newcomer {
    const { persona, values } = this.drawNewcomer(now, this.random.who);
    for (const [attribute, value] of given) values[attribute.index] = bounded(attribute, value);
    return { persona, values };
  }

  /** All of a party come in together, or none. */
  private letIn(intake: Intake, now: Now, gatekeeper: Gatekeeper): Agent[] | undefined {
    const { population, world } = this;
    const { party, waiting, timetable } = intake;
    if (party.length > waiting && !timetable.isOver) return undefined;
    const spawn = intake.choose(this.radius);
    if (!spawn) return undefined;
    const spots: Spot[] = [];
    for (const { values } of party.slice(0, waiting)) {
      const radius = values[population.known.radius.index];
      const scope = this.scopeFor(values, now).suppose(world.vocabulary.attributes.agent.length);
      const isAdmitted = (spot: Spot): boolean => world.ground.zoning.admits(scope, spot);
      const applicant = { number: intake.admitted + spots.length, radius, isAdmitted, beside: spots[0] };
      const spot = spawn.findRoom(population, applicant, this.random.where);
      if (!spot) return undefined;
      spots.push(spot);
    }
    const number = this.spawnNumbers.get(spawn)!;
    const agents = spots.flatMap((spot, i) =>
      gatekeeper.keepsOut(this, party[i], number, spot)
        ? []
        : population.add(this.index, party[i].persona, party[i].values, spot),
    );
    for (const agent of agents) {
      agent.spawn = number;
      agent.group = agents.length > 1 ? agents[0].id : 0;
      this.endow(agent);
    }
    intake.party = [];
    intake.waiting -= spots.length;
    intake.admitted += spots.length;
    return agents;
  }

  endow(agent: Agent): void {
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

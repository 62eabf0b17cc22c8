// Everyone present. Agents are rows of columns, packed at the front, so a row changes when another agent leaves,
// and when a large crowd is put in order.
import { Scope, type Now } from '../core/expression/scope.ts';
import { bounded, type Attribute, type Vocabulary } from '../core/expression/vocabulary.ts';
import { createBodies, STEPS_PER_SECOND } from '../avoidance/motion-engine.ts';
import { reorder, Table, type SavedTable } from '../core/numeric/table.ts';
import type { Spot } from '../surface/spot.ts';
import { HUMAN } from '../world/kinds.ts';
import { rowsByNearness } from './nearness.ts';
import { NEEDS } from './needs.ts';
import type { Persona } from './persona.ts';

/** What is not worth a column. All of it is plain data. */
export interface Agent {
  readonly id: number;
  slot: number;
  crowd: number;
  /** Among its crowd's `spawns`, the index of the one that it came in at. */
  spawn: number;
  persona: number;
  entered: number;
  /** The ids of the entities that it owns. */
  owns: readonly number[];
  /** The id of the first member of its group, or 0 if it came alone. */
  group: number;
}

interface Columns {
  id: Uint32Array;
  values: Float64Array;
  /** The time up to which its values have drifted. */
  drifted: Float64Array;
  /** The step before which its mind passes up its turns. */
  turnAt: Int32Array;
  /** Its speed as a share of its own, for keeping with a group or as it has been told. */
  pace: Float32Array;
  /** The same, for stairs and slow zones. */
  footing: Float32Array;
  /** The same, for smoke. */
  breath: Float32Array;
  /** Metres that it adds to its personal space, on stairs. */
  tread: Float32Array;
}

/** Columns that another room keeps, with a row for each person. When one is removed, the last takes over its slot. */
export interface Rows {
  add(slot: number): void;
  remove(slot: number): void;
  reorder(order: Int32Array): void;
}

export interface SavedPopulation {
  /** By slot. */
  agents: Omit<Agent, 'slot'>[];
  personas: Persona[];
  nextId: number;
  /** How many attributes a row of the column `values` holds. */
  stride: number;
  columns: SavedTable;
  bodies: SavedTable;
}

/** The attributes that the engine reads are the first in the vocabulary. */
const KNOWN = Object.keys(HUMAN).length;

const RANGES: Record<string, [number, number]> = {
  ...Object.fromEntries(NEEDS.map((need) => [need, [0, 1]])),
  speed: [0, 10],
  radius: [0.05, 2],
  personalSpace: [0, 5],
  neighbourDistance: [0, 50],
  neighbourCount: [0, 64],
  timeHorizon: [0.1, 100],
  upstairs: [0.05, 2],
  downstairs: [0.05, 2],
};

const NOTHING = [] as const;

export class Population {
  /** By slot. */
  readonly agents: Agent[] = [];
  readonly byId = new Map<number, Agent>();
  readonly personas: Persona[] = [];
  readonly bodyTable = createBodies();
  readonly bodies = this.bodyTable.columns;
  /** The attributes that the engine itself reads. */
  readonly known: Record<keyof typeof HUMAN, Attribute>;
  /** Changes a body after its attributes have been carried over. */
  adjust: ((slot: number) => void) | undefined;
  /** How many attributes a row of the column `values` holds. */
  stride = 0;
  private readonly table = new Table<Columns>({
    id: [Uint32Array, 1],
    values: [Float64Array, 0],
    drifted: [Float64Array, 1],
    turnAt: [Int32Array, 1],
    pace: [Float32Array, 1],
    footing: [Float32Array, 1],
    breath: [Float32Array, 1],
    tread: [Float32Array, 1],
  });
  readonly columns = this.table.columns;
  private readonly personaNumbers = new Map<string, number>();
  private readonly scope: Scope;
  private readonly others: Rows[] = [];
  private readonly lists: unknown[][] = [];
  private readonly presentByCrowd: number[] = [];
  private nextId = 1;
  /** By the low bits of an id: the row that it was last found in. */
  private lastSlots = new Int32Array(1);

  constructor(
    readonly vocabulary: Vocabulary,
    private readonly now: Now,
  ) {
    this.scope = new Scope(now);
    const known = Object.entries(HUMAN).map(([name, value]) => [name, vocabulary.declare('agent', name, value)]);
    this.known = Object.fromEntries(known) as typeof this.known;
    for (const label of ['child', 'elder']) vocabulary.encode(label);
    for (const [name, [least, most]] of Object.entries(RANGES))
      Object.assign(vocabulary.attribute('agent', name), { least, most });
  }

  get spawned(): number {
    return this.nextId - 1;
  }

  /** The next to be added gets the id after this. */
  set spawned(count: number) {
    this.nextId = count + 1;
  }

  presentOf(crowd: number): number {
    return this.presentByCrowd[crowd] ?? 0;
  }

  /** The row of someone who is present. It is quicker than `byId`, which matters where a whole queue is gone through. */
  slotOf(id: number): number {
    if (this.lastSlots.length < this.agents.length)
      this.lastSlots = new Int32Array(1 << (32 - Math.clz32(this.agents.length)));
    const at = id & (this.lastSlots.length - 1);
    const slot = this.lastSlots[at];
    return slot < this.agents.length && this.columns.id[slot] === id
      ? slot
      : (this.lastSlots[at] = this.byId.get(id)!.slot);
  }

  spotOf(slot: number): Spot {
    const { position } = this.bodies;
    return { x: position[3 * slot], y: position[3 * slot + 1], z: position[3 * slot + 2] };
  }

  /** Whether a program moves the person, as it does a player. */
  isPlaced({ slot }: Agent): boolean {
    return this.bodies.driven[slot] === 1;
  }

  /** Call it before anyone is added. */
  addRows<Kept extends Rows>(rows: Kept): Kept {
    this.others.push(rows);
    return rows;
  }

  /** A list with an entry for each row, which is empty at first and moves with its agent. */
  addList<T>(): (T | undefined)[] {
    const list = this.agents.map((): T | undefined => undefined);
    this.lists.push(list);
    return list;
  }

  /** Makes room for attributes that are new to the vocabulary. Call it after compiling anything. */
  widen(): void {
    const { length } = this.vocabulary.attributes.agent;
    const before = this.stride;
    if (length <= before) return;
    this.table.widen('values', (this.stride = length));
    for (const { slot } of this.agents) this.fillUsual(slot, before);
  }

  /** The scope is shared: it is the agent's only until the next call. */
  scopeOf({ id, slot, entered }: Agent): Scope {
    const { scope, bodies } = this;
    scope.values = this.columns.values;
    scope.base = slot * this.stride;
    scope.me = id;
    scope.entered = entered;
    scope.x = bodies.position[3 * slot];
    scope.y = bodies.position[3 * slot + 1];
    scope.z = bodies.position[3 * slot + 2];
    scope.self = undefined;
    return scope;
  }

  valueOf(slot: number, { index }: Attribute): number {
    return this.columns.values[slot * this.stride + index];
  }

  setValue(slot: number, attribute: Attribute, value: number): void {
    this.columns.values[slot * this.stride + attribute.index] = bounded(attribute, value);
    this.columns.turnAt[slot] = 0;
    this.embody(slot);
  }

  /** They are the population's own, and hold until anyone comes or goes. */
  valuesOf(slot: number): Float64Array {
    return this.columns.values.subarray(slot * this.stride, (slot + 1) * this.stride);
  }

  /** Someone who has been here before has their `id`. */
  add(crowd: number, persona: Persona, values: readonly number[], at: Spot, id = this.nextId++): Agent {
    const slot = this.agents.length;
    const agent: Agent = {
      id,
      slot,
      crowd,
      spawn: 0,
      persona: this.numberOf(persona),
      entered: this.now.time,
      owns: NOTHING,
      group: 0,
    };
    this.table.clearRow(slot);
    this.bodyTable.clearRow(slot);
    for (const rows of this.others) rows.add(slot);
    this.enrol(agent);
    this.columns.drifted[slot] = this.now.time;
    this.columns.turnAt[slot] = Math.round(STEPS_PER_SECOND * this.now.time) + 1;
    this.columns.pace[slot] = this.columns.footing[slot] = this.columns.breath[slot] = 1;
    this.columns.values.set(values, slot * this.stride);
    this.fillUsual(slot, values.length);
    this.bodies.position.set([at.x, at.y, at.z], 3 * slot);
    this.embody(slot);
    return agent;
  }

  remove({ id, slot, crowd }: Agent): void {
    const last = this.agents.pop()!;
    this.table.copyRow(last.slot, slot);
    this.bodyTable.copyRow(last.slot, slot);
    for (const rows of this.others) rows.remove(slot);
    for (const list of this.lists) {
      list[slot] = list[last.slot];
      list.pop();
    }
    if (last.id !== id) this.agents[(last.slot = slot)] = last;
    this.byId.delete(id);
    this.presentByCrowd[crowd]--;
    this.now.population--;
  }

  /** Puts the rows in the order of where people stand, which makes a large crowd far kinder to the cache. */
  sortByNearness(): void {
    const order = rowsByNearness(this.bodies, this.agents.length);
    for (const rows of [this.table, this.bodyTable, ...this.others]) rows.reorder(order);
    for (const list of [this.agents, ...this.lists]) reorder(list, order);
    this.agents.forEach((agent, slot) => (this.lastSlots[agent.id & (this.lastSlots.length - 1)] = agent.slot = slot));
  }

  /** Replaces the record of someone who has just been added, and whom nothing else refers to yet, with a copy. */
  renew({ id, slot, crowd, spawn, persona, entered, owns, group }: Agent): Agent {
    const copy = { id, slot, crowd, spawn, persona, entered, owns, group };
    this.byId.set(id, copy);
    return (this.agents[slot] = copy);
  }

  /** Lets an agent's needs change by themselves up to now. */
  drift({ slot, persona }: Agent): void {
    const { values, drifted } = this.columns;
    const seconds = (this.now.time - drifted[slot]) * (this.now.rate ?? 1);
    drifted[slot] = this.now.time;
    const attributes = this.vocabulary.attributes.agent;
    const base = slot * this.stride;
    for (const change of this.personas[persona].drift) {
      values[base + change[0]] = bounded(attributes[change[0]], values[base + change[0]] + change[1] * seconds);
      if (change[0] < KNOWN) this.embody(slot);
    }
  }

  /** Carries changed attributes over to the body. */
  embody(slot: number): void {
    const { bodies, known } = this;
    const { pace, footing, breath, tread } = this.columns;
    bodies.speed[slot] = this.valueOf(slot, known.speed) * pace[slot] * footing[slot] * breath[slot];
    bodies.radius[slot] = this.valueOf(slot, known.radius);
    bodies.personalSpace[slot] = Math.max(this.valueOf(slot, known.personalSpace), bodies.radius[slot]);
    bodies.neighbourDistance[slot] = this.valueOf(slot, known.neighbourDistance);
    bodies.neighbourCount[slot] = Math.round(this.valueOf(slot, known.neighbourCount));
    bodies.timeHorizon[slot] = this.valueOf(slot, known.timeHorizon);
    this.adjust?.(slot);
    bodies.personalSpace[slot] += tread[slot];
  }

  save(): SavedPopulation {
    const { personas, nextId, stride } = this;
    const agents = this.agents.map(({ id, crowd, spawn, persona, entered, owns, group }) => ({
      id,
      crowd,
      spawn,
      persona,
      entered,
      owns,
      group,
    }));
    const [columns, bodies] = [this.table.save(agents.length, ['id']), this.bodyTable.save(agents.length)];
    return { agents, personas, nextId, stride, columns, bodies };
  }

  restore({ agents, personas, nextId, stride, columns, bodies }: SavedPopulation): void {
    this.table.widen('values', (this.stride = stride));
    this.table.restore(columns, agents.length, ['id']);
    this.bodyTable.restore(bodies, agents.length);
    for (const persona of personas) this.numberOf(persona);
    for (const [slot, { id, crowd, spawn, persona, entered, owns, group }] of agents.entries())
      this.enrol({ id, slot, crowd, spawn, persona, entered, owns, group });
    this.nextId = nextId;
  }

  /** Its slot must be the next. */
  private enrol(agent: Agent): void {
    this.agents.push(agent);
    this.byId.set(agent.id, agent);
    this.columns.id[agent.slot] = agent.id;
    for (const list of this.lists) list.push(undefined);
    this.presentByCrowd[agent.crowd] = this.presentOf(agent.crowd) + 1;
    this.now.population++;
  }

  private fillUsual(slot: number, from: number): void {
    const attributes = this.vocabulary.attributes.agent;
    for (let i = from; i < this.stride; i++) this.columns.values[slot * this.stride + i] = attributes[i].usual ?? 0;
  }

  private numberOf(persona: Persona): number {
    const key = JSON.stringify(persona);
    if (!this.personaNumbers.has(key)) this.personaNumbers.set(key, this.personas.push(persona) - 1);
    return this.personaNumbers.get(key)!;
  }
}

import type * as z from 'zod/mini';
import type { Agent } from '../agents/population.ts';
import type { Direction } from '../direction/api.ts';
import type { Value } from '../core/expression/vocabulary.ts';
import { amount, clockTime, fields, flag, name, optional, rateOf } from '../core/input/fields.ts';
import { refuse } from '../core/input/input-error.ts';
import { DAY } from '../core/input/quantity.ts';
import { parse } from '../core/input/parse.ts';
import { Random } from '../core/random/random.ts';
import type { Measurer } from '../measure/measurer.ts';
import { explain, type Explanation } from '../decision/explanation.ts';
import { STEP } from '../avoidance/motion-engine.ts';
import type { Scenario } from '../scenario/schema.ts';
import { alarm as alarmSchema, type AlarmInput } from '../temperament/schema.ts';
import type { Air } from '../world/smoke-schema.ts';
import type { Entity } from '../world/entity.ts';
import { describeLink } from '../world/off-mesh.ts';
import { object as objectSchema, placement, type ObjectInput, type PlacementInput } from '../world/schema.ts';
import type {
  AgentDescription,
  Command,
  Layout,
  LinkDescription,
  ObjectDescription,
  Position,
  Position3,
  Restoration,
  SimulationEvent,
  Summary,
  Target,
  View,
} from './api.ts';
import { setAttributes, setEntityAttributes } from './attributes.ts';
import { describeAgent, describeObject, describeLayout } from './describe.ts';
import { command } from './commands.ts';
import { addAgent, moveAgent, placeBody, removeBody, type Body, type NewAgent, type Whereabouts } from './placing.ts';
import { sees, targetOf } from './targets.ts';
import { summarise } from './summary.ts';
import { DirectionApi } from './direction.ts';
import { withFloorNamed } from './floors.ts';
import { Listeners, type Listener } from './listeners.ts';
import { measurerOf } from './measuring.ts';
import type { Resources } from './resources.ts';
import { findAt, type QueryAt } from './query.ts';
import type { Outer } from './save/save.ts';
import { enrolHanded } from './setting.ts';
import { conesOf, sightOf, type AgentSight, type Cones } from './agent-sight.ts';
import { smokeAt } from './smoke.ts';
import { snapshotOf, type Snapshot } from './snapshot.ts';
import { attendanceOf, occupationOf, queuesOf, routeOf, shutDoorsOf, slotsOf, usesOf } from './under-way.ts';
import type { Queue, ServiceUse, Slot, Waypoint } from './under-way.ts';
import { surfaceOf, type SurfaceQueries } from './surface.ts';
import { dismiss, removeLeavers } from './arrivals.ts';
import { refit, step } from './systems.ts';
import { Viewer } from './view.ts';

/** One call of `advance` runs at most so many seconds, so that a long pause does not make everyone jump. */
const LONGEST_ADVANCE = 1;

const placementSchema = fields(placement);
const vehicleSchema = fields({
  delay: optional(amount('time', 0, 86_400)),
  cancel: optional(flag),
  moveTo: optional(name),
});

/** @internal What a restored simulation starts with. */
export type Resumed = Outer & { restored: Restoration };

/** A running place. Make one with `createSimulation` or `restoreSimulation`. */
export class Simulation {
  /** Whether a restored run is exact, and what it has lost. Only `restoreSimulation` sets it. */
  readonly restored: Restoration | undefined;
  readonly #resources: Resources;
  /** As JSON, for snapshots. */
  readonly #scenario: string;
  readonly #viewer: Viewer;
  readonly #surface: SurfaceQueries;
  readonly #listeners = new Listeners();
  readonly #measurer: Measurer | undefined;
  readonly #direction: DirectionApi;
  readonly #afterPhase: ((phase: string) => void) | undefined;
  #spare: number;
  #isBusy = false;
  #isDisposed = false;

  /** @internal */
  constructor(scenario: string, resources: Resources, state?: Resumed, afterPhase?: (phase: string) => void) {
    this.#scenario = scenario;
    this.#resources = resources;
    this.#afterPhase = afterPhase;
    this.#viewer = new Viewer(resources);
    const random = new Random(-resources.spec.seed, 0);
    random.branch(resources.now.step);
    this.#surface = surfaceOf(resources.world, resources.permissions, random);
    this.#direction = new DirectionApi(resources.crowds, resources.direction);
    this.restored = state?.restored;
    this.#spare = state?.spare ?? 0;
    this.#measurer = measurerOf(resources, state?.measurer);
  }

  /** Seconds since the start. */
  get time(): number {
    return this.#resources.now.time;
  }

  /** Seconds since midnight, if the scenario says when it `starts`. */
  get clock(): number | undefined {
    const { spec, now } = this.#resources;
    return spec.starts === undefined ? undefined : now.clock;
  }

  /** The seconds in which the clock goes round: 86,400, unless the scenario has a `day`. */
  get day(): number {
    return this.#resources.spec.day ?? DAY;
  }

  /** The length of the run, in seconds. */
  get duration(): number {
    return this.#resources.duration;
  }

  /** Whether the duration is over, or everyone has left and nobody is still to come. It can be stepped on all the same. */
  get finished(): boolean {
    const { now, crowds, absences, transit } = this.#resources;
    if (now.time >= this.duration - 1e-6) return true;
    return (
      now.population === 0 &&
      absences.all.length === 0 &&
      !transit?.passengers.areExpected &&
      crowds.every((crowd) => crowd.isSpent)
    );
  }

  /** Whether an alarm sounds anywhere. */
  get alarm(): boolean {
    return this.#resources.now.alarm === true;
  }

  /** Rules, events and orders in English. */
  get direction(): Direction {
    return this.#direction;
  }

  /** Where people can stand and walk, as the world is now. */
  get surface(): SurfaceQueries {
    return this.#surface;
  }

  /** Everyone who is present, as typed arrays for drawing. */
  get view(): View {
    return this.#viewer.view;
  }

  /** Runs one step of 0.1 s, and then tells the listeners what happened in it. */
  step(): void {
    if (this.#isDisposed) throw new Error('This simulation has been disposed of.');
    if (this.#isBusy) throw new Error('A simulation cannot be stepped from one of its own listeners or engines.');
    this.#settle(() => step(this.#resources, this.#afterPhase));
    this.#measurer?.observe(this.time, this.view);
  }

  /** Runs as many steps as fit in the seconds that have passed, at most ten, and keeps the remainder for next time. */
  advance(seconds: number): void {
    if (!Number.isFinite(seconds) || seconds < 0)
      throw new RangeError(`advance takes the seconds that have passed, not ${seconds}.`);
    this.#spare += Math.min(seconds, LONGEST_ADVANCE);
    while (this.#spare > STEP - 1e-9) {
      this.#spare -= STEP;
      this.step();
    }
  }

  /** Steps until the clock next shows a time of day, such as "06:00". Meanwhile no link waits to be finished. */
  skipTo(time: string): void {
    const { spec, now, crossings } = this.#resources;
    if (spec.starts === undefined)
      refuse([], 'a clock time needs the scenario to say when it starts, as in starts: "08:00"');
    const end = now.time + ((parse(clockTime, time) - now.clock + DAY) % DAY) / rateOf(spec);
    crossings.isUnattended = true;
    try {
      while (now.time < end - 1e-6) this.step();
    } finally {
      crossings.isUnattended = false;
    }
  }

  /** Listens for one type of event, or with `*` for all. Returns a function that stops listening. */
  on(type: SimulationEvent['type'] | '*', listener: Listener): () => void {
    return this.#listeners.add(type, listener);
  }

  /** Who someone is, with their attributes, position and service. */
  describe(agent: number): AgentDescription {
    const asked = this.#agent(agent);
    return { ...describeAgent(this.#resources, asked), ...occupationOf(this.#resources, asked) };
  }

  /** What someone is doing and why, with their ambitions and their plan. */
  explain(agent: number): Explanation {
    const { errands, minds } = this.#resources;
    const asked = this.#agent(agent);
    const account = explain(this.#resources, asked, minds.all.of(asked)!, errands.all.of(asked));
    const alarm = this.#resources.temperament.emergency.responseOf(asked);
    return { ...account, ...attendanceOf(this.#resources, asked), ...(alarm && { alarm }) };
  }

  /** Everyone's vision cone, in the rows of the view. */
  cones(): Cones {
    return conesOf(this.#resources);
  }

  /** What someone sees now, and what they believe. */
  sightOf(agent: number): AgentSight {
    return sightOf(this.#resources, this.#agent(agent));
  }

  /** Whether a person, a placed body or a thing is in someone's vision cone, and not hidden. */
  sees(agent: number, target: Target): boolean {
    return sees(this.#resources, this.#agent(agent), targetOf(this.#resources, target, []));
  }

  /** The rest of someone's way, from where they stand. It is empty unless they are walking. */
  routeOf(agent: number): Waypoint[] {
    return routeOf(this.#resources, this.#agent(agent));
  }

  /** The queues in which somebody waits. */
  queues(): Queue[] {
    return queuesOf(this.#resources);
  }

  /** The services that are under way. */
  uses(): ServiceUse[] {
    return usesOf(this.#resources);
  }

  /** The handles of the doors that are shut or locked. */
  shutDoors(): number[] {
    return shutDoorsOf(this.#resources.world);
  }

  /** Puts one person of a crowd at a place now, and returns their id. */
  addAgent(agent: NewAgent): number {
    return this.#settle(() => addAgent(this.#resources, agent));
  }

  /** Puts someone elsewhere now. */
  moveAgent(agent: number, to: Whereabouts): void {
    this.#settle(() => moveAgent(this.#resources, this.#agent(agent), to));
  }

  /** Replaces what someone was told before. It ends with the event `done` or `failed`, and they go back to their own day. */
  command(agent: number, what: Command | readonly Command[]): void {
    const told = this.#agent(agent);
    if (this.#resources.leavers.has(told)) refuse([], `person ${agent} has just left`);
    this.#settle(() => command(this.#resources, told, what));
  }

  /** Sets some of a person's attributes. */
  changeAgent(agent: number, attributes: Record<string, Value>): void {
    const changed = this.#agent(agent);
    setAttributes(this.#resources.population, changed, attributes);
    this.#resources.permissions.refresh(changed);
  }

  /** Takes someone out of the world from where they stand. */
  removeAgent(agent: number): void {
    this.#settle(() => dismiss(this.#resources, this.#agent(agent)));
  }

  /** Sounds or ends an alarm, as an event's `alarm` does. People take it in with the next step. */
  setAlarm(alarm: AlarmInput = true): void {
    this.#resources.alarms.set(this.#read(alarmSchema, alarm), []);
  }

  /** Whether the world has any area of the kind `smoke`, or any fire. */
  get hasSmoke(): boolean {
    return this.#resources.world.smoke.isAnywhere;
  }

  /** The air at head height above a point, which without a z is on the floor written first. */
  smokeAt(point: Position | Position3): Air {
    return smokeAt(this.#resources.world, point);
  }

  /** Delays the next vehicle at a stop, cancels it or moves it to another. Returns whether there is one. */
  changeVehicle(stop: string, change: { delay: number | string } | { cancel: true } | { moveTo: string }): boolean {
    const transit = this.#resources.transit ?? refuse([], 'this world has no stops');
    const { delay, cancel, moveTo } = parse(vehicleSchema, change);
    if ([delay, cancel || undefined, moveTo].filter((part) => part !== undefined).length !== 1)
      refuse([], 'give one of delay, cancel and moveTo');
    const [from, to] = [
      transit.vehicles.named(stop),
      moveTo === undefined ? undefined : transit.vehicles.named(moveTo),
    ];
    return this.#settle(() => transit.change(from, { delay, cancel, moveTo: to }));
  }

  /** A number that changes when an object is added, moved or removed. A drawing of `layout()` holds until then. */
  get layoutVersion(): number {
    return this.#resources.world.version;
  }

  /** The floors, stairs and objects, for drawing. */
  layout(): Layout {
    return describeLayout(this.#resources.world);
  }

  /** What an object or an area is now. Here and below, it is given by its handle, its id or its name. */
  describeObject(object: number | string): ObjectDescription {
    return describeObject(this.#resources.world, this.#entity(object));
  }

  /** Where an object's users stand, and who has each place. */
  slots(object: number | string): Slot[] {
    return slotsOf(this.#resources.world, this.#entity(object));
  }

  /** The things that fit `{at, within, floor, elevation, property, action, kind}`, nearest first. */
  find(query: QueryAt): ObjectDescription[] {
    return findAt(this.#resources.world, query);
  }

  /** How many people wait for an object's services. None do for one that has been removed. */
  queueLength(object: number | string): number {
    const entity = typeof object === 'number' ? this.#resources.world.entities.get(object) : this.#entity(object);
    return entity?.queue.length ?? 0;
  }

  /** Takes an object as a scenario writes one, and returns its handle. */
  addObject(object: ObjectInput): number {
    try {
      return this.#resources.world.add({ type: 'object', ...this.#read(objectSchema, object) }, []).id;
    } finally {
      enrolHanded(this.#resources);
    }
  }

  /** Takes `{at, shape, facing, floor, elevation}`. */
  moveObject(object: number | string, to: PlacementInput): void {
    this.#settle(() => this.#resources.editor.move(this.#entity(object), this.#read(placementSchema, to), []));
  }

  /** Sets some of an object's attributes. */
  changeObject(object: number | string, attributes: Record<string, Value>): void {
    const entity = this.#entity(object);
    setEntityAttributes(this.#resources.world.vocabulary, entity, attributes);
    this.#resources.editor.changed(entity);
  }

  /** Gives one object a module of the world's, with its attributes, services and sites. */
  attachModule(object: number | string, module: string): void {
    this.#settle(() => this.#resources.editor.setModule(this.#entity(object), module, true, []));
  }

  detachModule(object: number | string, module: string): void {
    this.#settle(() => this.#resources.editor.setModule(this.#entity(object), module, false, []));
  }

  removeObject(object: number | string): void {
    this.#settle(() => this.#resources.editor.remove(this.#entity(object)));
  }

  /**
   * Puts a body that the program moves, such as a player's, at a place. Call it again whenever the body has moved.
   * With a `crowd` it takes part as one of its people, whose id is returned.
   */
  placeBody(name: string, body: Body): number | undefined {
    return this.#settle(() => placeBody(this.#resources, name, body));
  }

  removeBody(name: string): void {
    this.#settle(() => removeBody(this.#resources, name));
  }

  /** Those who are on one of the world's `links`. */
  crossings(): { agent: number; link: LinkDescription }[] {
    const { world, crossings } = this.#resources;
    return crossings.all.map(({ agent, link }) => ({
      agent,
      link: describeLink(world.site, world.site.offMesh[link]),
    }));
  }

  /** Puts someone at the far end of the link that they are on. Returns false if they are on none, or have left. */
  finishLink(agent: number): boolean {
    return this.#settle(() => this.#resources.crossings.finish(agent));
  }

  /** The counts, the use of services and the measures so far. */
  summary(): Summary {
    const orders = structuredClone(this.#resources.direction.director?.summary);
    return {
      ...summarise(this.#resources),
      ...(orders && { orders }),
      ...(this.#measurer && { measures: this.#measurer.results() }),
    };
  }

  /** The whole state, as data that JSON can carry. In this release, one restored from it goes on exactly as this does. */
  save(): Snapshot {
    if (this.#isBusy) throw new Error('A simulation can be saved between steps, not from a listener or an engine.');
    this.#settle(() => refit(this.#resources));
    return snapshotOf(JSON.parse(this.#scenario) as Scenario, this.#resources, {
      spare: this.#spare,
      measurer: this.#measurer?.save(),
    });
  }

  /** Ends its threads. */
  dispose(): void {
    if (!this.#isDisposed) this.#resources.motion.engine.dispose?.();
    this.#isDisposed = true;
  }

  /** Makes a change and tells the listeners, who may make changes of their own. */
  #settle<T>(change: () => T): T {
    if (this.#isBusy) return change();
    const { events } = this.#resources;
    this.#isBusy = true;
    try {
      const result = change();
      this.#viewer.expire();
      for (const event of events) this.#listeners.tell(event);
      this.#direction.tell();
      return result;
    } finally {
      events.length = 0;
      removeLeavers(this.#resources);
      this.#viewer.expire();
      this.#isBusy = false;
    }
  }

  #read<S extends z.ZodMiniType>(schema: S, given: unknown): z.output<S> {
    return parse(schema, withFloorNamed(this.#resources.world.site, given));
  }

  #agent(id: number): Agent {
    return this.#resources.population.byId.get(id) ?? refuse([], `nobody with the id ${id} is present`);
  }

  #entity(object: number | string): Entity {
    const { directory } = this.#resources.world;
    if (typeof object !== 'number') return directory.only(String(object), []);
    return directory.entities.get(object) ?? refuse([], `no object or area has the handle ${object}`);
  }
}

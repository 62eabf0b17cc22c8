// A program puts people and bodies somewhere.
import * as z from 'zod/mini';
import type { Agent } from '../agents/population.ts';
import { attributes as attributesSchema } from '../core/expression/schema.ts';
import type { Value } from '../core/expression/vocabulary.ts';
import { distance } from '../core/geometry/region.ts';
import { amount, fields, name, optional, orElse } from '../core/input/fields.ts';
import { refuse } from '../core/input/input-error.ts';
import { LIMITS } from '../core/input/limits.ts';
import { nameKey, unknownName } from '../core/input/names.ts';
import { parse } from '../core/input/parse.ts';
import { cos, sin } from '../core/numeric/portable-math.ts';
import { keepFooting } from '../locomotion/footing.ts';
import { nearestFree } from '../surface/nearest.ts';
import type { Spot } from '../surface/spot.ts';
import { HUMAN } from '../world/kinds.ts';
import { height, position } from '../world/schema.ts';
import type { FloorGiven, Position, Position3 } from './api.ts';
import { dismiss, welcome } from './arrivals.ts';
import { checkAttributes, setAttributes } from './attributes.ts';
import { withFloorNamed } from './floors.ts';
import type { Resources, Uses } from './resources.ts';
import { footingAt } from './surface.ts';
import { refit } from './systems.ts';
import { wake } from './turns.ts';

export interface Whereabouts {
  /** A third number is the same as `elevation`. */
  at: Position | Position3;
  /** A floor, or a flight of stairs. */
  floor?: FloorGiven;
  /** Where ground lies over ground, the one nearest this height is meant. */
  elevation?: number;
  /** Radians anticlockwise from the x axis. */
  heading?: number;
}

export interface NewAgent extends Whereabouts {
  crowd: string;
  /** Over what the crowd's profile gives. */
  attributes?: Record<string, Value>;
}

/** With a `crowd`, the body is a person of it. That and `attributes` count only until it is one. */
export interface Body extends Whereabouts, Partial<Omit<NewAgent, 'at'>> {
  radius?: number;
}

/** Metres by which a person is moved from the point that was asked for, to have room to stand. */
const ASIDE = 3;

const where = { at: position, floor: optional(name), elevation: optional(height), heading: optional(z.number()) };
const attributes = orElse(attributesSchema, {});
const moveSchema = fields(where);
const agentSchema = fields({ ...where, crowd: name, attributes });
const bodySchema = fields({ ...where, crowd: optional(name), attributes, radius: optional(amount('length', 0.01, 5)) });

type Where = z.output<typeof moveSchema>;

const read = <S extends z.ZodMiniType>({ world }: Uses<'world'>, schema: S, given: unknown): z.output<S> =>
  parse(schema, withFloorNamed(world.site, given));

const spotOf = ({ world }: Uses<'world'>, { at, floor, elevation = at.z }: Where, was?: Spot): Spot =>
  footingAt(world.site, at, { floor, elevation }, was);

function roomAt(deps: Uses<'world'>, given: Where, radius: number, was?: Spot): Spot {
  const spot = spotOf(deps, given, was);
  const space = deps.world.ground.spaceFor(radius);
  const free = space.locate(spot) ?? nearestFree(space, spot);
  if (!free || distance(free, spot) > ASIDE)
    refuse(['at'], `there is no room to stand within ${ASIDE} m of this point`);
  return { x: free.x, y: free.y, z: free.z };
}

/** The bodies are being moved meanwhile, on other threads too. */
function refuseMidStep({ motion }: Uses<'motion'>): void {
  if (motion.finish)
    throw new Error('People can be added and moved between steps or from a listener, not from an engine.');
}

function turn({ steering }: Uses<'steering'>, { slot }: Agent, heading: number | undefined): void {
  if (heading !== undefined) steering.walks.facing.set([cos(heading), sin(heading)], 2 * slot);
}

/** `spotFor` is given the crowd's radius. `embody` is called before the newcomer has a mind. */
function admit(
  resources: Resources,
  given: { crowd: string; attributes: Record<string, Value> },
  spotFor: (radius: number) => Spot,
  embody: (agent: Agent) => void,
): Agent {
  const { crowds, population, now, totals } = resources;
  refuseMidStep(resources);
  const names = crowds.map(({ spec }) => spec.name);
  const crowd =
    crowds[names.map(nameKey).indexOf(nameKey(given.crowd))] ??
    refuse(['crowd'], unknownName('crowd', given.crowd, names));
  if (now.population >= LIMITS.agents) refuse([], `at most ${LIMITS.agents} people can be present`);
  checkAttributes(population.vocabulary, given.attributes, ['attributes']);
  refit(resources);
  const agent = crowd.putIn(spotFor(crowd.radius), now);
  setAttributes(population, agent, given.attributes);
  embody(agent);
  resources.minds.enter(agent);
  welcome(resources, agent);
  totals.peak = Math.max(totals.peak, now.population);
  wake(resources, agent);
  return agent;
}

export function addAgent(resources: Resources, written: NewAgent): number {
  const given = read(resources, agentSchema, written);
  const spotFor = (radius: number): Spot => roomAt(resources, given, radius);
  return admit(resources, given, spotFor, (agent) => turn(resources, agent, given.heading)).id;
}

/** They stay on their own floor unless it is said. Whatever they were bound for, they set out for again. */
export function moveAgent(resources: Resources, agent: Agent, written: Whereabouts): void {
  const { world, population, steering, errands, lifts, escalators } = resources;
  const { id, slot } = agent;
  const given = read(resources, moveSchema, written);
  refuseMidStep(resources);
  if (population.isPlaced(agent)) refuse([], `person ${id} is a placed body: move them with placeBody`);
  const isLevelSaid = (given.floor ?? given.elevation ?? given.at.z) !== undefined;
  const level = isLevelSaid ? {} : world.site.levelOf(population.spotOf(slot));
  const { x, y, z } = roomAt(resources, { ...given, ...level }, population.bodies.radius[slot]);
  for (const ride of [...lifts.cars, ...escalators.belts])
    for (const key of ['calls', 'riders'] as const)
      Object.assign(ride, { [key]: ride[key].filter((one) => one.agent !== id) });
  resources.crossings.drop(agent);
  resources.staff.dismiss(agent);
  resources.hosts.dismiss(agent);
  population.bodies.position.set([x, y, z], 3 * slot);
  population.bodies.velocity.fill(0, 2 * slot, 2 * slot + 2);
  population.bodies.carried[slot] = 0;
  turn(resources, agent, given.heading);
  keepFooting(resources, true);
  const errand = errands.all.of(agent);
  if (errand && errand.phase !== 'going') errands.cancel(agent, 'failed');
  else if (steering.isWalking(slot)) steering.reroute(slot);
  else steering.stop(slot);
}

/** Returns the id of the body's person, if it has one. */
export function placeBody(resources: Resources, bodyName: string, written: Body): number | undefined {
  const { placed, population } = resources;
  const { crowd, ...given } = read(resources, bodySchema, written);
  const old = placed.bodies.get(bodyName);
  const { heading, radius = old?.radius ?? HUMAN.radius } = given;
  const spot = spotOf(resources, given, old);
  const facing = heading === undefined ? undefined : { x: cos(heading), y: sin(heading) };
  const place = (person: number | undefined): void => {
    const agent = population.byId.get(person ?? 0);
    if (agent && (radius !== old?.radius || person !== old.person))
      population.setValue(agent.slot, population.known.radius, radius);
    placed.place(bodyName, spot, radius, { person, facing });
  };
  if (crowd !== undefined && old?.person === undefined)
    return admit(
      resources,
      { crowd, attributes: given.attributes },
      () => spot,
      ({ id }) => place(id),
    ).id;
  place(old?.person);
  return old?.person;
}

export function removeBody(resources: Resources, bodyName: string): void {
  const agent = resources.population.byId.get(resources.placed.bodies.get(bodyName)?.person ?? 0);
  resources.placed.remove(bodyName);
  if (agent) dismiss(resources, agent);
}

// What a program tells one person to do. A command becomes an order on their stack, as a sentence does.
import * as z from 'zod/mini';
import type { Agent } from '../agents/population.ts';
import { amount, fields, flag, name, optional } from '../core/input/fields.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import { LIMITS } from '../core/input/limits.ts';
import { nameKey, unknownName } from '../core/input/names.ts';
import { parse } from '../core/input/parse.ts';
import type { Goal, Target, Task } from '../decision/goal.ts';
import { stationsAt } from '../decision/place.ts';
import type { Service } from '../world/service.ts';
import { position } from '../world/schema.ts';
import type { Command } from './api.ts';
import { withFloorNamed } from './floors.ts';
import type { Uses } from './resources.ts';
import { targetOf } from './targets.ts';

type Commanding = Uses<'world' | 'population' | 'placed' | 'crowds' | 'now'>;

/** Metres that a follower keeps within, unless it is said. */
const USUAL_GAP = 2;

const target = z.union([z.int(), z.string()]);
const seconds = amount('time', 0, LIMITS.duration);

const schema = fields({
  walkTo: optional(z.union([target, position])),
  use: optional(target),
  talkTo: optional(target),
  follow: optional(target),
  face: optional(z.union([target, position])),
  wait: optional(seconds),
  stop: optional(flag),
  floor: optional(name),
  service: optional(name),
  within: optional(amount('length', 0.5, 1000)),
  seconds: optional(seconds),
  pace: optional(amount('number', 0.1, 5)),
});

type Read = z.output<typeof schema>;

/** Each verb, with the other keys that it takes. */
const VERBS = {
  walkTo: ['floor', 'pace'],
  use: ['service', 'seconds', 'pace'],
  talkTo: ['service', 'seconds', 'pace'],
  follow: ['within', 'seconds', 'pace'],
  face: ['seconds'],
  wait: [],
  stop: [],
} satisfies Partial<Record<keyof Read, (keyof Read)[]>>;

type Verb = keyof typeof VERBS;

const FOR_PLACED: Verb[] = ['use', 'talkTo', 'stop'];

function verbOf(command: Read, path: Path): Verb {
  const keys = Object.keys(command);
  const verbs = keys.filter((key): key is Verb => key in VERBS);
  if (verbs.length !== 1) refuse(path, `a command has one of: ${Object.keys(VERBS).join(', ')}`);
  const [verb] = verbs;
  const stray = keys.find((key) => key !== verb && !(VERBS[verb] as string[]).includes(key));
  return stray ? refuse([...path, stray], `${verb} takes no ${stray}`) : verb;
}

function serviceAmong(offered: readonly Service[], { service }: Read, whose: string, path: Path): Service {
  if (offered.length === 0) refuse(path, `${whose} offers no service`);
  if (service === undefined) return offered[0];
  const names = offered.map(({ name }) => name);
  return (
    offered.find(({ key }) => key === nameKey(service)) ??
    refuse([...path.slice(0, -1), 'service'], unknownName('service', service, names))
  );
}

function destinationOf(
  deps: Commanding,
  to: NonNullable<Read['walkTo']>,
  floor: string | undefined,
  path: Path,
): Target {
  if (typeof to !== 'object') {
    const who = targetOf(deps, to, path);
    return { name: who.name, who };
  }
  deps.world.site.floorNamed(floor, [...path.slice(0, -1), 'floor']);
  const level = (floor ?? to.z) === undefined ? undefined : { floor, elevation: to.z };
  return { name: `${to.x}, ${to.y}`, at: [to.x, to.y], level };
}

function toUse({ world }: Commanding, command: Read, path: Path): [text: string, Goal] {
  const { use, seconds, pace } = command;
  const [thing, place] = typeof use === 'number' ? [use, undefined] : [undefined, [nameKey(use!)]];
  const entity = place ? world.directory.matching(place[0])[0] : world.entities.get(thing);
  if (!entity)
    refuse(
      path,
      place ? world.directory.unknown('object', String(use), true) : `no object or area has the handle ${use}`,
    );
  const called = place ? String(use) : entity.spec.name;
  const offered = stationsAt(world, thing ?? place).map(({ service }) => service);
  const { name, key } = serviceAmong(offered, command, `"${called}"`, path);
  return [`use ${called}`, { type: 'use', name, services: [key], thing, place, times: 1, seconds, pace }];
}

function toTalk(deps: Commanding, agent: Agent, command: Read, path: Path): [text: string, ...Goal[]] {
  const { population, placed, crowds } = deps;
  const { talkTo, seconds, pace } = command;
  const who = targetOf(deps, talkTo!, path);
  const isMeant = (other: Agent): boolean =>
    other !== agent && nameKey(crowds[other.crowd].spec.name) === nameKey(who.name);
  const id = who.crowds ? population.agents.find(isMeant)?.id : (who.id ?? placed.bodies.get(who.body!)?.person);
  const host = population.byId.get(id ?? 0);
  if (!host) refuse(path, `"${who.name}" is no person who is here${who.body ? ': give the body a crowd' : ''}`);
  const { name, key } = serviceAmong(crowds[host.crowd].services, command, `"${who.name}"`, path);
  const walk: Goal[] = population.isPlaced(agent)
    ? []
    : [{ type: 'go', name: who.name, who: { name: who.name, id }, pace }];
  return [`talk to ${who.name}`, ...walk, { type: 'use', name, services: [key], thing: -host.id, times: 1, seconds }];
}

function goalsOf(deps: Commanding, agent: Agent, written: unknown, at: Path): [text: string, ...Goal[]] {
  const command = parse(schema, withFloorNamed(deps.world.site, written), at);
  const verb = verbOf(command, at);
  const path = [...at, verb];
  const { floor, within = USUAL_GAP, seconds, pace } = command;
  if (deps.population.isPlaced(agent) && !FOR_PLACED.includes(verb))
    refuse(path, `the program moves a placed body, so it takes only: ${FOR_PLACED.join(', ')}`);
  if (verb !== 'use' && verb !== 'wait' && command[verb] === agent.id) refuse(path, 'this is their own id');
  switch (verb) {
    case 'walkTo': {
      const { who, ...to } = destinationOf(deps, command.walkTo!, floor, path);
      return [`walk to ${to.name}`, { type: 'go', ...to, ...(who?.place ? { place: who.place } : { who }), pace }];
    }
    case 'face': {
      const to = destinationOf(deps, command.face!, floor, path);
      return [`face ${to.name}`, { type: 'face', ...to, seconds }];
    }
    case 'follow': {
      const who = targetOf(deps, command.follow!, path);
      return [`follow ${who.name}`, { type: 'follow', name: who.name, who, within, seconds, pace }];
    }
    case 'use':
      return toUse(deps, command, path);
    case 'talkTo':
      return toTalk(deps, agent, command, path);
    case 'wait':
      return [`wait ${command.wait} s`, { type: 'wait', seconds: command.wait }];
    case 'stop':
      return ['stop'];
  }
}

/** Refuses a command that cannot be read, or that names what is not there. One that only stops has no goals. */
export function taskOf(deps: Commanding, agent: Agent, command: Command | readonly Command[]): Task {
  const isList = Array.isArray(command);
  if (isList && command.length > LIMITS.ordersWaiting)
    refuse([], `at most ${LIMITS.ordersWaiting} commands can be given at once`);
  const parts = (isList ? command : [command]).map((part, i) => goalsOf(deps, agent, part, isList ? [i] : []));
  return {
    source: 'order',
    goals: parts.flatMap(([, ...goals]) => goals),
    text: parts.map(([text]) => text).join('; '),
    command: structuredClone(command),
    isDespiteAlarm: !!deps.now.alarm,
  };
}

/** An earlier command ends with no event, so that a listener who answers a failure with a command does not set itself off. */
export function command(deps: Commanding & Uses<'minds'>, agent: Agent, given: Command | readonly Command[]): void {
  const { minds } = deps;
  const task = taskOf(deps, agent, given);
  minds.cancel(agent, (earlier) => !!earlier.command || !!earlier.isParked);
  minds.cancel(agent, ({ source }) => source === 'order', 'replaced by a command');
  if (task.goals.length > 0) minds.push(agent, task);
}

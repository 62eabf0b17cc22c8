// Makes the resources of a simulation, and connects those that must tell each other of something.
import type { Report } from '../agents/happenings.ts';
import type { MotionEngine } from '../avoidance/motion-engine.ts';
import { refuse } from '../core/input/input-error.ts';
import { entryNamed, nameKey, unknownName } from '../core/input/names.ts';
import { Random } from '../core/random/random.ts';
import type { Offering } from '../decision/deps.ts';
import { Errands } from '../decision/errands.ts';
import { Hosts } from '../decision/hosts.ts';
import { Minds } from '../decision/minds.ts';
import { Rescues } from '../decision/rescues.ts';
import { Staff } from '../decision/staff.ts';
import { Director, isDirected } from '../direction/director.ts';
import type { Language } from '../direction/language.ts';
import { DIRECTED_CONTROLS } from '../direction/schema.ts';
import { Congestion } from '../locomotion/congestion.ts';
import { Crossings } from '../locomotion/crossings.ts';
import { Escalators } from '../locomotion/escalators.ts';
import { Lifts } from '../locomotion/lifts.ts';
import { Meters } from '../locomotion/meters.ts';
import { Permissions } from '../locomotion/permissions.ts';
import { PlacedBodies } from '../locomotion/placed-bodies.ts';
import { Steering } from '../locomotion/steering.ts';
import { Beliefs } from '../perception/beliefs.ts';
import { Sight } from '../perception/sight.ts';
import { Surroundings } from '../temperament/surroundings.ts';
import { Temperament } from '../temperament/temperament.ts';
import { Transit } from '../transit/transit.ts';
import { isPerson } from '../world/entity.ts';
import { Absences } from './absences.ts';
import { CustomControl, type AgentEngine } from './agent-engine.ts';
import type { SimulationEvent } from './api.ts';
import { dismiss } from './arrivals.ts';
import { Clearance } from './clearance.ts';
import type { Resources } from './resources.ts';
import type { Setting } from './setting.ts';
import { locate } from './targets.ts';
import { wake } from './turns.ts';
import { WorldEditor } from './world-editor.ts';

/** Guided and scripted people have a semantic mind too, for when they are released or flee. */
export const BUILT_IN_CONTROLS = ['semantic', ...DIRECTED_CONTROLS];

const reportingTo =
  (events: SimulationEvent[], { now, world }: Setting): Report =>
  (type, agent, station, more) => {
    const host = station && isPerson(station.entity) ? -station.entity.id : 0;
    // A door stands for its stop.
    const entity = station?.service?.boards ? world.entities.get(station.entity.container) : station?.entity;
    const event: SimulationEvent = {
      type,
      time: now.time,
      agent: agent?.id ?? 0,
      object: host ? undefined : entity?.spec.name,
      handle: host ? undefined : entity?.id,
      service: station?.service?.name,
      ambition: more?.ambition,
      waited: more?.waited,
      detail: more?.detail,
    };
    if (host || more?.with) event.with = host || more!.with;
    if (more?.returning) event.returning = true;
    events.push(more?.also ? { ...event, ...more.also } : event);
  };

export function wire(
  setting: Setting,
  language: Language,
  engine: MotionEngine,
  agentEngines: Record<string, AgentEngine>,
): Resources {
  const { spec, world, population, crowds, alarms } = setting;
  const events: SimulationEvent[] = [];
  const steering = population.addRows(new Steering(population.bodies));
  const ways = crowds.map(({ profile }) => profile.knows);
  const knowledge = ways.some((way) => way !== 'everything') ? new Beliefs(world, population) : undefined;
  const below = {
    ...setting,
    steering,
    knowledge,
    random: new Random(spec.seed, 0),
    report: reportingTo(events, setting),
  };
  const permissions = new Permissions(below);
  const offering: Offering = { near: (agent, service) => hosts.near(agent, service) };
  const deps = { ...below, permissions, offering, congestion: new Congestion(below, permissions) };
  const sight = knowledge && new Sight(deps, permissions, knowledge, ways);

  const errands: Errands = new Errands(
    deps,
    {
      finished: (agent, station) => {
        minds.served(agent, station);
        direction.director?.served(agent, station);
        permissions.refresh(agent);
      },
      staysOn: (agent) => minds.staysOn(agent),
      left: (agent, station, waited) => dismiss(resources, agent, station, waited),
    },
    {
      receives: (agent, station) => hosts.receives(agent, station),
      engage: (agent, station) => (station.service.isPersonal ? hosts.engage(station) : staff.engage(agent, station)),
      release: (partner) => staff.release(partner),
    },
  );
  const controls = crowds.map(({ spec: { control }, path }) => {
    const own = entryNamed(agentEngines, control)?.[1];
    if (own) return new CustomControl(own, deps, errands);
    if (BUILT_IN_CONTROLS.includes(nameKey(control))) return undefined;
    return refuse(
      [...path, 'control'],
      unknownName('agent engine', control, [...BUILT_IN_CONTROLS, ...Object.keys(agentEngines)]),
    );
  });
  const entrances = crowds.flatMap(({ spawns }) => spawns.filter(({ isStream }) => isStream));
  const minds: Minds = new Minds(
    deps,
    errands,
    { controls, entrances, sight },
    {
      isNeeded: (agent) => (staff.dutyOf(agent) ?? hosts.meetingOf(agent)) !== undefined,
      isEngaged: (agent) => temperament.exposure.isIncapacitated(agent) || rescues.isEngaged(agent),
      holds: (condition, agent) => direction.open().holds(condition, agent),
      locate: (who, asker) => locate(resources, who, asker),
      ended: (agent, task, reason) => direction.director?.ended(agent, task, reason),
    },
  );
  const staff = new Staff(deps, errands, minds);
  const surroundings = new Surroundings(deps, permissions);
  const hosts: Hosts = new Hosts(deps, { crowds, entrances, surroundings }, errands, minds, staff);
  const temperament: Temperament = new Temperament(deps, setting, surroundings, {
    fell: (agent) => {
      staff.dismiss(agent);
      hosts.dismiss(agent);
      minds.cancel(agent, ({ source }) => source === 'order', 'was overcome by smoke');
      minds.pause(agent);
    },
    deadlineOf: (agent) => minds.deadlineOf(agent),
    // All are told before any thinks, so that a group sets out together.
    escape: (changes) => {
      for (const [agent, ambition] of changes) minds.escape(agent, ambition);
      for (const [agent] of changes) {
        permissions.refresh(agent);
        wake(resources, agent);
      }
    },
  });
  const placed = new PlacedBodies(deps);
  const rescues: Rescues = new Rescues(deps, minds, temperament.emergency);
  const setAlarm = (sounds: boolean): void => alarms.set(sounds && { cue: 'clear' }, []);
  const direction: Resources['direction'] = {
    director: undefined,
    open() {
      if (direction.director) return direction.director;
      const director = (direction.director = new Director({ ...deps, minds, errands, placed, language, setAlarm }));
      // It takes in everyone who has a row, as those who have just left still do while the listeners are told.
      for (const agent of resources.leavers) director.leave(agent);
      return director;
    },
  };

  const resources: Resources = {
    ...deps,
    motion: { engine, finish: undefined },
    lifts: new Lifts(deps),
    escalators: new Escalators(deps),
    crossings: new Crossings(deps),
    meters: new Meters(deps),
    placed,
    editor: new WorldEditor(world, errands),
    sight,
    errands,
    minds,
    staff,
    hosts,
    transit: world.stops.length > 0 ? new Transit(deps, setting, errands) : undefined,
    rescues,
    clearance: new Clearance(setting),
    absences: new Absences(deps, crowds),
    temperament,
    direction,
    controls,
    events,
    leavers: new Set(),
    totals: { left: 0, returned: 0, stayed: 0, peak: 0 },
    fitted: { rearrangements: -1, ground: -1, zones: world.ground.zones.version },
  };
  if (isDirected(spec, crowds)) direction.open();
  return resources;
}

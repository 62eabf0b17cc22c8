// Compiles a scenario, in the order that names need: everything is declared before any expression is read.
import { Ambitions, type WrittenAmbition } from '../agents/ambition.ts';
import { Crowd } from '../agents/crowd.ts';
import { EYES } from '../agents/knowledge.ts';
import { Population } from '../agents/population.ts';
import type { Now } from '../core/expression/scope.ts';
import { Vocabulary, type SavedVocabulary } from '../core/expression/vocabulary.ts';
import { rateOf, secondsAt } from '../core/input/fields.ts';
import { refuse } from '../core/input/input-error.ts';
import { LIMITS } from '../core/input/limits.ts';
import { nameKey } from '../core/input/names.ts';
import { DAY } from '../core/input/quantity.ts';
import type { ScenarioSpec } from '../scenario/schema.ts';
import { Alarms } from '../temperament/alarms.ts';
import { enrolEscape } from '../temperament/emergency.ts';
import { TRAITS } from '../temperament/traits.ts';
import { checkStopsOf } from '../transit/passengers.ts';
import { platformAreas } from '../transit/platforms.ts';
import { scheduleOf, type Schedule } from '../transit/schedule.ts';
import { World, type Numbering, type SavedWorld } from '../world/world.ts';
import { Timeline, type SavedTimeline } from './timeline.ts';

export interface Setting {
  spec: ScenarioSpec;
  /** Seconds. */
  duration: number;
  now: Now & { step: number };
  world: World;
  population: Population;
  ambitions: Ambitions;
  crowds: Crowd[];
  timeline: Timeline;
  alarms: Alarms;
  /** By the name key of each stop. */
  schedules: Map<string, Schedule>;
}

export interface SavedSetting {
  vocabulary: SavedVocabulary;
  world: SavedWorld;
  ambitions: WrittenAmbition[];
  timeline: SavedTimeline;
}

/** Compiles the ambitions that services hand out, so that a fault in one shows now and not when it is handed. */
export function enrolHanded({
  world,
  ambitions,
  population,
}: Pick<Setting, 'world' | 'ambitions' | 'population'>): void {
  for (const { gives, paths } of world.services.all) {
    for (const [name, spec] of Object.entries(gives))
      ambitions.enrol({ name, spec, path: [...paths.gives!, name], handed: true });
  }
  population.widen();
}

/** `saved` is of a checkpoint, and `things` are of a save, with the names of those that were added while running. */
export function compileSetting(
  spec: ScenarioSpec,
  saved?: SavedSetting,
  things?: Numbering & { added: string[] },
): Setting {
  const { starts, events } = spec;
  const duration = secondsAt(spec.duration, spec, ['duration']);
  if (spec.day !== undefined && starts === undefined)
    refuse(['day'], 'a day needs the scenario to say when it starts, as in starts: "08:00"');
  if (duration > LIMITS.duration) refuse(['duration'], `a run may last at most ${LIMITS.duration / DAY} days`);
  const now = { step: 0, time: 0, clock: starts ?? 0, rate: rateOf(spec), population: 0, alarm: false };
  const vocabulary = new Vocabulary({ ...TRAITS, ...EYES }, saved?.vocabulary);
  const population = new Population(vocabulary, now);
  const world = new World(spec, vocabulary, now, saved?.world, things);
  for (const name of things?.added ?? []) world.directory.expected.add(nameKey(name));
  const names = new Set<string>();
  const crowds = spec.crowds.map((crowd, i) => {
    if (names.has(nameKey(crowd.name))) refuse(['crowds', i, 'name'], `two crowds are called "${crowd.name}"`);
    names.add(nameKey(crowd.name));
    return new Crowd(crowd, i, spec.seed, world, population);
  });
  events.forEach(({ add, attach, detach }, i) => {
    add.forEach((object, k) => world.expectObject({ type: 'object', ...object }, ['events', i, 'add', k]));
    for (const [verb, changes] of Object.entries({ attach, detach })) {
      changes.forEach(({ module }, k) => world.expect(world.kinds.module(module, ['events', i, verb, k, 'module'])));
    }
  });

  world.directory.isStrict = !saved;
  world.open([
    ...events.map(({ set }, i) => ({ texts: set, path: ['events', i, 'set'] })),
    ...crowds.flatMap(({ profile }) => profile.effects),
  ]);
  const ambitions = new Ambitions(world.compiler, spec);
  for (const written of saved?.ambitions ?? []) ambitions.enrol(written);
  checkStopsOf(crowds, world.stops);
  const schedules = new Map(
    spec.world.stops.map(({ name, timetable }, i) => [
      nameKey(name),
      scheduleOf(timetable, spec, ['world', 'stops', i, 'timetable']),
    ]),
  );
  if (schedules.size > 0)
    spec.measures = { ...spec.measures, areas: { ...platformAreas(world), ...spec.measures?.areas } };
  for (const crowd of crowds) crowd.open(ambitions, spec);
  const alarms = new Alarms(world, now);
  const timeline = new Timeline(events, spec, world, alarms, saved?.timeline.length);
  const firstAlarm = events.findIndex(({ alarm }) => alarm);
  if (firstAlarm >= 0) enrolEscape(ambitions, ['events', firstAlarm, 'alarm']);
  enrolHanded({ world, ambitions, population });
  world.directory.isStrict = true;
  return { spec, duration, now, world, population, ambitions, crowds, timeline, alarms, schedules };
}

// What can be known to be doubtful in a scenario without running it.
import type { Ambition } from '../agents/ambition.ts';
import type { Crowd } from '../agents/crowd.ts';
import { NEEDS } from '../agents/needs.ts';
import { BUILT_IN } from '../agents/profile.ts';
import { profile as profileSchema, type ProfileInput } from '../agents/schema.ts';
import type { Effect } from '../core/expression/compiler.ts';
import { Scope } from '../core/expression/scope.ts';
import { bounded } from '../core/expression/vocabulary.ts';
import { GIVEN_NAMES, isMembership } from '../core/expression/words.ts';
import { InputError, problemAt, type Problem } from '../core/input/input-error.ts';
import { nameKey, nearestName, unknownName } from '../core/input/names.ts';
import { parse } from '../core/input/parse.ts';
import { needsFor } from '../decision/want.ts';
import type { Language } from '../direction/language.ts';
import { scenario as scenarioSchema, type Scenario } from '../scenario/schema.ts';
import { sightWarnings } from '../perception/warnings.ts';
import type { Entity } from '../world/entity.ts';
import type { Service } from '../world/service.ts';
import type { Findings } from './api.ts';
import { directionWarnings } from './direction.ts';
import { measurerOf } from './measuring.ts';
import { smokeWarnings } from './smoke.ts';
import { BUILT_IN_CONTROLS } from './wiring.ts';
import { compileSetting, type Setting } from './setting.ts';

/** The values that attributes are tried at, to see whether an effect moves a want the right way. */
const PROBES = [0, 0.5, 1, 1000];

/** An effect that depends on the state is given the benefit of the doubt. */
function canServe({ world, now }: Setting, ambition: Ambition, index: number, services: readonly Service[]): boolean {
  const attributes = world.vocabulary.attributes.agent;
  return PROBES.some((probe) => {
    const values = attributes.map((attribute) => bounded(attribute, probe));
    const before = Object.assign(new Scope(now), { values }).suppose(values.length);
    const { gap, reads } = needsFor(ambition, {}, before)[index];
    const helps = (effect: Effect): boolean => {
      if (!reads.some(({ attribute }) => attribute === effect.target.attribute)) return false;
      if (effect.target.of !== 'agent' || effect.reads.length > 0) return true;
      const after = before.suppose(values.length);
      effect.apply(after);
      return gap(after) < gap(before);
    };
    return services.some(({ effects }) => effects.some(helps));
  });
}

function unservedAmbitions(setting: Setting): Problem[] {
  const { ambitions, world, spec } = setting;
  const present = new Set(
    [...world.entities.values()].flatMap(({ stations }) => stations.map(({ service }) => service)),
  );
  const services = spec.events.some(({ add, attach }) => add.length + attach.length > 0)
    ? world.services.all
    : [...present, ...setting.crowds.flatMap((crowd) => crowd.services)];
  return ambitions.all.flatMap((ambition) => {
    const lacking = [...ambition.conditions.filter(({ place }) => place === undefined), ...ambition.changes].find(
      (_, i) => !canServe(setting, ambition, i, services),
    );
    if (!lacking) return [];
    const data = { ambition: ambition.name, want: lacking.text, needsExit: nameKey(lacking.text) === 'gone' };
    return [problemAt(ambition.path, { code: 'unserved-ambition', data })];
  });
}

function unsetAttributes({ world }: Setting): Problem[] {
  const { compiler, vocabulary } = world;
  const unset = [...compiler.firstReads].filter(([{ types }, path]) => types.length === 0 && !path.includes(BUILT_IN));
  const attributes = unset.map(([{ name, holder }, path]) => {
    const known = vocabulary.attributes[holder]
      .filter((other) => other.types.length > 0 && !isMembership(other.name))
      .map((other) => other.name);
    const nearest = nearestName(name, holder === 'agent' ? [...known, ...GIVEN_NAMES, ...NEEDS] : known);
    return problemAt(path, { code: 'unset-attribute', data: { name, nearest } });
  });
  const held = vocabulary.labels.filter((label) => !compiler.words.strayLabels.has(label));
  const labels = [...compiler.words.strayLabels].map(([name, path]) =>
    problemAt(path, { code: 'unused-label', data: { name, nearest: nearestName(name, held) } }),
  );
  return [...attributes, ...labels];
}

/** Doors count as open, since they may be. */
function unreachableObjects({ world, crowds }: Setting): Problem[] {
  const { places, ground, site } = world;
  const entrances = crowds.flatMap(({ spawns, radius }) => spawns.flatMap((spawn) => spawn.spots(radius)));
  const reached = ground.router.graph.reachedFrom(entrances);
  const canReach = ({ stations }: Entity): boolean =>
    stations.some((station) =>
      places
        .standsAt(station)
        .some(({ goal }) => ground.router.endsOf(goal).some((end) => entrances.length === 0 || reached(end))),
    );
  const inUse = [...world.entities.values()].filter(({ stations }) => stations.some(({ service }) => service.offered));
  const objects = inUse
    .filter((entity) => !canReach(entity))
    .map(({ spec, path }) => problemAt(path, { code: 'unreachable-object', data: { name: spec.name } }));
  const lifts = site.lifts.flatMap(({ name, floors, landings }, i) =>
    floors
      .filter((_, stop) => !ground.router.graph.landings.has(landings[stop]))
      .map((floor) =>
        problemAt(['world', 'lifts', i, 'at'], `"${name}" is not on the floor "${site.floors[floor].name}"`),
      ),
  );
  return [...objects, ...lifts];
}

function plainObjects({ world }: Setting): Problem[] {
  const isInert = ({ spec, stations, solid, nature }: Entity): boolean =>
    spec.type === 'object' &&
    spec.kind === undefined &&
    stations.length === 0 &&
    !solid &&
    nature.attributes.size === 0 &&
    !nature.pointsTo &&
    !nature.look &&
    spec.at !== undefined;
  return [...world.entities.values()]
    .filter(isInert)
    .map(({ spec, path }) => problemAt(path, { code: 'inert-object', data: { name: spec.name } }));
}

function foreignEngine({ spec, path }: Crowd): Problem[] {
  if (BUILT_IN_CONTROLS.includes(nameKey(spec.control))) return [];
  const { data } = unknownName('agent engine', spec.control, BUILT_IN_CONTROLS);
  return [problemAt([...path, 'control'], { code: 'unknown-engine', data })];
}

export function check(language: Language, scenario: Scenario): Findings {
  const setting = compileSetting(parse(scenarioSchema, scenario));
  const { world, crowds } = setting;
  measurerOf(setting);
  const objects = [...world.entities.values()].filter(
    (entity) => entity.spec.type === 'object' || entity.stations.length > 0,
  );
  return {
    walkableArea: world.site.walkableArea,
    objects: objects.map(({ spec: { name, kind }, stations }) => ({
      name,
      kind: kind ?? null,
      services: stations.map(({ service }) => service.name),
    })),
    warnings: [
      ...unservedAmbitions(setting),
      ...unsetAttributes(setting),
      ...unreachableObjects(setting),
      ...plainObjects(setting),
      ...sightWarnings(setting.world, crowds),
      ...smokeWarnings(setting),
      ...world.site.warnings,
      ...world.directory.warnings,
      ...crowds.flatMap(foreignEngine),
      ...directionWarnings(setting, language),
    ],
  };
}

/** Checks a profile apart from any world, and returns the warnings. */
export function checkProfile(profile: ProfileInput): Problem[] {
  parse(profileSchema, profile);
  const within = (problem: Problem): Problem => ({ ...problem, path: problem.path.slice(3) });
  const crowds = [{ name: 'anyone', profile, socket: { spawn: [] } }];
  try {
    const { world } = compileSetting(
      parse(scenarioSchema, { starts: '00:00', world: { walkable: { rect: [0, 0, 1, 1] } }, crowds }),
    );
    return world.directory.warnings.filter(({ code }) => code !== 'unknown-name').map(within);
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.problems.map(within)) : error;
  }
}

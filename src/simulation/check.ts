// What can be known to be doubtful in a scenario without running it.
import type { Crowd } from '../crowd/crowd.ts';
import { NEEDS } from '../crowd/population.ts';
import { BUILT_IN } from '../crowd/profile.ts';
import { profile as profileSchema, type ProfileInput } from '../crowd/schema.ts';
import { GIVEN_NAMES, isMembership } from '../expression/words.ts';
import { parse } from '../input/fields.ts';
import { InputError, type Problem } from '../input/input-error.ts';
import { nameKey, suggestion, unknownName } from '../input/names.ts';
import { Measurer } from '../measure/measurer.ts';
import { scenario as scenarioSchema, type Scenario } from '../scenario/schema.ts';
import type { Entity } from '../world/entity.ts';
import type { Findings } from './api.ts';
import { describeLayout } from './describe.ts';
import { SEMANTIC } from './loop.ts';
import { compileSetting, type Setting } from './setting.ts';

function unservedAmbitions({ ambitions, world, population, spec }: Setting): Problem[] {
  const { catalogue } = world;
  const later = spec.events.some(({ add }) => add.length > 0)
    ? world.allServices.flatMap(({ effects }) => effects.map(({ target }) => target.attribute))
    : [];
  return ambitions.all.flatMap(({ name, path, wanted, conditions }) => {
    const unserved =
      conditions.length > 1 ? conditions.map(({ reads }) => reads.map(({ attribute }) => attribute)) : [wanted];
    const lacking = unserved.find((some) =>
      some.every((attribute) => catalogue.changing(attribute).length === 0 && !later.includes(attribute)),
    );
    if (!lacking) return [];
    const cause = lacking.includes(population.known.gone)
      ? 'it has no exit'
      : lacking.length > 0
        ? `no service changes ${lacking.map((attribute) => attribute.name).join(' or ')}`
        : 'it wants nothing that a service can change';
    return [{ path, message: `nothing in the world can serve the ambition "${name}": ${cause}` }];
  });
}

function unsetAttributes({ world }: Setting): Problem[] {
  const { compiler, vocabulary } = world;
  const unset = [...compiler.firstReads].filter(([{ types }, path]) => types.length === 0 && !path.includes(BUILT_IN));
  const attributes = unset.map(([{ name, holder }, path]) => {
    const known = vocabulary.attributes[holder]
      .filter((other) => other.types.length > 0 && !isMembership(other.name))
      .map((other) => other.name);
    const hint = suggestion(name, holder === 'agent' ? [...known, ...GIVEN_NAMES, ...NEEDS] : known);
    return { path, message: `the attribute "${name}" is read and never set, so it is always 0 or false${hint}` };
  });
  const held = vocabulary.labels.filter((label) => !compiler.words.strayLabels.has(label));
  const labels = [...compiler.words.strayLabels].map(([label, path]) => ({
    path,
    message: `nothing ever has the label "${label}"${suggestion(label, held)}`,
  }));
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
    .map(({ spec, path }) => ({ path, message: `nobody can reach "${spec.name}"` }));
  const lifts = site.lifts.flatMap(({ name, at, floors }, i) =>
    floors
      .filter((floor) => !ground.meshOf(floor).locate(at, 1))
      .map((floor) => ({
        path: ['world', 'lifts', i, 'at'],
        message: `"${name}" is not on the floor "${site.floors[floor].name}"`,
      })),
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
    spec.at !== undefined;
  return [...world.entities.values()]
    .filter(isInert)
    .map(({ spec, path }) => ({ path, message: `"${spec.name}" has no kind and offers nothing` }));
}

function foreignEngine({ spec, path }: Crowd): Problem[] {
  if (nameKey(spec.control) === SEMANTIC) return [];
  return [
    {
      path: [...path, 'control'],
      message: `${unknownName('agent engine', spec.control, [SEMANTIC])} (a program can supply its own)`,
    },
  ];
}

/** Throws an `InputError` for whatever `createSimulation` would refuse. */
export function checkScenario(scenario: Scenario): Findings {
  const setting = compileSetting(parse(scenarioSchema, scenario));
  const { world, spec, crowds } = setting;
  if (spec.measures) new Measurer(spec.measures, { layout: describeLayout(world), starts: spec.starts });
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
      ...world.directory.warnings,
      ...crowds.flatMap(foreignEngine),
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
    return world.directory.warnings.filter(({ message }) => !message.startsWith('unknown')).map(within);
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.problems.map(within)) : error;
  }
}

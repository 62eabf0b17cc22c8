// The profiles and sockets of those who belong.
import type { ProfileInput } from '../engine/agents/schema.ts';
import { addTo } from '../engine/core/numeric/maps.ts';
import type { Scenario } from '../engine/scenario/schema.ts';
import type { Entity } from '../engine/world/entity.ts';
import type { Person } from './homes.ts';
import { PEOPLE } from './library.generated.ts';
import type { JobName } from './library.ts';
import type { Survey } from './survey.ts';

export type WrittenCrowd = Extract<NonNullable<Scenario['crowds']>, { name: unknown }>;

const AT_WORK = ['clock >= startsAt', 'clock < endsAt'];

const jobOf = ({ attributes }: Person): JobName => attributes.job as JobName;

/** What everyone has, with what such people have and the ambitions of the jobs among them. */
function profileOf(base: ProfileInput, people: readonly Person[]): ProfileInput {
  const { everyone } = PEOPLE.profiles;
  const jobs = [...new Set(people.map(jobOf))].filter((job) => Object.hasOwn(PEOPLE.jobs, job));
  const duties = jobs.flatMap((job) =>
    Object.entries(PEOPLE.jobs[job].ambitions).map(([name, { when = [], ...ambition }]) => [
      name,
      { ...ambition, when: [`job == '${job}'`, ...AT_WORK, ...when] },
    ]),
  );
  const ambitions = { ...everyone.ambitions, ...base.ambitions, ...Object.fromEntries(duties) };
  return { ...everyone, ...base, traits: { ...everyone.traits, ...base.traits }, ambitions };
}

/** Each starts at their own place, if they are in at that hour. Those alike in a room share a spawn. */
function crowdOf(survey: Survey, name: string, base: ProfileInput, people: readonly Person[]): WrittenCrowd {
  const { site, places } = survey.world;
  const alike = new Map<string, Person[]>();
  for (const person of people) addTo(alike, JSON.stringify([person.place.id, person.attributes]), person);
  const taken = new Map<Entity, number>();
  const spawn = Array.from(alike.values(), (same) => {
    const [{ place, attributes }] = same;
    const level = site.levelOf(survey.spotOf(place)!);
    if (place.spec.type === 'area' && survey.world.directory.named(place.spec.name).length === 1)
      return { area: place.spec.name, count: same.length, attributes };
    const stands = place.stations.flatMap((station) => places.standsAt(station));
    const at = same.map((): [number, number] => {
      const { goal } = stands[taken.set(place, (taken.get(place) ?? -1) + 1).get(place)! % stands.length];
      return [goal.x + site.origin.x, goal.y + site.origin.y].map((metres) => Number(metres.toFixed(3))) as [
        number,
        number,
      ];
    });
    return { at, ...level, attributes };
  });
  return { name, profile: profileOf(base, people), socket: { spawn } };
}

export function crowdsOf(survey: Survey, residents: readonly Person[], commuters: readonly Person[]): WrittenCrowd[] {
  const byJob = new Map<JobName, Person[]>();
  for (const person of commuters) addTo(byJob, jobOf(person), person);
  return [
    ...(residents.length > 0 ? [crowdOf(survey, 'residents', PEOPLE.profiles.residents, residents)] : []),
    ...Array.from(byJob, ([job, people]) =>
      crowdOf(survey, PEOPLE.jobs[job].crowd!, PEOPLE.profiles.commuters, people),
    ),
  ];
}

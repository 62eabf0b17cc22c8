// Platforms, bus stops and gates call for vehicles, and those for passengers.
import type { ProfileInput } from '../engine/agents/schema.ts';
import { distance } from '../engine/core/geometry/region.ts';
import { clockText, readQuantity } from '../engine/core/input/quantity.ts';
import { waysInto } from '../engine/simulation/visit.ts';
import { covers } from '../engine/surface/spot.ts';
import { isExit, type Entity } from '../engine/world/entity.ts';
import type { Amendments } from './amendments.ts';
import type { WrittenCrowd } from './crowds.ts';
import { PEOPLE } from './library.generated.ts';
import type { StopRule } from './library.ts';
import { offers, type Survey } from './survey.ts';

/** The first vehicle of the day, and the last. */
const SERVICE = { from: 5 * 3600, until: '23:59' };

const secondsOf = (text: string): number => readQuantity(text)!.value;

function ruleFor({ spec, box }: Entity): StopRule | undefined {
  const length = distance({ x: box.minX, y: box.minY }, { x: box.maxX, y: box.maxY });
  return PEOPLE.stops.find(
    ({ named, longerThan = -1 }) =>
      length > longerThan && [spec.name, spec.kind ?? ''].some((word) => new RegExp(named, 'iu').test(word)),
  );
}

/** An import gives each platform a way out that stands for its trains. With vehicles, it is not needed. */
function withoutStandIns(survey: Survey, platforms: readonly Entity[], amendments: Amendments): void {
  const exits = survey.entities.filter(({ stations }) => stations.some(isExit));
  const standIns = exits.filter((exit) =>
    platforms.some((platform) => covers(platform, exit.at) && exit.spec.name.includes(platform.spec.name)),
  );
  for (const exit of standIns.length < exits.length ? standIns : []) amendments.remove(exit);
}

/** Gives a stop to each platform that has none, and can be reached. Their vehicles take turns. */
export function stopsFor(survey: Survey, amendments: Amendments): object[] {
  const candidates = survey.entities.filter(
    (entity) => ruleFor(entity) && !entity.stations.some(isExit) && !entity.nature.properties.has('stop'),
  );
  if (candidates.length === 0) return [];
  const { stops: own, directory, ground } = survey.world;
  withoutStandIns(survey, candidates, amendments);
  const leadsOut = survey.leadsOut((exit) => !amendments.removes(exit));
  const isReached = ({ at, region }: Entity): boolean =>
    [at, ...region.flat()].some((point) => {
      const spot = ground.spaceFor().locate({ ...point, z: at.z }, 1);
      return spot && leadsOut(spot);
    });
  const isFirst = (entity: Entity): boolean => directory.named(entity.spec.name)[0] === entity;
  const platforms = candidates.filter(
    (entity) => isFirst(entity) && own.every((stop) => stop.platform !== entity) && isReached(entity),
  );
  const sellsTickets = survey.entities.some((thing) => offers(thing, ['buy a ticket']));
  return platforms.map((platform, i) => {
    const { every, dwell, needsTicket, capacity } = ruleFor(platform)!;
    const from = SERVICE.from + 30 * Math.round((secondsOf(every) * i) / platforms.length / 30);
    return {
      name: platform.spec.name,
      capacity,
      ...(needsTicket && sellsTickets && { requires: 'ticket' }),
      timetable: { from: clockText(from), every, until: SERVICE.until, dwell },
    };
  });
}

/** Those who leave from each stop and those who come to it, and about how many of them are present at once. */
export function passengersOf(survey: Survey): { crowds: WrittenCrowd[]; present: number } {
  const { stops } = survey.world;
  const ways = stops.length > 0 ? waysInto(survey.world) : [];
  const rules = stops.map(({ platform, entity }) => ruleFor(platform ?? entity) ?? PEOPLE.stops[0]);
  const leaving = stops.flatMap(({ spec }, i) => {
    const { passengers, ahead } = rules[i];
    const [each, more] = [Math.floor(passengers / ways.length), passengers % ways.length];
    const counts = ways.map((_, k) => each + Number((k + i * more) % ways.length < more));
    return ways.flatMap((way, k) =>
      counts[k] > 0 ? { ...way, catches: spec.name, count: counts[k], ahead: { uniform: ahead } } : [],
    );
  });
  const arriving = stops.map(({ spec }, i) => ({ stop: spec.name, count: rules[i].passengers }));
  const { passengers, arrivals } = PEOPLE.profiles;
  const traits = { boardsAt: Object.fromEntries(stops.map(({ spec }) => [spec.name, 1])) };
  const slices: ProfileInput['slices'] =
    stops.length > 1 ? { journey: { demographics: { changing: { ...PEOPLE.changing, traits } } } } : {};
  const crowds = [
    { name: 'passengers', profile: passengers, socket: { spawn: leaving } },
    { name: 'arrivals', profile: { ...arrivals, slices }, socket: { spawn: arriving } },
  ];
  const present = rules.reduce(
    (sum, { passengers: count, every, ahead }) => sum + (count * secondsOf(ahead[1])) / secondsOf(every),
    0,
  );
  return { crowds: stops.length > 0 ? crowds : [], present: Math.round(present) };
}

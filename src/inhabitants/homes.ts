// Beds make residents, and those who share a kitchen make a household, to which the things around them belong.
import { distance } from '../engine/core/geometry/region.ts';
import { addTo } from '../engine/core/numeric/maps.ts';
import type { Entity } from '../engine/world/entity.ts';
import type { Amendments } from './amendments.ts';
import { PEOPLE } from './library.generated.ts';
import type { Attributes } from './library.ts';
import { floorAreaOf, hasRole, type Survey } from './survey.ts';

/** Someone who has a place of their own: where they start, and what marks things as theirs. */
export interface Person {
  place: Entity;
  attributes: Attributes;
}

export interface Homes {
  /** Each is a list of its members. */
  households: Person[][];
  /** The number of the household that a thing belongs to, from 1. */
  owners: Map<Entity, number>;
}

/** Metres of walking within which a kitchen, or anything else, may belong with a bed. */
const SAME_HOME = 35;
/** Metres within which a cooker and a larder are one kitchen. */
const SAME_KITCHEN = 5;
/** More beds than this are a hostel, and no family's. */
const FAMILY = 4;
/** Metres across a bed for two, and square metres of a bedroom for two. */
const DOUBLE = { bed: 1.3, room: 10 };
/** Hours: when the first household begins to cook, and the step to the next. */
const DINNER = { first: 18, step: 0.25, times: 4 };

const slotsOf = ({ stations }: Entity): number =>
  Math.min(stations.find(({ service }) => PEOPLE.roles.bed.includes(service.key))!.service.slots, 100);

function isDouble(bed: Entity): boolean {
  const { minX, minY, maxX, maxY } = bed.box;
  if (bed.spec.type === 'area') return floorAreaOf(bed) >= DOUBLE.room;
  return floorAreaOf(bed) / Math.max(maxX - minX, maxY - minY) >= DOUBLE.bed;
}

function isPublic(survey: Survey, thing: Entity): boolean {
  const room = survey.roomOf(thing);
  return !!room && floorAreaOf(room) >= (survey.ruleOf(room)!.publicFrom ?? Infinity);
}

/** Beds with no kitchen are one household if they are few, and otherwise one for each room. */
function byKitchen(survey: Survey, beds: readonly Entity[], things: readonly Entity[]): Entity[][] {
  const kitchens = things.filter((thing) => hasRole(thing, 'kitchen'));
  const nearest = survey.finder(kitchens, SAME_HOME);
  const neighbourOf = survey.finder.bind(survey);
  const hearths: Entity[] = [];
  const groups = new Map<Entity | undefined, Entity[]>();
  for (const bed of beds) {
    const kitchen = nearest(bed)?.entity;
    const near = hearths.filter((other) => kitchen && distance(other.at, kitchen.at) < 2 * SAME_KITCHEN);
    const isSameRoom = (other: Entity): boolean =>
      !!survey.roomOf(other) && survey.roomOf(other) === survey.roomOf(kitchen!);
    const hearth = kitchen && (near.find(isSameRoom) ?? neighbourOf(near, SAME_KITCHEN)(kitchen)?.entity ?? kitchen);
    if (hearth && !groups.has(hearth)) hearths.push(hearth);
    addTo(
      groups,
      hearth ?? survey.buildingOf(bed) ?? (beds.length > FAMILY ? (survey.roomOf(bed) ?? bed) : undefined),
      bed,
    );
  }
  return [...groups.values()];
}

/** The largest bed of a family is a couple's if it is wide enough, and the others are then their children's. */
function membersOf(
  beds: readonly Entity[],
  household: number,
  mayBeCouple: boolean,
  numberOf: (bed: Entity) => number,
): Person[] {
  const [largest] = beds.toSorted((a, b) => slotsOf(b) - slotsOf(a) || floorAreaOf(b) - floorAreaOf(a));
  const isFamily =
    beds.length <= FAMILY && (slotsOf(largest) > 1 || (isDouble(largest) && (beds.length > 1 || mayBeCouple)));
  const sleepers = [largest, ...beds.filter((bed) => bed !== largest)].flatMap((bed) =>
    Array<Entity>(isFamily ? (bed === largest ? 2 : 1) : slotsOf(bed)).fill(bed),
  );
  const dinner = DINNER.first + DINNER.step * (household % DINNER.times);
  return sleepers.map((bed, i) => ({
    place: bed,
    attributes: {
      household,
      bed: numberOf(bed),
      mouths: sleepers.length,
      dinnerAt: `${dinner} h`,
      cooks: i === 0,
      ...(isFamily && i > 1 && PEOPLE.members.child),
    },
  }));
}

export function homesIn(survey: Survey, usable: readonly Entity[], amendments: Amendments): Homes {
  const things = usable.filter((thing) => !isPublic(survey, thing) && !hasRole(thing, 'counter'));
  const beds = things.filter((thing) => hasRole(thing, 'bed'));
  const numbers = new Map(beds.map((bed, i) => [bed, i + 1]));
  const groups = byKitchen(survey, beds, things);
  const households = groups.map((group, i) =>
    membersOf(group, i + 1, groups.length <= FAMILY, (bed) => numbers.get(bed)!),
  );
  const owners = new Map(groups.flatMap((group, i) => group.map((bed) => [bed, i + 1])));
  for (const [bed, number] of numbers) {
    const sleepers = households[owners.get(bed)! - 1].filter(({ place }) => place === bed).length;
    amendments.reserve(bed, 'bed', number);
    if (sleepers > slotsOf(bed))
      for (const { service } of bed.stations) amendments.of(bed).services[service.name] = { slots: sleepers };
  }
  const nearestBed = survey.finder(beds, SAME_HOME);
  const nearestCounter = survey.finder(
    usable.filter((thing) => hasRole(thing, 'counter')),
    SAME_HOME,
  );
  for (const thing of beds.length > 0 ? things.filter((other) => !numbers.has(other)) : []) {
    const [bed, room] = [nearestBed(thing), survey.roomOf(thing)];
    const isHomely = room && survey.ruleOf(room)!.home;
    if (!bed || (!isHomely && (nearestCounter(thing)?.metres ?? Infinity) < bed.metres)) continue;
    const isBedroom = room && room === survey.roomOf(bed.entity) && !hasRole(thing, 'kitchen');
    const isOwn = isBedroom && !thing.stations.some(({ service }) => service.key === 'eat at the table');
    owners.set(thing, owners.get(bed.entity)!);
    const sharing = beds.filter((other) => isOwn && survey.roomOf(other) === room);
    if (sharing.length === 1) amendments.reserve(thing, 'bed', numbers.get(bed.entity)!);
    else amendments.reserve(thing, 'household', owners.get(thing)!);
  }
  return { households, owners };
}

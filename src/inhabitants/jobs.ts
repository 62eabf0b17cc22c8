// Counters call for staff, desks for workers, and classrooms for pupils and a teacher.
import { boxesTouch, distance, distanceToBox, grown } from '../engine/core/geometry/region.ts';
import { addTo } from '../engine/core/numeric/maps.ts';
import type { Entity } from '../engine/world/entity.ts';
import type { Amendments } from './amendments.ts';
import type { Person } from './homes.ts';
import { PEOPLE } from './library.generated.ts';
import type { Attributes, JobName, Role } from './library.ts';
import { floorAreaOf, hasRole, offers, type Survey } from './survey.ts';

export interface Jobs {
  /** One for each person who is called for, the most needed first. */
  vacancies: Person[];
  /** The things at which they work. */
  roles: Map<Entity, Role>;
}

type Hours = (typeof PEOPLE.hours)[number];

/** Metres between the parts of one counter, from one to the space behind it, and from a desk to its seat. */
const TOUCHING = 0.2;
const BEHIND = 2.5;
const AT_DESK = 2.3;
/** Square metres of a shop from which it has two assistants. */
const LARGE_SHOP = 60;

const slotsOf = ({ stations }: Entity, role: Role): number =>
  Math.min(stations.find(({ service }) => PEOPLE.roles[role].includes(service.key))!.service.slots, 10_000);

const vacanciesAt = (place: Entity, job: JobName, count: number, attributes: Attributes): Person[] =>
  Array.from({ length: count }, () => ({ place, attributes: { job, ...PEOPLE.jobs[job].attributes, ...attributes } }));

const isBehind = ({ spec }: Entity): boolean => /\bbehind\b/i.test(spec.name);

function isStaffed(thing: Entity): boolean {
  const { spec, nature, stations } = thing;
  const isMachine = new RegExp(PEOPLE.machines, 'i').test([spec.name, ...nature.lineage].join(' '));
  return hasRole(thing, 'counter') && !isMachine && stations.every(({ service }) => !service.provider);
}

class Hiring implements Jobs {
  readonly vacancies: Person[] = [];
  readonly roles = new Map<Entity, Role>();
  private numbers = 0;

  constructor(
    private readonly survey: Survey,
    private readonly things: readonly Entity[],
    private readonly amendments: Amendments,
  ) {}

  /** The rest of a shop keeps the hours of its counter, and its kitchen is for the staff. */
  staffCounters(hasResidents: boolean): void {
    const { survey, amendments } = this;
    const shops = new Map<Entity | undefined, { post: number; hours: Hours }>();
    const keepHours = (thing: Entity, { opens, closes }: Hours): void => {
      Object.assign(amendments.of(thing).attributes, { opens, closes });
      amendments.of(thing).requires.push('clock >= self.opens and clock < self.closes');
    };
    for (const counter of this.things.filter(isStaffed).sort((a, b) => Number(isBehind(a)) - Number(isBehind(b)))) {
      if (this.isPartOfAnother(counter)) {
        for (const name of PEOPLE.roles.counter)
          if (offers(counter, [name])) amendments.of(counter).services[name] = false;
        continue;
      }
      const [room, post] = [survey.roomOf(counter), ++this.numbers];
      const hours = PEOPLE.hours.find(
        (row) => offers(counter, row.for) && new RegExp(row.named ?? '', 'i').test(counter.spec.name),
      )!;
      this.roles.set(counter, 'counter');
      amendments.of(counter).attributes.post = post;
      keepHours(counter, hours);
      if (room && survey.ruleOf(room)!.customers) shops.set(room, { post, hours });
      const count = !hasResidents && floorAreaOf(counter) >= LARGE_SHOP ? 2 : 1;
      this.vacancies.push(
        ...vacanciesAt(counter, 'counter', count, { post, startsAt: hours.opens, endsAt: hours.closes }),
      );
    }
    for (const thing of this.things.filter((other) => !hasRole(other, 'counter'))) {
      const shop = shops.get(survey.roomOf(thing));
      if (shop && hasRole(thing, 'kitchen')) amendments.reserve(thing, 'post', shop.post);
      else if (shop && !hasRole(thing, 'seat') && !offers(thing, ['eat at the table'])) keepHours(thing, shop.hours);
    }
  }

  /** A till on a counter, or the space behind one, needs no staff of its own. */
  private isPartOfAnother(counter: Entity): boolean {
    const { box, spec, stations } = counter;
    const reach = grown(box, isBehind(counter) ? BEHIND : TOUCHING);
    const sells = stations.map(({ service }) => service.key);
    const isWhole = (other: Entity): boolean =>
      other.spec.type === 'object' &&
      this.roles.has(other) &&
      boxesTouch(reach, other.box) &&
      (isBehind(counter) || offers(other, sells));
    return spec.type === 'object' && this.survey.around(counter, 4 * BEHIND).some(isWhole);
  }

  /** Returns the pupils' places. */
  staffClasses(): Person[] {
    return this.things
      .filter((room) => hasRole(room, 'class'))
      .flatMap((room) => {
        const workplace = ++this.numbers;
        const board = this.things.find((thing) => hasRole(thing, 'board') && this.survey.roomOf(thing) === room);
        for (const thing of new Set([room, board ?? room])) this.amendments.reserve(thing, 'workplace', workplace);
        if (board) this.roles.set(board, 'board');
        if (board) this.vacancies.push(...vacanciesAt(board, 'teacher', 1, { workplace }));
        return vacanciesAt(room, 'pupil', slotsOf(room, 'class'), { workplace });
      });
  }

  /** Where desks have more seats than there are desks, and the room is large enough, each seat is a workplace. */
  staffDesks(): void {
    const { survey, amendments } = this;
    const byRoom = new Map<Entity | undefined, Entity[]>();
    for (const thing of this.things) addTo(byRoom, survey.roomOf(thing), thing);
    for (const [room, things] of byRoom) {
      const desks =
        room && hasRole(room, 'class')
          ? []
          : things.filter((thing) => hasRole(thing, 'desk') && !this.roles.has(thing));
      const [all, isDesk] = [new Set(things), new Set(desks.filter(({ spec }) => spec.type === 'object'))];
      const deskAt = (seat: Entity): Entity | undefined =>
        survey.around(seat, AT_DESK).find((other) => isDesk.has(other));
      const seats = [...all].filter(
        (seat) => seat.spec.type === 'object' && hasRole(seat, 'seat') && !isDesk.has(seat) && deskAt(seat),
      );
      const most = room ? floorAreaOf(room) / (survey.ruleOf(room)!.area ?? Infinity) : 0;
      const isBench = seats.length > desks.length && seats.length <= most;
      const seated = new Set(isBench ? seats.map(deskAt) : []);
      for (const desk of desks) if (seated.has(desk)) amendments.reserve(desk, 'workplace', ++this.numbers);
      for (const seat of seats.filter((one) => isBench || distanceToBox(one.at, deskAt(one)!.box) < AT_DESK / 2)) {
        this.roles.set(seat, 'desk');
        if (isBench) amendments.of(seat).services.work = { posture: 'sitting' };
      }
      for (const place of [...desks.filter((desk) => !seated.has(desk)), ...(isBench ? seats : [])]) {
        const workplace = ++this.numbers;
        this.roles.set(place, 'desk');
        amendments.reserve(place, 'workplace', workplace);
        this.vacancies.push(
          ...vacanciesAt(place, 'desk', hasRole(place, 'desk') ? slotsOf(place, 'desk') : 1, { workplace }),
        );
      }
    }
  }
}

/** `things` are those that belong to no home. */
export function jobsIn(survey: Survey, things: readonly Entity[], amendments: Amendments, hasResidents: boolean): Jobs {
  const hiring = new Hiring(survey, things, amendments);
  hiring.staffCounters(hasResidents);
  const pupils = hiring.staffClasses();
  hiring.staffDesks();
  return { vacancies: [...hiring.vacancies, ...pupils], roles: hiring.roles };
}

/** Where there is work, only one in so many of those who find none here go out to it. */
const COMMUTING = 3;

/** Gives each vacancy to the nearest resident who is free and of the right age, and returns those that are left. */
export function employ(households: readonly Person[][], vacancies: readonly Person[]): Person[] {
  const free = new Set(households.flat());
  const left = vacancies.filter(({ place, attributes }) => {
    const fitting = [...free].filter((resident) => resident.attributes.age === attributes.age);
    const [nearest] = fitting.sort((a, b) => distance(a.place.at, place.at) - distance(b.place.at, place.at));
    if (nearest && free.delete(nearest)) Object.assign(nearest.attributes, attributes);
    return !nearest;
  });
  for (const [i, resident] of [...free].entries()) {
    const { attributes } = resident;
    attributes.job = vacancies.length === 0 || attributes.age === 'child' || i % COMMUTING === 0 ? 'away' : 'none';
    const members = households[Number(attributes.household) - 1];
    if (resident === members[0] && members.some((member) => member.attributes.age === 'child'))
      Object.assign(attributes, PEOPLE.members.homemaker);
  }
  return left;
}

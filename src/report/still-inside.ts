// Who has not got out after an alarm: how many, where they are, and why.
import { boundsOf, contains, areaOf, distance, distanceToBox, type Point } from '../engine/core/geometry/region.ts';
import { addTo } from '../engine/core/numeric/maps.ts';
import { regionFrom } from '../engine/measure/frame.ts';
import type { Layout, Position } from '../engine/simulation/api.ts';
import type { Simulation } from '../engine/simulation/simulation.ts';
import { counted, figure, type Table } from './wording.ts';

/** The gravest first. */
const CAUSES = {
  incapacitated: 'Overcome by smoke',
  trapped: 'No way out',
  refuge: 'Waiting in a refuge',
  unaware: 'No alarm reached them',
  staying: 'They never flee',
  hesitating: 'Not yet decided to flee',
  fleeing: 'Still on their way',
};

/** People who stand together, and are inside for the same cause. */
export interface Inside {
  people: number;
  cause: keyof typeof CAUSES;
  /** Why the trapped have no plan, or what those who flee are doing. */
  detail?: string;
  /** Only in a world of several floors. */
  floor?: string;
  /** The smallest area that they are in or, outside any, an object within `NEAR`. */
  area?: string;
  near?: string;
  /** Where the one in their middle is. */
  at: Position;
}

/** Metres. People in cells of this size that touch stand together. */
const CELL = 4;
const NEAR = 8;
const MOST_GROUPS = 200;

type Person = Point & Pick<Inside, 'cause' | 'detail' | 'area'> & { floor: number };

function peopleInside(simulation: Simulation, { objects }: Layout): Person[] {
  const areas = objects
    .filter(({ type }) => type === 'area')
    .map(({ name, floor, shape }) => ({ name, floor, region: regionFrom(shape) }))
    .map((area) => ({ ...area, box: boundsOf(area.region), size: areaOf(area.region) }))
    .sort((a, b) => a.size - b.size);
  return [...simulation.view.ids.toSorted()].flatMap((id): Person[] => {
    const { alarm, doing, ambitions, plan } = simulation.explain(id);
    if (alarm === undefined || alarm === 'safe') return [];
    const { position, floor, attributes } = simulation.describe(id);
    const [x, y] = position;
    const area = areas.find(
      (one) => one.floor === floor && distanceToBox({ x, y }, one.box) === 0 && contains(one.region, x, y),
    );
    const escape = ambitions.find(({ name }) => name.toLowerCase() === 'escape');
    const isTrapped = alarm === 'fleeing' && plan.length === 0 && escape?.reason !== undefined;
    if (isTrapped && attributes.inRefuge) return [{ x, y, floor, area: area?.name, cause: 'refuge' }];
    const detail = isTrapped ? escape.reason : alarm === 'fleeing' ? doing : undefined;
    return [{ x, y, floor, area: area?.name, cause: isTrapped ? 'trapped' : alarm, detail }];
  });
}

function clustersOf(people: Person[]): Person[][] {
  const cells = new Map<string, Person[]>();
  const keyOf = ({ x, y }: Point, east = 0, north = 0): string =>
    `${Math.floor(x / CELL) + east} ${Math.floor(y / CELL) + north}`;
  for (const person of people) addTo(cells, keyOf(person), person);
  const clusters: Person[][] = [];
  for (const [key, first] of cells) {
    const found = [first];
    cells.delete(key);
    for (const [person] of found)
      for (let i = 0; i < 9; i++) {
        const beside = keyOf(person, (i % 3) - 1, Math.floor(i / 3) - 1);
        if (cells.has(beside)) found.push(cells.get(beside)!);
        cells.delete(beside);
      }
    clusters.push(found.flat());
  }
  return clusters;
}

const nearestOf = <T>(things: T[], metresTo: (thing: T) => number): T =>
  things.reduce((best, thing) => (metresTo(thing) < metresTo(best) ? thing : best));

function describe(group: Person[], { floors, objects }: Layout): Inside {
  const mean = (axis: 'x' | 'y'): number => group.reduce((sum, person) => sum + person[axis], 0) / group.length;
  const centre = { x: mean('x'), y: mean('y') };
  const middle = nearestOf(group, (person) => distance(person, centre));
  const { cause, detail, floor, area } = middle;
  const metresTo = ({ at: [x, y] }: Layout['objects'][number]): number => distance(middle, { x, y });
  const close = objects.filter((one) => one.type === 'object' && one.floor === floor && metresTo(one) < NEAR);
  return {
    people: group.length,
    cause,
    detail,
    floor: floors.length > 1 ? floors[floor].name : undefined,
    area,
    near: area === undefined && close.length > 0 ? nearestOf(close, metresTo).name : undefined,
    at: [Math.round(10 * middle.x) / 10, Math.round(10 * middle.y) / 10],
  };
}

export interface StillInside {
  people: number;
  /** The gravest cause first, and then the largest. */
  groups: Inside[];
}

/** Undefined before any alarm, after an all-clear, and once everyone is out or safe. */
export function stillInside(simulation: Simulation): StillInside | undefined {
  const layout = simulation.layout();
  const people = peopleInside(simulation, layout);
  if (people.length === 0) return undefined;
  const alike = new Map<string, Person[]>();
  for (const person of people)
    addTo(alike, JSON.stringify([person.cause, person.detail, person.floor, person.area]), person);
  const gravity = ([{ cause }]: Person[]): number => Object.keys(CAUSES).indexOf(cause);
  const groups = [...alike.values()]
    .flatMap((same) => (same[0].area === undefined ? clustersOf(same) : [same]))
    .sort((a, b) => gravity(a) - gravity(b) || b.length - a.length);
  return { people: people.length, groups: groups.slice(0, MOST_GROUPS).map((group) => describe(group, layout)) };
}

function whereText({ floor, area, near, at }: Inside): string {
  const spot = area ?? `${near === undefined ? 'around' : `near "${near}", at`} (${at.join(', ')})`;
  return floor === undefined ? spot : `${floor}: ${spot}`;
}

export const insideHeadline = ({ people }: StillInside): string =>
  `${counted(people, 'person is', 'people are')} still inside`;

/** It lists at most so many groups, and sums up the rest. */
export function insideTable({ people, groups }: StillInside, most: number): Table {
  const listed = groups.slice(0, most);
  const rest = listed.reduce((others, group) => others - group.people, people);
  return [
    ['Where', 'People', 'Why'],
    ...listed.map((group) => [
      whereText(group),
      figure(group.people),
      `${CAUSES[group.cause]}${group.detail === undefined ? '' : `: ${group.detail}`}`,
    ]),
    ...(rest > 0 ? [['elsewhere', figure(rest), '']] : []),
  ];
}

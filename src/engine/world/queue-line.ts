import { BoxIndex } from '../core/geometry/box-index.ts';
import {
  along,
  boxAround,
  contains,
  directionTo,
  distance,
  distanceToBox,
  distanceToSegment,
  edgesOf,
  leftOf,
  pointsAlong,
  type Point,
  type Segment,
} from '../core/geometry/region.ts';
import { goalAt, type Goal } from '../routing/goal.ts';
import type { Located } from '../surface/navmesh.ts';
import type { Spot } from '../surface/spot.ts';
import { isEnclosure, type Entity } from './entity.ts';
import { GoalList } from './goal-list.ts';
import type { Ground } from './ground.ts';
import type { Service } from './service.ts';
import { FARTHEST, Spill } from './spill.ts';
import { gather, SPACING, type Place } from './place.ts';

/** The cosines and sines of the turns that a line may take: none, then 30°, 60° and 90° each way. */
const TURNS = [
  [1, 0],
  ...[
    [0.866, 0.5],
    [0.5, 0.866],
    [0, 1],
  ].flatMap(([c, s]) => [
    [c, s],
    [c, -s],
  ]),
];

/** Metres from a wall within which a line is drawn to it. */
const WALL_PULL = 3;
/** Metres within which a wall ahead turns a line, so that it runs along a corridor and not across it. */
const LOOK_AHEAD = 4;

/** Metres from an area's edge within which a body is partly in it. */
const AT_EDGE = 0.35;

/** People a second. One line cannot shuffle forward fast enough to feed a quicker service. */
const LINE_FLOW = 0.7;

const suitsLine = ({ opens, slots, typicalSeconds }: Service): boolean =>
  opens.length === 0 && (slots <= 2 || slots <= LINE_FLOW * typicalSeconds);

export interface Surroundings {
  ground: Ground;
  /** The places of the entity's users. */
  stands: readonly Place[];
  /** Where to wait, in place of a line or a crowd round them. */
  waiting: readonly Spot[] | undefined;
  /** Other things in use within so many metres, whose users must not be walled in. */
  othersNear(at: Spot, metres: number): Entity[];
}

/** Where people wait for an entity: along a drawn path, in a line that finds its own way, or in a loose crowd. */
export class QueueLine {
  /** Whether it begins with a line. Those whom the line has no room for wait loosely beyond its end. */
  readonly hasLine: boolean;
  /** Metres from the entity's middle within which its places so far were looked for. */
  extent = 0;
  private readonly line: Goal[] = [];
  private loose = new GoalList([]);
  /** Once all the places in view are taken: those, and the ones beyond. */
  private overflow: { inView: Goal[]; spill: Spill } | undefined;
  /** Those of an area that people wait to go into. */
  private readonly edges: Segment[];
  private readonly isFull = { line: false, loose: false };

  /** `drawn` is measured from the origin, and starts at the head. */
  constructor(
    private readonly entity: Entity,
    drawn: readonly Point[],
    private readonly around: Surroundings,
  ) {
    const { queue } = entity.spec;
    this.edges = isEnclosure(entity) ? edgesOf(entity.region) : [];
    this.hasLine = queue
      ? queue !== 'crowd'
      : !around.waiting && entity.stations.every(({ service }) => suitsLine(service));
    const path = drawn.slice(1).map((point, i): Segment => [drawn[i], point]);
    const { surface } = around.ground.spaceFor().navmesh;
    for (const point of pointsAlong(path, SPACING)) {
      const near = { ...point, z: (this.line.at(-1) ?? entity.at).z };
      this.append(surface.grade > 0 ? { ...near, z: surface.nearest(near, 1)?.z ?? near.z } : near);
    }
  }

  /** How many of the first so many places are in the line, where people move up. */
  inLine(count: number): number {
    while (this.hasLine && count > this.line.length && !this.isFull.line) this.isFull.line = !this.extend();
    return Math.min(count, this.line.length);
  }

  /** Those for whom there is no room at all share places. */
  place(index: number): Place {
    const beyond = index - this.inLine(index + 1);
    if (beyond < 0) return this.placeInLine(index);
    if (beyond >= this.loose.goals.length && !this.isFull.loose) {
      const wanted = Math.ceil(1.25 * beyond) + 8;
      this.loose = new GoalList(this.crowd(wanted));
      this.isFull.loose = this.loose.goals.length < wanted;
    }
    const { stands } = this.around;
    const { goals } = this.loose;
    if (goals.length === 0)
      return this.line.length > 0 ? this.placeInLine(index % this.line.length) : stands[index % stands.length];
    const goal = goals[beyond % goals.length];
    return { goal, facing: directionTo(goal, stands[0].goal) };
  }

  metresTo(index: number, from: Point): number {
    const isListed = !this.hasLine && index < this.loose.goals.length;
    return isListed ? this.loose.metresTo(index, from) : distance(from, this.place(index).goal);
  }

  /** People in a line face the one ahead. */
  private placeInLine(index: number): Place {
    return { goal: this.line[index], facing: directionTo(this.line[index], this.line[index - 1] ?? this.entity.at) };
  }

  private append(at: Spot): void {
    this.line.push(goalAt(at));
    this.extent = Math.max(this.extent, distance(at, this.entity.at));
  }

  /** Round the service as far as it is in view, or else round the end of the line, and then out of sight of it. */
  private crowd(count: number): Goal[] {
    if (this.overflow)
      return [...this.overflow.inView, ...this.overflow.spill.take(count - this.overflow.inView.length)];
    const { ground, stands, waiting } = this.around;
    const { bottlenecks } = ground.navigator;
    const isFree = (at: Spot): boolean =>
      stands.every(({ goal }) => distance(goal, at) > 1.5 * SPACING) &&
      !bottlenecks.isInDoorway(at, 0.8) &&
      !this.isInside(at);
    const inView = this.hasLine
      ? []
      : waiting?.length
        ? waiting.slice(0, count).map(goalAt)
        : gather(ground, stands[0].goal, count, 2 * SPACING, isFree).map(({ goal }) => goal);
    this.extent = inView.reduce((most, goal) => Math.max(most, distance(goal, this.entity.at)), this.extent);
    if (inView.length === count) return inView;
    this.extent += FARTHEST;
    const taken = new BoxIndex([...this.line, ...inView], (goal) => boxAround(goal, 1.5 * SPACING));
    const isSpare = (at: Spot): boolean =>
      taken.touching(boxAround(at, 0)).every((goal) => distance(goal, at) > 1.5 * SPACING) && isFree(at);
    this.overflow = { inView, spill: new Spill(ground, this.line.at(-1) ?? stands[0].goal, isSpare) };
    return this.crowd(count);
  }

  /** Adds the place that keeps the line straightest and most out of the way, if there is one. */
  private extend(): boolean {
    const { ground, stands } = this.around;
    const space = ground.spaceFor();
    const isHead = this.line.length === 0;
    const tails = isHead ? stands.slice(0, 12) : [this.placeInLine(this.line.length - 1)];
    let best: { at: Spot; cost: number } | undefined;
    for (const { goal, facing = { x: 0, y: 1 } } of tails) {
      const tail = space.locate(goal, SPACING);
      if (!tail) continue;
      for (const [ahead, aside] of isHead ? [...TURNS, [-1, 0]] : TURNS) {
        const direction = along(along({ x: 0, y: 0 }, facing, -ahead), leftOf(facing), aside);
        const at = space.reach(tail, along(tail, direction, isHead ? 1.6 * SPACING : SPACING));
        if (!at || ground.isOnStairs(at) || this.crowds(at)) continue;
        const deadEnd = 1 - space.run(at, direction, LOOK_AHEAD) / LOOK_AHEAD;
        const cost = 0.5 * (1 - ahead) + 0.1 * Math.abs(aside) + 1.2 * deadEnd + this.hindrance(tail, at, isHead);
        if (!best || cost < best.cost) best = { at, cost };
      }
    }
    if (best) this.append(best.at);
    return best !== undefined;
  }

  /** Whether a body there would be in an area that it is waiting to go into. */
  private isInside(at: Point): boolean {
    const { region, box } = this.entity;
    if (this.edges.length === 0 || distanceToBox(at, box) >= AT_EDGE) return false;
    return contains(region, at.x, at.y) || this.edges.some(([a, b]) => distanceToSegment(a, b, at) < AT_EDGE);
  }

  private crowds(at: Point): boolean {
    return (
      this.isInside(at) ||
      this.around.stands.some(({ goal }) => distance(goal, at) < 1.3 * SPACING) ||
      this.line.slice(-400, -2).some((goal) => distance(goal, at) < 1.5 * SPACING)
    );
  }

  private hindrance(tail: Located, at: Spot, isHead: boolean): number {
    const { ground, othersNear } = this.around;
    const fromWall = ground.spaceFor().navmesh.nearestWall(at, WALL_PULL)?.metres ?? WALL_PULL;
    const others = othersNear(at, 1.3).reduce(
      (cost, { box }) => cost + 3 * (1.3 - Math.min(distanceToBox(at, box), 1.3)),
      0,
    );
    const doorway = ground.navigator.bottlenecks.isInDoorway(at, 0.7) ? 1.5 : 0;
    return (
      (isHead ? 0.3 : 1.5) * Math.abs(fromWall - 0.2) + others + doorway + (ground.crossesBarrier(tail, at) ? 2 : 0)
    );
  }
}

import { along, directionTo, distance, distanceToBox, edgesOf, leftOf, pointsAlong } from '../core/geometry/region.ts';
import type { Goal } from '../routing/goal.ts';
import type { Spot } from '../surface/spot.ts';
import type { Directory } from './directory.ts';
import { flowThrough } from './doorway.ts';
import { isEnclosure, isExit, isPerson, isWalkIn, isTwoSided, type Entity, type Station } from './entity.ts';
import { GoalList } from './goal-list.ts';
import type { Ground } from './ground.ts';
import { postsFor } from './posts.ts';
import { QueueLine } from './queue-line.ts';
import { seatsOf } from './seats.ts';
import type { Site } from './site.ts';
import { besideDoor, thresholdOf } from './stops.ts';
import { circleWith } from './circle.ts';
import { entranceOf, openPlaces, standsOf } from './stands.ts';
import { placeAt, type Place } from './place.ts';

class Stands extends GoalList {
  /** For each place, where the one who serves it stands. */
  posts: readonly Place[] | undefined;

  constructor(readonly places: readonly Place[]) {
    super(places.map(({ goal }) => goal));
  }
}

/** What has been found of one entity. */
interface Found {
  stations: Station[];
  /** Metres from its middle to the farthest of its standing places. */
  extent: number;
  line: QueueLine | undefined;
}

/** Metres beyond the places that were found within which a change could have given others. */
const LOOKED_AT = 8;
/** Metres of floor before an area's edge that are enough for a queue. */
const ROOM_OUTSIDE = 6;

/** Where people stand and wait. Each place is found when first needed, and again after a change near it. */
export class Places {
  private readonly stands = new Map<Station, Stands>();
  private readonly found = new Map<Entity, Found>();
  private version = -1;

  constructor(
    private readonly site: Site,
    private readonly ground: Ground,
    private readonly directory: Directory,
  ) {}

  /** What settles may cut a floor in two, which matters to places anywhere. */
  update(): this {
    if (this.version === this.ground.version) return this;
    this.version = this.ground.version;
    this.stands.clear();
    this.found.clear();
    return this;
  }

  /** Call it when an entity has come, and when it is about to go. */
  forgetNear(changed: Entity): void {
    for (const [entity, { extent, line }] of this.found)
      if (distanceToBox(entity.at, changed.box) <= Math.max(extent, line?.extent ?? 0) + LOOKED_AT) this.forget(entity);
  }

  forget(entity: Entity): void {
    for (const station of this.found.get(entity)?.stations ?? []) this.stands.delete(station);
    this.found.delete(entity);
  }

  /** Whether its places are sure to be where they were when it was last asked about. */
  knows(entity: Entity): boolean {
    return this.found.has(entity);
  }

  standsAt(station: Station): readonly Place[] {
    return this.listAt(station).places;
  }

  listAt(station: Station): Stands {
    let stands = this.stands.get(station);
    if (stands) return stands;
    const { entity } = station;
    stands = new Stands(this.find(station));
    this.stands.set(station, stands);
    const found = this.foundOf(entity);
    found.stations.push(station);
    found.extent = stands.goals.reduce((most, goal) => Math.max(most, distance(goal, entity.at)), found.extent);
    return stands;
  }

  /** In the order of its standing places. */
  postsAt(station: Station): readonly Place[] {
    const stands = this.listAt(station);
    return (stands.posts ??= postsFor(this.site, this.ground, station, stands.places, this.inFrontOf(station.entity)));
  }

  /** What to head for from afar. One that is small for its distance has one such goal, so that everyone shares the route. */
  approach(station: Station, from: Spot): Goal | undefined {
    const stands = this.listAt(station);
    if (stands.goals.length === 0) return undefined;
    const bias = isTwoSided(station.entity) ? 0 : 1;
    let best = 0;
    let least = Math.min(stands.metresTo(0, from) - 3 * bias, (1 - 0.25 * bias) * stands.metresTo(0, from));
    for (let place = 1, open = openPlaces(station, stands.goals.length); place < open; place++) {
      const metres = stands.metresTo(place, from);
      if (metres >= least) continue;
      best = place;
      least = metres - bias;
    }
    return stands.goals[best];
  }

  lineAt(entity: Entity): QueueLine {
    const found = this.foundOf(entity);
    if (found.line) return found.line;
    const { queue } = entity.spec;
    const drawn = typeof queue === 'object' ? queue.map((point) => this.site.local(point)) : [];
    return (found.line = new QueueLine(entity, drawn, {
      ground: this.ground,
      stands: isEnclosure(entity) ? this.thresholdOf(entity) : this.inFrontOf(entity),
      waiting: entity.stations[0]?.service.boards ? this.besideDoor(entity) : undefined,
      othersNear: (at, metres) => this.usedNear(at, metres).filter((other) => other !== entity),
    }));
  }

  /** The objects within so many metres that people come to or go through. */
  usedNear(spot: Spot, metres: number): Entity[] {
    return this.directory.vicinity
      .around(spot, metres)
      .filter(({ spec, stations, admits }) => spec.type !== 'area' && stations.length + admits.length > 0);
  }

  /** Where a queue for an area begins: just inside the part of its edge that has most room outside. */
  private thresholdOf(area: Entity): Place[] {
    const space = this.ground.spaceFor();
    const ways = edgesOf(area.region).flatMap(([a, b]) => {
      const inwards = leftOf(directionTo(a, b));
      const outwards = { x: -inwards.x, y: -inwards.y };
      return pointsAlong([[a, b]], 0.5, Math.min(distance(a, b), 0.5) / 2).flatMap((point) => {
        const inside = space.locate(this.site.surface.spotOn(area, along(point, inwards, 0.2)));
        if (!inside) return [];
        const room = Math.min(space.run(inside, outwards, ROOM_OUTSIDE), ROOM_OUTSIDE - 0.01);
        return { place: placeAt(inside, inwards), merit: room - 0.1 * distance(point, area.at) };
      });
    });
    const [best] = ways.sort((a, b) => b.merit - a.merit);
    return best?.merit > 0.5 ? [best.place] : this.inFrontOf(area);
  }

  private besideDoor(door: Entity): Spot[] {
    const [threshold] = this.standsAt(door.stations[0]);
    const others = this.directory
      .sitesOf(this.directory.entities.get(door.container) ?? door)
      .filter((other) => other !== door);
    return threshold ? besideDoor(this.ground, threshold, others) : [];
  }

  private inFrontOf({ stations }: Entity): Place[] {
    return stations
      .filter(({ service }) => service.offered && service.where !== 'behind')
      .flatMap((station) => this.standsAt(station));
  }

  private find(station: Station): readonly Place[] {
    const { site, ground, directory } = this;
    const { entity, service } = station;
    if (isPerson(entity)) return circleWith(ground, entity, service.slots);
    if (isWalkIn(station)) return [this.entrance(station)];
    if (service.boards) return [thresholdOf(ground, entity) ?? []].flat();
    if (service.where !== 'behind') return seatsOf(site, ground, directory, station) ?? standsOf(site, ground, station);
    const front = entity.stations.filter((other) => other.service.where !== 'behind' && !isWalkIn(other));
    const served = front.find((other) => other.service.provider) ?? front[0];
    return served ? this.postsAt(served) : postsFor(site, ground, station, standsOf(site, ground, station), []);
  }

  private foundOf(entity: Entity): Found {
    let found = this.found.get(entity);
    if (found) return found;
    const { at, box } = entity;
    this.found.set(
      entity,
      (found = { stations: [], extent: distance(at, { x: box.minX, y: box.minY }), line: undefined }),
    );
    return found;
  }

  private entrance(station: Station): Place {
    const { entity } = station;
    const goal = entranceOf(entity);
    if (!isExit(station)) return { goal, facing: undefined };
    const exit = { id: entity.id, flow: flowThrough(this.site.surface, entity) };
    return { goal: { ...goal, name: `out ${goal.name}`, exit }, facing: undefined };
  }
}

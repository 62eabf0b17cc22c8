import { BoxIndex } from '../core/geometry/box-index.ts';
import { boxAround } from '../core/geometry/region.ts';
import type { Goal, Spot } from '../routing/terrain.ts';
import { doorwayWidth } from './doorway.ts';
import { isWalkIn, type Entity, type Station } from './entity.ts';
import { GoalList } from './goal-list.ts';
import type { Ground } from './ground.ts';
import { QueueLine } from './queue-line.ts';
import type { Site } from './site.ts';
import { entranceOf, isTwoSided, standsOf, type Place } from './stands.ts';

class Stands extends GoalList {
  constructor(readonly places: readonly Place[]) {
    super(places.map(({ goal }) => goal));
  }
}

/** Where people stand and wait, for one arrangement of the world. Each place is found when first needed. */
export class Places {
  private readonly stands = new Map<Station, Stands>();
  private readonly lines = new Map<Entity, QueueLine>();
  private readonly widths = new Map<Entity, number>();
  private inUse: BoxIndex<Entity> | undefined;

  constructor(
    private readonly site: Site,
    private readonly ground: Ground,
    private readonly entities: ReadonlyMap<number, Entity>,
  ) {}

  standsAt(station: Station): readonly Place[] {
    return this.listAt(station).places;
  }

  listAt(station: Station): Stands {
    let stands = this.stands.get(station);
    if (!stands) {
      stands = new Stands(
        isWalkIn(station)
          ? [{ goal: entranceOf(station.entity), facing: undefined }]
          : standsOf(this.site, this.ground, station),
      );
      this.stands.set(station, stands);
    }
    return stands;
  }

  /** What to head for from afar. A compact entity has one such goal, so that everyone shares the route. */
  approach(station: Station, from: Spot): Goal | undefined {
    const stands = this.listAt(station);
    if (stands.goals.length === 0) return undefined;
    const bias = isTwoSided(station.entity) ? 0 : 1;
    let best = 0;
    let least = stands.metresTo(0, from) - 3 * bias;
    for (let place = 1; place < stands.goals.length; place++) {
      const metres = stands.metresTo(place, from);
      if (metres >= least) continue;
      best = place;
      least = metres - bias;
    }
    return stands.goals[best];
  }

  lineAt(entity: Entity): QueueLine {
    let line = this.lines.get(entity);
    if (!line) {
      const { queue } = entity.spec;
      line = new QueueLine(entity, typeof queue === 'object' ? queue.map((point) => this.site.local(point)) : [], {
        ground: this.ground,
        stands: entity.stations.filter(({ service }) => service.offered).flatMap((station) => this.standsAt(station)),
        othersNear: (at, metres) =>
          this.usedNear({ ...at, deck: entity.deck }, metres).filter((other) => other !== entity),
      });
      this.lines.set(entity, line);
    }
    return line;
  }

  /** Metres of the opening that an exit stands for. */
  widthAt(exit: Entity): number {
    let width = this.widths.get(exit);
    if (width === undefined) this.widths.set(exit, (width = doorwayWidth(this.site.outlineOf(exit.deck), exit)));
    return width;
  }

  /** The objects within so many metres that people come to or go through. */
  usedNear(spot: Spot, metres: number): Entity[] {
    const isUsed = ({ spec, stations, admits }: Entity): boolean =>
      spec.type !== 'area' && stations.length + admits.length > 0;
    this.inUse ??= new BoxIndex([...this.entities.values()].filter(isUsed), ({ box }) => box);
    return this.inUse.touching(boxAround(spot, metres)).filter(({ deck }) => deck === spot.deck);
  }
}

// The world's services, indexed by the attributes that they change.
import type { Attribute } from '../core/expression/vocabulary.ts';
import { BoxIndex } from '../core/geometry/box-index.ts';
import { boxAround, type Point } from '../core/geometry/region.ts';
import { addTo } from '../core/numeric/maps.ts';
import { inOrder, type Station } from './entity.ts';
import type { Service } from './service.ts';

const SQUARE = 10;
export const ROUGHLY = SQUARE * Math.SQRT1_2;

/** Metres within which something that is passed on the way can distract. */
export const PASSING = 4;

/** Stations that differ, for a user, only in where they are and how busy. Plans are made over offers. */
export class Offer {
  /** In the order of their entities, so that a restored world lists them alike. */
  readonly stations: Station[] = [];
  private index: { tree: BoxIndex<Station>; bySquare: Map<number, Station[]> } | undefined;

  constructor(readonly service: Service) {}

  add(station: Station): void {
    this.stations.splice(this.stations.findLastIndex((other) => inOrder(other, station) < 0) + 1, 0, station);
    this.index = undefined;
  }

  remove(station: Station): void {
    this.stations.splice(this.stations.lastIndexOf(station), 1);
    this.index = undefined;
  }

  /** As the crow flies, nearest first. */
  nearest(to: Point, count: number): readonly Station[] {
    if (this.stations.length === 1) return this.stations;
    return this.indexed().tree.nearest(to, count);
  }

  /** At least those within `PASSING` metres of a point. */
  passedAt({ x, y }: Point): readonly Station[] {
    const { tree, bySquare } = this.indexed();
    const column = Math.round(x / SQUARE);
    const row = Math.round(y / SQUARE);
    const key = (column * 16_384 + row) * 32;
    let stations = bySquare.get(key);
    if (!stations)
      bySquare.set(
        key,
        (stations = tree.touching(boxAround({ x: column * SQUARE, y: row * SQUARE }, SQUARE / 2 + PASSING))),
      );
    return stations;
  }

  /** Like `nearest`, but from a point up to `ROUGHLY` metres off, whose answer is remembered. `count` is a power of two. */
  roughlyNearest({ x, y }: Point, count: number): readonly Station[] {
    const { tree, bySquare } = this.indexed();
    const column = Math.round(x / SQUARE);
    const row = Math.round(y / SQUARE);
    const key = (column * 16_384 + row) * 32 + Math.clz32(count);
    let stations = bySquare.get(key);
    if (!stations) bySquare.set(key, (stations = tree.nearest({ x: column * SQUARE, y: row * SQUARE }, count)));
    return stations;
  }

  private indexed(): NonNullable<Offer['index']> {
    return (this.index ??= { tree: new BoxIndex(this.stations, ({ entity }) => entity.box), bySquare: new Map() });
  }
}

const termsOf = ({ service, entity }: Station): string =>
  service.terms.length === 0 ? '' : service.terms.map(({ index }) => entity.values[index] ?? 0).join();

interface Indices {
  changing: Map<Attribute, Offer[]>;
  byOutcome: Map<string, Offer[]>;
  staffed: Station[];
}

export class Catalogue {
  private readonly offers = new Map<Service, Map<string, Offer>>();
  private readonly filed = new Map<Station, { offer: Offer; terms: string }>();
  private indices: Indices | undefined;

  /** Enters a station, or moves it to another offer if its terms have changed. */
  file(station: Station): void {
    const terms = termsOf(station);
    if (this.filed.get(station)?.terms === terms) return;
    this.withdraw(station);
    const byTerms = this.offers.get(station.service) ?? new Map<string, Offer>();
    const offer = byTerms.get(terms) ?? new Offer(station.service);
    this.offers.set(station.service, byTerms.set(terms, offer));
    offer.add(station);
    this.filed.set(station, { offer, terms });
    this.indices = undefined;
  }

  withdraw(station: Station): void {
    const entry = this.filed.get(station);
    if (!entry) return;
    entry.offer.remove(station);
    if (entry.offer.stations.length === 0) this.offers.get(station.service)!.delete(entry.terms);
    this.filed.delete(station);
    this.indices = undefined;
  }

  /** A person's station is not filed, and belongs to the one offer of its service. */
  offerOf(station: Station): Offer {
    return this.filed.get(station)?.offer ?? this.offers.get(station.service)!.get('')!;
  }

  /** Those that need a provider. */
  get staffed(): readonly Station[] {
    return (this.indices ??= this.index()).staffed;
  }

  /** The offers that change an attribute, themselves or through the services that they set off. */
  changing(attribute: Attribute): readonly Offer[] {
    return (this.indices ??= this.index()).changing.get(attribute) ?? [];
  }

  /** The offers that do for a user just what this station does, its own among them. */
  alike(station: Station): readonly Offer[] {
    const outcome = station.service.outcome + termsOf(station);
    return (this.indices ??= this.index()).byOutcome.get(outcome) ?? [this.offerOf(station)];
  }

  private index(): Indices {
    const offers = [...this.offers.values()].flatMap((byTerms) => [...byTerms.values()]);
    offers.sort((a, b) => inOrder(a.stations[0], b.stations[0]));
    const byName = new Map<string, Service[]>();
    for (const { service } of offers) addTo(byName, service.key, service);

    const staffed = offers.flatMap(({ service, stations }) => (service.provider ? stations : [])).sort(inOrder);
    const indices: Indices = { changing: new Map(), byOutcome: new Map(), staffed };
    for (const offer of offers.filter(({ service }) => service.offered)) {
      const chain = new Set([offer.service]);
      for (const { reactions } of chain)
        for (const next of reactions.flatMap(({ key }) => byName.get(key) ?? [])) chain.add(next);
      const changed = new Set([...chain].flatMap(({ effects }) => effects.map(({ target }) => target.attribute)));
      for (const attribute of changed) addTo(indices.changing, attribute, offer);
      addTo(indices.byOutcome, offer.service.outcome + termsOf(offer.stations[0]), offer);
    }
    return indices;
  }
}

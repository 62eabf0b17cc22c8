// The stairs, escalators and lifts that cannot be used: by anyone, and by one person.
import { allHold } from '../core/expression/compiler.ts';
import type { Scope } from '../core/expression/scope.ts';
import { areLevel } from '../surface/spot.ts';
import { heightsUnder, waysOver, type Connection } from '../world/connections.ts';
import type { Entity } from '../world/entity.ts';
import type { Zoning } from '../world/zoning.ts';
import type { Deps } from './deps.ts';

const NONE: readonly number[] = [];

export class Closures {
  /** What every `Access` bars. */
  closed = NONE;
  /** Those that admit only some. */
  private readonly selective: Connection[];
  /** By barrier: the ways that it closes while it is shut. */
  private blocked = { zoning: undefined as Zoning | undefined, ways: new Map<number, number[]>() };

  constructor(private readonly deps: Deps<'world'>) {
    this.selective = deps.world.connections.filter(({ admits }) => admits.length > 0);
  }

  /** Takes the doors and hazards that are shut, and returns whether anything has opened or closed. */
  update(shut: readonly number[]): boolean {
    const before = this.closed;
    this.closed = this.closedWith(shut);
    return this.closed.join() !== before.join();
  }

  closedWith(shut: readonly number[]): readonly number[] {
    const { connections, entities } = this.deps.world;
    if (connections.length === 0) return NONE;
    const closed = new Set([
      ...connections.flatMap((connection) => this.closedOf(connection)),
      ...shut.flatMap((id) => this.blockedBy(entities.get(id)!)),
    ]);
    return [...closed];
  }

  barring(scope: Scope): readonly number[] {
    if (this.selective.length === 0) return this.closed;
    const { self } = scope;
    const own = this.selective.flatMap(({ entity, admits, up, down }) =>
      allHold(admits, Object.assign(scope, { self: entity })) ? [] : [...up, ...down],
    );
    scope.self = self;
    return [...new Set([...this.closed, ...own])];
  }

  private closedOf({ entity, up, down }: Connection): readonly number[] {
    const { vocabulary, entities } = this.deps.world;
    const value = (name: string): number => entity.values[vocabulary.find('entity', name)?.index ?? -1] ?? 0;
    if (!entities.has(entity.id) || !value('open') || value('locked')) return [...up, ...down];
    const only = value('oneWay');
    return !only ? NONE : only === vocabulary.encode('up') ? down : only === vocabulary.encode('down') ? up : NONE;
  }

  /** A hazard closes any flight that it lies on. A door stops walkers by itself, and so closes only one that is ridden. */
  private blockedBy(barrier: Entity): number[] {
    const { site, ground } = this.deps.world;
    if (this.blocked.zoning !== ground.zoning) this.blocked = { zoning: ground.zoning, ways: new Map() };
    const known = this.blocked.ways.get(barrier.id);
    if (known) return known;
    const ways = site.flights.flatMap((flight) => {
      const mayBlock =
        flight.floors.includes(barrier.floor) && (flight.belt > 0 || barrier.nature.lineage.has('hazard'));
      const heights = mayBlock && heightsUnder(flight, barrier.region);
      const { up = [], down = [] } = heights && areLevel(heights, barrier) ? waysOver(site, flight) : {};
      return [...up, ...down];
    });
    this.blocked.ways.set(barrier.id, ways);
    return ways;
  }
}

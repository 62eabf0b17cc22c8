// Stairs and slow zones: which deck someone is on, how high, and how fast they can go there.
import type { Stage } from '../agents/stage.ts';
import type { Flight } from '../world/site.ts';

/** Metres from the end of a flight within which someone is also seen by those on the other side of it. */
const OVERLAP = 1.5;

/** Metres past the end of a flight that one step can carry someone. */
const THRESHOLD = 0.6;

export class Footing {
  /** By floor. */
  private readonly flights: Flight[][];

  constructor(private readonly stage: Stage) {
    const { floors, flights } = stage.world.site;
    this.flights = floors.map((_, floor) => flights.filter(({ from, to }) => from.deck === floor || to.deck === floor));
  }

  /** Call it after moving. */
  update(force: boolean): void {
    const { world, population } = this.stage;
    const { site, ground } = world;
    const hasZones = ground.slowZones.items.length > 0;
    if (site.flights.length === 0 && !hasZones && !force) return;
    const { bodies, columns, steering } = population;
    for (let slot = 0; slot < population.agents.length; slot++) {
      if (bodies.deck[slot] < 0) continue;
      this.changeDeck(slot);
      const flight: Flight | undefined = site.flights[bodies.deck[slot] - site.floors.length];
      const footing = flight ? this.climb(slot, flight) : hasZones ? ground.paceAt(steering.spotOf(slot)) : 1;
      if (Math.fround(footing) === columns.footing[slot]) continue;
      columns.footing[slot] = footing;
      population.embody(slot);
    }
  }

  /** Copies those near the end of a flight onto the deck beyond it, in rows from `count` on. Returns the new count. */
  addReflections(count: number): number {
    const { world, population } = this.stage;
    const { bodies, bodyTable } = population;
    if (world.site.flights.length === 0) return count;
    const reflect = (slot: number, deck: number): void => {
      bodyTable.copyRow(slot, count);
      bodies.deck[count++] = deck;
    };
    for (let slot = 0; slot < population.agents.length; slot++) {
      const deck = bodies.deck[slot];
      const own: Flight | undefined = world.site.flights[deck - this.flights.length];
      if (own && this.along(slot, own) < OVERLAP) reflect(slot, own.from.deck);
      if (own && this.along(slot, own) > own.length - OVERLAP) reflect(slot, own.to.deck);
      for (const flight of this.flights[deck] ?? []) {
        const depth = this.depth(slot, flight, 0.5);
        if (depth > -OVERLAP && depth <= 0) reflect(slot, flight.deck);
      }
    }
    return count;
  }

  /** Metres from the flight's `from` end towards its other. */
  private along(slot: number, { from, direction }: Flight): number {
    const { position } = this.stage.population.bodies;
    return (position[3 * slot] - from.x) * direction.x + (position[3 * slot + 1] - from.y) * direction.y;
  }

  /** How far someone on a floor is into the mouth of a flight, or minus infinity if more than `margin` to its side. */
  private depth(slot: number, flight: Flight, margin: number): number {
    const { position, deck } = this.stage.population.bodies;
    const { from, direction, width, length } = flight;
    const aside = (position[3 * slot + 1] - from.y) * direction.x - (position[3 * slot] - from.x) * direction.y;
    if (Math.abs(aside) > width / 2 + margin) return -Infinity;
    return from.deck === deck[slot] ? this.along(slot, flight) : length - this.along(slot, flight);
  }

  private changeDeck(slot: number): void {
    const { world, population } = this.stage;
    const { deck, position } = population.bodies;
    const before = deck[slot];
    const own: Flight | undefined = world.site.flights[before - this.flights.length];
    if (own) {
      const metres = this.along(slot, own);
      if (metres >= 0 && metres <= own.length) return;
      deck[slot] = (metres < 0 ? own.from : own.to).deck;
      position[3 * slot + 2] = world.site.floors[deck[slot]].elevation;
    } else {
      const entered = this.flights[before].find((flight) => {
        const depth = this.depth(slot, flight, 0);
        return depth > 0 && depth < Math.min(THRESHOLD, flight.length / 2);
      });
      if (!entered) return;
      deck[slot] = entered.deck;
    }
    population.steering.reroute(slot);
  }

  /** Sets the height of someone on a flight, and returns their speed there as a share of their own. */
  private climb(slot: number, flight: Flight): number {
    const { world, population } = this.stage;
    const { bodies, known } = population;
    const low = world.site.floors[flight.from.deck].elevation;
    const rise = world.site.floors[flight.to.deck].elevation - low;
    bodies.position[3 * slot + 2] = low + (rise * this.along(slot, flight)) / flight.length;
    if (flight.belt) return flight.belt / (population.valueOf(slot, known.speed) * population.columns.pace[slot] || 1);
    const forwards =
      bodies.preferred[2 * slot] * flight.direction.x + bodies.preferred[2 * slot + 1] * flight.direction.y;
    return rise === 0 ? 1 : population.valueOf(slot, forwards * rise > 0 ? known.upstairs : known.downstairs);
  }
}

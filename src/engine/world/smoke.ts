// The air at any spot: the worst of what the areas of the kind `smoke` and the slices of fire models say.
import type { Vocabulary } from '../core/expression/vocabulary.ts';
import { distance, distanceToBox } from '../core/geometry/region.ts';
import { secondsAt, type Calendar } from '../core/input/fields.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import { entryNamed, nameKey, unknownName } from '../core/input/names.ts';
import { clamp, exp, log } from '../core/numeric/portable-math.ts';
import type { Spot } from '../surface/spot.ts';
import type { Directory } from './directory.ts';
import type { Entity } from './entity.ts';
import { FRESH_AIR } from './kinds.ts';
import type { EntitySpec, WorldSpec } from './schema.ts';
import type { Site } from './site.ts';
import { QUANTITIES, type Air, type SmokeSpec } from './smoke-schema.ts';
import { Slice } from './smoke-slice.ts';

/** After Jin: the extinction, summed along a line of sight, through which a thing is still seen. */
export const SEEN_THROUGH = { reflecting: 3, lit: 8 };

/** The share of their speed that people keep, after Frantzich and Nilsson 2003. */
export const paceIn = (extinction: number): number => Math.max(0.1, 1 - (0.057 / 0.706) * extinction);

/** The fractional effective dose of one second, after Purser. */
export function doseIn({ co, co2, o2 }: Air): number {
  const poisoning = co > 0 ? (2.764e-5 * exp(1.036 * log(co) + 0.1903 * co2 + 2.0004)) / 7.1 : 0;
  const suffocation = o2 < 19.5 ? exp(0.54 * (20.9 - o2) - 8.13) : 0;
  return (poisoning + suffocation) / 60;
}

/** The areas that a scenario's `smoke` stands for. */
export function smokeAreasIn(smoke: SmokeSpec, world: WorldSpec): { spec: EntitySpec; path: Path }[] {
  return smoke.flatMap((entry, i) => {
    if (!('area' in entry)) return [];
    const { name = `smoke ${i + 1}`, area, floor, elevation, ...air } = entry;
    const place = typeof area === 'string' ? placeNamed(area, world, ['smoke', i, 'area']) : { shape: area };
    const spec: EntitySpec = { type: 'area', name, kind: 'smoke', floor, elevation, ...place, attributes: air };
    return { spec, path: ['smoke', i] };
  });
}

function placeNamed(name: string, { areas, objects }: WorldSpec, path: Path): Partial<EntitySpec> {
  const shaped = objects.filter(({ shape }) => shape);
  const found: Partial<EntitySpec> | undefined =
    entryNamed(areas, name)?.[1] ?? shaped.find((object) => nameKey(object.id ?? object.name) === nameKey(name));
  const names = [...Object.keys(areas), ...shaped.map((object) => object.id ?? object.name)];
  const { shape, floor, elevation } = found ?? refuse(path, unknownName('area', name, names));
  return { shape, floor, elevation };
}

export class Smoke {
  /** By floor. */
  readonly slices: Slice[][];
  private readonly hasSlices: boolean;
  private indices: Record<keyof Air, number> | undefined;

  constructor(
    private readonly world: { site: Site; directory: Directory; vocabulary: Vocabulary },
    private readonly now: { time: number },
    scenario: Calendar & { smoke: SmokeSpec },
  ) {
    const { site } = world;
    this.slices = site.floors.map(() => []);
    scenario.smoke.forEach((entry, i) => {
      if ('area' in entry) return;
      const slices =
        entry.slices ?? refuse(['smoke', i, 'fds'], 'an FDS case is read when its scenario is loaded from a file');
      const from = secondsAt(entry.from, scenario, ['smoke', i, 'from']);
      slices.forEach((slice, k) => {
        const path = ['smoke', i, 'slices', k];
        this.slices[site.floorNamed(slice.floor, [...path, 'floor'])].push(new Slice(slice, site.origin, from, path));
      });
    });
    this.hasSlices = this.slices.some(({ length }) => length > 0);
  }

  get isAnywhere(): boolean {
    return this.hasSlices || this.areas.length > 0;
  }

  airAt(spot: Spot): Air {
    const air = { ...FRESH_AIR };
    const areas = this.areasOver(spot);
    for (const quantity of this.hasSlices || areas.length > 0 ? QUANTITIES : [])
      air[quantity] = this.valueAt(spot, quantity, areas);
    return air;
  }

  /** Where several say, the most counts, or of oxygen the least. */
  valueAt(spot: Spot, quantity: keyof Air, areas = this.areasOver(spot)): number {
    const { site } = this.world;
    const worse = quantity === 'o2' ? Math.min : Math.max;
    let value = FRESH_AIR[quantity];
    if (this.hasSlices)
      for (const slice of this.slices[site.floorAt(spot)])
        if (slice.quantity === quantity && distanceToBox(spot, slice.box) === 0)
          value = worse(value, slice.valueAt(spot, this.now.time));
    for (const { values } of areas) value = worse(value, values[(this.indices ??= this.findIndices())[quantity]]);
    return value;
  }

  /** Visits the middles of the equal pieces, about so many metres long, of a straight line. */
  along(
    from: Spot,
    to: Spot,
    metres: number,
    visit: (extinction: number, metres: number, share: number) => void,
  ): void {
    const length = distance(from, to);
    const pieces = clamp(Math.ceil(length / metres), 1, 40);
    for (let i = 0; i < pieces; i++) {
      const share = (i + 0.5) / pieces;
      const [x, y, z] = [
        from.x + share * (to.x - from.x),
        from.y + share * (to.y - from.y),
        from.z + share * (to.z - from.z),
      ];
      visit(this.valueAt({ x, y, z }, 'extinction'), length / pieces, share);
    }
  }

  /** Whether there is too much smoke between two spots for the one to be seen from the other. */
  hides(from: Spot, to: Spot, seenThrough = SEEN_THROUGH.reflecting): boolean {
    let depth = 0;
    if (this.isAnywhere) this.along(from, to, 1.5, (extinction, metres) => (depth += extinction * metres));
    return depth > seenThrough;
  }

  private findIndices(): Record<keyof Air, number> {
    const indexOf = (name: string): [string, number] => [name, this.world.vocabulary.attribute('entity', name).index];
    return Object.fromEntries(QUANTITIES.map(indexOf)) as Record<keyof Air, number>;
  }

  private areasOver(spot: Spot): readonly Entity[] {
    const { areas } = this;
    return areas.length > 0 ? this.world.directory.covering(areas, spot) : areas;
  }

  private get areas(): readonly Entity[] {
    return this.world.directory.ofKind('smoke');
  }
}

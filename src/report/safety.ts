// Gathers what the safety maps show: how crowded each place was, when it was last occupied, and when smoke made it untenable.
import { STEPS_PER_SECOND } from '../engine/avoidance/motion-engine.ts';
import { NOTICED } from '../engine/locomotion/smoky-ways.ts';
import { levelAt, LEVELS, type Scale } from '../engine/measure/level-of-service.ts';
import { rounded, type MapWindow } from '../engine/measure/results.ts';
import type { Simulation } from '../engine/simulation/simulation.ts';
import { DOSE_LIMIT } from '../engine/temperament/exposure.ts';
import { doseIn } from '../engine/world/smoke.ts';
import { CellGrid } from './cell-grid.ts';
import { extentOf } from './scene.ts';

/** Seconds: between two looks at the people, between two at the air, and of the spans among which the worst is kept. */
const [SAMPLE, AIR_SAMPLE] = [1, 5];
export const SPAN = 30;

type ByPlace = Map<number, number>;

/** People by place, summed over so many samples. */
interface Counts {
  people: ByPlace;
  samples: number;
}

export interface SavedSafety {
  span: Counts;
  windows: Map<string, Counts>;
  /** The highest density in any span. */
  worst: ByPlace;
  /** When someone was last there, and when the air there first was untenable. */
  lastSeen: ByPlace;
  untenable: ByPlace;
  doses: ByPlace;
}

/** ASET against RSET, over the places where anyone has been. */
export interface Tenability {
  /** The most seconds for which anyone was in a place after it had become untenable. It is below 0 if all had gone before. */
  overrun: number | null;
  /** Square metres: that became untenable, and that were still occupied by then. */
  untenableArea: number;
  overrunArea: number;
}

export interface SafetyMaps {
  grid: CellGrid;
  /** By place, the index of a level of service. The first has no window, and is of each place's worst span. */
  crowding: { name?: string; window?: MapWindow; levels: ByPlace }[];
  /** By place that anyone has been in: ASET less RSET, or infinity if it stayed tenable. */
  margins?: ByPlace;
}

const noCounts = (): Counts => ({ people: new Map(), samples: 0 });

/** It records once there is a reason: an alarm, smoke, a stop, or a map that the scenario asks for. */
export class SafetyRecorder {
  private readonly grid: CellGrid;
  private readonly windows: [string, MapWindow][];
  private isWanted: boolean;

  constructor(
    private readonly simulation: Simulation,
    public state?: SavedSafety,
  ) {
    const layout = simulation.layout();
    this.grid = new CellGrid(layout, extentOf(layout));
    this.windows = Object.entries(simulation.summary().measures?.maps ?? {});
    this.isWanted = this.windows.length > 0 || layout.stops !== undefined;
    simulation.on('escape', () => (this.isWanted = true));
  }

  /** Call it after every step. */
  observe(): void {
    const { simulation } = this;
    const step = Math.round(simulation.time * STEPS_PER_SECOND);
    if (step % (SAMPLE * STEPS_PER_SECOND) !== 0) return;
    if (!(this.state || this.isWanted || simulation.alarm || simulation.hasSmoke)) return;
    const [worst, lastSeen, untenable, doses] = [new Map(), new Map(), new Map(), new Map()];
    const state = (this.state ??= { span: noCounts(), windows: new Map(), worst, lastSeen, untenable, doses });
    const { time, view } = simulation;
    const open = this.windows.filter(([, { from, until }]) => time > (from ?? 0) && time <= (until ?? Infinity));
    for (const [name] of open) if (!state.windows.has(name)) state.windows.set(name, noCounts());
    const all = [state.span, ...open.map(([name]) => state.windows.get(name)!)];
    for (let row = 0; row < view.count; row++) {
      const place = this.grid.placeOf(view, row);
      state.lastSeen.set(place, time);
      for (const { people } of all) people.set(place, (people.get(place) ?? 0) + 1);
    }
    for (const counts of all) counts.samples++;
    if (state.span.samples * SAMPLE >= SPAN)
      [state.worst, state.span] = [this.worstWith(state.worst, state.span), noCounts()];
    if (simulation.hasSmoke && step % (AIR_SAMPLE * STEPS_PER_SECOND) === 0) this.sampleAir(state);
  }

  /** Only if there has been smoke. */
  get tenability(): Tenability | undefined {
    const margins = this.margins();
    if (!margins) return undefined;
    const areaWhere = (test: (margin: number) => boolean): number =>
      rounded([...margins].reduce((area, [place, margin]) => area + (test(margin) ? this.grid.walkable[place] : 0), 0));
    const least = [...margins.values()].reduce((low, margin) => Math.min(low, margin), Infinity);
    return {
      overrun: least < Infinity ? rounded(-least) : null,
      untenableArea: areaWhere((margin) => margin < Infinity),
      overrunArea: areaWhere((margin) => margin < 0),
    };
  }

  finish(): SafetyMaps | undefined {
    const { state, grid } = this;
    if (!state) return undefined;
    const levelsOf = (densities: ByPlace, scale: Scale): ByPlace =>
      new Map(
        Array.from(densities, ([place, density]) => [
          place,
          LEVELS.indexOf(levelAt(density, place >= grid.squares ? 'stairs' : scale)),
        ]),
      );
    const chosen = this.windows.map(([name, window]) => {
      const densities = this.worstWith(new Map(), state.windows.get(name) ?? noCounts());
      return { name, window, levels: levelsOf(densities, window.scale) };
    });
    const worst = this.worstWith(new Map(state.worst), { ...state.span, samples: SPAN / SAMPLE });
    return { grid, crowding: [{ levels: levelsOf(worst, 'walkway') }, ...chosen], margins: this.margins() };
  }

  private worstWith(worst: ByPlace, { people, samples }: Counts): ByPlace {
    for (const place of people.keys())
      worst.set(place, Math.max(worst.get(place) ?? 0, this.grid.densityAt(place, people) / samples));
    return worst;
  }

  /** A place is untenable once a sign is seen from no more than 10 m, or someone who had stayed there would have a dose of 0.3. */
  private sampleAir({ untenable, doses }: SavedSafety): void {
    const { simulation, grid } = this;
    grid.walkable.forEach((area, place) => {
      if (area === 0 || untenable.has(place)) return;
      const air = simulation.smokeAt(grid.middleOf(place));
      const dose = (doses.get(place) ?? 0) + AIR_SAMPLE * doseIn(air);
      if (dose > 0) doses.set(place, dose);
      // It became so at some time since the last look, and the earlier end is the safe one to take.
      if (air.extinction >= NOTICED || dose >= DOSE_LIMIT) untenable.set(place, simulation.time - AIR_SAMPLE);
    });
  }

  private margins(): ByPlace | undefined {
    const { state, simulation } = this;
    if (!state || (!simulation.hasSmoke && state.untenable.size === 0)) return undefined;
    return new Map(
      Array.from(state.lastSeen, ([place, time]) => [place, (state.untenable.get(place) ?? Infinity) - time]),
    );
  }
}

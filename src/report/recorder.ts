// Gathers what the report shows, in memory and time that hardly depend on the crowd or the duration.
import type { Simulation } from '../engine/simulation/simulation.ts';
import { DAY } from '../engine/core/input/quantity.ts';
import { STEPS_PER_SECOND } from '../engine/avoidance/motion-engine.ts';
import { addToTimeline, createTimeline, middlesOf, type Timeline } from '../engine/measure/timeline.ts';
import { ACTIVITIES, ageClass } from '../render/palette.ts';
import { DayRecorder, type Day, type SavedDay } from './day.ts';
import { DensityRecorder, type DensityMap, type SavedDensity } from './density.ts';
import { EvacuationRecorder, type Evacuation, type SavedEvacuation } from './evacuation.ts';
import { ReplayRecorder, type Replay, type SavedReplay } from './replay.ts';
import { EventTally, type RunSummary, type SavedTally } from './run-summary.ts';
import { SafetyRecorder, type SafetyMaps, type SavedSafety } from './safety.ts';
import { extentOf, sceneOf, type Extent, type Scene } from './scene.ts';
import { stillInside } from './still-inside.ts';
import { TraceRecorder, type SavedTraces } from './traces.ts';

const STEPS_A_SAMPLE = 5;
/** Going through everyone is dear, so a large crowd is counted less often. */
const stepsBetweenCounts = (people: number): number => (people > 20_000 ? 50 : people > 2000 ? 20 : STEPS_A_SAMPLE);
const POPULATION_BINS = 200;

export interface ReportedRun {
  title: string;
  summary: RunSummary;
  /** How many waits fell in each of `WAIT_CLASSES`. */
  waits: number[];
  scene: Scene;
  /** How many people the traces are of, if not everyone. */
  traced?: number;
  density: DensityMap;
  replay: Replay;
  evacuation?: Evacuation;
  day?: Day;
  maps?: SafetyMaps;
  /** The mean number of people in each of `ACTIVITIES` around each time. */
  population: { time: number; people: number[] }[];
  /** Seconds since midnight at time 0, if the scenario says. */
  starts?: number;
}

/** Plain data, with maps and typed arrays. Snapshot files hold it, so a change to it needs a migration. */
export interface SavedRecording {
  tally: SavedTally;
  traces: SavedTraces;
  replay: SavedReplay;
  density: SavedDensity;
  population: Timeline;
  evacuation: SavedEvacuation;
  day?: SavedDay;
  safety?: SavedSafety;
}

/** It needs nothing from Node. */
export class Recorder {
  private readonly extent: Extent;
  private readonly tally: EventTally;
  private readonly traces: TraceRecorder;
  private readonly replay: ReplayRecorder;
  private readonly density: DensityRecorder;
  private readonly evacuation: EvacuationRecorder;
  private readonly day: DayRecorder | undefined;
  private readonly safety: SafetyRecorder;
  private readonly population: Timeline;

  /** It records from now on, in addition to what was `saved` at this moment of the run, which it takes over. */
  constructor(
    private readonly simulation: Simulation,
    saved?: SavedRecording,
  ) {
    const layout = simulation.layout();
    const ageOf = (id: number): number => ageClass(simulation.describe(id).attributes.age);
    this.extent = extentOf(layout);
    this.tally = new EventTally(simulation, saved?.tally);
    this.traces = new TraceRecorder(this.extent, ageOf, saved?.traces);
    this.replay = new ReplayRecorder(this.extent, ageOf, saved?.replay);
    this.density = new DensityRecorder(this.extent, layout.floors.length, saved?.density);
    this.population = saved?.population ?? createTimeline(0, 0.5, POPULATION_BINS);
    this.evacuation = new EvacuationRecorder(simulation, saved?.evacuation);
    this.day = DayRecorder.open(simulation, layout, saved?.day);
    this.safety = new SafetyRecorder(simulation, saved?.safety);
    simulation.on('leave', ({ agent }) => this.traces.end(agent, () => simulation.describe(agent).position));
  }

  /** Call it after every step. */
  observe(): void {
    this.safety.observe();
    const step = Math.round(this.simulation.time * STEPS_PER_SECOND) - 1;
    if (step % STEPS_A_SAMPLE !== 0) return;
    const { time, view } = this.simulation;
    this.traces.observe(view);
    this.day?.observe(time, view);
    const steps = stepsBetweenCounts(view.count);
    if (step % steps !== 0) return;
    this.density.observe(view, steps / STEPS_A_SAMPLE);
    this.replay.observe(time, view);
    const { count, activity } = view;
    const people = ACTIVITIES.map(() => 0);
    for (let row = 0; row < count; row++) people[activity[row]]++;
    addToTimeline(this.population, time, [1, ...people]);
  }

  /** It shares its parts with the recorder, so write or copy it before the next step. */
  save(): SavedRecording {
    const { tally, traces, replay, density, population } = this;
    return {
      tally: tally.state,
      traces: traces.save(),
      replay: replay.save(),
      density: density.save(),
      population,
      evacuation: this.evacuation.state,
      ...(this.safety.state && { safety: this.safety.state }),
      ...(this.day && { day: this.day.state }),
    };
  }

  /** The run so far. Recording can go on afterwards. */
  report(title: string): ReportedRun {
    const { simulation, population } = this;
    const { time, clock } = simulation;
    const summary = this.tally.summarise();
    const inside = summary.alarmAt !== undefined && stillInside(simulation);
    if (inside) summary.stillInside = inside;
    const { tenability } = this.safety;
    if (tenability) summary.tenability = tenability;
    const { traces, people } = this.traces.finish();
    const times = middlesOf(population, time);
    return {
      title,
      summary,
      waits: this.tally.state.waits,
      scene: sceneOf(simulation.layout(), this.extent, traces, summary),
      traced: people,
      evacuation: this.evacuation.finish(summary),
      day: this.day?.finish(),
      maps: this.safety.finish(),
      density: this.density.finish(),
      replay: this.replay.finish(time, simulation.view),
      population: population.bins.flatMap(([samples, ...sums], i) =>
        samples > 0 ? [{ time: times[i], people: sums.map((sum) => sum / samples) }] : [],
      ),
      starts:
        clock === undefined || simulation.day !== DAY ? undefined : ((Math.round(clock - time) % DAY) + DAY) % DAY,
    };
  }
}

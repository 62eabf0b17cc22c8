// Gathers what the report shows, in memory and time that hardly depend on the crowd or the duration.
import type { Simulation } from '../simulation/simulation.ts';
import { nameKey } from '../input/names.ts';
import type { Measurements } from '../measure/results.ts';
import { addToTimeline, createTimeline, middlesOf } from '../measure/timeline.ts';
import { DensityRecorder, type DensityMap } from './density.ts';
import { ReplayRecorder, type Replay } from './replay.ts';
import type { RunSummary } from './run-summary.ts';
import { ACTIVITIES, extentOf, sceneOf, type Extent, type Scene } from './scene.ts';
import { TraceRecorder } from './traces.ts';

const STEPS_A_SAMPLE = 5;
/** What people are doing is dear to find out, so a large crowd is asked less often. */
const [LARGE_CROWD, STEPS_A_LARGE_CENSUS] = [2000, 20];
const POPULATION_BINS = 200;

export interface Recording {
  scene: Scene;
  /** How many people the traces are of, if not everyone. */
  traced?: number;
  density: DensityMap;
  replay: Replay;
  /** The mean number of people in each of `ACTIVITIES` around each time. */
  population: { time: number; people: number[] }[];
  /** Seconds since midnight at time 0, if the scenario says. */
  starts?: number;
}

export interface ReportedRun extends Recording {
  title: string;
  summary: RunSummary;
  /** How many waits fell in each of `WAIT_CLASSES`. */
  waits: number[];
}

/** An index into `AGES`, for a label or a number of years. Anyone else is drawn as an adult. */
function ageClass(age: unknown): number {
  if (typeof age === 'number') return age > 0 && age < 18 ? 0 : age >= 65 ? 2 : 1;
  const label = nameKey(String(age));
  return label === 'child' ? 0 : label === 'elder' ? 2 : 1;
}

export class Recorder {
  private readonly extent: Extent;
  private readonly starts?: number;
  private readonly traces: TraceRecorder;
  private readonly replay: ReplayRecorder;
  private readonly density: DensityRecorder;
  private readonly population = createTimeline(0, 0.5, POPULATION_BINS);
  private steps = 0;

  /** Make it before the first step. */
  constructor(private readonly simulation: Simulation) {
    const layout = simulation.layout();
    const ageOf = (id: number): number => ageClass(simulation.describe(id).attributes.age);
    this.extent = extentOf(layout);
    this.starts = simulation.clock;
    this.traces = new TraceRecorder(this.extent, ageOf);
    this.replay = new ReplayRecorder(this.extent, ageOf);
    this.density = new DensityRecorder(this.extent, layout.floors.length);
    simulation.on('leave', ({ agent }) => this.traces.end(agent, () => simulation.describe(agent).position));
  }

  /** Call it after every step. */
  observe(): void {
    const step = this.steps++;
    if (step % STEPS_A_SAMPLE !== 0) return;
    const { time, view } = this.simulation;
    this.traces.observe(view);
    this.density.observe(view);
    if (view.count > LARGE_CROWD && step % STEPS_A_LARGE_CENSUS !== 0) return;
    this.replay.observe(time, view);
    const { count, activity } = view;
    const people = ACTIVITIES.map(() => 0);
    for (let row = 0; row < count; row++) people[activity[row]]++;
    addToTimeline(this.population, time, [1, ...people]);
  }

  finish(measures?: Measurements): Recording {
    const { simulation, population } = this;
    const { traces, people } = this.traces.finish();
    const times = middlesOf(population, simulation.time);
    return {
      scene: sceneOf(simulation.layout(), this.extent, traces, measures),
      traced: people,
      density: this.density.finish(),
      replay: this.replay.finish(simulation.time, simulation.view),
      population: population.bins.flatMap(([samples, ...sums], i) =>
        samples > 0 ? [{ time: times[i], people: sums.map((sum) => sum / samples) }] : [],
      ),
      starts: this.starts,
    };
  }
}

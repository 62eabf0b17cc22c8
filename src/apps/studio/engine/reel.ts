// A run that can be wound to any time. Going back restores a snapshot and steps on, making the same changes again.
import { clamp } from '../../../geometry.ts';
import {
  createSimulation,
  restoreSimulation,
  STEP,
  type Receipt,
  type Scenario,
  type Simulation,
  type Snapshot,
} from '../../../index.ts';
import type { Act, TimedAct } from './frame.ts';

/** It is taken before the acts of its step. */
interface Keyframe {
  step: number;
  snapshot: Snapshot;
  /** People and things, as a measure of its memory. */
  weight: number;
}

/** Milliseconds of stepping between keyframes at first, which is what a jump may then take. */
const SPACING = 200;
/** At about a kilobyte each. */
const MOST_WEIGHT = 150_000;
const BARE_WEIGHT = 2000;

/** Threads pay from about this many people. One core is left for the page. */
const [LARGE_CROWD, THREADS] = [3000, clamp(navigator.hardwareConcurrency - 1, 1, 8)];

const stepAt = (time: number): number => Math.round(time / STEP);

function perform(simulation: Simulation, act: Act): Receipt | void {
  if (act.type === 'say') return simulation.direction.say(act.text);
  if (act.type === 'add') simulation.addObject(act.object);
  else if (act.type === 'remove') simulation.removeObject(act.handle);
  else if (act.type === 'alarm') simulation.setAlarm(act.isOn);
  else simulation.changeObject(act.handle, act.attributes);
}

export function performDue(simulation: Simulation, acts: TimedAct[]): void {
  for (const { time, act } of acts) if (stepAt(time) === stepAt(simulation.time)) perform(simulation, act);
}

interface Audience {
  /** The run has a new simulation, at its start or at a keyframe. */
  started(simulation: Simulation): void;
  stepped(): void;
}

export class Reel {
  simulation!: Simulation;
  acts: TimedAct[] = [];
  /** Seconds. */
  reached = 0;
  private keyframes: Keyframe[] = [];
  private spacing = SPACING;
  private worked = 0;
  private threads = 1;

  constructor(
    readonly scenario: Scenario,
    private readonly audience: Audience,
  ) {}

  /** Goes as far towards a time as it can in so many milliseconds. */
  async windTo(time: number, budget: number): Promise<void> {
    const target = stepAt(time);
    const keyframe = this.keyframes.findLast(({ step }) => step <= target);
    const now = this.simulation ? stepAt(this.simulation.time) : Infinity;
    const needsThreads = this.threads < THREADS && this.simulation?.view.count > LARGE_CROWD;
    if (needsThreads) this.threads = THREADS;
    if (needsThreads || target < now || (keyframe && keyframe.step > now + stepAt(1))) await this.startFrom(keyframe);
    const deadline = performance.now() + budget;
    while (stepAt(this.simulation.time) < target && !this.simulation.finished && performance.now() < deadline)
      this.step();
  }

  /** What had happened after this moment no longer has. */
  act(act: Act): Receipt | void {
    const { time } = this.simulation;
    const receipt = perform(this.simulation, act);
    this.acts = [...this.acts.filter((other) => other.time <= time), { time, act }];
    this.keyframes = this.keyframes.filter(({ step }) => step <= stepAt(time));
    this.reached = time;
    return receipt;
  }

  private async startFrom(keyframe: Keyframe | undefined): Promise<void> {
    const { scenario, threads } = this;
    const simulation = await (keyframe
      ? restoreSimulation(keyframe.snapshot, { threads })
      : createSimulation(scenario, { threads }));
    this.simulation?.dispose();
    this.simulation = simulation;
    this.audience.started(simulation);
    performDue(simulation, this.acts);
  }

  private step(): void {
    const { simulation } = this;
    const began = performance.now();
    simulation.step();
    this.audience.stepped();
    if (simulation.time > this.reached) {
      this.reached = simulation.time;
      this.worked += performance.now() - began;
      if (this.worked > this.spacing) this.keep();
    }
    performDue(simulation, this.acts);
  }

  private keep(): void {
    const { simulation } = this;
    const began = performance.now();
    const weight = BARE_WEIGHT + simulation.view.count;
    if (weight < MOST_WEIGHT / 2)
      this.keyframes.push({ step: stepAt(simulation.time), snapshot: simulation.save(), weight });
    // Saving takes at most a twentieth of the time.
    this.worked = -20 * (performance.now() - began);
    if (this.keyframes.reduce((sum, keyframe) => sum + keyframe.weight, 0) <= MOST_WEIGHT) return;
    this.keyframes = this.keyframes.filter((_, i) => i % 2 === 1);
    this.spacing *= 2;
  }
}

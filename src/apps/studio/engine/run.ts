// A run in the worker, and the frames that the page asks of it.
import type { Scenario } from '../../../engine/scenario/schema.ts';
import type { Loop } from '../../../engine/simulation/loop.ts';
import { Simulation } from '../../../engine/simulation/simulation.ts';
import { ageClass } from '../../../report/recorder.ts';
import type { Act, Frame, Insight, Wishes } from './frame.ts';
import { History } from './history.ts';
import { conesOf, queueLinesOf, routesOf, shutDoorsOf, stateOfThing, usesOf } from './insides.ts';
import { Reel } from './reel.ts';
import { Talk } from './talk.ts';
import { Trails } from './trails.ts';

/** Asking changes nothing, so it is no part of the run. */
const QUESTION = /^\s*(why .*|rules)$/i;

export class Run {
  readonly reel: Reel;
  private readonly history = new History();
  private readonly talk = new Talk();
  private trails = new Trails();
  private loop!: Loop;
  private readonly ages = new Map<number, number>();
  /** What the page's layout was made from. */
  private shown: unknown[] = [];

  constructor(scenario: Scenario) {
    this.reel = new Reel(scenario, {
      started: (simulation) => {
        this.loop = Simulation.loopOf(simulation);
        this.trails = new Trails();
        this.ages.clear();
        simulation.direction.on('answer', (answer) => simulation.time > this.reel.reached && this.talk.heard(answer));
        simulation.on('leave', ({ agent }) => void this.ages.delete(agent));
      },
      stepped: () => {
        const { time, view } = this.reel.simulation;
        this.history.observe(time, view);
        this.trails.observe(time, view, this.ageOf);
      },
    });
  }

  act(act: Act): void {
    const { time, direction } = this.reel.simulation;
    if (act.type === 'say' && QUESTION.test(act.text)) return this.talk.said(time, act.text, direction.say(act.text));
    const receipt = this.reel.act(act);
    this.history.forgetAfter(time);
    this.talk.lines = this.talk.until(time);
    if (receipt && act.type === 'say') this.talk.said(time, act.text, receipt);
    this.shown = [];
  }

  frame(wishes: Wishes): Frame {
    const { loop, reel } = this;
    const { time, duration, finished, view } = reel.simulation;
    const { world, population, spec } = loop.setting;
    const sources = [world, world.version];
    const isNew = sources.some((source, i) => source !== this.shown[i]);
    this.shown = sources;
    return {
      time,
      duration,
      starts: spec.starts,
      isFinished: finished,
      isAlarmed: reel.simulation.alarm,
      reached: reel.reached,
      count: view.count,
      origin: view.origin,
      ids: view.ids.slice(),
      positions: view.positions.slice(),
      headings: view.headings.slice(),
      activity: view.activity.slice(),
      floors: view.floors.slice(),
      ages: Uint8Array.from(view.ids, this.ageOf),
      crowds: Uint8Array.from(population.agents, ({ crowd }) => crowd),
      crowdNames: spec.crowds.map(({ name }) => name),
      shut: shutDoorsOf(loop),
      acts: reel.acts,
      layout: isNew ? reel.simulation.layout() : undefined,
      traces: wishes.traces ? this.trails.on(wishes.floor) : undefined,
      routes: wishes.routes || wishes.person ? routesOf(loop, wishes.floor, wishes.routes, wishes.person) : undefined,
      queues: wishes.queues ? queueLinesOf(loop, wishes.floor) : undefined,
      cones: wishes.cones ? conesOf(reel.simulation, wishes.floor) : undefined,
      uses: wishes.uses ? usesOf(loop) : undefined,
      insight: wishes.insight ? this.insight(wishes) : undefined,
    };
  }

  private readonly ageOf = (id: number): number => {
    let age = this.ages.get(id);
    if (age === undefined) this.ages.set(id, (age = ageClass(this.reel.simulation.describe(id).attributes.age)));
    return age;
  };

  private insight({ person, thing }: Wishes): Insight {
    const { simulation } = this.reel;
    const { agents, personas, byId } = this.loop.setting.population;
    const demographics = new Map<string, number>();
    for (const { persona } of agents)
      for (const name of personas[persona].demographics) demographics.set(name, (demographics.get(name) ?? 0) + 1);
    return {
      summary: simulation.summary(),
      history: this.history.samples,
      talk: this.talk.until(simulation.time),
      demographics: [...demographics].sort(([a], [b]) => a.localeCompare(b)),
      thing: thing === undefined ? undefined : stateOfThing(this.loop, thing),
      person:
        person !== undefined && byId.has(person)
          ? {
              description: simulation.describe(person),
              explanation: simulation.explain(person),
              sight: simulation.sightOf(person),
            }
          : undefined,
    };
  }
}

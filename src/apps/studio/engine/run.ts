// A run in the worker, and the frames that the page asks of it.
import { STEP, type Layout, type Scenario, type SimulationEvent } from '../../../index.ts';
import { ageClass } from '../../../render.ts';
import { Rooms } from '../../../report.ts';
import { doseClassOf, smokeOn } from './air.ts';
import { Diaries } from './diaries.ts';
import type { Act, Frame, Insight, Wishes } from './frame.ts';
import { History } from './history.ts';
import { HoldUps } from './hold-ups.ts';
import { conesOf, occupantsOf, queueLinesOf, routesOf, stateOfThing } from './overlays.ts';
import { Reel } from './reel.ts';
import { Talk } from './talk.ts';
import { Trails } from './trails.ts';

/** Asking changes nothing, so it is no part of the run. */
const QUESTION = /^\s*(why .*|rules)$/i;

/** Steps between two looks at the people, which cost more than a step of a few does. */
const LOOK_EVERY = 5;

/** What does not change about someone. The age and the crowd are indices. */
interface Person {
  age: number;
  crowd: number;
  demographics: string[];
}

export class Run {
  readonly reel: Reel;
  private readonly history = new History();
  private readonly talk = new Talk();
  private readonly diaries = new Diaries();
  private readonly holdUps = new HoldUps();
  private trails = new Trails();
  private readonly people = new Map<number, Person>();
  private crowdNames: string[] = [];
  /** Seconds since midnight at time 0. */
  private starts: number | undefined;
  private layout!: Layout;
  private rooms!: Rooms;
  /** What is worked out once for each second of the run, and each change to it. */
  private air: { key?: string; smoke?: Frame['smoke']; doses: Map<number, number> } = { doses: new Map() };

  /** What the page's layout was made from. */
  private shown: unknown[] = [];

  /** `kinds` are those of its world. */
  constructor(
    scenario: Scenario,
    readonly kinds: string[],
  ) {
    this.reel = new Reel(scenario, {
      started: (simulation) => {
        if (simulation.time === 0 && simulation.day === 86_400) this.starts = simulation.clock;
        this.crowdNames = simulation.direction.crowds.map(({ name }) => name);
        this.trails = new Trails();
        this.people.clear();
        simulation.direction.on('answer', (answer) => simulation.time > this.reel.reached && this.talk.heard(answer));
        simulation.on('*', (event) => simulation.time > this.reel.reached && this.diaries.note(event));
        simulation.on('leave', ({ agent }) => void this.people.delete(agent));
      },
      stepped: () => {
        const { simulation } = this.reel;
        if (Math.round(simulation.time / STEP) % LOOK_EVERY !== 1) return;
        const { time, view } = simulation;
        this.history.observe(time, view);
        this.holdUps.observe(simulation);
        this.trails.observe(time, view, this.ageOf);
      },
    });
  }

  act(act: Act): void {
    const { time, direction } = this.reel.simulation;
    if (act.type === 'say' && QUESTION.test(act.text)) return this.talk.said(time, act.text, direction.say(act.text));
    const events: SimulationEvent[] = [];
    const stopHearing = this.reel.simulation.on('*', (event) => void events.push(event));
    let receipt;
    try {
      receipt = this.reel.act(act);
    } finally {
      stopHearing();
    }
    for (const record of [this.history, this.diaries, this.holdUps]) record.forgetAfter(time);
    for (const event of events) this.diaries.note(event);
    this.talk.lines = this.talk.until(time);
    if (receipt && act.type === 'say') this.talk.said(time, act.text, receipt);
    this.shown = [];
  }

  frame(wishes: Wishes): Frame {
    const { reel } = this;
    const { simulation } = reel;
    const { time, duration, finished, view } = simulation;
    const sources = [simulation, simulation.layoutVersion];
    const isNew = sources.some((source, i) => source !== this.shown[i]);
    this.shown = sources;
    if (isNew) this.rooms = new Rooms((this.layout = simulation.layout()));
    const key = `${Math.floor(time)} ${wishes.floor}`;
    if (isNew || key !== this.air.key) this.air = { key, doses: new Map() };
    const { hasSmoke } = simulation;
    return {
      time,
      duration,
      starts: this.starts,
      isFinished: finished,
      isAlarmed: simulation.alarm,
      reached: reel.reached,
      count: view.count,
      origin: view.origin,
      ids: view.ids.slice(),
      positions: view.positions.slice(),
      headings: view.headings.slice(),
      activity: view.activity.slice(),
      floors: view.floors.slice(),
      posture: view.posture.slice(),
      vehicles: view.vehicles,
      ages: Uint8Array.from(view.ids, this.ageOf),
      crowds: Uint8Array.from(view.ids, (id) => this.personOf(id).crowd),
      crowdNames: this.crowdNames,
      shut: simulation.shutDoors(),
      acts: reel.acts,
      layout: isNew ? this.layout : undefined,
      traces: wishes.traces ? this.trails.on(wishes.floor) : undefined,
      routes:
        wishes.routes || wishes.person ? routesOf(simulation, wishes.floor, wishes.routes, wishes.person) : undefined,
      queues: wishes.queues ? queueLinesOf(simulation, wishes.floor) : undefined,
      backlogs: wishes.queues ? this.holdUps.backlogs(time, wishes.floor) : undefined,
      smoke: wishes.smoke && hasSmoke ? (this.air.smoke ??= smokeOn(simulation, this.layout, wishes.floor)) : undefined,
      doses: wishes.doses && hasSmoke ? Uint8Array.from(view.ids, this.doseOf) : undefined,
      cones: wishes.cones ? conesOf(simulation, wishes.floor) : undefined,
      uses: wishes.uses ? simulation.uses() : undefined,
      insight: wishes.insight ? this.insight(wishes) : undefined,
    };
  }

  private readonly ageOf = (id: number): number => this.personOf(id).age;

  private readonly doseOf = (id: number): number => {
    const { doses } = this.air;
    return doses.get(id) ?? doses.set(id, doseClassOf(this.reel.simulation, id)).get(id)!;
  };

  private personOf(id: number): Person {
    if (!this.people.has(id)) {
      const { attributes, crowd, demographics } = this.reel.simulation.describe(id);
      this.people.set(id, { age: ageClass(attributes.age), crowd: this.crowdNames.indexOf(crowd), demographics });
    }
    return this.people.get(id)!;
  }

  private insight({ person, thing }: Wishes): Insight {
    const { simulation } = this.reel;
    const { ids } = simulation.view;
    const crowds = this.crowdNames.map((name) => ({ name, count: 0, demographics: new Map<string, number>() }));
    for (const id of ids) {
      const { crowd, demographics: names } = this.personOf(id);
      crowds[crowd].count++;
      for (const name of names) crowds[crowd].demographics.set(name, (crowds[crowd].demographics.get(name) ?? 0) + 1);
    }
    return {
      summary: simulation.summary(),
      history: this.history.samples,
      talk: this.talk.until(simulation.time),
      crowds,
      rooms: occupantsOf(this.rooms, simulation.view),
      waits: this.holdUps.until(simulation.time),
      day: person === undefined ? undefined : this.diaries.of(person),
      thing: [...this.layout.objects, ...this.layout.connections].some(({ handle }) => handle === thing)
        ? stateOfThing(simulation, thing!)
        : undefined,
      person:
        person !== undefined && ids.includes(person)
          ? {
              description: simulation.describe(person),
              explanation: simulation.explain(person),
              sight: simulation.sightOf(person),
            }
          : undefined,
    };
  }
}

// One step of a simulation, as a list of named phases.
import type { Agent } from '../agents/population.ts';
import type { Stage } from '../agents/stage.ts';
import { Director, isDirected } from '../direction/director.ts';
import { DIRECTED_CONTROLS } from '../direction/schema.ts';
import type { Language } from '../direction/language.ts';
import { refuse } from '../core/input/input-error.ts';
import { entryNamed, nameKey, unknownName } from '../core/input/names.ts';
import { DAY } from '../core/input/quantity.ts';
import { Errands } from '../decision/errands.ts';
import { Minds } from '../decision/minds.ts';
import { STEPS_PER_SECOND, type MotionEngine } from '../avoidance/motion-engine.ts';
import type { SteeringListener } from '../routing/steering.ts';
import { Random } from '../core/random/random.ts';
import { Sight } from '../perception/sight.ts';
import { Temperament } from '../temperament/temperament.ts';
import { Travel } from '../locomotion/travel.ts';
import type { Station } from '../world/entity.ts';
import { CustomControl, type AgentEngine } from './agent-engine.ts';
import type { SimulationEvent } from './api.ts';
import { enrolHanded, type Setting } from './setting.ts';
import { Stagehand } from './stagehand.ts';
import { Turns } from './turns.ts';

export const SEMANTIC = 'semantic';
/** Guided and scripted people have a semantic mind too, for when they are released or flee. */
export const BUILT_IN_CONTROLS = [SEMANTIC, ...DIRECTED_CONTROLS];

/** A crowd of so many has its rows put in order when it enters, and again every so many steps. */
const SORTING = { people: 4000, steps: 200 };

export class Loop {
  readonly stage: Stage;
  readonly travel: Travel;
  /** Absent where everyone knows everything. */
  readonly sight: Sight | undefined;
  readonly errands: Errands;
  readonly stagehand: Stagehand;
  readonly minds: Minds;
  readonly temperament: Temperament;
  /** Absent until there is something to direct. */
  director: Director | undefined;
  /** By crowd, for those that an agent engine decides for. */
  readonly controls: (CustomControl | undefined)[];
  /** What has happened in this step, for the listeners. */
  readonly events: SimulationEvent[] = [];
  /** Those who have left in this step. They stay in their rows until the listeners have heard of it. */
  readonly leavers = new Set<Agent>();
  totals = { left: 0, stayed: 0, peak: 0 };
  /** What people's routes and places were last fitted to. */
  private fitted = { rearrangements: -1, ground: -1 };
  private readonly turns = new Turns(this);
  private readonly steeringListener: SteeringListener;

  constructor(
    readonly setting: Setting,
    private readonly language: Language,
    readonly motion: MotionEngine,
    engines: Record<string, AgentEngine>,
    private readonly afterPhase: (phase: string) => void = () => {},
  ) {
    const { spec, world, population, ambitions, now, crowds } = setting;
    this.stage = {
      world,
      population,
      ambitions,
      now,
      random: new Random(spec.seed, 0),
      knowledge: undefined,
      report: (...event) => this.report(...event),
    };
    this.travel = new Travel(this.stage);
    const ways = crowds.map(({ profile }) => profile.knows);
    if (ways.some((way) => way !== 'everything')) this.sight = new Sight(this.stage, this.travel.passes, ways);
    this.stage.knowledge = this.sight?.beliefs;
    this.errands = new Errands(this.stage, {
      finished: (agent, station) => {
        this.minds.served(agent, station);
        this.director?.served(agent, station);
        this.travel.passes.refresh(agent);
      },
      staysOn: (agent) => this.minds.staysOn(agent),
      left: (agent, station, waited) => this.dismiss(agent, station, waited),
    });
    this.stagehand = new Stagehand(world, this.errands);
    const entrances = crowds.flatMap(({ spawns }) => spawns.filter(({ isStream }) => isStream));
    this.controls = crowds.map(({ spec: { control }, path }) => {
      const engine = entryNamed(engines, control)?.[1];
      if (engine) return new CustomControl(engine, this.stage, this.errands);
      return BUILT_IN_CONTROLS.includes(nameKey(control))
        ? undefined
        : refuse(
            [...path, 'control'],
            unknownName('agent engine', control, [...BUILT_IN_CONTROLS, ...Object.keys(engines)]),
          );
    });
    this.minds = new Minds(
      { ...this.stage, passes: this.travel.passes, jams: this.travel.jams },
      this.errands,
      { controls: this.controls, entrances, sight: this.sight },
      {
        holds: (condition, agent) => this.direct().holds(condition, agent),
        locate: (who, asker) => this.direct().locate(who, asker),
        ended: (agent, task, reason) => this.director?.ended(agent, task, reason),
      },
    );
    this.temperament = new Temperament(this.stage, setting, this.travel.passes, {
      deadlineOf: (agent) => this.minds.deadlineOf(agent),
      // All are told before any thinks, so that a group sets out together.
      escape: (changes) => {
        for (const [agent, ambition] of changes) this.minds.escape(agent, ambition);
        for (const [agent] of changes) {
          this.travel.passes.refresh(agent);
          this.turns.wake(agent);
        }
      },
    });
    this.steeringListener = {
      lost: (slot) => this.errands.cancel(population.agents[slot], 'failed'),
      approaches: (slot, link, metres) => this.travel.call(population.agents[slot].id, link, metres),
    };
    if (isDirected(spec, crowds)) this.direct();
  }

  direct(): Director {
    const { stage, minds, errands, language } = this;
    const { crowds, spec, alarms } = this.setting;
    return (this.director ??= new Director({
      ...stage,
      minds,
      errands,
      crowds,
      spec,
      language,
      setAlarm: (sounds) => alarms.set(sounds && { cue: 'clear' }, []),
    }));
  }

  step(): void {
    const { timeline, now, world, population } = this.setting;
    const { travel, errands, afterPhase } = this;
    this.director?.replay();
    timeline.update(now, this.stagehand);
    travel.meetObstacles();
    this.refit();
    afterPhase('events');
    this.spawn();
    afterPhase('spawns');
    travel.passes.watchDoors(false);
    population.steering.steer(now.step, world.ground.navigator, this.steeringListener);
    afterPhase('steering');
    const finishMove = travel.beginMove(this.motion);
    afterPhase('motion');
    try {
      population.steering.turn();
      afterPhase('steering');
      population.steering.reportArrivals((slot) => errands.arrive(population.agents[slot]));
      errands.update();
      afterPhase('errands');
      this.temperament.update(this.leavers);
      afterPhase('temperament');
      this.director?.update();
      afterPhase('direction');
      this.turns.think();
      afterPhase('minds');
    } finally {
      finishMove();
    }
    travel.afterMove();
    afterPhase('motion');
    this.setClock(now.step + 1);
  }

  setClock(step: number): void {
    const { now, spec } = this.setting;
    now.step = step;
    now.time = step / STEPS_PER_SECOND;
    now.clock = ((spec.starts ?? 0) + now.time) % DAY;
  }

  /** Fits people's routes and places to a world that has been rearranged. */
  refit(): void {
    const { ground, rearrangements } = this.setting.world;
    if (rearrangements === this.fitted.rearrangements && ground.version === this.fitted.ground) return;
    this.fitted = { rearrangements, ground: ground.version };
    enrolHanded(this.setting);
    this.travel.fitToZones();
    this.sight?.refit();
    this.errands.redirect();
  }

  dismiss(agent: Agent, station?: Station, waited?: number): void {
    if (this.leavers.has(agent)) return;
    this.errands.cancel(agent);
    this.leavers.add(agent);
    this.temperament.emergency.leave(agent);
    this.minds.dismiss(agent);
    this.director?.leave(agent);
    this.report('leave', agent, station, { waited });
  }

  removeLeavers(): void {
    const { population, crowds, now } = this.setting;
    for (const agent of this.leavers) {
      this.minds.remove(agent);
      this.controls[agent.crowd]?.leave(agent);
      this.sight?.leave(agent);
      this.errands.outcomes.delete(agent.id);
      this.travel.passes.shunned.delete(agent.id);
      crowds[agent.crowd].release(agent);
      population.remove(agent);
      this.totals.left++;
      this.totals.stayed += now.time - agent.entered;
    }
    this.leavers.clear();
  }

  private report(...[type, agent, station, more]: Parameters<Stage['report']>): void {
    this.events.push({
      type,
      time: this.setting.now.time,
      agent: agent.id,
      object: station?.entity.spec.name,
      handle: station?.entity.id,
      service: station?.service.name,
      ambition: more?.ambition,
      waited: more?.waited,
      detail: more?.detail,
    });
  }

  private spawn(): void {
    const { crowds, now, population } = this.setting;
    if (now.population >= SORTING.people && now.step % SORTING.steps === 0) population.sortByNearness();
    for (const crowd of crowds) {
      let admitted = crowd.admit(now, now.step, (spawn) => this.temperament.emergency.shuts(spawn));
      let thinkers = admitted;
      if (admitted.length >= SORTING.people) {
        // What is made in the order of its use lies together in memory.
        population.sortByNearness();
        thinkers = this.turns.inOrder(admitted).map((agent) => population.renew(agent));
        admitted = admitted.map(({ slot }) => population.agents[slot]);
      }
      for (const agent of thinkers) this.minds.enter(agent);
      for (const agent of admitted) {
        this.temperament.characters.form(agent, crowd.profile);
        this.report('enter', agent);
        this.sight?.enter(agent);
        this.travel.passes.refresh(agent);
        this.director?.enter(agent);
      }
      for (const agent of thinkers) this.turns.wake(agent);
    }
    this.totals.peak = Math.max(this.totals.peak, now.population);
  }
}

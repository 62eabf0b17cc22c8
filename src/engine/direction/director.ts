// Direction as the loop sees it: one phase of a step, and a control that takes over the people who have been told something.
import type { Crowd } from '../agents/crowd.ts';
import type { Agent } from '../agents/population.ts';
import { secondsAt, type Moment } from '../core/input/fields.ts';
import { InputError, refuse, type Path, type Problem } from '../core/input/input-error.ts';
import { nameKey } from '../core/input/names.ts';
import type { Station } from '../world/entity.ts';
import type { Answer, DirectionSummary, LogEntry, Receipt, Speaker } from './api.ts';
import { Controllers, type SavedControllers } from './controllers.ts';
import { Desk, type SavedDesk } from './desk.ts';
import type { Backstage, Guidance, SavedGuidance } from './guidance.ts';
import { PATH, type Brief } from './job.ts';
import type { Language, Reader } from './language.ts';
import { describeLoop } from './loops.ts';
import type { Task } from './meaning.ts';
import { Orders, type SavedOrders } from './orders.ts';
import { Rulebook, type SavedRulebook } from './rulebook.ts';
import type { DirectingSpec } from './schema.ts';
import { Situation, type Fact, type Holder } from './situation.ts';

export const DIRECTED_CONTROLS = ['guided', 'scripted'];

export interface Production extends Backstage {
  crowds: readonly Crowd[];
  spec: DirectingSpec & { starts?: number; duration: Moment };
  language: Language;
  wake(agent: Agent): void;
  setAlarm(sounds: boolean): void;
}

/** What changes as it runs, besides the state of its parts. */
interface OwnState {
  /** How much of the scenario's `replay` has been said. */
  replayed: number;
  /** By crowd, as they were read against the world at the start. */
  paths: Task[][][];
  /** The services finished since the last update. */
  served: [agent: number, service: string][];
  summary: DirectionSummary;
}

export interface SavedDirection extends OwnState {
  /** Those that the listeners have yet to hear. */
  answers: Answer[];
  facts: [Holder, [key: string, Fact][]][];
  rulebook: SavedRulebook;
  controllers: SavedControllers;
  orders: SavedOrders;
  guidance: SavedGuidance;
  desk: SavedDesk;
}

const MOST_NOTES = 20;
/** How many are taken to be at one point of a path together. */
const PATH_PARTY = 8;

/** Whether a scenario has anything to do with direction from the start. */
export const isDirected = ({ rules, replay }: DirectingSpec, crowds: readonly Crowd[]): boolean =>
  rules.length + replay.length > 0 ||
  crowds.some(({ spec }) => DIRECTED_CONTROLS.includes(nameKey(spec.control)) || spec.paths.length > 0);

/** Gives the faults in a text the place where that text stands in the scenario. */
function within<T>(path: Path, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.problems.map((problem) => ({ ...problem, path }))) : error;
  }
}

export class Director {
  readonly guidance: Guidance;
  readonly rulebook: Rulebook;
  readonly controllers: Controllers;
  /** For the listeners, who take it away. */
  readonly untold = { answer: [] as Answer[], said: [] as LogEntry[] };
  private readonly situation: Situation;
  private own: OwnState = { replayed: 0, paths: [], served: [], summary: { done: 0, failed: 0, notes: [] } };
  private readonly orders: Orders;
  private readonly desk: Desk;
  private known: { version: number; reader: Reader } | undefined;

  constructor(private readonly production: Production) {
    const { stage, crowds, errands, spec, setAlarm, language } = production;
    const situation = (this.situation = new Situation(stage, crowds, errands));
    this.controllers = new Controllers(situation);
    this.rulebook = new Rulebook(situation, (by) => this.controllers.isAway(by), language.labelKey);
    this.orders = new Orders(production, situation, this.rulebook, this.controllers, {
      setAlarm,
      count: (end) => this.own.summary[end]++,
      answer: (answer) => this.answer(answer),
    });
    this.guidance = this.orders.guidance;
    this.desk = new Desk(
      situation,
      this.rulebook,
      this.controllers,
      this.orders,
      secondsAt(spec.duration, spec.starts, []),
    );
    this.adopt();
  }

  /** Nothing until there is something to say, so that asking for completions leaves no trace. */
  get summary(): DirectionSummary | undefined {
    const { summary } = this.own;
    return summary.done + summary.failed + summary.notes.length > 0 ? summary : undefined;
  }

  private get reader(): Reader {
    const { stage, crowds, spec, language } = this.production;
    const { world } = stage;
    if (this.known?.version !== world.version) {
      const names = crowds.map((crowd) => crowd.spec.name);
      this.known = { version: world.version, reader: language.readerFor({ ...spec, world, crowds: names }) };
    }
    return this.known.reader;
  }

  /** Reads the scenario's rules and paths, and returns what is doubtful in them. */
  open(isChecking = false): Problem[] {
    const { crowds, spec } = this.production;
    this.own.paths = crowds.map(({ spec: { control, paths }, path }) => {
      if ((nameKey(control) === 'scripted') !== paths.length > 0)
        refuse(
          [...path, paths.length > 0 ? 'paths' : 'control'],
          'a crowd has paths if, and only if, its control is scripted',
        );
      return paths.map((text, i) => within([...path, 'paths', i], () => this.reader.readPath(text)));
    });
    const warnings = spec.rules.flatMap((text, i) => {
      const path = ['rules', i];
      return within(path, () => this.desk.take(text, this.reader, {}, isChecking)).warnings.map((warning) => ({
        ...warning,
        path,
      }));
    });
    for (const { line, message } of warnings) this.note(`warning: line ${line} of the rules: ${message}`);
    return warnings;
  }

  /** Takes in those who were here before there was any direction. */
  private adopt(): void {
    for (const agent of this.production.stage.population.agents.toSorted((a, b) => a.id - b.id))
      this.situation.members[agent.crowd].add(agent);
  }

  say(text: string, { by, hasTime }: Speaker): Receipt {
    const receipt = this.desk.take(text, this.reader, { by, hasTime });
    this.untold.said.push({ time: this.production.stage.now.time, text, by });
    return receipt;
  }

  complete(text: string): { from: number; options: string[] } {
    const rules = [...this.rulebook.rules.values()].map(({ statement }) => statement.name);
    return this.reader.complete(text, { rules, facts: [...this.desk.phrases] });
  }

  /** Says what was said to an earlier run before this step. */
  replay(): void {
    const { spec, stage } = this.production;
    const { own } = this;
    for (; spec.replay[own.replayed]?.time <= stage.now.time + 1e-6; own.replayed++) {
      const { text, by } = spec.replay[own.replayed];
      within(['replay', own.replayed, 'text'], () => this.say(text, { by }));
    }
  }

  enter(agent: Agent): void {
    const { stage, crowds } = this.production;
    const { control } = crowds[agent.crowd].spec;
    const members = this.situation.members[agent.crowd].add(agent);
    this.rulebook.enter(agent);
    if (!DIRECTED_CONTROLS.includes(nameKey(control))) return;
    const paths = this.own.paths[agent.crowd];
    const chosen = stage.world.vocabulary.find('agent', 'path');
    const number = chosen ? stage.population.valueOf(agent.slot, chosen) : 0;
    const part = paths[number - 1] ? number - 1 : (members.size - 1) % paths.length;
    this.guidance.enlist(
      agent,
      paths[part] && { order: PATH, part, party: PATH_PARTY, brief: this.pathBrief(agent, part) },
    );
  }

  served(agent: Agent, station: Station): void {
    this.guidance.served(agent, station);
    this.own.served.push([agent.id, station.service.key]);
  }

  leave(agent: Agent): void {
    this.guidance.leave(agent);
    this.situation.members[agent.crowd].delete(agent);
    this.situation.facts.delete(agent.id);
    this.controllers.yield(undefined, { id: agent.id });
    this.rulebook.leave(agent);
  }

  update(): void {
    const { rulebook, orders, guidance, situation } = this;
    for (const [id, service] of this.own.served.splice(0)) {
      const agent = situation.agent(id);
      if (!agent) continue;
      rulebook.lookout.look(agent);
      for (const key of rulebook.factsDoneBy(service)) orders.state(key, true, [agent], 'done', true);
    }
    orders.update();
    rulebook.happen((firing) => orders.fire(firing));
    rulebook.infer(
      (firing) => orders.fire(firing),
      (loop) => {
        const statements = loop.map(({ statement }) => statement);
        this.answer({
          type: 'warning',
          message: describeLoop(statements),
          statement: statements[0].id,
          by: statements[0].by,
        });
      },
    );
    for (const agent of [...guidance.update()].flatMap((id) => situation.agent(id) ?? [])) this.production.wake(agent);
  }

  save(): SavedDirection {
    return {
      ...this.own,
      answers: this.untold.answer,
      facts: [...this.situation.facts].map(([holder, facts]) => [holder, [...facts]]),
      rulebook: this.rulebook.save(),
      controllers: this.controllers.save(),
      orders: this.orders.save(),
      guidance: this.guidance.save(),
      desk: this.desk.save(),
    };
  }

  restore({ answers, facts, rulebook, controllers, orders, guidance, desk, ...own }: SavedDirection): void {
    this.own = own;
    this.untold.answer = answers;
    this.adopt();
    this.situation.facts = new Map(facts.map(([holder, stated]) => [holder, new Map(stated)]));
    this.rulebook.restore(rulebook);
    this.controllers.restore(controllers);
    this.orders.restore(orders);
    this.guidance.restore(guidance, (agent, { order, part }) =>
      order === PATH ? this.pathBrief(agent, part) : this.orders.briefOf(order, part),
    );
    this.desk.restore(desk);
  }

  private pathBrief({ crowd }: Agent, path: number): Brief {
    return { text: 'its path', tasks: this.own.paths[crowd][path], priority: 0 };
  }

  private answer(answer: Omit<Answer, 'time'>): void {
    const { type, message } = answer;
    this.untold.answer.push({ ...answer, time: this.production.stage.now.time });
    if (type === 'failed' || type === 'warning') this.note(type === 'failed' ? message : `warning: ${message}`);
  }

  private note(note: string): void {
    const { notes } = this.own.summary;
    if (notes.length < MOST_NOTES && !notes.includes(note)) notes.push(note);
  }
}

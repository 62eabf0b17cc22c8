// Direction as one phase of a step: it fires rules and events, and gives people the tasks that come of them.
import type { Crowd } from '../agents/crowd.ts';
import type { Agent } from '../agents/population.ts';
import type { Syntax } from '../core/expression/syntax.ts';
import { secondsAt, type Calendar, type Moment } from '../core/input/fields.ts';
import { InputError, refuse, type Path, type Problem } from '../core/input/input-error.ts';
import { nameKey } from '../core/input/names.ts';
import type { Deps } from '../decision/deps.ts';
import type { Errands } from '../decision/errands.ts';
import type { Goal, Task, Who } from '../decision/goal.ts';
import type { Minds, MindsListener } from '../decision/minds.ts';
import type { Spot } from '../surface/spot.ts';
import type { Station } from '../world/entity.ts';
import type { Answer, DirectionSummary, LogEntry, Receipt, Speaker } from './api.ts';
import { Controllers, type SavedControllers } from './controllers.ts';
import { Inbox, type SavedInbox } from './inbox.ts';
import type { Language, Reader } from './language.ts';
import { describeLoop } from './loops.ts';
import { Orders, type SavedOrders } from './orders.ts';
import { Rulebook, type SavedRulebook } from './rulebook.ts';
import { DIRECTED_CONTROLS, type DirectingSpec } from './schema.ts';
import { WorkingMemory, type SavedFacts } from './working-memory.ts';

export interface DirectorDeps extends Deps<'world' | 'population' | 'now' | 'report'> {
  minds: Minds;
  errands: Pick<Errands, 'all'>;
  placed: { bodies: ReadonlyMap<string, unknown> };
  crowds: readonly Crowd[];
  spec: DirectingSpec & Calendar & { duration: Moment };
  language: Language;
  setAlarm(sounds: boolean): void;
}

/** What changes as it runs, besides the state of its parts. */
interface OwnState {
  /** How much of the scenario's `replay` has been said. */
  replayed: number;
  /** By crowd, as they were read against the world at the start. */
  paths: Goal[][][];
  /** The ids and texts of the scenario's own statements. */
  written: [id: number, text: string][];
  /** The services finished since the last update. */
  served: [agent: number, service: string][];
  summary: DirectionSummary;
}

export interface SavedDirection extends OwnState {
  /** Those that the listeners have yet to hear. */
  answers: Answer[];
  facts: SavedFacts;
  rulebook: SavedRulebook;
  controllers: SavedControllers;
  orders: SavedOrders;
  inbox: SavedInbox;
}

const MOST_NOTES = 20;
/** How many are taken to be at one point of a path together. */
const PATH_PARTY = 8;

export const STANDBY: Task = { source: 'standby', goals: [{ type: 'stand' }] };

export const pathTask = (goals: Goal[], index: number): Task => ({
  source: 'script',
  goals,
  text: 'its path',
  party: PATH_PARTY,
  index,
});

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

export class Director implements Omit<MindsListener, 'isNeeded' | 'isEngaged'> {
  readonly rulebook: Rulebook;
  readonly controllers: Controllers;
  /** For the listeners, who take it away. */
  readonly untold = { answer: [] as Answer[], said: [] as LogEntry[] };
  private readonly memory: WorkingMemory;
  private own: OwnState = {
    replayed: 0,
    paths: [],
    written: [],
    served: [],
    summary: { done: 0, failed: 0, notes: [] },
  };
  private readonly orders: Orders;
  private readonly inbox: Inbox;
  private known: { version: number; reader: Reader } | undefined;

  constructor(private readonly deps: DirectorDeps) {
    const { minds, crowds, errands, spec, setAlarm, language } = deps;
    const memory = (this.memory = new WorkingMemory(deps, crowds, errands));
    this.controllers = new Controllers(memory);
    this.rulebook = new Rulebook(deps, memory, (by) => this.controllers.isAway(by), language.labelKey);
    this.orders = new Orders(deps, minds, memory, this.rulebook, this.controllers, {
      setAlarm,
      count: (end) => this.own.summary[end]++,
      answer: (answer) => this.answer(answer),
    });
    const duration = secondsAt(spec.duration, spec, []);
    this.inbox = new Inbox(deps, minds, memory, this.rulebook, this.controllers, this.orders, duration);
  }

  /** Nothing until there is something to say, so that asking for completions leaves no trace. */
  get summary(): DirectionSummary | undefined {
    const { summary } = this.own;
    return summary.done + summary.failed + summary.notes.length > 0 ? summary : undefined;
  }

  get reader(): Reader {
    const { world, crowds, spec, language, placed } = this.deps;
    if (this.known?.version !== world.version) {
      const names = crowds.map((crowd) => crowd.spec.name);
      this.known = {
        version: world.version,
        reader: language.readerFor({ ...spec, world, crowds: names, bodies: placed.bodies }),
      };
    }
    return this.known.reader;
  }

  /** Reads the scenario's rules and paths, and returns what is doubtful in them. */
  open(isChecking = false): Problem[] {
    const { crowds, spec } = this.deps;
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
      return within(path, () => this.inbox.take(text, this.reader, {}, isChecking)).warnings.map((warning) => ({
        ...warning,
        path,
      }));
    });
    this.own.written = Array.from(this.rulebook.rules.values(), ({ statement: { id, text } }) => [id, text]);
    for (const { line, message } of warnings) this.note(`warning: line ${line} of the rules: ${message}`);
    return warnings;
  }

  say(text: string, { by, hasTime }: Speaker): Receipt {
    const receipt = this.inbox.take(text, this.reader, { by, hasTime });
    this.untold.said.push({ time: this.deps.now.time, text, by });
    return receipt;
  }

  complete(text: string): { from: number; options: string[] } {
    const rules = [...this.rulebook.rules.values()].map(({ statement }) => statement.name);
    return this.reader.complete(text, { rules, facts: [...this.inbox.phrases] });
  }

  /** Says what was said to an earlier run before this step. */
  replay(): void {
    const { spec, now } = this.deps;
    const { own } = this;
    for (; spec.replay[own.replayed]?.time <= now.time + 1e-6; own.replayed++) {
      const { text, by } = spec.replay[own.replayed];
      within(['replay', own.replayed, 'text'], () => this.say(text, { by }));
    }
  }

  enter(agent: Agent): void {
    const { population, crowds, minds } = this.deps;
    const members = this.memory.enter(agent);
    this.rulebook.enter(agent);
    if (!DIRECTED_CONTROLS.includes(nameKey(crowds[agent.crowd].spec.control))) return;
    const paths = this.own.paths[agent.crowd];
    const chosen = population.vocabulary.find('agent', 'path');
    const number = chosen ? population.valueOf(agent.slot, chosen) : 0;
    const index = paths[number - 1] ? number - 1 : (members.size - 1) % paths.length;
    const goals = paths[index];
    minds.push(agent, STANDBY);
    if (goals) minds.push(agent, pathTask(goals, index));
  }

  served({ id }: Agent, { service }: Station): void {
    this.own.served.push([id, service.key]);
  }

  leave(agent: Agent): void {
    this.memory.leave(agent);
    this.controllers.yield(undefined, { id: agent.id });
    this.rulebook.leave(agent);
  }

  holds(condition: Syntax, agent: Agent): boolean {
    return this.memory.holdsForWaiter(condition, agent);
  }

  locate(who: Who, asker: Agent): Spot | undefined {
    const agent = this.memory.firstOf(who, asker);
    return agent && this.deps.population.spotOf(agent.slot);
  }

  ended({ crowd }: Agent, { order, text }: Task, reason?: string): void {
    if (order !== undefined) return this.orders.ended(order, reason);
    const message = `${this.deps.crowds[crowd].spec.name} skipped a step of ${text}: ${reason}`;
    this.answer({ type: 'warning', message, statement: 0 });
  }

  update(): void {
    const { rulebook, orders, memory } = this;
    for (const [id, service] of this.own.served.splice(0)) {
      const agent = memory.agent(id);
      if (!agent) continue;
      rulebook.matcher.look(agent);
      for (const key of rulebook.factsDoneBy(service)) orders.state(key, true, [agent], 'done', true);
    }
    orders.update();
    rulebook.happen(orders);
    rulebook.infer(orders, (loop) => {
      const statements = loop.map(({ statement }) => statement);
      this.answer({
        type: 'warning',
        message: describeLoop(statements),
        statement: statements[0].id,
        by: statements[0].by,
      });
    });
  }

  save(): SavedDirection {
    return {
      ...this.own,
      answers: this.untold.answer,
      facts: this.memory.save(),
      rulebook: this.rulebook.save(),
      controllers: this.controllers.save(),
      orders: this.orders.save(),
      inbox: this.inbox.save(),
    };
  }

  restore({ answers, facts, rulebook, controllers, orders, inbox, ...own }: SavedDirection): void {
    this.own = own;
    this.untold.answer = answers;
    this.memory.restore(facts);
    this.rulebook.restore(rulebook);
    this.controllers.restore(controllers);
    this.orders.restore(orders);
    this.inbox.restore(inbox);
  }

  private answer(answer: Omit<Answer, 'time'>): void {
    const { type, message } = answer;
    this.untold.answer.push({ ...answer, time: this.deps.now.time });
    if (type === 'failed' || type === 'warning') this.note(type === 'failed' ? message : `warning: ${message}`);
  }

  private note(note: string): void {
    const { notes } = this.own.summary;
    if (notes.length < MOST_NOTES && !notes.includes(note)) notes.push(note);
  }
}

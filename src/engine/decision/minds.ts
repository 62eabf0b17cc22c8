// Everyone's stack of tasks. Ambitions, agent engines, scripts, alarms and orders all put theirs here, and a person
// works on the one on top.
import type { Ambition } from '../agents/ambition.ts';
import { PerAgent } from '../agents/per-agent.ts';
import type { Agent } from '../agents/population.ts';
import { LIMITS } from '../core/input/limits.ts';
import { NEVER } from '../core/numeric/portable-math.ts';
import type { Sight } from '../perception/sight.ts';
import type { Station } from '../world/entity.ts';
import { Arbiter } from './arbiter.ts';
import { Choices } from './choice.ts';
import type { Deps } from './deps.ts';
import type { Outcome } from './errand.ts';
import type { Errands } from './errands.ts';
import { Executor } from './executor.ts';
import { Explorer } from './explorer.ts';
import { GoalRunner, type Observer } from './goal-runner.ts';
import { AT_HAND, type Goal, type Task } from './goal.ts';
import { Groups } from './groups.ts';
import { currentOf, escapeOf, goalOf, intentionFor, isTold, mindWith, withoutOwn, withTask } from './mind.ts';
import type { Intention, Mind } from './mind.ts';
import { PlanMonitor } from './plan-monitor.ts';
import type { Plan } from './plan.ts';
import { Planner } from './planner.ts';
import { ambitionOf, fulfil, hand, type Pursuit } from './pursuit.ts';
import { packMinds, unpackMinds, type PackedMinds } from './saved-minds.ts';
import { standAside, type Entrances } from './standing-aside.ts';

/** What decides for a crowd in place of its ambitions. */
export interface Control {
  /** `command` replaces what the agent was doing with a goal and its plan or, without them, with nothing. */
  think(agent: Agent, outcome: Outcome | undefined, command: (goal?: Goal, plan?: Plan) => void): void;
}

export interface MindsListener extends Observer {
  /** Whether the agent is serving or waiting for someone, which holds its own ambitions back. */
  isNeeded(agent: Agent): boolean;
  /** Whether the agent decides nothing at all, for having fallen or for being in a rescue. */
  isEngaged(agent: Agent): boolean;
  /** Told once for each order, with a reason if it has failed, and for each goal of a script that fails. */
  ended(agent: Agent, task: Task, reason?: string): void;
}

export interface SavedMinds extends PackedMinds {
  timers: [agent: number, endsAt: number][];
  roused: number[];
}

/** Seconds for which someone with nothing to do stays as they were sent or turned, even if they are in the way. */
const LINGER = 30;

/** Someone whom a program moves decides nothing. */
const PASSIVE: Control = { think() {} };

const isEndlessWait = (goal: Goal): boolean =>
  goal.type === 'wait' && (goal.until ?? goal.time ?? goal.seconds) === undefined;

type Knowledge = NonNullable<Deps['knowledge']>;

/** An order comes with directions, so whoever has been told something knows everything. */
const withDirections = (knowledge: Knowledge, minds: PerAgent<Mind>): Knowledge => ({
  isStranger: (agent) => !isTold(minds.of(agent)!) && knowledge.isStranger(agent),
  knows: (agent, entity) => knowledge.knows(agent, entity) || isTold(minds.of(agent)!),
  among: (agent, stations) => (isTold(minds.of(agent)!) ? stations : knowledge.among(agent, stations)),
  hasJustFound: (station) => knowledge.hasJustFound(station),
  barring: (id, barriers) => knowledge.barring(id, barriers),
});

export class Minds {
  readonly all: PerAgent<Mind>;
  /** Those who have another task on top since they last thought. */
  private roused = new Set<number>();
  private readonly groups: Groups;
  private readonly executor: Executor;
  private readonly runner: GoalRunner;
  private readonly arbiter: Arbiter;

  constructor(
    private readonly deps: Deps,
    private readonly errands: Errands,
    /** `controls` are by crowd, with none for a crowd that goes by its ambitions. */
    private readonly crowds: { controls: readonly (Control | undefined)[]; entrances: Entrances; sight?: Sight },
    private readonly listener: MindsListener,
  ) {
    this.all = new PerAgent(deps.population);
    const informed = deps.knowledge ? { ...deps, knowledge: withDirections(deps.knowledge, this.all) } : deps;
    const choices = new Choices(informed);
    const planner = new Planner(informed, choices);
    const explorer = crowds.sight && new Explorer(deps, crowds.sight);
    this.groups = new Groups(deps, errands, this.all);
    this.executor = new Executor(deps, errands, new PlanMonitor(informed, errands, choices), this.groups, explorer);
    this.runner = new GoalRunner(deps, errands, planner, this.executor, listener);
    this.arbiter = new Arbiter(deps, errands, planner, this.executor, this.groups, explorer, crowds.entrances);
  }

  /** Someone who has been here before has their `pursuits`. */
  enter(agent: Agent, pursuits?: Pursuit[]): void {
    const { ambitions } = this.deps.population.personas[agent.persona];
    const mind = mindWith(this.controlOf(agent) ? [] : ambitions);
    if (pursuits) mind.pursuits = pursuits;
    this.all.set(agent, mind);
    this.groups.enter(agent);
  }

  /** The agent is leaving. That is the end of the order that asked for it, and the failure of all others. */
  dismiss(agent: Agent): void {
    const mind = this.all.of(agent)!;
    const [top] = mind.stack;
    const goal = top?.task.source === 'order' && top.step === top.task.goals.length - 1 && goalOf(top);
    if (goal && (goal.type === 'want' ? goal.want === 'gone' : top.progress?.uses)) this.advance(agent, mind);
    this.cancel(agent, ({ source }) => source === 'order', 'left');
    this.runner.timers.delete(agent.id);
    this.roused.delete(agent.id);
  }

  /** Call it before the agent's row goes. */
  remove(agent: Agent): void {
    this.groups.leave(agent);
  }

  /** A task that goes on top interrupts what is under way, which is taken up again afterwards. */
  push(agent: Agent, task: Task): void {
    const mind = this.all.of(agent)!;
    const isParked = task.source === 'order' && mind.stack.findLast(({ task }) => task.isParked);
    this.restack(agent, mind, withTask(isParked ? mind.stack.filter((each) => each !== isParked) : mind.stack, task));
  }

  hasRoomForOrder(agent: Agent): boolean {
    return this.all.of(agent)!.stack[LIMITS.ordersWaiting - 1]?.task.source !== 'order';
  }

  /** Takes tasks off the stack. The orders among them fail for this reason, but for a command that is given none. */
  cancel(agent: Agent, which: (task: Task) => boolean, reason?: string): void {
    const mind = this.all.of(agent)!;
    const cancelled = mind.stack.filter(({ task }) => which(task));
    if (cancelled.length === 0) return;
    const kept = withoutOwn(mind.stack).filter(({ task }) => !which(task));
    this.restack(agent, mind, kept);
    for (const { task } of cancelled)
      if (task.source === 'order' && (reason || !task.command)) this.end(agent, task, reason);
  }

  /** The agent does nothing but orders until it is let go or, with `isParked`, until its next order. */
  takeOver(agent: Agent, by: string | undefined, isParked = false): void {
    const earlier = this.all.of(agent)!.stack.find(({ task }) => task.source === 'takeover')?.task;
    this.cancel(agent, (task) => task === earlier);
    this.push(agent, (isParked && earlier) || { source: 'takeover', goals: [{ type: 'stand' }], by, isParked });
  }

  /** The agent flees with this ambition, and drops its script and its orders. With none, the all-clear has been given. */
  escape(agent: Agent, ambition: Ambition | undefined): void {
    const mind = this.all.of(agent)!;
    const isEngine = !!this.controlOf(agent);
    if (this.deps.population.isPlaced(agent)) return;
    // An engine reads `escaping` for itself.
    if (isEngine && ambition && !isTold(mind)) return;
    const before = mind.pursuits[escapeOf(mind)];
    const held = this.deps.population.personas[agent.persona].ambitions;
    if (before && !held.includes(before.ambition)) before.restsUntil = NEVER;
    this.cancel(agent, ({ source }) => source === 'alarm');
    if (!ambition) return;
    const isDropped = (task: Task): boolean =>
      task.source === 'script' || (task.source === 'order' && !task.isDespiteAlarm);
    this.cancel(agent, isDropped, 'fled from the alarm');
    this.push(agent, {
      source: 'alarm',
      goals: isEngine ? [] : [{ type: 'pursue', pursuit: hand(mind.pursuits, ambition) }],
    });
  }

  /** The agent has finished a service, its own or a reaction. */
  served(agent: Agent, { service }: Station): void {
    const { stack, pursuits } = this.all.of(agent)!;
    const [top] = stack;
    const goal = top?.progress && goalOf(top);
    if (goal?.type === 'use' && goal.services.includes(service.key))
      Object.assign(top.progress!, { uses: top.progress!.uses + 1, attempts: 0 });
    for (const [name, spec] of this.controlOf(agent) ? [] : Object.entries(service.gives))
      hand(pursuits, this.deps.ambitions.enrol({ name, spec, path: [...service.paths.gives!, name], handed: true }));
  }

  /** Gives up what the agent had chosen to do, in order to be there for someone else. */
  pause(agent: Agent): void {
    this.executor.drop(agent, this.all.of(agent)!);
    this.deps.steering.stop(agent.slot);
  }

  /** What the agent had found no plan for is tried again at its next turn. */
  reconsider(agent: Agent): void {
    for (const { setAside } of this.all.of(agent)!.pursuits) if (setAside) setAside.until = 0;
  }

  /** Whether orders, a script or an engine decide what the agent does. */
  isDirected(agent: Agent): boolean {
    return !!this.controlOf(agent) || isTold(this.all.of(agent)!);
  }

  /** Whether the agent goes by its own ambitions, and does not flee. */
  isAtLiberty(agent: Agent): boolean {
    return !this.isDirected(agent) && escapeOf(this.all.of(agent)!) < 0;
  }

  /** What someone who is going out for a while has in mind when they are back. */
  pursuitsOnLeaving(agent: Agent): Pursuit[] {
    const mind = this.all.of(agent)!;
    const inHand = escapeOf(mind) < 0 && mind.pursuits[currentOf(mind)];
    if (inHand) fulfil(ambitionOf(this.deps, inHand), inHand, this.deps.now.time);
    this.escape(agent, undefined);
    this.roused.delete(agent.id);
    return mind.pursuits;
  }

  staysOn(agent: Agent): boolean {
    return this.executor.staysOn(this.all.of(agent)!);
  }

  /** That of the ambition in hand. */
  deadlineOf(agent: Agent): number {
    const mind = this.all.of(agent)!;
    const current = currentOf(mind);
    return current >= 0 ? ambitionOf(this.deps, mind.pursuits[current]).by : NEVER;
  }

  /** The ids of those who have to think now: they have another task on top, or their wait is over. */
  takeRoused(): Set<number> {
    const { roused } = this;
    for (const id of this.runner.takeDue()) roused.add(id);
    this.roused = new Set();
    return roused;
  }

  /** Whole seconds for which an agent that has just had its turn has nothing to decide. */
  restsFor(agent: Agent): number {
    return this.isDirected(agent) ? 1 : this.arbiter.restsFor(agent);
  }

  /** Called on entering, when an errand or a walk has ended, and otherwise in turns. */
  think(agent: Agent, outcome: Outcome | undefined): void {
    if (this.listener.isEngaged(agent)) return;
    const mind = this.all.of(agent)!;
    const wasTold = isTold(mind);
    this.executor.takeIn(agent, mind, outcome);
    if (wasTold) this.obey(agent, mind, outcome);
    if (this.roused.size > 0) this.roused.delete(agent.id);
    if (wasTold && isTold(mind)) return;
    const control = this.controlOf(agent);
    if (control) this.consult(control, agent, mind, wasTold ? undefined : outcome);
    else if (escapeOf(mind) >= 0 || !this.listener.isNeeded(agent)) this.arbiter.think(agent, mind);
  }

  save(): SavedMinds {
    return { ...packMinds(this.all.bySlot as Mind[]), timers: [...this.runner.timers], roused: [...this.roused] };
  }

  restore(saved: SavedMinds): void {
    this.all.restore(unpackMinds(saved));
    this.runner.timers = new Map(saved.timers);
    this.roused = new Set(saved.roused);
    for (const agent of this.deps.population.agents.toSorted((a, b) => a.id - b.id)) this.groups.enter(agent);
  }

  private controlOf(agent: Agent): Control | undefined {
    return this.deps.population.isPlaced(agent) ? PASSIVE : this.crowds.controls[agent.crowd];
  }

  /** Works down the stack, until a goal takes time or the agent is left to itself. */
  private obey(agent: Agent, mind: Mind, outcome: Outcome | undefined): void {
    for (let hasUsed = false; isTold(mind); outcome = undefined) {
      const [top] = mind.stack;
      const goal = goalOf(top);
      if (top.task.source === 'order' && isEndlessWait(goal)) this.takeOver(agent, top.task.by, true);
      const result = this.runner.run(agent, mind, outcome);
      if (goal.type === 'stand' && hasUsed) standAside(this.deps, agent, [], AT_HAND);
      if (!result) return;
      this.advance(agent, mind, result === true ? undefined : result);
      if (goal.type === 'repeat') return;
      hasUsed = goal.type === 'use' || goal.type === 'want';
    }
  }

  /** An engine makes its own plans, and hears how each has ended. */
  private consult(control: Control, agent: Agent, mind: Mind, outcome: Outcome | undefined): void {
    const { executor } = this;
    if (outcome) executor.drop(agent, mind);
    control.think(agent, outcome, (goal, plan) => {
      if (!goal || !plan) return executor.drop(agent, mind);
      executor.adopt(agent, mind, [intentionFor({ source: 'engine', goals: [goal] })]);
      executor.begin(agent, mind, plan);
    });
  }

  /** From a goal that has ended to the next. A failure ends an order, while a script skips the goal. */
  private advance(agent: Agent, mind: Mind, reason?: string): void {
    const [top] = mind.stack;
    const { task } = top;
    const isScript = task.source === 'script';
    this.executor.drop(agent, mind);
    this.runner.setPace(agent, 1);
    const { type } = goalOf(top);
    if (type === 'face' || (type === 'go' && task.command)) mind.looksAt = this.deps.now.time + LINGER;
    top.step = type === 'repeat' ? 0 : top.step + 1;
    top.progress = undefined;
    const isOver = top.step === task.goals.length || (!!reason && !isScript);
    if (isOver) mind.stack = mind.stack.slice(1);
    if (isScript ? reason : isOver) this.end(agent, task, reason);
  }

  private end(agent: Agent, task: Task, reason: string | undefined): void {
    const detail = reason ? `${task.text}: ${reason}` : task.text;
    const also = task.command && { command: task.command, ...(reason && { reason }) };
    this.deps.report(reason ? 'failed' : 'done', agent, undefined, { detail, also });
    if (!task.command) this.listener.ended(agent, task, reason);
  }

  private restack(agent: Agent, mind: Mind, stack: readonly Intention[]): void {
    if (stack[0] !== mind.stack[0]) {
      if (isTold(mind)) this.runner.setPace(agent, 1);
      this.executor.drop(agent, mind);
      this.errands.outcomes.delete(agent.id);
      this.roused.add(agent.id);
    }
    mind.stack = stack;
  }
}

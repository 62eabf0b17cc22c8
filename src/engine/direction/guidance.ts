// The control of people who are under orders, on a script, or waiting to be told. It takes the place of their own
// control for as long as that lasts, and says which of their orders is in hand.
import { PerAgent } from '../agents/per-agent.ts';
import type { Agent } from '../agents/population.ts';
import type { Stage } from '../agents/stage.ts';
import { LIMITS } from '../core/input/limits.ts';
import type { Control } from '../decision/control.ts';
import type { Outcome } from '../decision/errand.ts';
import type { Errands } from '../decision/errands.ts';
import { noCourse, type Course } from '../decision/mind.ts';
import { mayStart } from '../decision/serving.ts';
import { standAside } from '../decision/standing-aside.ts';
import type { Travel } from '../locomotion/travel.ts';
import type { Station } from '../world/entity.ts';
import { isAtLastTask, noProgress, savedJob, taskIn } from './job.ts';
import type { Assignment, Brief, Job, SavedJob } from './job.ts';
import type { Task } from './meaning.ts';
import { AT_HAND, type Situation } from './situation.ts';
import { Tasks } from './tasks.ts';

/** Someone whom direction has in its charge. */
interface Charge<AJob = Job> {
  /** The most pressing first. */
  jobs: AJob[];
  script?: AJob;
  isGuided: boolean;
  /** Who has taken it over, and whether only until the next order. */
  taken?: { by?: string; isParked?: boolean };
  isFleeing: boolean;
  /** Whether it has yet to drop what it was doing. */
  isInterrupted: boolean;
  course: Course;
}

export interface SavedGuidance {
  /** By row. */
  charges: (Charge<SavedJob> | null)[];
  timers: [agent: number, endsAt: number][];
  roused: number[];
}

export interface Backstage {
  stage: Stage;
  travel: Travel;
  errands: Errands;
  /** By crowd. */
  controls: readonly Control[];
}

const isEndlessWait = (task: Task): boolean =>
  task.type === 'wait' && (task.until ?? task.time ?? task.seconds) === undefined;

const withJobs = <From, To>(charge: Charge<From>, convert: (job: From) => To): Charge<To> => ({
  ...charge,
  jobs: charge.jobs.map(convert),
  script: charge.script && convert(charge.script),
});

export class Guidance implements Pick<Control, 'think' | 'staysOn'> {
  /** Those who have to think in this step. */
  private roused = new Set<number>();
  private readonly charges: PerAgent<Charge>;
  private readonly stage: Stage;
  private readonly errands: Errands;
  private readonly tasks: Tasks;

  constructor(
    private readonly backstage: Backstage,
    situation: Situation,
    /** Told once for each assignment, and for each task of a script that fails. */
    private readonly ended: (agent: Agent, assignment: Assignment, reason?: string) => void,
  ) {
    const { stage, travel, errands } = backstage;
    this.stage = stage;
    this.errands = errands;
    this.charges = new PerAgent(stage.population);
    this.tasks = new Tasks(stage, travel, errands, situation);
  }

  controls(agent: Agent): boolean {
    const charge = this.charges.of(agent);
    return (
      !!charge &&
      (charge.isInterrupted ||
        charge.jobs.length > 0 ||
        (!charge.isFleeing && (charge.isGuided || !!charge.taken || !!charge.script)))
    );
  }

  /** What it has been told, if anything. */
  orderOf(agent: Agent): string | undefined {
    return this.jobOf(agent)?.brief.text;
  }

  /** For someone who enters in a guided or a scripted crowd. */
  enlist(agent: Agent, script?: Assignment): void {
    Object.assign(this.chargeOf(agent), { isGuided: true, script: script && this.jobFor(script) });
  }

  /** It goes before orders of a lower priority, and interrupts them, and otherwise waits its turn. */
  give(agent: Agent, assignment: Assignment): void {
    const charge = this.chargeOf(agent);
    const { jobs } = charge;
    if (jobs.length >= LIMITS.ordersWaiting)
      return this.ended(agent, assignment, `${jobs.length} orders are waiting already`);
    const place = jobs.findLastIndex(({ brief }) => brief.priority >= assignment.brief.priority) + 1;
    jobs.splice(place, 0, this.jobFor(assignment));
    if (charge.taken?.isParked) charge.taken = undefined;
    if (place === 0) this.interrupt(agent);
  }

  /** With `isParked`, only until its next order. */
  takeOver(agent: Agent, by: string | undefined, isParked = false): void {
    const charge = this.chargeOf(agent);
    charge.isFleeing = false;
    if (!isParked || !charge.taken) charge.taken = { by, isParked };
    if (charge.jobs.length === 0) this.interrupt(agent);
  }

  /** It drops its orders, and goes back to its script or its own ambitions. */
  release(agent: Agent): void {
    if (!this.charges.of(agent)) return;
    this.cancel(agent, 'released');
    Object.assign(this.chargeOf(agent), { taken: undefined, isGuided: false });
    this.interrupt(agent);
  }

  /** Lets go of those whom a controller had taken over. They finish their orders first. */
  releaseFrom(by: string | undefined): void {
    for (const [agent, charge] of this.charges.entries()) {
      if (!charge.taken || charge.taken.by !== by) continue;
      charge.taken = undefined;
      if (charge.jobs.length === 0) this.interrupt(agent);
    }
  }

  cancel(agent: Agent, reason: string, which: (job: Job) => boolean = () => true): void {
    const charge = this.charges.of(agent);
    if (!charge) return;
    const { jobs } = charge;
    charge.jobs = jobs.filter((job) => !which(job));
    if (jobs[0] !== charge.jobs[0]) this.interrupt(agent);
    for (const job of jobs.filter(which)) this.ended(agent, job, reason);
  }

  escape(agent: Agent, isFleeing: boolean): void {
    const charge = this.charges.of(agent);
    if (!charge) return;
    if (isFleeing) this.cancel(agent, 'fled from the alarm', (job) => !job.isDespiteAlarm);
    charge.isFleeing = isFleeing;
    if (isFleeing) charge.script = undefined;
    if (charge.jobs.length === 0) this.interrupt(agent);
  }

  leave(agent: Agent): void {
    const [job] = this.charges.of(agent)?.jobs ?? [];
    const task = job && isAtLastTask(job) && taskIn(job);
    const isDone = task && (task.type === 'want' ? task.name === 'gone' : job.progress.uses > 0);
    if (isDone) this.ended(agent, this.chargeOf(agent).jobs.shift()!);
    this.cancel(agent, 'left');
    this.tasks.timers.delete(agent.id);
    this.roused.delete(agent.id);
  }

  served(agent: Agent, { service }: Station): void {
    const job = this.charges.of(agent)?.isInterrupted ? undefined : this.jobOf(agent);
    const task = job && taskIn(job);
    if (task?.type === 'use' && task.services.includes(service.key)) job!.progress.uses++;
  }

  staysOn(agent: Agent): boolean {
    const job = this.jobOf(agent);
    const task = job && taskIn(job);
    if (task?.type !== 'use' || job!.progress.phase !== 'using' || this.chargeOf(agent).isInterrupted) return false;
    return job!.progress.uses < task.times && mayStart(this.stage, agent, this.errands.all.of(agent)!.station);
  }

  /** Gives the ids of those who have to think now: their orders have changed, or their wait is over. */
  update(): Set<number> {
    const { roused } = this;
    for (const id of this.tasks.update()) roused.add(id);
    this.roused = new Set();
    return roused;
  }

  think(agent: Agent, outcome: Outcome | undefined): void {
    const charge = this.chargeOf(agent);
    const own = this.backstage.controls[agent.crowd];
    if (charge.isInterrupted) {
      own.interrupt?.(agent);
      this.errands.cancel(agent);
      for (const job of [...charge.jobs, charge.script]) if (job) job.progress.phase = undefined;
      [charge.isInterrupted, outcome] = [false, undefined];
    }
    let hasUsed = false;
    for (let job = this.jobOf(agent); job; job = this.jobOf(agent)) {
      const task = taskIn(job);
      if (job !== charge.script && isEndlessWait(task)) this.takeOver(agent, job.brief.by, true);
      const result = this.tasks.carryOn(agent, charge.course, job, outcome, charge.jobs.length > 1);
      if (!result) return;
      [outcome, hasUsed] = [undefined, task.type === 'use' || task.type === 'want'];
      this.moveOn(agent, charge, job, result === true ? undefined : result);
      if (task.type === 'repeat') return;
    }
    if (!this.controls(agent)) {
      if (!charge.isFleeing) this.charges.set(agent, undefined);
      own.think(agent, undefined);
    } else if (hasUsed) standAside(this.stage, agent, [], AT_HAND);
  }

  save(): SavedGuidance {
    const charges = this.charges.save().map((charge) => charge && withJobs(charge, savedJob));
    return { charges, timers: [...this.tasks.timers], roused: [...this.roused] };
  }

  restore({ charges, timers, roused }: SavedGuidance, briefOf: (agent: Agent, job: SavedJob) => Brief): void {
    const { agents } = this.stage.population;
    this.charges.restore(
      charges.map(
        (charge, slot) => charge && withJobs(charge, (job) => ({ ...job, brief: briefOf(agents[slot], job) })),
      ),
    );
    this.tasks.timers = new Map(timers);
    this.roused = new Set(roused);
  }

  /** From a task that has ended to the next. A failure ends an order, while a script skips the task. */
  private moveOn(agent: Agent, charge: Charge, job: Job, reason: string | undefined): void {
    this.errands.cancel(agent);
    job.task = taskIn(job).type === 'repeat' ? 0 : job.task + 1;
    job.progress = noProgress();
    const isOver = job.task === job.brief.tasks.length;
    if (job === charge.script) {
      if (isOver) charge.script = undefined;
      if (reason) this.ended(agent, job, reason);
    } else if (isOver || reason) this.ended(agent, charge.jobs.shift()!, reason);
  }

  private chargeOf(agent: Agent): Charge {
    if (!this.charges.of(agent))
      this.charges.set(agent, {
        jobs: [],
        isGuided: false,
        isFleeing: false,
        isInterrupted: false,
        course: noCourse(),
      });
    return this.charges.of(agent)!;
  }

  private jobFor(assignment: Assignment): Job {
    return { ...assignment, task: 0, progress: noProgress(), isDespiteAlarm: !!this.stage.now.alarm };
  }

  private jobOf(agent: Agent): Job | undefined {
    const charge = this.charges.of(agent);
    return charge?.jobs[0] ?? (charge?.taken ? undefined : charge?.script);
  }

  private interrupt(agent: Agent): void {
    this.chargeOf(agent).isInterrupted = true;
    this.roused.add(agent.id);
  }
}

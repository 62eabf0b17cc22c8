// What one person keeps in their head: a stack of tasks, and the plan for the goal on top of it.
import type { Point } from '../core/geometry/region.ts';
import type { Goal, Task } from './goal.ts';
import type { PlanStep } from './plan.ts';
import { pursuitOf, type Pursuit } from './pursuit.ts';

/** How far a goal has come. It outlasts an interruption. */
export interface Progress {
  uses: number;
  /** Plans that have been made since it last got nearer. */
  attempts: number;
  /** Turns in which its walk has made no headway. */
  stalls: number;
  /** The time at which it ends. */
  endsAt?: number;
  /** For each change that it wants, the value to reach. */
  targets?: number[];
  hasSeenLeader?: boolean;
  /** Where the person whom it goes to or follows was, when it last set out. */
  seenAt?: Point;
}

/** One person's part in a task. */
export interface Intention {
  task: Task;
  /** The index of the goal in hand. */
  step: number;
  /** None until that goal has been taken up. */
  progress: Progress | undefined;
}

export interface Mind {
  /** The top first. It is replaced and never changed, so people with the same ambition in hand share one. */
  stack: readonly Intention[];
  pursuits: Pursuit[];
  /** How the goal on top is being gone about. While `idle`, it has yet to be taken up. */
  phase: 'idle' | 'steps' | 'walk' | 'explore';
  /** What is left of it. */
  plan: readonly PlanStep[];
  /** Whether it has set out on the first step. A member of a group may have to wait its turn. */
  isUnderWay: boolean;
  /** The urgency that the ambition in hand gained by being passed on the way. */
  pull: number;
  /** An entity whose queue the agent gave up on, and until when it stays away. */
  avoids: { entity: number; until: number } | undefined;
  /** When it next looks for a better station or, with nothing to do, for a better place to stand. */
  looksAt: number;
  /** The version of the world when it last looked. */
  version: number;
  /** Where, and since when, it has been trying in vain to get on. */
  stall: (Point & { since: number; isReported: boolean }) | undefined;
}

/** One list serves all who have nothing on their stack or in their plan. */
export const EMPTY: readonly never[] = [];

export const mindWith = (ambitions: readonly number[]): Mind => ({
  stack: EMPTY,
  pursuits: ambitions.map(pursuitOf),
  phase: 'idle',
  plan: EMPTY,
  isUnderWay: false,
  pull: 0,
  avoids: undefined,
  looksAt: 0,
  version: 0,
  stall: undefined,
});

export const intentionFor = (task: Task): Intention => ({ task, step: 0, progress: undefined });

export const goalOf = ({ task, step }: Intention): Goal => task.goals[step];

/** Whether the person has chosen it. There is at most one such task, and it is on top. */
const isOwn = ({ source }: Task): boolean => source === 'ambition' || source === 'engine';

/** Whether someone else has decided what the person is doing. */
export const isTold = ({ stack }: Mind): boolean =>
  stack.length > 0 && !isOwn(stack[0].task) && stack[0].task.source !== 'alarm';

const isAlarm = ({ task }: Intention): boolean => task.source === 'alarm';

function pursuitIn(intention: Intention | undefined, source: Task['source']): number {
  const goal = intention?.task.source === source ? intention.task.goals.at(0) : undefined;
  return goal?.type === 'pursue' ? goal.pursuit : -1;
}

/** The index of the pursuit in hand, or -1. */
export const currentOf = ({ stack }: Mind): number => (stack.length > 0 ? pursuitIn(stack[0], 'ambition') : -1);

/** The index of the pursuit that it flees by, which rules out all others, or -1. */
export const escapeOf = ({ stack }: Mind): number => pursuitIn(stack.find(isAlarm), 'alarm');

/** The entity that the agent is keeping away from, or 0. */
export const avoidedAt = ({ avoids }: Mind, time: number): number =>
  avoids && time < avoids.until ? avoids.entity : 0;

/** The later of two that are level goes on top. */
const RANKS = { standby: 0, script: 1, takeover: 2, alarm: 2, order: 3, ambition: 4, engine: 4 };

/** An order waits behind those of its own priority. What the person has chosen is given up. */
export function withTask(stack: readonly Intention[], task: Task): Intention[] {
  const staysAbove = ({ task: other }: Intention): boolean =>
    RANKS[other.source] > RANKS[task.source] ||
    (other.source === 'order' && task.source === 'order' && (other.priority ?? 0) >= (task.priority ?? 0));
  const rest = withoutOwn(stack);
  return rest.toSpliced(rest.findLastIndex(staysAbove) + 1, 0, intentionFor(task));
}

export const withoutOwn = (stack: readonly Intention[]): readonly Intention[] =>
  stack.length === 0 || !isOwn(stack[0].task) ? stack : stack.length === 1 ? EMPTY : stack.slice(1);

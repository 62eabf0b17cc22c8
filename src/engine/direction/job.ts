// What one person is to do for one order, and how far they have come with it.
import type { Task } from './meaning.ts';

/** The `order` of an assignment that is one of a crowd's paths. */
export const PATH = 0;

/** What is the same for everyone who is given one part of an order. */
export interface Brief {
  text: string;
  tasks: Task[];
  priority: number;
  by?: string;
}

export interface Assignment {
  order: number;
  /** The index among the parts of the order, or among the paths of the crowd. */
  part: number;
  /** How many have been given the same, and so will crowd the same spot. */
  party: number;
  brief: Brief;
}

/** How far the task in hand has come. */
export interface Progress {
  phase?: 'walking' | 'preparing' | 'using';
  uses: number;
  setbacks: number;
  /** Seconds for which a walk has made no headway. */
  stalls: number;
  /** The time at which it ends. */
  endsAt?: number;
  /** The value that a wanted attribute is to reach. */
  target?: number;
  /** The entity whose queue was given up on, or 0. */
  avoids: number;
}

export interface Job extends Assignment {
  /** The index of the task in hand. */
  task: number;
  progress: Progress;
  /** An order given during an alarm outlasts the decision to flee. */
  isDespiteAlarm: boolean;
}

export type SavedJob = Omit<Job, 'brief'>;

export const noProgress = (): Progress => ({ uses: 0, setbacks: 0, stalls: 0, avoids: 0 });

export const taskIn = ({ brief, task }: Job): Task => brief.tasks[task];

export const isAtLastTask = ({ brief, task }: Job): boolean => task === brief.tasks.length - 1;

export const savedJob = ({ order, part, party, task, progress, isDespiteAlarm }: Job): SavedJob => ({
  order,
  part,
  party,
  task,
  progress,
  isDespiteAlarm,
});
